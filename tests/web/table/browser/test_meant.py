"""Ordinary taps that could be read as another hand than the one that the scorer meant."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import hands
from tests.support.hands import bid, hokum, sun, typed

pytestmark = pytest.mark.proof


def answers(phone, *texts):
    expect(phone.page.locator("#question .answer")).to_have_text(list(texts), use_inner_text=True)
    return phone


def is_empty(phone):
    expect(phone.page.locator("#entry .pick[aria-pressed=true]:not(#habits *), .own.typed")).to_have_count(0)
    return phone


SAID = [
    (("sun-a", 44), (44, 0)),
    (("hokum-a", 25), (25, 0)),
    (("sun-a", "fifty-a", 28), (28, 8)),
    (("hokum-a", "hundred-a", 21), (21, 5)),
    (("hokum-a", "double", 32), (32, 0)),
    (("sun-a", "sira-a", 22), (22, 8)),
]


def test_the_figure_that_goes_on_the_sheet_is_offered_and_then_taken_unasked(phone):
    phone.open("baloot", rules={"target": 1000})
    for taps, (a, b) in SAID:
        phone.tap(*taps, "record")
        expect(phone.page.locator("#answers")).to_contain_text(f"Us {a}Them {b}")
        phone.tap("rethink", "cancel")
    phone.tap(*SAID[-1][0], "record", "as-sheet")
    for taps, _ in SAID:
        phone.tap(*taps, "record")
    phone.has_rows(7).sees(194, 29)
    assert hands(phone)[1:3] == [sun(kaboot="a"), hokum(kaboot="a")]


def test_the_unit_is_asked_once_shown_on_the_box_and_changed_where_the_question_says(phone):
    box = phone.page.locator("#field-a small")
    phone.start("baloot").tap("sun-a", 18)
    expect(phone.page.locator("#field-b .typed")).to_be_empty()
    expect(phone.tap("record").page.locator("#question-title")).to_have_text("18 نقطة ولا 18 بنط؟")
    expect(phone.page.locator("#remembers")).to_contain_text(phone.page.locator("#whose").inner_text())
    answers(phone, "18 نقطة لنا 18 لهم 8", "18 بنط لنا 0 لهم 26").tap("as-points").sees(18, 8).page.reload()
    phone.ready().tap("sun-a")
    expect(box).to_have_text("النقاط لنا")
    phone.tap(10, "record").sees(18, 34).tap("sun-a", "whose", "unit-count")
    expect(box).to_have_text("الأبناط لنا من 130")
    phone.tap(18, "record").sees(18, 60).has_rows(3)
    assert hands(phone) == [sun(rounded={"a": 18}), sun(rounded={"a": 10}), sun(18)]
    answers(phone.tap("sun-a", 44, "record"), "إيه، كبوت لنا 44 لهم 0", "44 بنط لنا 0 لهم 26")


def test_a_table_that_says_points_is_asked_once_whether_projects_are_in_them(phone):
    phone.choose(entry="points").start("baloot", "en").tap("sun-a", 18, "record").sees(18, 8)
    phone.tap("sun-a", "sira-a", 18, "record")
    answers(phone, "18 points before projects Us 22 Them 8", "18 points with projects Us 18 Them 12")
    phone.tap("as-points", "sun-a", "sira-a", 20, "record").sees(64, 22).tap("sun-a", "sira-a", 28, "record")
    answers(phone, "28 points with projects Us 28 Them 2", "28 abnat Us 0 Them 30")


def test_a_number_that_can_only_be_abnat_is_caught(phone):
    phone.choose(entry="points").start("baloot").tap("hokum-a", 40, "record")
    answers(phone, "40 بنط لنا 0 لهم 16").tap("as-count", "sun-a", 80, "record").sees(16, 26)
    phone.tap("sun-a", 18, "record").sees(34, 34)


def test_a_khasara_said_by_its_figure_is_not_given_to_the_buyer_and_teaches_no_unit(phone):
    phone.start("baloot", "en").tap("sun-a", 26, "record")
    answers(phone, "26 points Us 26 Them 0", "26 abnat / Khasara Us 0 Them 26").tap("as-count").sees(0, 26)
    phone.tap("sun-a", 18, "record", "as-points", "hokum-a", 16, "record")
    answers(phone, "16 points Us 16 Them 0", "Khasara Us 0 Them 16").tap("as-khasara").sees(18, 50)


def test_a_saved_pair_is_typed_over_in_one_run(phone):
    phone.open("baloot", hands=[typed(6, 10)]).tap("#hand-1 button", "edit", 106, "record").sees(10, 6)
    phone.tap("#hand-1 button", "edit", "field-b", 10, "field-a", 106, "record")
    answers(phone, "Us 106 Them 10", "Us 10 Them 6")


def test_saved_points_do_not_turn_into_abnat_with_the_contract(phone):
    phone.open("baloot", hands=[sun(rounded={"a": 18})]).tap("#hand-1 button", "edit", "hokum-a", "record")
    expect(phone.page.locator("#message.fault")).to_be_visible()
    phone.sees(18, 8).tap(10, "record", "as-points").sees(10, 6)


def test_a_raised_hand_keeps_its_winner_when_the_buyer_is_corrected(phone):
    phone.start("baloot").tap("hokum-a", "double", "won", "hokum-b", "record").sees(32, 0)
    phone.tap("sun-a", "lost", "sun-b", "record").sees(58, 0)


def test_typed_points_with_one_digit_first(phone):
    pairs = [(6, 10), (4, 12), (2, 14)]
    phone.start("baloot").tap(*(tap for pair in pairs for tap in ("points", *pair, "record"))).has_rows(3)
    assert hands(phone) == [typed(*pair) for pair in pairs]


def test_a_pair_that_no_hand_gives_is_asked_about(phone):
    phone.start("baloot", "en").tap("points", "field-a", 13, "field-b", 1, "record")
    expect(phone.page.locator("#question-title")).to_contain_text("No hand gives these points")
    answers(phone, "Us 13 Them 1").tap("rethink", 3, "record").sees(13, 13)


def test_a_tap_on_the_other_box_holds_for_one_hand(phone):
    phone.start("baloot").tap("sun-b", "field-a", 50, "record").sees(10, 16)
    phone.tap("sun-a", 80, "record").sees(26, 26).page.reload()
    phone.ready().tap("sun-b", 80, "record").sees(36, 42)


def test_whose_count_is_a_choice_in_sight_and_the_box_names_it(phone):
    typing = phone.page.locator(".tile[aria-pressed=true] small")
    phone.start("baloot", "en").tap("hokum-b")
    expect(typing).to_have_text("Them: count of 162")
    phone.tap("whose", "whose-ours").page.reload()
    expect(typing).to_have_text("Us: count of 162")
    phone.ready().tap(62, "record").sees(6, 10).tap("hokum-b", "whose", "whose-rules", "more", "three")
    expect(typing).to_have_text("Us: count of 162")


def test_a_raise_does_not_move_the_count(phone):
    phone.start("baloot").tap("hokum-a", "more", "three", 100, "record").sees(48, 0)
    phone.tap("hokum-a", 100, "more", "three", "record").sees(96, 0)


def test_a_void_deal_takes_its_choices_with_it(phone):
    phone.start("baloot").tap("hokum-a", "sira-b", "double", "more", "misdeal").has_rows(1)
    is_empty(phone).tap("hokum-b", 90, "record").sees(7, 9)


def test_undo_with_no_connection_leaves_the_form_empty(phone):
    phone.start("baloot").offline().tap("hokum-a", "hundred-a", 100, "record").sees(20, 6).tap("undo").sees(0, 0)
    is_empty(phone).tap("hokum-b", 100, "record").sees(6, 10).online().has_rows(1)
    expect(phone.page.locator("#waiting")).to_be_hidden()
    assert hands(phone.sees(6, 10)) == [{"contract": "hokum", "buyer": "b", "count": {"b": 100}}]


def test_undo_brings_back_a_removed_hand_and_says_so(phone):
    played = [sun(67), sun(80), sun(90)]
    phone.open("baloot", hands=played).tap("#hand-1 button", "remove").has_rows(2)
    expect(phone.page.locator("#undo")).to_contain_text("removing hand 1")
    phone.tap("undo").has_rows(3).sees(48, 30)
    assert hands(phone) == played
    phone.tap("redo").has_rows(2).sees(34, 18)


def test_undo_takes_a_removal_before_the_bid_that_came_earlier(phone):
    phone.open("kout", hands=[bid("six", made=True)]).tap("eight-b", "#hand-1 button", "remove").has_rows(0)
    phone.tap("undo").sees(6, 0)
    expect(phone.page.locator("#undo")).to_contain_text("the bid")
    phone.tap("made").sees(6, 8)


def test_a_waiting_bid_outlives_whatever_is_opened_and_cancelled(phone):
    phone.start("kout").tap("seven-b", "tricks", 6, "cancel", "points", 5, "cancel", "more", "foul-a", "cancel")
    phone.page.reload()
    phone.ready().tap("[data-open=menu]", "to-stop", "abandon").ready().tap("undo", "made").sees(0, 7)


def test_a_new_bid_ends_redo(phone):
    phone.open("kout", hands=[bid("six", made=True)]).tap("undo").has_rows(0).tap("eight-b")
    expect(phone.page.locator("#board")).to_have_attribute("data-state", re.compile('"bid":"eight"'))
    expect(phone.page.locator("#redo")).to_be_hidden()


def test_an_old_bawn_is_saved_as_its_button_says(phone):
    later = bid("six", made=True, rules={"made_bawn": 9})
    phone.open("kout", hands=[bid("bab", made=True), bid("bawn", made=False), later]).sees(11, 18)
    phone.tap("#hand-2 button", "edit")
    expect(phone.page.locator("#made")).to_contain_text("36 to us")
    phone.tap("made").sees(47, 0).tap("bawn-b")
    expect(phone.page.locator("#made")).to_contain_text("9 to them")
    phone.tap("made").sees(47, 9)


def test_a_four_hundred_stays_in_sight_when_sun_becomes_hokum(phone):
    phone.start("baloot", "en").tap("sun-a", "four_hundred-a", 100, "hokum-a", "record")
    expect(phone.page.locator("#message.fault")).to_be_visible()
    phone.has_rows(0).tap("four_hundred-a", "record").sees(10, 6)


def test_ashkal_is_saved_as_ashkal(phone):
    phone.start("baloot").tap("more", "ashkal-b", 80, "record").sees(10, 16).has_rows(1)
    assert hands(phone) == [{"contract": "ashkal", "buyer": "b", "count": {"b": 80}}]


def test_a_kout_foul_is_in_sight_before_its_bid(phone):
    phone.start("kout", "en").tap("more", "foul-a")
    expect(phone.page.locator("#message")).to_be_visible()
    expect(phone.page.locator("#message")).to_contain_text("foul by us")
    phone.tap("cancel", "six-a", "made").sees(6, 0)


def test_the_preset_question_neither_hides_redo_nor_ends_it(phone):
    phone.start("baloot").tap("hokum-a", 78, "record", "sun-a", 80, "record").has_rows(2).tap("undo").has_rows(1)
    phone.tap("redo").has_rows(2).sees(24, 18)


def test_a_start_that_would_end_the_match_is_asked_about(phone):
    phone.start("baloot").tap("a.said").page.fill("[name='start.a']", "520")
    phone.tap("save", "leave").ready().sees(0, 0)


def test_a_higher_target_reopens_a_won_match(phone):
    phone.open("kout", rules={"target": 51}, start={"a": 46, "b": 5}, hands=[bid("six", made=True)]).sees(52, 5)
    phone.tap("[data-open=menu]", "to-setup", "[name='rule.target'][value='101']", "save", "sure").ready()
    phone.tap("bab-b", "made").sees(52, 10)


def test_a_match_is_ended_early_and_taken_up_again(phone):
    phone.open("baloot", hands=[sun(80)]).tap("[data-open=menu]", "to-stop", "concede-a").ready()
    expect(phone.page.locator(".side.won")).to_contain_text("Them")
    phone.tap("undo", "sun-a", 80, "record").sees(32, 20)


def test_removing_the_hand_that_is_being_edited_frees_the_form(phone):
    phone.page.set_viewport_size({"width": 390, "height": 844})
    phone.open("baloot", hands=[sun(80)]).tap("#hand-1 button", "edit", "#hand-1 button", "remove").has_rows(0)
    is_empty(phone).tap("sun-a", 67, "record").sees(14, 12)


def test_a_correction_that_changes_nothing_is_not_logged(phone):
    phone.open("baloot", hands=[sun(80)]).tap("#hand-1 button", "edit", "record", "passed").has_rows(2)
    history = phone.page.request.get(f"/api/v1/matches/{phone.match_id}/history").text()
    assert '"add"' in history
    assert '"amend"' not in history
