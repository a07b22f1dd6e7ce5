"""From the link to a scored hand, with Python far behind."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Phone
from tests.support.pocket import StaticHost, pieces_of

pytestmark = pytest.mark.proof


def test_matches_are_played_before_python_outlast_a_kill_and_go_into_the_book(site, new_pocket):
    first, later = pieces_of(site, "first"), pieces_of(site, "later")
    with StaticHost(site) as host:
        host.drops = lambda path: path.endswith((*first, *later))
        pocket = new_pocket(host.url).launch(None)
        phone = pocket.phone.tap("start-baloot").ready().tap("sun-a", 67, "record").sees(14, 12)
        assert host.sent < 300_000
        small, pieces = pieces_of(site, "shell"), [path for path in host.asked if "/pieces/" in path]
        assert all(path.endswith(small) for path in pieces[: len(small)])
        for total in (58, 102, 146, 190):
            phone.tap("sun-a", "kaboot-a", "record").sees(total, 12)
        expect(phone.page.locator("#entry")).to_be_hidden()
        baloot = phone.match_id

        pocket.goto("/?lang=en").tap("start-kout", "label:has([name='rule.target'][value='51'])", "begin")
        kout = phone.ready().tap("seven-b", "made").sees(0, 7).match_id
        expect(phone.page.locator("#waiting")).to_contain_text("Downloading Qaid")
        pocket.kill(pocket.processes())

        host.drops = lambda path: path.endswith((first[2], *later))
        phone = pocket.launch(None).phone.ready().sees(0, 7)
        expect(phone.page.locator("#waiting")).to_contain_text(re.compile(r"\b[1-9]\d?%"))
        phone.tap("to-referee")
        expect(pocket.shell.locator("#starting .waiting")).to_be_visible()
        assert 0 < pocket.shell.locator("#fetching progress").evaluate("(bar) => bar.position") < 1
        Phone(pocket.shell).tap("go-back")
        phone.tap("bab-a", "made").sees(5, 7)

        host.drops, host.asked = lambda path: path.endswith(later), []
        pocket.wait()
        assert not any(path.endswith(first[0]) for path in host.asked)
        phone.has_rows(2).tap("bab-a", "made").has_rows(3).sees(10, 7)
        assert pocket.read(f"/api/v1/matches/{kout}")["record"]["rules"]["target"] == 51
        assert pocket.read(f"/api/v1/matches/{baloot}")["sheet"]["totals"] == {"a": 190, "b": 12}
        status, text = pocket.fetch(sheet := f"/m/{kout}/sheet.pdf")
        assert (status, "has not finished downloading" in text) == (503, True)
        pocket.goto(f"/m/{baloot}").ready().has_rows(5).sees(190, 12)

        host.drops = lambda path: False
        pocket.wait("whole")
    assert pocket.file(sheet).startswith(b"%PDF")
    expect(pocket.goto("/").page.locator("html")).to_have_attribute("lang", "en")
    expect(pocket.shell.locator("#ready")).to_be_visible()
    assert "Pyodide" in pocket.download("a[href$='licences.txt']")[1].decode()


def test_a_link_to_a_page_and_a_form_that_was_not_drawn_wait_for_python(site, new_pocket):
    first, later = pieces_of(site, "first"), pieces_of(site, "later")
    with StaticHost(site) as host:
        host.drops = lambda path: path.endswith((*first, *later))
        pocket = new_pocket(host.url).start_browser()
        pocket.shell.goto(f"{host.url}app/rules/kout")
        expect(pocket.shell.locator("#fetching")).to_be_visible()
        Phone(pocket.shell).tap("go-back")
        pocket.phone.tap("start-kout").page.fill("[name='typed.target']", "33")
        pocket.phone.tap("begin")
        expect(pocket.shell.locator("#fetching")).to_be_visible()

        host.drops = lambda path: path.endswith(later)
        match_id = pocket.wait().phone.ready().match_id
        assert pocket.read(f"/api/v1/matches/{match_id}")["record"]["rules"]["target"] == 33
        pocket.shell.goto(f"{host.url}#/rules/baloot")
        pocket.app.wait_for_url("**/app/rules/baloot")
