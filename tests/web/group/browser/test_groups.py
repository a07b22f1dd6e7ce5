from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import browser
from tests.support.browser import PLAIN_HOST
from tests.support.screens import sound

pytestmark = pytest.mark.proof

TEXT_FAULTS = Path(browser.__file__).with_name("text_faults.js").read_text("utf-8")
LONG_NAMES = ["Abdulrahman Alabdulrazzaq", "عبدالرحمن العبدالرزاق", "Alabdulrazzaq", "عبدالمحسن"]


@pytest.mark.parametrize(("lang", "scheme", "size"), [("ar", "dark", "normal"), ("en", "light", "larger")])
def test_every_page_fits_a_small_phone_with_its_names_whole(new_phone, server, group, lang, scheme, size):
    for side in "aaaaab":
        group.play([{"contract": "sun", "buyer": side, "kaboot": side, "seat": 1 + (side == "b")}] * 4, LONG_NAMES)
    one, _, partner, _ = (group.ids[name] for name in LONG_NAMES)
    for player in (one, partner):
        group.post(f"/players/{player}/emblem", emblem="camel", colour="yellow")
    group.post("/season", name="Ramadan 1447", first_day="2026-02-18", last_day="2026-03-19")
    phone = new_phone(color_scheme=scheme, viewport={"width": 320, "height": 600})
    page = phone.page
    page.context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in (("lang", lang), ("size", size))]
    )
    page.request.get(f"{group.url}/keep/{group.key}")
    # Each page is seen in one of the two ways, and those with the most names in both.
    paths = {
        "ar": [f"/p/{one}/{partner}", "/manage", f"/players/{one}", "/rules/baloot", "/season", "/matches"],
        "en": [f"/p/{one}", f"/players/{one}/delete", "/delete", "/share", "/seasons"],
    }
    others = {"ar": "/groups", "en": f"/m/{group.play('a')}/delete"}
    for address in (others[lang], *(group.url + path for path in ("", "/result", *paths[lang]))):
        assert page.goto(address).ok
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true); document.fonts.ready")
        assert page.evaluate(TEXT_FAULTS) == [], address
        sound(phone)


def test_a_result_takes_its_players_and_two_taps_and_the_table_is_copied_over_plain_http(new_phone, server, group):
    phone = new_phone(base_url=server.url.replace("127.0.0.1", PLAIN_HOST))
    page, ids = phone.page, group.ids

    def players(end, *names):
        return [f"#{end} [value='{ids[name]}']" for name in names]

    page.goto(f"{group.url}/keep/{group.key}")
    page.goto(f"{group.url}?lang=en")
    phone.tap("add-result", *players("winners", "Badr", "Saud"), *players("losers", "Ali", "Fahad"), "save")
    expect(page.locator("#added")).to_contain_text("Badr")
    page.wait_for_load_state()
    page.go_back()
    expect(page.locator(".people :checked")).to_have_count(0)
    page.go_forward()
    # Ali was tapped on the wrong side first.
    phone.tap(*players("winners", "Ali", "Badr", "Fahad"), *players("losers", "Ali", "Saud"), "save")
    expect(page.locator("#added")).to_contain_text("Badr\u2069, \u2068Fahad")
    assert group.records() == {"Ali": (1, 3), "Badr": (2, 3), "Fahad": (2, 3), "Saud": (1, 3)}
    phone.tap("take-back")
    expect(page.locator("#added")).to_have_count(0)

    page.goto(group.url)
    page.evaluate("document.oncopy = () => { window.copied = String(getSelection()); }; 0")
    expect(phone.tap("to-exports", "copy").page.locator("#toast")).to_contain_text("Copied")
    assert "Badr\u2069: won 1 of 2" in page.evaluate("copied")


def test_a_keeper_makes_a_diwaniya_and_deletes_it_over_plain_http(new_phone, server):
    phone = new_phone(base_url=server.url.replace("127.0.0.1", PLAIN_HOST))
    page = phone.page
    page.goto("/groups?lang=en")
    page.fill("#create input[name=name]", "Thursdays")
    phone.tap("#create button", "to-exports", "share", "[data-copy=watch-link]")
    expect(page.locator("#toast")).to_contain_text("copied")
    phone.tap(".bar a >> nth=0", "manage", "rules-baloot")
    page.wait_for_load_state()
    phone.tap("[name=preset][value=abnat]", "save", "rules-baloot")
    expect(page.locator("[name='rule.counter'][value=defenders]")).to_be_checked()
    page.go_back()
    phone.tap("delete")
    page.fill("input[name=name]", "thursdays")
    page.wait_for_load_state()
    phone.tap("confirm")
    expect(page.locator("#create")).to_be_visible()
    expect(page.locator("#diwaniyas")).to_have_count(0)
    # Back passes over every page of what was deleted.
    page.evaluate("history.back()")
    page.wait_for_function("() => navigation.currentEntry.index === 0 && document.querySelector('#create')")
