"""What every screen of a match owes its reader: fit, large targets, no axe violations, and a small first load."""

import pytest

from tests.support.browser import PLAIN_HOST
from tests.support.screens import fits, sound

pytestmark = pytest.mark.proof

LONG_NAME = "فريق أبو عبدالله والشباب اللي معاه من ديوانية الخميس الكبيرة"


@pytest.mark.parametrize(("lang", "scheme"), [("ar", "dark"), ("ar", "light"), ("en", "dark"), ("en", "light")])
def test_a_match_from_home_to_the_win(new_phone, lang, scheme):
    phone = new_phone(color_scheme=scheme, reduced_motion="reduce").start("baloot", lang)
    phone.tap("hokum-a", 78, "record").has_rows(1)
    fits(phone, "record", "preset-abnat")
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
    fits(phone, "record")
    phone.tap("field-a", 140, "record").has_rows(3).sees(160, 26)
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
    fits(phone.tap("sun-a", 67, "record").has_rows(1), "record")
    fits(phone.start("kout").tap("six-a", "made").has_rows(1), "made", "more")


def test_long_names_leave_room_for_the_preset_choice_and_a_correction(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 640}).start("baloot", "en").tap("a.said")
    phone.page.fill("[name='team.a']", LONG_NAME)
    fits(phone.tap("save").ready().tap("hokum-a", 78, "record").has_rows(1), "preset-abnat", "record")
    phone.page.set_viewport_size({"width": 667, "height": 375})
    phone.tap("#hand-1 button", "edit")
    assert phone.page.locator("#record").evaluate("each => each.getBoundingClientRect().bottom + scrollY") <= 375


def test_we_are_on_the_right_in_arabic_and_english_is_one_tap_away(phone):
    phone.page.goto("/")
    phone.tap("start-baloot").ready()
    assert phone.page.locator("#total-a").bounding_box()["x"] > phone.page.locator("#total-b").bounding_box()["x"]
    phone.tap("sun-a", 6, "language").page.wait_for_url("**lang=en")
    phone.ready().tap(7, "record").sees(14, 12)
    assert phone.page.locator("#record").inner_text() == "Record"


@pytest.mark.parametrize("game", ["baloot", "kout"])
def test_the_first_load_is_70_kb_from_one_host(new_phone, server, game):
    origin = f"http://{PLAIN_HOST}:{server.port}"
    phone, loaded = new_phone(base_url=origin), []
    made = phone.page.request.post(f"{server.url}/api/v1/matches", data={"game": game, "hands": []}).json()
    phone.page.on("requestfinished", lambda request: loaded.append(request))
    phone.page.goto(f"/m/{made['id']}/keep/{made['key']}")
    phone.ready().page.wait_for_timeout(2000)
    sizes = {each.url: each.sizes()["responseBodySize"] + each.sizes()["responseHeadersSize"] for each in loaded}
    assert all(url.startswith(origin) for url in sizes)
    assert any(url.endswith(".woff2") for url in sizes)
    assert sizes.pop(f"{origin}/m/{made['id']}/lookup", 0) <= 15_000
    assert sum(sizes.values()) <= 70_000, sizes
