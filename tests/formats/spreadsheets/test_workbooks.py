"""Workbooks as openpyxl writes and reads them. Excel itself cannot be run here."""

import io
import json
import zipfile
from datetime import date, datetime, time

import pytest
from click.testing import CliRunner
from openpyxl import Workbook, load_workbook

from referee.rulings import Refusal
from scoring.cli import main
from scoring.formats.filed import Filed
from scoring.formats.match_files import MatchFile
from scoring.formats.records import read_record
from scoring.formats.spreadsheets import workbooks
from scoring.formats.spreadsheets.grids import text_rows
from scoring.formats.spreadsheets.layouts import Choices
from scoring.formats.spreadsheets.qaid_csv import write_csv, write_xlsx

HANDS = [["لنا", "لهم"], [14, 12.0], [None, "١٦"]]
RECORD = {
    "game": "baloot",
    "teams": {"a": "=1+1", "b": "qaid"},
    "players": ["سعد", "فهد", "سعد", "_x000D_"],
    "note": "@cmd \x07 \uffff",
    "stopped": {"winner": "b", "reason": "=late"},
    "hands": [
        {"contract": "sun", "buyer": "a", "rounded": {"a": 18}},
        {"contract": "hokum", "buyer": "b", "made": False, "note": "Total"},
    ],
}


def workbook(hidden=(), **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def edited(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as given, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as made:
        assert any(old in given.read(name) for name in given.namelist())
        for name in given.namelist():
            made.writestr(name, given.read(name).replace(old, new))
    return out.getvalue()


def read(data, **chosen):
    return [
        (each.faults[0].code, each.faults[0].values.get("row"))
        if isinstance(each, Refusal)
        else each.sheet.standing.totals
        for each in MatchFile(data, Choices("baloot", **chosen))
    ]


def test_every_visible_tab_with_figures_is_read_unless_one_is_named():
    results = [["Us", "Them"], [158, 96]]
    data = workbook(["Old"], Players=[["#", "Name"], [1, "Ali"]], March=HANDS, Old=HANDS, Empty=[], April=results)
    assert read(data) == [(14, 28), (158, 96)]
    assert read(data, tab="april") == read(data, tab="3") == [(158, 96)]
    assert read(data, tab="May") == [("csv_no_tab", None)]
    assert read(workbook(March=HANDS, April=[*HANDS, ["x", 1]]))[1] == ("csv_not_number", "4 (April)")
    assert text_rows(data) == [["#", "Name"], ["1", "Ali"]]


def test_cells_of_dates_and_times():
    rows = [["Date", "Time", "Us", "Them"], [date(2026, 3, 1), time(21, 30), 158, 96]]
    rows += [[datetime.fromisoformat("2026-03-08 22:00"), None, 96, 158]]
    times = [each.record.played_at for each in MatchFile(workbook(Results=rows), Choices("baloot"))]
    assert times == ["2026-03-01T21:30:00", "2026-03-08T22:00:00"]


def test_a_formula_gives_its_stored_value_and_is_never_taken_for_nothing():
    data = workbook(Sheet=[*HANDS, ["=20+6", 0]])
    assert read(data) == [("csv_formula", 4)]
    assert read(edited(data, b"<f>20+6</f><v", b"<f>20+6</f><v>26</v><x")) == [(40, 28)]
    assert read(workbook(Sheet=[*HANDS, ["=SUM(A2:A3)", "=SUM(B2:B3)"]])) == [(14, 28)]
    assert read(workbook(Sheet=[*HANDS, ["=A2+A3", "=B2+B3", "Total"]])) == [(14, 28)]


def test_rows_beyond_a_wrongly_stated_size_are_read():
    assert read(edited(workbook(Sheet=HANDS), b'ref="A1:B3"', b'ref="A1:A1"')) == [(14, 28)]


def test_a_damaged_or_swollen_workbook_is_refused(monkeypatch):
    data = workbook(Sheet=HANDS)
    entities = edited(data, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet')
    for bad in (data[:-40], edited(data, b"<sheetData>", b"<sheetData"), entities):
        assert read(bad) == [("csv_workbook", None)]
    monkeypatch.setattr(workbooks, "MOST_CELLS", 1000)
    assert read(edited(data, b'<row r="3"', b'<row r="1048576"')) == [("workbook_too_large", None)]
    monkeypatch.setattr(workbooks, "MOST_UNPACKED", 1000)
    assert read(data) == [("workbook_too_large", None)]


@pytest.mark.parametrize("lang", ["ar", "en"])
@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_an_export_reads_back_with_its_table_evening_and_every_field(write, lang):
    filed = [
        Filed(*read_record(RECORD), 3, 1, "=الخميس", (1, 0, 2, 0)),
        Filed(*read_record({"game": "kout", "hands": []})),
    ]
    assert list(MatchFile(write(filed, lang), Choices())) == filed


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_our_workbook_has_figures_and_text_but_no_formula(lang):
    tab = load_workbook(io.BytesIO(write_xlsx([read_record(RECORD)], lang))).active
    assert {cell.data_type for row in tab.iter_rows() for cell in row if cell.value is not None} == {"s", "n"}
    assert [cell.value for cell in tab[3][:5]] == [1, 18, 8, 18, 8]
    assert ("=1+1" in tab["B1"].value, bool(tab.sheet_view.rightToLeft)) == (True, lang == "ar")


def test_the_commands_read_and_write_workbooks(tmp_path):
    run, path = CliRunner().invoke, str(tmp_path / "out.xlsx")
    assert run(main, ["score", "-", "--game", "baloot", "--xlsx", path], workbook(Sheet=HANDS)).exit_code == 0
    assert json.loads(run(main, ["score", path, "--json"]).stdout)["totals"] == {"a": 14, "b": 28}
    assert run(main, ["summary", path]).exit_code == 0
