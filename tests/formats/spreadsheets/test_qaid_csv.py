"""Qaid's own CSV, and the commands that read and write it."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from scoring.cli import main
from scoring.formats.records import read_record
from scoring.formats.spreadsheets.qaid_csv import write_csv
from tests.support.match_files import read_matches

BALOOT = {
    "game": "baloot",
    "teams": {"a": "=1+1", "b": 'الصقور, "x";=2'},
    "players": ["@سعد", "فهد", None, "-Ali"],
    "played_at": "2026-03-01T21:30:00+03:00",
    "dealer": 2,
    "start": {"a": 52, "b": 52},
    "hands": [
        {"contract": "sun", "buyer": "a", "kaboot": "a", "note": '+cmd\n{"a": 1}\u202eb'},
        {"redeal": "passed"},
        {"adjust": {"a": -5}, "reason": "=late"},
        {"points": {"b": 16}, "rules": {"target": 200}, "players": ["@سعد", "عمر", None, "-Ali"]},
    ],
    "upcoming": {"dealer": 3},
    "friendly": True,
    "rulings": [{"hand": 2, "question": {}, "rule": "x", "steps": [{"code": "redeal_passed", "values": {}}]}],
}
KOUT = {"game": "kout", "rules": {"players": 4}, "hands": [{"bid": "bawn", "bidder": "b", "made": True}] * 2}


def exported(*records, lang="ar"):
    return write_csv(map(read_record, records), lang)


def rows_of(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def saved(rows, separator=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode(encoding)


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_an_export_reads_back_as_the_same_records_and_sheets(lang):
    records = [
        BALOOT,
        KOUT,
        {"game": "baloot", "hands": []},
        BALOOT | {"stopped": {"winner": "leader"}, "upcoming": {}},
    ]
    records.append({"game": "kout", "hands": [], "stopped": {"winner": "b", "reason": "reported"}})
    assert list(read_matches(exported(*records, lang=lang))) == [read_record(each) for each in records]


@pytest.mark.parametrize(("separator", "encoding"), [(";", "utf-8"), ("\t", "utf-16"), (",", "utf-8")])
def test_it_survives_being_saved_again(separator, encoding):
    again = saved([["Thursday"], [], *rows_of(exported(BALOOT))], separator, encoding)
    assert list(read_matches(again)) == [read_record(BALOOT)]


def test_excel_finds_a_byte_order_mark_and_figures():
    data = exported(BALOOT)
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row[:5] for row in rows_of(data)[1:7]] == [
        ["البداية", "52", "52", "52", "52"],
        ["1", "44", "0", "96", "52"],
        ["2", "0", "0", "96", "52"],
        ["3", "-5", "0", "91", "52"],
        ["4", "0", "16", "91", "68"],
        ["المجموع", "91", "68", "", ""],
    ]


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("lang", ["ar", "en"])
def test_no_text_can_be_a_formula(separator, lang):
    cells = [cell.strip() for row in rows_of(exported(BALOOT, lang=lang), separator) for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} <= {"-5"}


@pytest.mark.parametrize(("total", "clears_facts"), [("91", False), ("73", False), ("73", True)])
def test_an_edited_figure_is_read_as_typed_points(total, clears_facts):
    rows = rows_of(exported(BALOOT))
    rows[2][1], rows[2][7], rows[6][1] = "26", rows[2][7] * (not clears_facts), total
    ((record, sheet),) = read_matches(saved(rows))
    assert (record.hands[0]["points"], record.hands[1], sheet.standing.totals) == (
        {"a": 26, "b": 0},
        {"redeal": "passed"},
        (73, 68),
    )


def test_a_deleted_row_is_caught_by_the_total():
    rows = rows_of(exported(BALOOT))
    del rows[2]
    (refused,) = read_matches(saved(rows))
    assert (refused.faults[0].code, refused.faults[0].values["row"]) == ("csv_total_differs", 6)


def test_a_file_cut_short_is_refused():
    (refused,) = read_matches(saved(rows_of(exported(BALOOT))[:4]))
    assert (refused.faults[0].code, refused.faults[0].values["row"]) == ("csv_no_total", 4)


def test_without_its_last_column_the_points_are_still_read():
    record = {**BALOOT, "teams": {"a": "Falcons", "b": "النسور"}, "hands": BALOOT["hands"][:2]}
    ((read, sheet),) = read_matches(saved(row[:7] for row in rows_of(exported(record))), "baloot")
    assert (read.teams, sheet.standing.totals) == (record["teams"], (96, 52))


def test_score_takes_csv_on_standard_input():
    result = CliRunner().invoke(main, ["score", "-", "--game", "كوت", "--json"], "لهم;لنا\n٥;\n".encode("utf-16"))
    assert (result.exit_code, json.loads(result.stdout)["totals"]) == (0, {"a": 0, "b": 5})


def test_score_prints_csv_that_scores_the_same():
    run, given = CliRunner().invoke, json.dumps(BALOOT) + "\n" + json.dumps(KOUT)
    printed = run(main, ["score", "-", "--csv"], given).stdout_bytes
    assert run(main, ["score", "-", "--json"], printed).stdout == run(main, ["score", "-", "--json"], given).stdout


def test_score_names_the_row_at_fault():
    result = CliRunner().invoke(main, ["score", "-", "--game", "baloot", "--lang", "en"], "us,them\n14,x\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Row 2:")


@pytest.mark.parametrize("lang", ["ar", "en"])
@pytest.mark.parametrize(
    "order", [(7, 6, 5, 4, 3, 2, 1, 0), (0, 2, 1, 3, 4, 5, 6, 7), (7, 1, 2, 0), (0, 5, 3, 1, 7, 4, 2)]
)
def test_its_columns_may_be_moved_or_dropped(order, lang):
    rows = rows_of(exported(BALOOT, KOUT, lang=lang))
    moved = saved([row[at] for at in order] if row else [] for row in rows)
    assert list(read_matches(moved)) == [read_record(BALOOT), read_record(KOUT)]


def test_a_substitute_is_named_in_the_hands_and_rulings_after_he_sat_down():
    hand = {"contract": "sun", "buyer": "a", "kaboot": "a", "seat": 1}
    ruling = {"hand": 2, "question": {}, "rule": "x", "steps": [{"code": "foul_by_player", "values": {"seat": 1}}]}
    hands = [hand, hand | {"players": ["Omar", "Badr", "Saad", "Fahad"]}, hand]
    record = {"game": "baloot", "players": ["Ali", "Badr", "Saad", "Fahad"], "hands": hands, "rulings": [ruling]}
    _, _, first, second, third, _, verdict = (row[5] for row in rows_of(exported(record, lang="en")))
    assert "Ali" in first
    second, _, change = second.partition("Substitution: ")
    assert all("Omar" in words and "Ali" not in words for words in (second, third, verdict))
    assert "Omar" in change
    assert "Ali" in change
