"""Each test runs on loopback, a secure context, and under a plain host name, which is not."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST, Phone

pytestmark = pytest.mark.proof


@pytest.fixture(params=["127.0.0.1", PLAIN_HOST])
def open_phone(request, new_phone, server):
    return lambda: new_phone(base_url=f"http://{request.param}:{server.port}", service_workers="block")


@pytest.fixture
def shared(open_phone, server):
    """Two phones that keep one match."""
    phones = open_phone(), open_phone()
    made = phones[0].page.request.post(f"{server.url}/api/v1/matches", data={"game": "baloot", "hands": []}).json()
    for phone in phones:
        phone.page.goto(f"/m/{made['id']}/keep/{made['key']}?lang=en")
        with_table(phone.ready())
    return phones


def with_table(phone):
    for _ in range(150):
        if phone.page.evaluate("'qaid.lookup' in localStorage"):
            return phone
        phone.page.wait_for_timeout(100)
    pytest.fail("the table of results never arrived")


def lose_replies(phone):
    """The server gets every hand; the phone hears nothing at all."""

    def lose(route):
        request = route.request
        if request.url.endswith("/hands"):
            cookies = "; ".join(f"{each['name']}={each['value']}" for each in phone.page.context.cookies())
            headers = {**request.headers, "cookie": cookies}
            assert route.fetch(url=request.url.replace(PLAIN_HOST, "127.0.0.1"), headers=headers).status == 200
        route.abort()

    phone.page.route("**/m/**", lose)


def test_five_hands_wait_with_the_right_totals_and_outlive_the_tab(open_phone):
    phone = with_table(open_phone().start("baloot", "en"))
    url, context = phone.page.url, phone.page.context
    context.set_offline(True)
    phone.tap("sun-a", 67, "record").sees(14, 12)
    phone.tap("hokum-b", "sira-b", "baloot-a", 100, "record").sees(22, 24)
    phone.tap("sun-b", "kaboot-b", "record").sees(22, 68)
    phone.tap("hokum-a", "double", 60, "record").sees(22, 100)
    phone.tap("sun-a", 67, "record").sees(36, 112).has_rows(0)
    expect(phone.page.locator("#waiting")).to_contain_text("5 · provisional")
    expect(phone.page.locator("#dealer")).to_be_hidden()
    phone.page.close()
    context.set_offline(False)
    reopened = Phone(context.new_page())
    reopened.page.goto(url)
    reopened.has_rows(5).sees(36, 112)
    expect(reopened.page.locator("#waiting")).to_be_hidden()


def test_the_home_page_sends_what_was_left_waiting(open_phone):
    phone = with_table(open_phone().start("kout"))
    context = phone.page.context
    context.set_offline(True)
    phone.tap("six-a", "made", "eight-a", "failed", "bab-b", "tricks", 4, "record").sees(16, 16).page.close()
    context.set_offline(False)
    home = context.new_page()
    home.goto("/")
    expect(home.locator("#matches .tally b")).to_have_text(["16", "16"])


def test_offline_an_impossible_count_is_refused_and_a_rare_hand_asks_for_points(open_phone):
    phone = with_table(open_phone().start("baloot", "en"))
    phone.page.context.set_offline(True)
    phone.tap("sun-a", 129, "record")
    expect(phone.page.locator("#message.fault")).to_contain_text("129")
    phone.tap("erase", "erase", "erase", "hokum-a", "more", "four", 100, "record")
    expect(phone.page.locator("#message")).to_contain_text("Type its points")
    phone.tap(60, 0, "record").sees(60, 0)
    phone.page.context.set_offline(False)
    phone.has_rows(1).sees(64, 0)
    expect(phone.page.locator("#toast")).to_contain_text("scored differently")


def test_a_lost_reply_makes_one_row(open_phone):
    phone = with_table(open_phone().start("baloot"))
    lose_replies(phone)
    phone.tap("sun-a", 67, "record", "sun-a", 67, "record").sees(28, 24).has_rows(0)
    phone.page.unroute_all(behavior="wait")
    phone.has_rows(2).sees(28, 24)
    expect(phone.page.locator(".notice")).to_have_count(0)


def test_news_of_a_hand_whose_reply_was_lost_does_not_count_it_twice(open_phone):
    phone = with_table(open_phone().start("baloot"))
    lose_replies(phone)
    phone.page.route("**/parts*", lambda route: route.continue_())
    phone.tap("sun-a", 67, "record").page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.wait_for_timeout(1500)
    phone.sees(14, 12).page.unroute_all(behavior="wait")


def test_undoing_a_hand_whose_reply_was_lost_removes_it_from_the_server(open_phone):
    phone = with_table(open_phone().start("baloot"))
    lose_replies(phone)
    phone.tap("sun-a", 67, "record").sees(14, 12).tap("unqueue").sees(0, 0)
    phone.page.unroute_all(behavior="wait")
    phone.tap(90, "record").has_rows(1).sees(18, 8)
    expect(phone.page.locator("#waiting")).to_be_hidden()
    phone.page.reload()
    phone.has_rows(1).sees(18, 8)


def test_one_hand_from_two_phones_is_one_row_and_the_same_again_is_two(shared):
    first, second = shared
    second.tap("sun-a", 6)
    first.tap("sun-a", 67, "record").has_rows(1)
    second.has_rows(1).tap(7, "record")
    expect(second.page.locator(".notice.duplicate")).to_be_visible()
    second.sees(14, 12).tap("[data-choice=ok]", "sun-a", 67, "record").has_rows(2).sees(28, 24)


def test_when_the_match_moved_on_the_scorer_chooses(shared):
    first, second = shared
    second.page.context.set_offline(True)
    second.tap("hokum-b", 100, "record", "sun-b", 100, "record").sees(12, 30)
    first.tap("sun-a", 67, "record").has_rows(1)
    second.page.context.set_offline(False)
    expect(second.page.locator(".notice.conflict")).to_contain_text("67")
    second.page.reload()
    second.has_rows(1).tap("[data-choice=anyway]").has_rows(3).sees(26, 42)


def test_a_hand_for_a_match_that_ended_meanwhile_is_held_not_dropped(shared):
    first, second = shared
    second.page.context.set_offline(True)
    second.tap("hokum-b", 100, "record")
    first.tap("field-a", 160, "record").has_rows(1)
    second.page.context.set_offline(False)
    second.tap("[data-choice=anyway]")
    expect(second.page.locator(".notice.refused")).to_contain_text("100")
    second.tap("undo").has_rows(0).tap("[data-choice=again]").has_rows(1).sees(6, 10)


def test_a_waiting_hand_is_corrected_or_discarded_in_its_turn(open_phone):
    phone = with_table(open_phone().start("baloot"))
    lose_replies(phone)
    phone.tap("sun-a", 67, "record", "sun-b", 100, "record", "hokum-a", 97, "record").sees(30, 38)
    phone.tap("#queued li:nth-child(2) button", "[data-choice=discard]", "[data-choice=discard]").sees(24, 18)
    phone.tap("#queued li:first-child button", "[data-choice=mend]", 9).page.unroute_all(behavior="wait")
    phone.page.reload()
    phone.ready().tap(0, "record").has_rows(2).sees(28, 14)
    expect(phone.page.locator("#hand-1 .cell b")).to_have_text(["18", "8"])


def test_a_refused_hand_keeps_its_turn_while_it_is_mended(open_phone):
    phone = with_table(open_phone().start("baloot"))
    phone.page.context.set_offline(True)
    phone.tap("sun-a", "sira-a", "fifty-b", 67, "record", 18, 12, "record", "hokum-a", 97, "record")
    phone.page.context.set_offline(False)
    phone.tap("[data-choice=mend]", "fifty-b", "fifty-b", "record").has_rows(2).sees(28, 18)
    expect(phone.page.locator("#hand-1 .cell b")).to_have_text(["18", "12"])


def test_a_false_win_can_be_corrected_while_later_hands_are_held(open_phone):
    phone = with_table(open_phone().start("baloot"))
    phone.page.context.set_offline(True)
    phone.tap("field-a", 160, "record", "sun-a", 67, "record", "sun-b", 70, "record")
    phone.page.context.set_offline(False)
    expect(phone.page.locator(".notice.refused")).to_be_visible()
    phone.sees(160, 0).tap("#hand-1 button", "edit", 16, "record")
    expect(phone.page.locator("#hand-1 .cell b")).to_have_text(["16", "0"])
    phone.tap("[data-choice=again]").has_rows(3).sees(42, 26)


def test_hands_sent_from_the_home_page_do_not_clash_with_the_half_typed_one(open_phone):
    phone = with_table(open_phone().start("baloot"))
    context = phone.page.context
    context.set_offline(True)
    phone.tap("sun-a", 67, "record", "sun-a", 6).page.close()
    context.set_offline(False)
    reopened = Phone(context.new_page())
    reopened.page.goto("/")
    expect(reopened.page.locator("#matches .tally b")).to_have_text(["14", "12"])
    reopened.tap("#matches a").ready().tap(7, "record").has_rows(2).sees(28, 24)


def test_a_bid_tapped_while_a_hand_waits_reaches_the_server_after_it(open_phone):
    phone = with_table(open_phone().start("kout"))
    phone.page.context.set_offline(True)
    phone.tap("six-a", "made", "eight-b").sees(6, 0).page.wait_for_timeout(500)
    phone.page.context.set_offline(False)
    expect(phone.page.locator("#board")).to_have_attribute("data-state", re.compile('"bid":"eight"'))
