"""The win's banner and the effects, on the scorer's phone, the watch page and the TV."""

import pytest
from playwright.sync_api import expect

from tests.support.hands import typed
from tests.support.other_browsers import until
from tests.support.screens import fits, sound
from tests.web.evening.browser.test_whole_evening import NINE, gahwa, gather, go_on, seat

pytestmark = pytest.mark.proof

# Effects pass quickly, so they are noted as they appear.
NOTE = """window.seen = [];
new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (!node.matches?.("[data-effect], .passing")) continue;
    seen.push(node.dataset.effect ?? node.textContent);
    if (getComputedStyle(node).pointerEvents !== "none") seen.push("in the way");
  }
}).observe(document, { childList: true, subtree: true });"""
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => console.log(file.type);"""
SMALL = {"width": 360, "height": 560}


def noting(phone):
    phone.page.add_init_script(NOTE)
    return phone


def shown(phone, last):
    phone.page.wait_for_function("(last) => seen.includes(last)", arg=last)
    return phone.page.evaluate("seen.splice(0)")


def test_a_win_by_a_failed_bid_is_told_everywhere_without_the_failure(new_phone):
    scorer, tv, watcher = noting(new_phone(viewport=SMALL)), noting(new_phone()), new_phone()
    scorer.page.add_init_script(SHARE_SHEET)
    scorer.open("kout", players=list("ABCDEF"), hands=[typed(10, 0), typed(0, 87), typed(85, 0)])
    tv.page.goto(f"/w/{scorer.match_id}/tv?lang=en")
    watcher.page.goto(f"/w/{scorer.match_id}?lang=en")
    scorer.tap("six-b", "failed").sees(107, 87)
    for screen in (scorer, tv, watcher):
        expect(screen.page.locator(".winners bdi")).to_have_text(["A", "C", "E"])
        expect(screen.page.locator(".final")).to_have_text("107 to 87")
        expect(screen.page.locator(".story")).to_have_text("A comeback from 77 points behind!")
    assert shown(scorer, "win") == shown(tv, "win") == ["Mabrook!", "win"]
    fits(scorer, "share-win", "next", "print")
    for screen in (scorer, watcher):
        expect(screen.page.locator("[data-effect], .passing")).to_have_count(0)
        sound(screen)
    with scorer.page.expect_console_message(lambda line: line.text == "image/png", timeout=60_000):
        scorer.tap("share-win")
    scorer.tap("undo").sees(95, 87)
    for screen in (scorer, tv, watcher):
        expect(screen.page.locator(".victory")).to_have_count(0)


def test_kaboot_bawn_and_gahwa_each_have_an_effect(phone):
    noting(phone).open("baloot").tap("sun-a", "kaboot-a", "record")
    assert shown(phone, "Kaboot!") == ["kaboot", "Kaboot!"]
    phone.tap("hokum-a", "more", "gahwa", 100, "record")
    assert shown(phone, "win") == ["gahwa", "Gahwa! Mabrook!", "win"]
    phone.open("kout", hands=[typed(5, 0)]).tap("bawn-b", "made")
    assert shown(phone, "Bawn!") == ["bawn", "Bawn!"]


def test_a_promotion_has_an_effect_and_leaves_every_offer_on_a_small_screen(new_phone):
    phone, tv = noting(new_phone(viewport=SMALL)), noting(new_phone())
    gather(phone, NINE[:6])
    seat(phone.tap("new-table"), NINE[:4])
    for _ in range(4):
        gahwa(phone, "a")
        go_on(phone, "next")
    tv.page.goto(f"/w/{phone.match_id}/tv")
    gahwa(phone, "a")
    for screen in (phone, tv):
        assert shown(screen, "promotion")[-2:] == ["win", "promotion"]
    fits(phone, "share-win", *phone.page.locator(".offer").evaluate_all("all => all.map((each) => each.id)"))


def test_chromium_87_draws_the_win(phone, old_tv, server):
    phone.open("kout", players=["Ali", "Badr", "Saad", "Fahad", "Omar", "Jasem"])
    old_tv.goto(f"{server.url}/w/{phone.match_id}/tv?lang=en").run(NOTE)
    until(lambda: old_tv.run("return 'live' in document.documentElement.dataset"))
    phone.tap("bawn-a", "made")
    until(lambda: old_tv.run("return seen.join()") == "bawn,Bawn! Mabrook!,win")
    assert old_tv.run("return parseFloat(getComputedStyle(document.querySelector('.winners')).fontSize)") > 72
