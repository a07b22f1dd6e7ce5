"""The home-screen app: reopening with no server, and taking up a new release."""

import io
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.wire import eventually

pytestmark = pytest.mark.proof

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
        phone = new_phone(base_url=server.url).start("kout", "en").start("baloot", "en")
        match = phone.tap("sun-a", 67, "record").sees(14, 12).match_id
        kept_with(phone, f"/m/{match}", '"revision":2'.replace('"', "&quot;"))
        eventually(lambda: phone.page.evaluate("localStorage['qaid.lookup']?.includes('hokum')"))
        phone.page.close()
        server.stop()

        phone.page = phone.page.context.new_page()
        phone.page.goto("/")
        phone.ready().sees(14, 12).has_rows(1).tap("sun-a", 67, "record").sees(28, 24)
        phone.page.reload()
        phone.ready().sees(28, 24)

        server.start()
        phone.has_rows(2).sees(28, 24).tap("#rows li:first-child button")
        expect(phone.page.locator("#panel .steps")).to_be_visible()


def test_no_key_is_cached(phone):
    match = phone.page.request.post("/api/v1/matches", data={"game": "baloot", "hands": []}).json()
    table = f"/m/{match['id']}"
    for path in (match["keep_url"], f"{table}/handover", match["keep_url"]):
        phone.page.goto(path)
        kept = kept_with(phone, table, 'id="table"')
        assert [path for path in kept if not path.startswith("/static/")] == [table]
        assert match["key"] not in str(kept)


def test_a_new_release_replaces_the_cached_files(new_phone, tmp_path):
    with Server(tmp_path / "served") as server:
        phone = new_phone(base_url=server.url).start("baloot")
        table = f"/m/{phone.match_id}"
        old = set(kept_with(phone, table, 'id="table"')) - {table}
        server.stop()
        server.program = [sys.executable, "-c", NEXT_RELEASE]
        server.start()
        phone.page.reload()
        kept_with(phone, table, 'data-release="next"')
        eventually(lambda: not old & set(phone.page.evaluate(KEPT)))
        server.stop()
        phone.page.reload()
        phone.ready().sees(0, 0)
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
    phone.page.add_init_script("locks = []; navigator.wakeLock.request = async () => locks[locks.push({}) - 1];")
    phone.start("baloot").tap("sun-a", 67, "record").sees(14, 12)
    assert phone.page.evaluate("locks.length") == 1
    phone.page.evaluate("locks[0].released = true; dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: phone.page.evaluate("locks.length") == 2)
