"""Moving between a pocket and a server."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Phone
from tests.support.other_browsers import until
from tests.support.pocket import upload
from tests.support.server import CHECKOUT, Server

pytestmark = pytest.mark.proof


def win(phone):
    for rows in range(1, 5):
        phone.ready().tap("sun-a", "kaboot-a", "record").has_rows(rows)


def test_a_diwaniya_goes_to_a_pocket_and_back_by_its_archive(pocket, phone, host):
    phone.page.goto("/import")
    upload(phone, "old.qaid", (CHECKOUT / "tests/releases/1.0.0/archive.qaid").read_bytes())
    group = phone.page.locator("a.primary[href^='/g/']").get_attribute("href")
    kout = "/m/6f129159f67ad24fbdd24d329e2efadd"

    pocket.upload("hosted.qaid", phone.page.request.get(f"{group}/export").body()).page.locator("#counts").wait_for()
    # Seven had been bid there.
    pocket.goto(kout).ready().sees(6, 0).tap("made").sees(6, 7).has_rows(2)
    pocket.goto(f"/import?group={group.rpartition('/')[2]}")
    name, archive = pocket.download("to-exports", "archive")

    # A host that only answers in JSON is no Qaid.
    host.start().scripts["host.json"] = '{"error": "Not found"}'
    for host.status in (404, 200):
        with pocket.shell.expect_response("**/host.json"):
            pocket.goto("/")
        # The shell has read the answer by the time that it has passed this on.
        pocket.fetch("/")
        assert pocket.shell.locator("#hosted").is_hidden()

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
        expect(pocket.goto("/").page.locator("#backup-due")).to_be_visible()
        expect(tab.page.locator("#send")).to_be_hidden()

        server.start()
        pocket.goto("/")
        tab.tap("send").page.locator("#counts").wait_for()
        tab.page.goto(server.url)
        tab.tap(f"#matches a[data-match='{match_id}']").ready().has_rows(4)
        assert tab.page.url == f"{server.url}/m/{match_id}"
