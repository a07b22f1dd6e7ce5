"""The sheet reads like paper: its columns under the totals, tonight's wins on top, and all of it one tap away."""

import pytest
from playwright.sync_api import expect

from tests.support.hands import bid, sun, typed
from tests.support.screens import fits, sound

pytestmark = pytest.mark.proof

MIDDLE = "each => each.getBoundingClientRect().x + each.getBoundingClientRect().width / 2"


def test_each_column_stands_under_its_total_on_every_screen(phone):
    page = phone.open("baloot", "ar", hands=[sun(80)] * 3).page
    for width, height in ((320, 560), (390, 664), (667, 375), (820, 1180), (1180, 820)):
        page.set_viewport_size({"width": width, "height": height})
        fits(phone, "sun-a", "more")
        for side in "ab":
            total, cell = (
                page.locator(each).evaluate(MIDDLE) for each in (f"#total-{side}", f"#hand-3 .{side} strong")
            )
            assert cell == pytest.approx(total, abs=2), width
    expect(page.locator(".facing b")).to_have_text(["48", "30"], use_inner_text=True)


def test_a_tap_opens_the_whole_sheet_and_back_or_a_correction_closes_it(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560}).open("baloot", hands=[typed(26, 0)] * 6)
    first, offer = phone.page.locator("#hand-1"), phone.page.locator("#next")
    expect(first).not_to_be_in_viewport()
    phone.tap("#hand-6 .cell.a")
    for number in range(1, 7):
        expect(phone.page.locator(f"#hand-{number} strong").first).to_be_in_viewport(ratio=1)
    sound(phone)
    phone.page.go_back()
    expect(offer).to_be_visible()
    phone.tap("whole", "#hand-1 button", "edit", 1412, "record").sees(144, 12)
    expect(phone.page.locator("#sun-a")).to_be_visible()


def test_the_last_rows_stay_in_sight_at_the_largest_text_and_while_a_hand_is_typed(new_phone):
    small = new_phone(viewport={"width": 360, "height": 560}).choose(size="larger")
    small.open("kout", "ar", players=["سعد", "فهد", "ناصر", "مشاري", "بدر", "يوسف"], hands=[bid("six", made=True)] * 5)
    usual = new_phone().open("baloot", "ar", hands=[sun(80)] * 5).tap("sun-a", 67)
    for phone, number in ((small, 3), (usual, 4)):
        expect(phone.page.locator(f"#hand-{number} strong").first).to_be_in_viewport(ratio=1)


def test_tonights_wins_follow_the_matches_and_an_empty_score_is_plain(phone):
    wins = phone.page.locator("#tally b")
    phone.choose(digits="arabic").start("baloot")
    expect(phone.page.locator(".total")).to_have_text(["صفر", "صفر"])
    expect(phone.page.locator("#tally")).to_be_hidden()
    phone.tap("hokum-a", "more", "gahwa", "won", "record", "next").sees("صفر", "صفر").ready()
    expect(wins).to_have_text(["لنا١", "لهمصفر"])
    phone.tap("hokum-b", "more", "gahwa", "won", "record")
    expect(wins).to_have_text(["لنا١", "لهم١"])
    phone.tap("undo")
    expect(wins).to_have_text(["لنا١", "لهمصفر"])
