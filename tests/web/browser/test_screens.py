"""What every screen of a match owes its reader: fit, large targets, no axe violations, and a small first load."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.hands import sun
from tests.support.screens import TEXT_FAULTS, fits, sound

pytestmark = pytest.mark.proof

LONG_NAME = "فريق أبو عبدالله والشباب اللي معاه من ديوانية الخميس الكبيرة"

EXTENT = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


@pytest.mark.parametrize(("lang", "scheme"), [("ar", "light"), ("en", "dark")])
def test_a_match_from_home_to_the_win(new_phone, lang, scheme):
    phone = new_phone(color_scheme=scheme, reduced_motion="reduce").start("baloot", lang)
    phone.tap("hokum-a", 78, "record").has_rows(1)
    fits(phone, "undo", "more", "preset-abnat")
    sound(phone)
    phone.tap("preset-majlis", "sun-b", "sira-b", 67)
    fits(phone, "record")
    sound(phone)
    sound(phone.tap("more"))
    phone.tap("#drawer .tool", "record").has_rows(2).tap("#hand-2 button").page.locator("#edit").wait_for()
    sound(phone)
    phone.tap("#panel .tool", "[data-open=menu]", "to-setup", "details > summary")
    sound(phone)
    phone.page.fill("[name='team.a']", LONG_NAME)
    phone.tap("save").ready()
    fits(phone, "more")
    phone.tap("points", "field-a", 140, "record").has_rows(3).sees(160, 26)
    fits(phone, "next")
    sound(phone)
    phone.page.goto("/")
    sound(phone)
    phone.tap("start-kout").page.locator("#begin").wait_for()
    sound(phone)
    phone.tap("begin").ready().tap("six-a", "made").has_rows(1).tap("bab-b")
    fits(phone, "made", "more")
    sound(phone)


@pytest.mark.parametrize("size", [(844, 390), (820, 1180), (1280, 720)])
def test_wider_screens_show_totals_and_entry_at_once(new_phone, size):
    phone = new_phone(viewport={"width": size[0], "height": size[1]}).start("baloot")
    fits(phone.tap("sun-a", 67, "record").has_rows(1).tap("sun-a"), "record")
    fits(phone.start("kout").tap("six-a", "made").has_rows(1), "made", "more")


def test_long_names_leave_room_for_the_preset_choice_and_a_correction(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 640}).start("baloot", "en").tap("a.said")
    phone.page.fill("[name='team.a']", LONG_NAME)
    fits(phone.tap("save").ready().tap("hokum-a", 78, "record").has_rows(1), "preset-abnat", "more")
    phone.page.set_viewport_size({"width": 667, "height": 375})
    phone.tap("#hand-1 button", "edit")
    assert phone.page.locator("#record").evaluate("each => each.getBoundingClientRect().bottom + scrollY") <= 375


@pytest.mark.parametrize(
    ("lang", "width", "size"),
    [("ar", 320, "larger"), ("en", 320, "larger"), ("en", 320, "normal"), ("ar", 360, "normal")],
)
def test_a_hand_needs_no_scrolling_and_no_word_is_broken_on_the_smallest_phones(new_phone, lang, width, size):
    phone = new_phone(viewport={"width": width, "height": 560}).choose(size=size)
    teams = {"a": "فريق بو خالد", "b": "فريق بو ناصر"} if lang == "ar" else {}
    steps = {
        "baloot": [("sun-a", 67, "record"), ("hokum-b", "sira-b", "double", 92), ("cancel", "points", 610)],
        "kout": [("six-a", "made", "eight-b"), ("tricks", 7), ("to-bids", "more", "foul-a")],
    }
    for game, entries in steps.items():
        phone.open(game, lang, teams=teams, players=["علي", "عبدالرحمن", "يحيى", "فهد"])
        for taps in entries:
            phone.tap(*taps).has_rows(1)
            assert phone.page.evaluate(EXTENT) == [width, 560], taps
            assert phone.page.evaluate(TEXT_FAULTS) == [], taps
        assert len(set(phone.page.locator(".side .name").all_inner_texts())) == 2
        phone.tap("cancel", "#hand-1 button").page.locator("#edit").wait_for()
        assert phone.page.evaluate(TEXT_FAULTS) == []
        phone.tap("#panel .tool", "dealer").page.locator("#seats").wait_for()
        assert phone.page.evaluate(TEXT_FAULTS) == []


def test_at_rest_the_sheet_is_in_sight_among_few_controls(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560}).open("baloot", "ar", hands=[sun(80)] * 5)
    assert phone.page.locator(":is(a, button):not(.row):visible").count() <= 15
    for number in (3, 4, 5):
        expect(phone.page.locator(f"#hand-{number} strong").first).to_be_in_viewport(ratio=1)


def test_the_largest_text_enlarges_the_buttons(new_phone):
    phones = [new_phone().choose(size=size).start("baloot").tap("sun-a") for size in ("normal", "larger")]
    for button in ("#key-5", "#sira-a", "#double"):
        normal, larger = (phone.page.locator(button).bounding_box()["height"] for phone in phones)
        assert larger > normal + 4


def test_we_are_on_the_right_in_arabic_and_a_change_of_language_keeps_the_hand(phone):
    phone.page.goto("/")
    phone.tap("start-baloot").ready()
    assert phone.page.locator("#total-a").bounding_box()["x"] > phone.page.locator("#total-b").bounding_box()["x"]
    phone.tap("sun-a", 6, "[data-open=menu]", "language").page.locator("html[lang=en]").wait_for()
    phone.ready().tap(7, "record").sees(14, 12)
    assert phone.page.locator("#record").inner_text() == "Record"


@pytest.mark.parametrize("game", ["baloot", "kout"])
def test_the_first_load_is_120_kb_from_one_host(new_phone, server, game):
    origin = f"http://{PLAIN_HOST}:{server.port}"
    phone, loaded = new_phone(base_url=origin), []
    made = phone.page.request.post(f"{server.url}/api/v1/matches", data={"game": game, "hands": []}).json()
    phone.page.on("requestfinished", lambda request: loaded.append(request))
    phone.page.goto(f"/m/{made['id']}/keep/{made['key']}")
    phone.ready().page.evaluate("document.fonts.ready.then(() => {})")
    phone.page.wait_for_function("performance.getEntriesByType('resource').some(({name}) => name.includes('/parts'))")
    sizes = {each.url: each.sizes()["responseBodySize"] + each.sizes()["responseHeadersSize"] for each in loaded}
    assert all(url.startswith(origin) for url in sizes)
    assert any(url.endswith(".woff2") for url in sizes)
    assert any("/lookup" in url for url in sizes)
    print(f"{sum(sizes.values())} bytes")
    assert sum(sizes.values()) <= 120_000, sizes
