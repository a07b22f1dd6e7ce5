"""Double taps, odd orders and changes of mind must give the hand that the scorer meant."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Phone, hands

pytestmark = pytest.mark.proof

# Both taps are aimed in one task, so that a slow machine cannot spread them out.
DOUBLE_TAP = """(button) => {
    button.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = button.getBoundingClientRect();
    const tap = {bubbles: true, detail: 1, clientX: x + width / 2, clientY: y + height / 2};
    const under = () => document.elementFromPoint(tap.clientX, tap.clientY);
    for (const _ of [1, 2]) under().dispatchEvent(new MouseEvent("click", tap));
}"""


def twice(phone, target):
    button = phone.page.locator(f"#{target}")
    button.click(trial=True)
    button.evaluate(DOUBLE_TAP)
    return phone


def test_a_double_tap_is_one_tap(phone):
    twice(phone.start("baloot"), "sun-a").tap(130)
    twice(phone, "record").tap("swept-yes").sees(44, 0)
    twice(phone, "passed").has_rows(2).tap("#hand-1 button")
    twice(phone, "edit").tap(67)
    twice(phone, "record").sees(14, 12).tap("hokum-b", 97, "record").sees(20, 22).has_rows(3)
    twice(phone, "undo").sees(14, 12).has_rows(2)


def test_what_holds_off_a_second_tap_lets_go_by_itself(phone):
    phone.start("baloot")
    for control in ("sun-a", "sun-a", "more", "misdeal", "to-referee", "ask-trick", "trump-sun"):
        phone.page.locator(f"#{control}").click()
    expect(phone.page.locator("#picker")).to_be_visible()


def test_digits_and_projects_take_two_quick_taps(phone):
    twice(twice(phone.start("baloot").tap("sun-a"), "sira-a"), "key-8").tap("record").sees(26, 8)


def test_a_count_without_its_contract_is_not_taken_for_points_unasked(phone):
    phone.start("baloot", "en").tap("points", 67, "record", "rethink", "sun-a", "record").sees(14, 12).has_rows(1)


def test_a_project_or_kaboot_without_a_contract_asks_who_bought(phone):
    phone.start("baloot", "en").tap("sun-a", "sira-a", 90, "sun-a", "record")
    expect(phone.page.locator("#message.fault")).to_contain_text("Tap who bought")
    phone.tap("sun-a", "record").sees(22, 8).tap("sun-b", "kaboot-b", "sun-b", "record")
    expect(phone.page.locator("#message.fault")).to_contain_text("Tap who bought")
    phone.tap("hokum-b", "record").sees(22, 33)


def test_the_count_follows_a_corrected_buyer_but_stays_in_a_chosen_box(phone):
    phone.start("baloot").tap("sun-a", 90, "sun-b", "record").sees(8, 18)
    phone.tap("sun-b", "field-b", 43, "sun-a", "record").sees(26, 26)
    phone.tap("sun-a", "kaboot-a", "sun-b", 90, "record").sees(34, 44).has_rows(3)
    assert [hand["count"] for hand in hands(phone)] == [{"b": 90}, {"b": 43}, {"b": 90}]


def test_moving_a_saved_count_is_no_change_of_habit(phone):
    phone.start("baloot").tap("sun-a", 40, "record").sees(0, 26)
    phone.tap("#hand-1 button", "edit", "field-b", "record").sees(18, 8)
    phone.tap("sun-a", 90, "record").sees(36, 16)


def test_enter_records_after_a_click_and_presses_after_tab(phone):
    keyboard = phone.page.keyboard
    phone.start("baloot").tap("sun-a", 67, "sira-a")
    keyboard.press("Enter")
    phone.sees(18, 12).tap("sun-a")
    for key in ("Tab", "Enter", "9", "7", "Enter"):
        keyboard.press(key)
    phone.sees(28, 18)


def test_a_baloot_row_becomes_every_other_kind(phone):
    def edit(*taps):
        return phone.tap("#hand-1 button", "edit", *taps)

    phone.start("baloot").tap("hokum-a", "more", "by-1", "more", "trump-S", 100, "record").has_rows(1).sees(10, 6)
    edit("sun-a", "record").sees(20, 6)
    edit("kaboot-a", "record").sees(44, 0)
    edit("more", "foul-a", "record").sees(0, 26)
    edit("more", "all-passed").sees(0, 0)
    edit("points", 14, 12, "record").sees(14, 12)
    edit("more", "adjust", "sign", 5).page.fill("#reason", "غلط")
    phone.tap("record").sees(5, 0)
    edit("unadjust", "hokum-b", 97, "record").sees(6, 10).has_rows(1)
    assert hands(phone) == [{"contract": "hokum", "buyer": "b", "count": {"b": 97}}]


def test_a_kout_row_becomes_every_other_kind(phone):
    def edit(*taps):
        return phone.tap("#hand-1 button", "edit", *taps)

    phone.start("kout").tap("more", "foul-a", "six-a", "record").has_rows(1).sees(0, 12)
    edit("to-bids", "more", "by-3", "tricks", 7, "record").sees(6, 0)
    edit("to-bids", "eight-b", "failed").sees(16, 0)
    edit("points", 0, 8, "record").sees(0, 8)
    edit("to-bids", "more", "misdeal").sees(0, 0)
    edit("bab-a", "made").sees(5, 0).has_rows(1)
    assert hands(phone) == [{"bid": "bab", "bidder": "a", "made": True}]


def test_two_tabs_share_one_half_typed_hand(phone):
    phone.start("baloot").tap("sun-a", 6)
    second = Phone(phone.page.context.new_page())
    second.page.goto(phone.page.url)
    second.ready().tap(7, "record").has_rows(1)
    expect(phone.page.locator("#sun-a")).to_have_attribute("aria-pressed", "false")
    phone.has_rows(1).tap("hokum-b", 97, "record").sees(20, 22).has_rows(2)


def test_a_saved_setup_form_that_back_brings_up_can_be_saved_again(phone):
    page = phone.start("baloot").tap("a.said").page
    used = page.locator("[name=request_id]").input_value()
    # Playwright turns the browser's page cache off, so its events are played here.
    page.evaluate("""() => {
        document.forms.setup.dispatchEvent(new Event("submit", {bubbles: true}));
        dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}));
    }""")
    expect(page.locator("[name=request_id]")).not_to_have_value(used)
