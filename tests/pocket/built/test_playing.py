"""Evenings on a phone whose host has stopped."""

import io
import json
import os
import re
from pathlib import Path

import pypdfium2
import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.other_browsers import OtherPhone, until, webkit
from tests.support.pocket import StaticHost
from tests.support.printouts import EVENING, pages_of, pdfium_text
from tests.support.server import CHECKOUT

pytestmark = pytest.mark.proof

FOUR = ["سعد", "فهد", "ناصر", "Ali"]
# It is not part of the repository.
RECORDED = Path(os.environ.get("QAID_TEST_SHARED", CHECKOUT.parent / "shared"), "cases/recorded-match.json")
# Three aces, two tens, a king and the last trick are 67.
PILE = ("key-A", "key-A", "key-A", "key-T", "key-T", "key-K", "key-last")


def test_two_matches_with_a_correction_and_a_dispute_then_a_relaunch_and_the_summary(pocket):
    phone = pocket.goto("/evenings?lang=en").tap("begin")
    phone.page.fill("#names", "، ".join(FOUR))
    expect(phone.tap("arrive").page.locator("#queue bdi")).to_have_text(FOUR)
    phone.tap("new-table")
    for number, name in enumerate(FOUR, 1):
        phone.page.select_option(f"#seat-{number}", label=name)
    phone.tap("begin").ready().tap("sun-a", 67, "record").sees(14, 12)
    phone.tap("sun-b", "kaboot-b", "record").sees(14, 56).has_rows(2)
    # The kaboot was the other side's hand altogether.
    phone.tap("#hand-2 button", "edit", "sun-a", "kaboot-a", "record").sees(58, 12).has_rows(2)
    phone.tap("sun-b", "count-pile").page.locator("#tally[data-ready]").wait_for()
    phone.tap(*PILE, "counted-b").ready().sees(70, 26)
    for total in (114, 158):
        phone.tap("sun-a", "kaboot-a", "record").sees(total, 26)

    phone.tap("to-lineup", "game-kout-4").page.wait_for_url("**/*game=kout*")
    phone.tap("begin").ready().tap("seven-b", "made").sees(0, 7).has_rows(1)
    pocket.close()
    phone = pocket.launch(None).phone.ready().sees(0, 7)
    for total in (43, 79, 115):
        phone.tap("bawn-b", "made").sees(0, total)

    expect(phone.tap("to-summary").page.locator(".played > li")).to_have_count(2)
    name, pdf = pocket.download("to-exports", "pdf")
    assert name.endswith(".pdf")
    assert all(words in pdfium_text(pdf) for words in ("158", "26", "Ali"))
    name, picture = pocket.download("to-exports", "picture")
    assert name.endswith(".png")
    assert picture.startswith(b"\x89PNG")
    expect(pocket.shell.locator("#file-name")).to_have_text(name)
    workbook = load_workbook(io.BytesIO(pocket.file(re.search(r"/e/\w+", pocket.app.url)[0] + "/matches.xlsx")))
    assert {158, 26} <= {cell for sheet in workbook for row in sheet.values for cell in row}


def test_a_match_in_webkit(site, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")

    def open_app(driver):
        driver.get(host.url)
        shell = OtherPhone(driver, host.url)
        until(lambda: shell.run("return document.getElementById('cover').hidden"))
        driver.switch_to.frame("app")
        return shell

    with StaticHost(site) as host, webkit(tmp_path) as driver:
        driver.set_window_size(500, 1100)
        phone = open_app(driver).tap("start-baloot").ready().tap("sun-a", 67, "record").sees(14, 12)
        for stage in ("html[data-started]", "html[data-whole]"):
            until(lambda stage=stage: phone.run(f"return !!top.document.querySelector('{stage}, #reason:not(:empty)')"))
        assert phone.run("return top.document.getElementById('reason').textContent") == ""
        host.stop()
        until(lambda: len(phone.texts("#rows > li")) == 1)
        phone = open_app(driver).ready().sees(14, 12)
        for total in (58, 102, 146, 190):
            phone.tap("sun-a", "kaboot-a", "record").sees(total, 12)
        sheet = "fetch(arguments[0]).then((reply) => reply.text()).then((text) => arguments[1](text.slice(0, 5)))"
        driver.set_script_timeout(120)
        assert driver.execute_async_script(sheet, phone.find("#print").get_attribute("href")) == "%PDF-"


def drawn(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [bytes(page.render(scale=2).buffer) for page in document]


def test_a_match_prints_the_same_sheet_as_on_a_server(pocket, client):
    record = json.loads(RECORDED.read_bytes()) if RECORDED.exists() else EVENING[1]
    record = {"played_at": "2026-03-01T23:30:00+03:00"} | record
    sending = {"method": "POST", "body": json.dumps(record), "headers": {"Content-Type": "application/json"}}
    here = json.loads(pocket.fetch("/api/v1/matches", **sending)[1])
    there = client.post("/api/v1/matches", json=record).json
    assert here["sheet"] == there["sheet"]
    for lang in ("ar", "en"):
        ours = pocket.file(f"/api/v1/matches/{here['id']}/sheet.pdf?lang={lang}")
        theirs = client.get(f"/api/v1/matches/{there['id']}/sheet.pdf?lang={lang}").data
        assert pages_of(ours) == pages_of(theirs)
        assert drawn(ours) == drawn(theirs)


def test_back_reload_and_the_screens_lock_are_those_of_a_hosted_page(pocket, host):
    # A hard reload goes past the service worker.
    host.start()
    pocket.context.add_init_script(
        "navigator.wakeLock.request = async (kind) => ({ released: false, kind: (window.lit = kind) })"
    )
    pocket.shell.evaluate("void (navigator.storage.persist = async () => (window.askedToKeep = true))")
    phone = pocket.phone.tap("start-baloot").ready().tap("sun-a", 67, "record").sees(14, 12).has_rows(1)
    assert phone.page.evaluate("window.lit") == "screen"
    assert pocket.shell.evaluate("window.askedToKeep")
    phone.tap("hokum-b", 90, "to-referee").page.wait_for_url("**/referee?*")
    pocket.shell.reload()
    pocket.wait().app.wait_for_url("**/referee?*")
    pocket.shell.evaluate("history.back()")
    pocket.phone.ready().sees(14, 12).tap("record").sees(21, 21).has_rows(2)
    with pocket.shell.expect_navigation():
        pocket.context.new_cdp_session(pocket.shell).send("Page.reload", {"ignoreCache": True})
    pocket.wait().phone.ready().sees(21, 21)


def test_neither_back_nor_a_reload_posts_a_form_again(pocket):
    archive = (CHECKOUT / "tests/releases/1.0.0/archive.qaid").read_bytes()
    pocket.upload("old.qaid", archive).tap("undo", "take-back").page.locator("#take-back").wait_for(state="detached")
    pocket.app.wait_for_load_state()
    pocket.shell.evaluate("history.go(-2)")
    pocket.app.locator("#undo").wait_for()
    assert pocket.read("/opening")["changed_at"] == 0

    pocket.goto("/new/kout").page.fill("[name='typed.target']", "3")
    pocket.phone.tap("begin").page.locator(".fault").first.wait_for()
    pocket.shell.reload()
    expect(pocket.wait().app.locator("#begin")).to_be_visible()
