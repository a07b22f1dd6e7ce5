"""The first visit, and moving between a pocket and a server."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST, Phone
from tests.support.other_browsers import until
from tests.support.pocket import StaticHost, upload
from tests.support.server import CHECKOUT, Server

pytestmark = pytest.mark.proof


def in_both_languages(page, selector):
    for lang in ("ar", "en"):
        expect(page.locator(f"{selector} [lang={lang}]").first).to_be_visible()


def test_a_first_visit_outlasts_a_dropped_connection_and_says_when_it_is_ready(site, new_pocket):
    with StaticHost(site) as host:
        pocket = new_pocket(host.url).start_browser()
        release = (next(site.glob("shell-*")) / "release.js").read_text()
        files = pocket.shell.evaluate(f"() => {{ {release} return Object.values(self.RELEASE.files); }}")
        wasm = next(file["pieces"] for file in files if file.get("role") == "pyodide.asm.wasm")
        later = [piece for file in files if file["stage"] == "later" for piece in file["pieces"]]
        host.drops = lambda path: path.endswith((wasm[2], *later))
        pocket.shell.goto(host.url)
        for part in ("#starting .waiting", "#fetching label", "#fetching .installing"):
            in_both_languages(pocket.shell, part)
        assert 0 < pocket.shell.locator("#fetching progress").evaluate("(bar) => bar.position") < 1

        host.drops = lambda path: path.endswith(tuple(later))
        expect(pocket.wait().shell.locator("#finishing")).to_be_visible()
        assert sum(path.endswith(wasm[0]) for path in host.asked) == 1
        expect(pocket.shell.locator("#ready")).to_be_hidden()
        phone = pocket.phone.tap("start-baloot").ready().tap("sun-a", 67, "record").has_rows(1)
        sheet = f"/m/{phone.match_id}/sheet.pdf?lang=en"
        status, text = pocket.fetch(sheet)
        assert (status, "has not finished downloading" in text) == (503, True)

        host.drops = lambda path: False
        pocket.wait("whole")
    assert pocket.file(sheet).startswith(b"%PDF")
    expect(pocket.goto("/").page.locator("#alone")).to_be_visible()
    expect(pocket.shell.locator("#ready")).to_be_visible()
    assert "Pyodide" in pocket.download("a[href$='licences.txt']")[1].decode()


def test_a_browser_that_cannot_run_it_is_told_why(site, new_pocket):
    with StaticHost(site) as host:
        tab = new_pocket(host.url).start_browser().shell
        tab.goto(host.url.replace("127.0.0.1", PLAIN_HOST))
        in_both_languages(tab, "#insecure")
        tab.add_init_script("delete window.WebAssembly")
        tab.goto(host.url)
        in_both_languages(tab, "#unable")


def win(phone):
    phone.ready().tap("hokum-a", "more", "gahwa", "kaboot-a", "record").page.locator("#print").wait_for()


def test_a_backup_is_asked_for_and_brings_everything_to_a_new_phone(pocket, visited, new_pocket):
    win(pocket.phone.tap("start-baloot"))
    match_id = pocket.goto("/").tap("start-kout", "begin").ready().tap("bab-a", "made").has_rows(1).match_id
    expect(pocket.goto("/").page.locator("#backup-due")).to_be_visible()
    name, backup = pocket.download("backup")
    expect(pocket.goto("/").page.locator("#alone")).to_be_visible()
    pocket.close()

    other = new_pocket(pocket.url, visited[0]).launch()
    other.upload(name, backup).page.locator("#counts").wait_for()
    expect(other.goto("/").page.locator("#matches a, #go-on")).to_have_count(2)
    other.goto(f"/m/{match_id}").ready().sees(5, 0).tap("bab-b", "made").has_rows(2)


def test_a_diwaniya_goes_to_a_pocket_and_back_by_its_archive(pocket, phone):
    phone.page.goto("/import")
    upload(phone, "old.qaid", (CHECKOUT / "tests/releases/1.0.0/archive.qaid").read_bytes())
    group = phone.page.locator("a.primary[href^='/g/']").get_attribute("href")
    kout = "/m/6f129159f67ad24fbdd24d329e2efadd"

    pocket.upload("hosted.qaid", phone.page.request.get(f"{group}/export").body()).page.locator("#counts").wait_for()
    # Seven had been bid there.
    pocket.goto(kout).ready().sees(6, 0).tap("made").sees(6, 7).has_rows(2)
    pocket.goto(f"{group}/manage")
    name, archive = pocket.download("a[href$='/export']")

    phone.page.goto("/import")
    upload(phone, name, archive)
    phone.page.locator("#counts").wait_for()
    phone.page.goto(kout)
    phone.ready().sees(6, 7).has_rows(2)


def test_a_server_offers_its_pocket_sends_a_player_there_and_takes_his_evening_back(site, new_pocket, tmp_path):
    with Server(tmp_path / "served", QAID_POCKET=str(site)) as server:
        pocket = new_pocket(f"{server.url}/pocket/").start_browser()
        tab = Phone(pocket.shell)
        tab.page.goto(server.url)
        until(lambda: tab.page.evaluate("caches.match('/offline', { ignoreVary: true }).then(Boolean)"))
        tab.tap("pocket")
        pocket.wait("whole")
        server.stop()

        tab.page.goto(server.url)
        tab.tap("to-pocket")
        win(pocket.wait().phone.tap("start-baloot"))
        match_id = pocket.phone.match_id
        pocket.goto("/")
        expect(tab.page.locator("#send")).to_be_hidden()

        server.start()
        pocket.goto("/")
        tab.tap("send").page.locator("#counts").wait_for()
        tab.page.goto(server.url)
        tab.tap(f"#matches a[data-match='{match_id}']").ready().has_rows(1)
        assert tab.page.url == f"{server.url}/m/{match_id}"
