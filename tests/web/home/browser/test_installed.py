"""The home-screen app: reopening with no server, and taking up a new release."""

import io
import re
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.wire import eventually

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys())
      kept[new URL(request.url).pathname] = await (await cache.match(request))?.text();
  }
  return kept;
}"""
NEXT_RELEASE = """
from scoring.web import assets
assets.files()["js/page.js"] += b"document.body.dataset.release = 'next';"
from scoring.cli.commands.serve import command
command()
"""


def kept_with(phone, path, text):
    return eventually(lambda: text in (kept := phone.page.evaluate(KEPT)).get(path, "") and kept)


def test_the_last_sheet_reopens_with_no_server_and_takes_hands(new_phone, tmp_path):
    with Server(tmp_path / "served") as server:
        phone = new_phone(base_url=server.url).start("baloot", "en")
        match = phone.tap("sun-a", 67, "record").sees(14, 12).match_id
        kept_with(phone.has_rows(1), f"/m/{match}", 'id="table"')
        kept_with(phone.start("kout"), f"/m/{phone.match_id}", 'id="table"')
        server.stop()

        phone.relaunch().tap(f"#recent a[href$='{match}']")
        phone.ready()
        expect(phone.page.locator("#queued > li")).to_have_count(0)
        phone.sees(14, 12).has_rows(1).tap("sun-a", 67, "record").sees(28, 24)
        phone.page.reload()
        phone.ready().sees(28, 24)

        server.start()
        phone.has_rows(2).sees(28, 24).tap("#rows li:first-child button")
        expect(phone.page.locator("#panel .steps")).to_be_visible()


def test_hands_that_the_home_page_sent_are_there_with_no_server(new_phone, tmp_path):
    with Server(tmp_path / "served") as server:
        phone = new_phone(base_url=server.url).start("baloot")
        table = f"/m/{phone.match_id}"
        kept_with(phone, table, 'id="table"')
        server.stop()
        phone.tap("sun-a", 67, "record", "sun-a", 80, "record").sees(30, 22).page.goto("about:blank")
        server.start()
        expect(phone.relaunch().page.locator("#matches .tally b")).to_have_text(["30", "22"])
        server.stop()
        phone.relaunch(table).ready().sees(30, 22).has_rows(2).tap("hokum-b", 100, "record").sees(36, 32)
        server.start()
        phone.has_rows(3).sees(36, 32)
        expect(phone.page.locator(".notice")).to_have_count(0)


def test_with_no_server_every_page_says_what_works_and_leads_to_ones_own_match(new_phone, tmp_path):
    with Server(tmp_path / "served") as server:
        friends = new_phone(base_url=server.url).start("kout").match_id
        phone = new_phone(base_url=server.url).start("baloot", "en").tap("sun-a", 67, "record").has_rows(1)
        kept_with(phone, f"/m/{phone.match_id}", 'id="table"')
        phone.page.goto(f"/w/{friends}")
        server.stop()
        for path in ("/referee", f"/w/{friends}", "/"):
            phone.relaunch(path)
            expect(phone.page.locator("#offline")).to_contain_text("needs a connection")
            expect(phone.page.locator("#recent a")).to_have_count(1)
        phone.tap("#recent a").ready().sees(14, 12)


def test_the_pocket_edition_is_left_alone_and_offered_when_the_server_is_away(new_phone, tmp_path):
    with Server(tmp_path / "served") as server:
        phone = new_phone(base_url=server.url).start("baloot")
        kept_with(phone, "/offline", 'id="offline"')
        assert phone.page.goto("/referee").from_service_worker
        assert not phone.page.goto("/pocket/").from_service_worker
        phone.page.evaluate("caches.open('qaid-pocket:/pocket/').then(() => {})")
        server.stop()
        expect(phone.relaunch().page.locator("#to-pocket:visible")).to_have_attribute("href", "/pocket/")


def test_a_phone_that_was_stopped_while_closed_is_told_what_it_never_sent(new_phone):
    keeper, guest = new_phone().start("baloot"), new_phone()
    share = f"/m/{keeper.match_id}/share"
    keeper.link = keeper.tap("to-share", "hand-over").page.locator("#keep-link").input_value() + "?lang=en"
    guest.join(keeper).offline().tap("sun-a", 67, "record", "hokum-b", 100, "record").sees(20, 22)
    guest.page.goto("about:blank")
    keeper.page.goto(share)
    keeper.tap("ask-revoke", "revoke").page.locator("#only-this-phone").wait_for()
    told = guest.online().relaunch().page.locator(".stopped")
    expect(told).to_contain_text(re.compile("can no longer record.*not sent.*67.*100"))


def test_no_key_is_cached(phone):
    match = phone.page.request.post("/api/v1/matches", data={"game": "baloot", "hands": []}).json()
    table = f"/m/{match['id']}"
    for path in (match["keep_url"], f"{table}/handover", match["keep_url"]):
        phone.page.goto(path)
        kept = kept_with(phone, table, 'id="table"')
        assert {path for path in kept if not path.startswith("/static/")} == {table, "/offline"}
        assert match["key"] not in str(kept)


def test_a_new_release_replaces_the_cached_files(new_phone, tmp_path):
    with Server(tmp_path / "served") as server:
        phone = new_phone(base_url=server.url).start("baloot")
        table = f"/m/{phone.match_id}"
        old = set(kept_with(phone, table, 'id="table"')) - {table, "/offline"}
        server.stop()
        server.program = [sys.executable, "-c", NEXT_RELEASE]
        server.start()
        phone.page.reload()
        expect(phone.page.locator("body")).to_have_attribute("data-release", "next")
        eventually(lambda: not old & set(phone.page.evaluate(KEPT)))
        server.stop()
        phone.page.reload()
        expect(phone.ready().sees(0, 0).page.locator("body")).to_have_attribute("data-release", "next")
        expect(phone.page.locator("h1")).to_contain_text("بدون اتصال")


def test_the_manifest_and_its_icons_let_it_install(phone):
    phone.page.goto("/")
    tools = phone.page.context.new_cdp_session(phone.page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    manifest = phone.page.request.get(phone.page.locator("[rel=manifest]").get_attribute("href")).json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    sources = [*(icon["src"] for icon in manifest["icons"]), phone.page.get_attribute("[rel=apple-touch-icon]", "href")]
    sizes = [Image.open(io.BytesIO(phone.page.request.get(source).body())).size for source in sources]
    assert sizes == [(192, 192), (512, 512), (180, 180)]


def test_the_screen_is_kept_awake_again_after_the_lock_is_lost(phone):
    phone.page.add_init_script(
        "locks = []; navigator.wakeLock.request = async () => locks[locks.push({ released: false }) - 1];"
    )
    phone.start("baloot").tap("sun-a", 67, "record").sees(14, 12)
    assert phone.page.evaluate("locks.length") == 1
    phone.page.evaluate("locks[0].released = true; dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: phone.page.evaluate("locks.length") == 2)
