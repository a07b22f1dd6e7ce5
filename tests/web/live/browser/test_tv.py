"""The TV: pairing by code, totals that hold their place, and old browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.other_browsers import until
from tests.support.screens import TEXT_FAULTS

pytestmark = pytest.mark.proof

NAMES = [
    {},
    {"teams": {"a": "ص" * 60, "b": "W" * 60}, "players": [letter * 60 for letter in "WصMسQش"]},
]
# Where each total's digits are drawn, and whether they lie inside their side and the screen.
TOTALS = """return [...document.querySelectorAll(".total")].map((total) => {
  const digits = document.createRange();
  digits.selectNodeContents(total);
  const [ink, side] = [digits.getBoundingClientRect(), total.parentElement.getBoundingClientRect()];
  const size = parseFloat(getComputedStyle(total).fontSize);
  const middle = (ink.top + ink.bottom) / 2;
  const inside = ink.left >= side.left && ink.right <= side.right && side.bottom <= innerHeight
    && middle - size * 0.4 >= side.top && middle + size * 0.4 <= side.bottom
    && document.documentElement.scrollWidth <= innerWidth;
  return { middle: Math.round(middle), size: size / Math.min(innerWidth, innerHeight), inside };
});"""


def kout(phone, names):
    hands = [{"points": {"a": 88, "b": 81}}, {"bid": "seven", "bidder": "b", "made": True}]
    made = phone.page.request.post("/api/v1/matches", data={"game": "kout", "hands": hands, **names}).json()
    phone.page.goto(made["keep_url"])
    return made["id"]


@pytest.mark.parametrize("names", NAMES, ids=["unnamed", "longest"])
def test_a_pending_bid_moves_no_total(new_phone, server, names):
    scorer, screen = new_phone(), new_phone(is_mobile=False).page
    match = kout(scorer, names)

    def measure():
        found = {}
        for view, lang, size in [("tv", "ar", "normal"), ("tv", "en", "larger"), ("flat", "ar", "larger")]:
            screen.context.add_cookies([{"name": "size", "value": size, "url": server.url}])
            screen.goto(f"/w/{match}/{view}?lang={lang}")
            for width, height in [(1920, 1080), (960, 540), (664, 320), (320, 568)]:
                screen.set_viewport_size({"width": width, "height": height})
                found[view, lang, width] = screen.evaluate(f"() => {{ {TOTALS} }}")
        return found

    before = measure()
    scorer.ready().tap("eight-a")
    expect(screen.locator(".called").last).to_be_visible()
    assert measure() == before
    assert [where for where, totals in before.items() if not all(each["inside"] for each in totals)] == []
    assert min(each["size"] for each in before["tv", "en", 1920]) > 0.3


def test_a_kout_tv_of_any_shape_shows_six_players_and_the_last_hand_whole(new_phone):
    scorer, screen = new_phone(), new_phone(is_mobile=False).page
    players = ["عبدالرحمن", "بو عبدالعزيز", "عبدالمحسن", "مشاري العنزي", "عبداللطيف", "Abdulrahman"]
    match = kout(scorer, {"players": players})
    scorer.ready().tap("eight-a")
    for lang in ("ar", "en"):
        screen.goto(f"/w/{match}/tv?lang={lang}")
        expect(screen.locator(".called")).to_be_visible()
        for width, height in [(1920, 1080), (1024, 768), (844, 390), (390, 664)]:
            screen.set_viewport_size({"width": width, "height": height})
            assert screen.evaluate(TEXT_FAULTS, {"nothingCut": True}) == [], (lang, width)


def test_chromium_87_is_paired_by_its_code_and_follows_the_table(phone, old_tv, server):
    assert "Chrome/87." in old_tv.goto(f"{server.url}/tv").run("return navigator.userAgent")
    phone.start("kout", "en").tap("to-share")
    phone.page.locator("#tv-code-1").fill(old_tv.texts("#code")[0])
    phone.tap("pair-1", "done").ready()
    old_tv.sees(0, 0).reads(".table-number", "Table 1")
    until(lambda: old_tv.run("return window.stayed = 'live' in document.documentElement.dataset"))
    before = old_tv.run(TOTALS)
    phone.tap("bawn-b")
    old_tv.reads(".called", "Bawn")
    assert old_tv.run(TOTALS) == before
    assert all(each["inside"] and each["size"] > 0.3 for each in before)
    phone.tap("made")
    old_tv.reads(".winners", "Their side").reads(".story", "A bawn in the very first hand!")
    with phone.page.expect_navigation():
        phone.tap("next")
    phone.ready().tap("seven-a", "made")
    assert old_tv.sees(7, 0).run("return window.stayed"), "it kept up without reloading"


def test_chromium_87_is_told_that_it_cannot_keep_score(old_tv, phone, server):
    assert old_tv.goto(f"{server.url}/?lang=en").run("return document.getElementById('too-old').offsetHeight")
    phone.page.goto("/")
    expect(phone.page.locator("#too-old")).to_be_hidden()


def test_a_screen_whose_script_does_not_start_reloads_itself_but_not_into_an_error_page(new_phone):
    scorer, tv = new_phone().start("baloot"), new_phone()
    # Chromium 77 stops at the first `?.` in the same way.
    tv.page.route("**/page.js", lambda route: route.abort())
    tv.page.goto(f"/w/{scorer.match_id}/tv?lang=en")
    tv.page.context.set_offline(True)
    scorer.tap("sun-a", 67, "record").sees(14, 12)
    expect(tv.sees(0, 0).page.locator("#touch")).to_contain_text("Out of touch")
    tv.page.context.set_offline(False)
    tv.sees(14, 12)


def test_a_screen_with_scripts_switched_off_reloads_itself(new_phone):
    scorer, tv = new_phone().start("baloot"), new_phone(java_script_enabled=False)
    tv.page.goto(f"/w/{scorer.match_id}/tv")
    scorer.tap("sun-a", 67, "record")
    tv.sees(14, 12)


def test_a_scanned_code_takes_one_tap(new_phone):
    scorer, tv = new_phone().start("baloot"), new_phone()
    tv.page.goto("/tv")
    scorer.page.goto("/tv/" + tv.page.locator("#code").inner_text().replace(" ", ""))
    scorer.tap(".answer")
    expect(tv.page).to_have_url(re.compile("/w/.*/tv"))
