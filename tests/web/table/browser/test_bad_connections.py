"""These run under a plain host name, which is no secure context. test_two_scorers.py cuts the line in a secure one."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST, Phone

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]


@pytest.fixture
def open_phone(new_phone, server):
    return lambda: new_phone(base_url=f"http://{PLAIN_HOST}:{server.port}")


def lose_replies(phone):
    """The server gets every change; the phone hears nothing at all."""

    def lose(route):
        request = route.request
        if request.method == "POST":
            cookies = "; ".join(f"{each['name']}={each['value']}" for each in phone.page.context.cookies())
            headers = {**request.headers, "cookie": cookies}
            assert route.fetch(url=request.url.replace(PLAIN_HOST, "127.0.0.1"), headers=headers).status == 200
        route.abort()

    phone.page.route("**/m/**", lose)


def test_five_hands_wait_with_the_right_totals_and_outlive_the_tab(open_phone):
    phone = open_phone().start("baloot", "en")
    url, context = phone.page.url, phone.page.context
    context.set_offline(True)
    phone.tap("sun-a", 67, "record").sees(14, 12)
    phone.tap("hokum-b", "sira-b", "baloot-a", 100, "record").sees(22, 24)
    phone.tap("sun-b", "kaboot-b", "record").sees(22, 68)
    phone.tap("hokum-a", "double", 60, "record").sees(22, 100)
    phone.tap("sun-a", 67, "record").sees(36, 112).has_rows(0)
    expect(phone.page.locator("#waiting")).to_contain_text("5 · provisional")
    expect(phone.page.locator("#queued .what > span").nth(2)).to_have_text("Sun Them · Kaboot")
    expect(phone.page.locator("#dealer .seat:visible")).to_have_attribute("data-seat", "1")
    phone.page.close()
    context.set_offline(False)
    reopened = Phone(context.new_page())
    reopened.page.goto(url)
    reopened.has_rows(5).sees(36, 112)
    expect(reopened.page.locator("#waiting")).to_be_hidden()


def test_the_home_page_sends_what_was_left_waiting(open_phone):
    phone = open_phone().start("kout")
    context = phone.page.context
    context.set_offline(True)
    phone.tap("six-a", "made", "eight-a", "failed", "bab-b", "tricks", 4, "record").sees(16, 16).page.close()
    context.set_offline(False)
    home = context.new_page()
    home.goto("/")
    expect(home.locator("#matches .tally b")).to_have_text(["16", "16"])


def test_offline_an_impossible_count_is_refused_and_a_rare_hand_is_scored(open_phone):
    phone = open_phone().start("baloot", "en")
    phone.page.context.set_offline(True)
    phone.tap("sun-a", 129, "record")
    expect(phone.page.locator("#message.fault")).to_be_visible()
    phone.tap("erase", "erase", "erase", "hokum-a", "more", "four", 100, "record").sees(64, 0)
    phone.page.context.set_offline(False)
    phone.has_rows(1).sees(64, 0)


def test_a_hand_that_new_rules_score_otherwise_is_pointed_out(open_phone):
    phone = open_phone().start("baloot", "en").tap("hokum-a", 78, "record").has_rows(1).offline()
    phone.tap("preset-abnat", "hokum-a", 78, "record").sees(8, 24).online().has_rows(2).sees(0, 32)
    expect(phone.page.locator("#toast")).to_contain_text("The rules changed while hand 2 waited")


def test_a_lost_reply_makes_one_row(open_phone):
    phone = open_phone().start("baloot")
    lose_replies(phone)
    phone.tap("sun-a", 67, "record", "sun-a", 67, "record").sees(28, 24).has_rows(0)
    phone.page.unroute_all(behavior="wait")
    phone.has_rows(2).sees(28, 24)
    expect(phone.page.locator(".notice")).to_have_count(0)


def test_news_of_a_hand_whose_reply_was_lost_does_not_count_it_twice(open_phone):
    phone = open_phone().start("baloot")
    lose_replies(phone)
    phone.page.route("**/parts*", lambda route: route.continue_())
    phone.tap("sun-a", 67, "record").page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.has_rows(1).sees(14, 12).page.unroute_all(behavior="wait")


def test_undoing_a_hand_whose_reply_was_lost_removes_it_from_the_server(open_phone):
    phone = open_phone().start("baloot")
    lose_replies(phone)
    phone.tap("sun-a", 67, "record").sees(14, 12).tap("undo").sees(0, 0)
    phone.page.unroute_all(behavior="wait")
    phone.tap("sun-a", 90, "record")
    expect(phone.page.locator("#hand-1 .cell b")).to_have_text(["18", "8"])
    expect(phone.page.locator("#waiting")).to_be_hidden()
    phone.page.reload()
    phone.has_rows(1).sees(18, 8)


def test_a_waiting_hand_is_corrected_or_discarded_in_its_turn(open_phone):
    phone = open_phone().start("baloot")
    lose_replies(phone)
    phone.tap("sun-a", 67, "record", "sun-b", 100, "record", "hokum-a", 97, "record").sees(30, 38)
    phone.tap("#queued li:nth-child(2) button", "remove-unsent").sees(24, 18)
    phone.tap("#queued li:first-child button", "edit-unsent", 9).page.unroute_all(behavior="wait")
    phone.page.reload()
    phone.ready().tap(0, "record").has_rows(2).sees(28, 14)
    expect(phone.page.locator("#rows .cell b")).to_have_text(["18", "8", "10", "6"])


def test_a_refused_hand_keeps_its_turn_while_it_is_mended(open_phone):
    phone = open_phone().start("baloot")
    # With no table of results, the phone cannot know that the hand is impossible.
    phone.page.route(re.compile(r"/lookup\?"), lambda route: route.abort())
    phone.page.evaluate("localStorage.removeItem('qaid.lookups')")
    phone.page.reload()
    phone.ready().offline().tap("sun-a", "sira-a", "fifty-b", 67, "record", "hokum-a", 97, "record").online()
    phone.tap("[data-choice=mend]", "fifty-b", "fifty-b", "record").has_rows(2).sees(28, 18)
    expect(phone.page.locator("#hand-1 .cell b")).to_have_text(["18", "12"])


def test_a_false_win_is_corrected_with_no_connection(open_phone):
    phone = open_phone().start("baloot").offline().tap("hokum-a", "more", "gahwa", 100, "record").sees(152, 0)
    expect(phone.page.locator("#entry")).to_be_hidden()
    phone.tap("#queued button", "edit-unsent", "double", "record").sees(32, 0).tap("sun-a", 67, "record").online()
    phone.has_rows(2).sees(46, 12)


def test_a_first_hand_bawn_ends_the_match_with_no_connection(open_phone):
    phone = open_phone().start("kout", "en").offline().tap("bawn-b", "made").sees(0, 36)
    expect(phone.page.locator("#waiting")).to_contain_text("win for them")
    expect(phone.page.locator("#entry")).to_be_hidden()
    expect(phone.online().page.locator("#next")).to_be_visible()


def test_on_a_hanging_line_a_hand_is_in_the_totals(open_phone):
    phone = open_phone().start("baloot")
    phone.page.route("**/m/**", lambda route: None)
    phone.tap("sun-a", 67, "record", "hokum-b", "sira-b", 92, "record").sees(21, 23).has_rows(0)
    expect(phone.page.locator("#dealer .seat:visible")).to_have_attribute("data-seat", "2")
    phone.page.unroute_all()
    phone.has_rows(2).sees(21, 23)


def test_an_undo_whose_reply_is_lost_is_done_once_and_without_complaint(open_phone):
    phone = open_phone().start("baloot").tap("sun-a", 67, "record", "sun-a", 80, "record").has_rows(2)
    lose_replies(phone)
    phone.tap("undo").sees(14, 12).page.locator("#waiting").wait_for()
    phone.page.unroute_all(behavior="wait")
    expect(phone.page.locator("#waiting")).to_be_hidden()
    expect(phone.has_rows(1).sees(14, 12).page.locator("#toast")).to_be_empty()


def test_hands_sent_from_the_home_page_do_not_clash_with_the_half_typed_one(open_phone):
    phone = open_phone().start("baloot")
    context = phone.page.context
    context.set_offline(True)
    phone.tap("sun-a", 67, "record", "sun-a", 6).page.close()
    context.set_offline(False)
    reopened = Phone(context.new_page())
    reopened.page.goto("/")
    expect(reopened.page.locator("#matches .tally b")).to_have_text(["14", "12"])
    reopened.tap("#matches a").ready().tap(7, "record").has_rows(2).sees(28, 24)


def test_a_bid_tapped_while_a_hand_waits_reaches_the_server_after_it(open_phone):
    phone = open_phone().start("kout")
    phone.page.context.set_offline(True)
    phone.tap("six-a", "made", "eight-b").sees(6, 0)
    phone.page.context.set_offline(False)
    expect(phone.page.locator("#board")).to_have_attribute("data-state", re.compile('"bid":"eight"'))


def test_only_a_request_that_was_tapped_for_says_that_it_failed(phone):
    phone.page.route(re.compile("/(carried|promotions|hands/1)"), lambda route: route.abort())
    phone.open("baloot", players=["Ali", "Badr", "Fahd", "Saad"], start={"a": 150})
    with phone.page.expect_event("requestfailed", lambda request: "promotions" in request.url):
        phone.tap("sun-a", 80, "record")
    expect(phone.has_rows(1).page.locator("#toast")).to_be_empty()
    expect(phone.tap("#rows button").page.locator("#toast")).to_contain_text("connection")
