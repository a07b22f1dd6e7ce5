import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.browser import hands
from tests.support.server import Server

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]


def test_the_preview_shows_the_points_and_whose_count(phone):
    phone.start("baloot", "en").tap("sun-a", 67)
    expect(phone.page.locator("#field-a")).to_have_text("Us: count of 1306714")
    expect(phone.page.locator("#field-b")).to_have_text("Them: count of 1306312")


def test_digits_typed_before_the_contract_are_the_count(phone):
    phone.start("baloot").tap("points", 110, "hokum-b", "record").sees(5, 11)


def test_an_impossible_count_is_kept_beside_its_reason(phone):
    phone.start("baloot", "en").tap("sun-a", 167, "record")
    expect(phone.page.locator("#message.fault")).to_contain_text("130")
    expect(phone.page.locator("#field-a .typed")).to_have_text("167")
    phone.tap("hokum-a", "erase", "erase", 10, "record").sees(11, 5).has_rows(1)


def test_nothing_or_everything_asks_about_kaboot(phone):
    phone.start("baloot").tap("sun-a", 130, "record", "swept-yes").sees(44, 0)
    phone.tap("sun-a", 130, "record", "swept-no").sees(70, 0)
    phone.tap("hokum-a", 0, "record", "swept-yes").sees(70, 25)


def test_the_first_hand_on_which_presets_differ_lets_the_table_choose_once(phone):
    phone.start("baloot").tap("hokum-a", 78, "record").sees(8, 8).tap("preset-abnat").sees(0, 16)
    phone.tap("hokum-a", 78, "record").sees(0, 32)
    expect(phone.page.locator(".rival")).to_have_count(0)
    phone.start("baloot").tap("hokum-a", 78, "record").sees(0, 16)
    expect(phone.page.locator(".rival")).to_have_count(0)


def test_the_winning_hand_can_be_undone_put_back_and_edited(phone):
    phone.open("baloot", "ar", start={"a": 140, "b": 0}).tap("sun-a", 67, "record").sees(154, 12)
    expect(phone.page.locator("#entry")).to_be_hidden()
    phone.tap("undo").sees(140, 0).tap("redo").sees(154, 12)
    phone.tap("#hand-1 button", "edit", 40, "record").sees(140, 26)
    expect(phone.page.locator("#sun-a")).to_be_visible()
    expect(phone.page.locator("#hand-1 mark")).to_have_text("معدّلة")
    phone.tap("#hand-1 button")
    expect(phone.page.locator("#past")).to_contain_text("67")


def test_reload_back_rotation_and_a_restart_lose_nothing(new_phone, tmp_path):
    with Server(tmp_path) as server:
        phone = new_phone(base_url=server.url).start("baloot").tap("sun-a", 67, "record").has_rows(1)
        phone.tap("hokum-b", "fifty-b", 9).page.reload()
        phone.ready().tap("[data-open=menu]", "to-setup").page.wait_for_url("**/setup")
        phone.page.go_back()
        phone.page.set_viewport_size({"width": 664, "height": 390})
        server.stop(kill=True)
        server.start()
        phone.page.reload()
        phone.ready().tap(7, "record").sees(20, 27).has_rows(2)


def test_a_real_keyboard(phone):
    phone.start("baloot").tap("sun-a").page.keyboard.type("68")
    for key in ("Backspace", "7", "Enter", "h", "h", "9", "7", "Enter"):
        phone.page.keyboard.press(key)
    phone.sees(20, 22)


def test_the_drawer_raises_and_adjusts(phone):
    phone.start("baloot").tap("hokum-a", "more", "three", 100, "record").sees(48, 0)
    phone.tap("more", "adjust", 5, "record")
    expect(phone.page.locator("#message.fault")).to_be_visible()
    phone.page.fill("#reason", "تأخير")
    phone.tap("record").sees(43, 0)
    assert hands(phone)[-1] == {"adjust": {"a": -5}, "reason": "تأخير"}


def test_the_dealer_can_be_corrected(phone):
    phone.start("baloot", "en").tap("passed").has_rows(1)
    phone.tap("dealer", "seat-3")
    expect(phone.page.locator("#dealer .seat:visible")).to_contain_text("My partner")
    phone.tap("sun-a", 67, "record")
    expect(phone.page.locator("#dealer .seat:visible")).to_contain_text("On my left")


def test_a_kout_bid_outlives_a_reload_and_takes_tricks(phone):
    phone.start("kout").tap("seven-b").page.reload()
    phone.ready().tap("tricks", 6, "record").sees(14, 0)
    phone.tap("#hand-1 button", "edit", 7, "record").sees(0, 7)
    phone.tap("bab-a", "made").sees(5, 7).tap("#hand-2 button", "edit", "failed").sees(0, 17)
    phone.tap("points", 0, 8, "record").sees(0, 25).has_rows(3)


def test_a_link_from_elsewhere_fills_the_form_but_records_nothing(phone):
    phone.start("baloot")
    hand = {"contract": "sun", "buyer": "a", "count": {"a": 67}, "save": True}
    phone.page.goto(f"/m/{phone.match_id}#fill={quote(json.dumps(hand))}")
    expect(phone.page.locator("#field-a .gets")).to_have_text("14")
    assert hands(phone) == []


def test_a_verdict_goes_to_the_hand_in_play_even_with_a_correction_open(phone):
    phone.start("baloot").tap("sun-a", 67, "record").has_rows(1).tap("#hand-1 button", "edit")
    verdict = {"contract": "hokum", "buyer": "a", "foul": "b", "raised": None}
    phone.page.goto(f"/m/{phone.match_id}#fill={quote(json.dumps(verdict))}")
    phone.tap("record").has_rows(2).sees(30, 12)
