"""A scorer brings a spreadsheet in on his phone, and takes the match out again."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.screens import TEXT_FAULTS

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]

SHEET = "صكة الخميس\nالجولة;لهم;لنا\n1;12;14\n2;16;\nالمجموع;28;14\n"


def send(phone, button):
    assert Axe().run(phone.page).violations_count == 0
    with phone.page.expect_navigation():
        phone.tap(button)


def upload(phone, name, data):
    phone.page.set_input_files("#file", {"name": name, "mimeType": "text/csv", "buffer": data})
    expect(phone.page.locator(".file small")).to_have_text(name)
    send(phone, "read")


def test_a_spreadsheet_comes_in_and_goes_out(new_phone):
    phone = new_phone(color_scheme="dark")
    phone.page.goto("/import?lang=en")
    upload(phone, "slip.csv", SHEET.replace("28", "38").encode())
    send(phone, "game-baloot")
    expect(phone.page.locator("#faults")).to_contain_text("Row 5")
    phone.page.goto("/import")
    upload(phone, "النشرة.csv", SHEET.encode("cp1256"))
    send(phone, "game-baloot")
    expect(phone.page.locator("tfoot td")).to_have_text(["14", "28"])
    send(phone, "store")
    phone.ready().sees(14, 28).has_rows(2)

    downloaded = phone.page.request.get(f"/m/{phone.match_id}/sheet.csv").body()
    phone.page.goto("/import")
    upload(phone, "again.csv", downloaded)
    expect(phone.page.locator("tfoot td")).to_have_text(["14", "28"])


def test_a_result_that_resembles_a_stored_one_is_asked_about_and_back_sends_nothing_again(new_phone):
    phone, sheet = new_phone(viewport={"width": 320, "height": 568}), "التاريخ,اللعبة,الفايزين,الخسرانين\n"
    rows = ["1/3/2026,بلوت,سعد وفهد,عمر وناصر\n", "2/3/2026,بلوت,سعد وعمر,فهد وناصر\n"]
    phone.page.goto("/import")
    upload(phone, "first.csv", "".join([sheet, *rows]).encode())
    send(phone, "store")
    phone.page.go_back()
    upload(phone, "mended.csv", "".join([sheet, rows[0], rows[1].replace("سعد", "سعود")]).encode())
    expect(phone.page.locator(".doubted > p")).to_contain_text(["سعود", "سعد"])
    assert phone.page.evaluate(TEXT_FAULTS) == []
    send(phone.tap("[name='answer.1'][value=correct]"), "store")
    expect(phone.page.locator("#count-advanced")).to_have_text("1")


def test_a_doubtful_sheet_is_explained_stored_and_taken_back(new_phone):
    phone = new_phone(viewport={"width": 320, "height": 568})
    phone.page.goto("/import?lang=ar")
    upload(phone, "results.csv", "التاريخ,الصقور,الشاي,النسور\n1/3/2024,158,45,96\n8/3/2024,110,50,160".encode())
    send(phone, "game-baloot")
    expect(phone.page.locator("#faults")).to_be_visible()
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320
    phone.page.select_option("#column-2", "skip")
    phone.page.select_option("#column-3", "b")
    send(phone, "again")
    expect(phone.page.locator("#list-match li")).to_contain_text(["158", "160"])
    send(phone, "store")
    expect(phone.page.locator("#count-match")).to_have_text("2")
    send(phone, "undo")
    send(phone, "take-back")
    expect(phone.page.locator("#count-taken_back")).to_have_text("2")
