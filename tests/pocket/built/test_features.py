"""What needs a library, a data file or a download of its own, on a phone with no signal."""

import pytest
from playwright.sync_api import expect

from tests.support.printouts import pdfium_text

pytestmark = pytest.mark.proof

RESULTS = "التاريخ,الصقور,الشاي,النسور\n1/3/2024,158,45,96\n8/3/2024,110,50,160"


def test_a_diwaniya_adds_a_result_keeps_a_season_and_shares_its_standings(pocket):
    pocket.goto("/groups?lang=en").page.fill("[name=name]", "Thursdays")
    phone = pocket.phone.tap("form:has([name=name]) button")
    phone.page.wait_for_url("**/g/*")
    group = phone.page.url.partition("/app")[2].partition("?")[0]
    pocket.goto(f"{group}/result")
    for end, names in {"winners": ("Badr", "Saud"), "losers": ("Ali", "Fahad")}.items():
        for at, name in enumerate(names):
            phone.page.locator(f"[name=new_{end}]").nth(at).fill(name)
    expect(phone.tap("save").page.locator("#added")).to_contain_text("Badr")

    pocket.goto(f"{group}/season")
    for name, value in {"name": "Winter", "first_day": "2020-01-01", "last_day": "2060-01-01"}.items():
        phone.page.fill(f"[name={name}]", value)
    expect(phone.tap("save").page.locator("main")).to_contain_text("Winter")

    pocket.goto(group)
    assert "Saud" in pdfium_text(pocket.download("to-exports", "pdf")[1])
    pocket.goto(group)
    assert pocket.download("to-exports", "picture")[1].startswith(b"\x89PNG")

    match_id = pocket.goto("/").tap("start-baloot").ready().tap("sun-a", 67, "record").has_rows(1).match_id
    pocket.goto(f"/m/{match_id}/substitute").tap("label:has(#leaves-1)").page.fill("#comes", "Nasser")
    phone.tap("save").ready().sees(14, 12)
    assert "Nasser" in pocket.fetch(f"/m/{match_id}/history")[1]


def test_the_referee_answers_words_drills_and_prints_and_spreadsheets_come_in(pocket):
    phone = pocket.goto("/referee?game=baloot&lang=ar")
    phone.page.fill("#q", "ولد الحكم بكم")
    expect(phone.tap("seek").page.locator("main")).to_contain_text("20")
    pocket.goto("/referee?game=kout").tap("drills", "button.played >> nth=0")
    expect(phone.page.locator("#reasons li").first).to_be_visible()
    assert "Kout" in pdfium_text(pocket.file("/referee/kout/card.pdf?lang=en"))

    pocket.upload("النشرة.csv", "الجولة;لهم;لنا\n1;12;14\n2;16;\n".encode("cp1256")).tap("game-baloot")
    phone.tap("store").ready().sees(14, 28).has_rows(2)
    pocket.upload("sheet.xlsx", pocket.file(f"/m/{phone.match_id}/sheet.xlsx"))
    expect(phone.page.locator("tfoot td")).to_have_text(["14", "28"])

    # The tea is no team.
    pocket.upload("results.csv", RESULTS.encode("cp1256")).tap("game-baloot")
    phone.page.select_option("#column-2", "skip")
    phone.page.select_option("#column-3", "b")
    expect(phone.tap("again").page.locator("#list-match li")).to_contain_text(["للصقور", "للنسور"])
    expect(phone.tap("store").page.locator("#count-match")).to_have_text("2")
