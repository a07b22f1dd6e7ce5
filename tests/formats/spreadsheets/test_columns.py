"""Sheets that people kept by hand: each is read as it was meant, or refused with its row and cause."""

import pytest

from referee.rulings import Refusal
from scoring.wording.translator import Translator
from tests.support.match_files import read_matches

HANDS = [(14, 12), (0, 16), (44, 0), (10, 8)]
CLEAN = "لنا,لهم\n14,12\n0,16\n44,0\n10,8\n"


def read(text, game="baloot"):
    return list(read_matches(text if isinstance(text, bytes) else text.encode(), game))


def points(text, game="baloot"):
    (scored,) = read(text, game)
    assert not isinstance(scored, Refusal), [Translator("en").fault(fault) for fault in scored.faults]
    return [tuple(row.points) for row in scored[1].rows]


def refusal(text, game="baloot"):
    (refused,) = read(text, game)
    assert isinstance(refused, Refusal), refused[0].hands
    for lang in ("ar", "en"):
        for fault in refused.faults:
            assert str(fault.values.get("row", "")) in Translator(lang).fault(fault)
    return refused.faults[0].code, refused.faults[0].values.get("row")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256"])
@pytest.mark.parametrize(
    ("separator", "ending"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("،", "\n"), ("|", "\r\n")]
)
def test_encodings_separators_and_line_ends(encoding, separator, ending):
    swapped = "صكة الخميس\n\nلهم,لنا\n12,14\n16,\n,44\n8,10\n"
    assert points(swapped.replace(",", separator).replace("\n", ending).encode(encoding)) == HANDS


SAME = {
    "spare numbers above a bare total": "م,لنا,لهم\n1,14,12\n2,,16\n3,44,\n4,10,8\n5,,\n6,,\n,68,36",
    "english": " US , Them \n14,12\n0,16\n44,0\n10,8",
    "letters": "B,A\n12,14\n16,0\n0,44\n8,10",
    "team a": "Team B;Team A\n12;14\n16;0\n0;44\n8;10",
    "with points": "نقاط لهم,نقاط لنا\n12,14\n16,0\n0,44\n8,10",
    "tatweel and marks": "\u200fلهـــم,لَنا\n12,14\n16,0\n0,44\n\u200f8,10\u200e",
    "arabic and persian digits": "لنا,لهم\n١٤,١٢\n٠,١٦\n۴۴,۰\n١٠,٨",
    "dashes": "لنا,لهم\n14,12\n-,16\n44,—\n10,8",
    "rows of dashes": "لنا,لهم\n-,-\n14,12\n0,16\n-,\n44,0\n10,8\n–,–",
    "short row": "لنا,لهم\n14,12\n,16\n44\n10,8",
    "quoted": '"لنا","لهم"\n"14" , "12"\n"","16"\n" 44 ","0"\n"10","8" ',
    "sep line": "sep=;\nلنا;لهم\n14;12\n0;16\n44;0\n10;8",
    "decimals": "us;them\n14,0;12,00\n0.0;16.0\n44;0\n10;8",
    "titles": "Thursday, at Saad's\nDate,2026-03-01\nMatch,3\n,\nus,them\n14,12\n0,16\n44,0\n10,8",
    "title with commas": "one, two, three\nus;them\n14;12\n0;16\n44;0\n10;8",
    "title in brackets": "[Baloot]\nus,them\n14,12\n0,16\n44,0\n10,8",
    "title of figures": "2026\nus,them\n14,12\n0,16\n44,0\n10,8",
    "title names the sides": "لنا و لهم,\nلنا,لهم\n14,12\n0,16\n44,0\n10,8",
    "empty rows and columns": "\n,,,\n,,us,,them,\n,,14,,12\n,,,,\n,,,,16\n\n,,44,,\n,,10,,8,,\n,,,",
    "numbered": "#,لنا,لهم\n1,14,12\n2,0,16\n3,44,0\n4,10,8\n5,,\n6,,",
    "numbered on the right": "لهم,لنا,الجولة\n12,14,١\n16,,٢\n,44,٣\n8,10,٤\n36,68,المجموع",
    "numbered between": "us,hand,them\n14,Hand 1,12\n0,Hand 2,16\n44,Hand 3,0\n10,Hand 4,8",
    "numbered without a heading": ",us,them\n1,14,12\n2,0,16\n3,44,0\n4,10,8\n,68,36",
    "numbered under any heading": "Game,Falcons,Eagles\n1,14,12\n2,0,16\n3,44,0\n4,10,8\nTOTAL:,68,36",
    "bare totals": CLEAN + "68,36",
    "ruled totals": CLEAN + "----,----\n68,36",
    "label pushes the totals along": CLEAN + "Total,68,36",
    "label after the totals": CLEAN + "68,36,المجموع",
    "label above the totals": CLEAN + "المجموع,\n68,36",
    "label in the cells": CLEAN + "Total: 68,Total: 36",
    "words under the totals": ",us,them\n,14,12\n,0,16\n,44,0\n,10,8\nTotal,68,36\nLeading,us,",
    "bare subtotal": "us,them\n14,12\n0,16\n44,0\n58,28\n10,8",
    "subtotal": "#,us,them\n1,14,12\n2,0,16\nSubtotal,14,28\n3,44,0\n4,10,8\nGrand total,68,36",
    "totals on top": "#,us,them\nTotal,68,36\n1,14,12\n2,0,16\n3,44,0\n4,10,8",
    "a sum after each hand": "لنا,لهم\n14,12\n0,16\n14,28\n44,0\n58,28\n10,8\n68,36",
    "totals beside": "us,them,us total,them total\n14,12,14,12\n0,16,14,28\n44,0,58,28\n10,8,68,36",
    "totals between": "لنا,المجموع,لهم,المجموع\n14,14,12,12\n0,14,16,28\n44,58,0,28\n10,68,8,36",
    "the header twice": "us,them,us,them\n14,12,14,12\n0,16,14,28\n44,0,58,28\n10,8,68,36",
    "running totals that say so": "مجموع لهم,مجموع لنا\n12,14\n28,14\n,58\n36,68",
    "running totals with the result": "#,us,them\n1,14,12\n2,14,28\n3,58,28\n4,68,36\nTotal,68,36",
    "notes": 'us,them,dealer,notes\n14,12,4,final hand?\n0,16,1,"a, b\nc"\n44,0,2,كبوت\n10,8,3,',
    "names beside a column of words": "What,Falcons,Eagles\nsun,14,12\nhokum,0,16\nsun,44,0\nhokum,10,8",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_same_sheet_as_a_clean_file(text):
    assert points(text) == HANDS


@pytest.mark.parametrize(
    ("header", "teams", "first"),
    [
        ("الصقور,Falcons", {"a": "الصقور", "b": "Falcons"}, (14, 12)),
        ("Team 1,Team 2", {"a": "Team 1", "b": "Team 2"}, (14, 12)),
        ("الصقور,لنا", {"b": "الصقور"}, (12, 14)),
        ("لهم (النسور),لنا (الصقور)", {"a": "الصقور", "b": "النسور"}, (12, 14)),
        ('Friday,Baloot\n\'=x,"Ali, Saad"', {"a": "=x", "b": "Ali, Saad"}, (14, 12)),
        ("A-Team,B-Boys", {"a": "A-Team", "b": "B-Boys"}, (14, 12)),
        ("الصقور,نجوم الدوري final", {"a": "الصقور", "b": "نجوم الدوري final"}, (14, 12)),
    ],
)
def test_team_names(header, teams, first):
    ((record, sheet),) = read(header + "\n14,12\n")
    assert (record.teams, sheet.standing.totals) == (teams, first)


REFUSED = {
    "no header": ("14,12\n0,16", "csv_no_header", 1),
    "title but no header": ("Thursday\n14,12\n0,16", "csv_no_header", 2),
    "one column": ("us\n14\n0", "csv_no_header", 1),
    "hand above the header": ("Thursday\n14,\nus,them\n0,16", "csv_above_header", 2),
    "hand in the first row": ("14,\nus,them\n0,16", "csv_above_header", 1),
    "words below sparse hands": ("Falcons,Eagles,note\n16,,x\n,26,y\nWinner,Eagles\n44,", "csv_not_number", 4),
    "three teams": ("x,y,z\n14,12,5\n0,16,9", "csv_which_columns", 1),
    "numbers and one team": ("Game,Falcons\n1,14\n2,0\n3,44", "csv_which_columns", 1),
    "one side twice": ("لنا,لنا\n14,12", "csv_which_columns", 1),
    "one name twice": ("Ali,ALI\n14,12", "csv_which_columns", 1),
    "arabic lost on saving": ("???,???\n14,12", "csv_lost_arabic", 1),
    "letter for a digit": ("us,them\n14,12\n\n1O,16", "csv_not_number", 4),
    "letters in the first row": ("Falcons,Eagles\n1O,l6\n14,12", "csv_not_number", 2),
    "word for a figure": ("us,them\n14,12\nكبوت,0", "csv_not_number", 3),
    "fraction": ("us,them\n14.5,12", "csv_not_number", 2),
    "thousand": ("us,them\n1.000,12", "csv_not_number", 2),
    "superscript": ("us,them\n1²,12", "csv_not_number", 2),
    "sum in a cell": ("us,them\n14+4,12", "csv_not_number", 2),
    "mixed separators": ("us,them\n14,12\n0;16", "csv_not_number", 3),
    "huge penalty": ("us,them\n14,12\n-5000,0", "csv_out_of_range", 3),
    "no such day": ("date,us,them\n2026-02-27,14,12\n2026-02-27,0,16\n2026-02-30,44,0", "csv_not_date", 4),
    "hands or results": ("us,them\n140,97\n88,133\n121,110", "csv_hands_or_matches", 2),
    "huge": ("us,them\n1400,12", "csv_out_of_range", 2),
    "open quote": ('us,them,note\n14,12,"x\n0,16,\n44,0,', "csv_quotes", 2),
    "quotes that swallow a row": ('us,them,note\n14,12,"x\n0,16,\n44,0,"y', "csv_quotes", 2),
    "a third figure": ("us,them\n14,12\n0,16,5", "csv_stray_figure", 3),
    "figure in the wrong column": ("us,them,bonus\n14,12\n,,16", "csv_stray_figure", 3),
    "numbers that the header lacks": ("us,them\n1,14,12\n2,0,16", "csv_stray_figure", 2),
    "projects apart": ("us,them,مشاريع\n14,12,\n0,16,5", "csv_stray_figure", 3),
    "matches side by side": ("us,them,us,them\n14,12,0,26\n0,16,16,0", "csv_stray_figure", 3),
    "wrong running total": ("us,them,us total,them total\n14,12,14,12\n0,16,14,38", "csv_stray_figure", 3),
    "missing hand": ("#,us,them\n1,14,12\n3,0,16", "csv_hand_number", 3),
    "newest first": ("#,us,them\n2,0,16\n1,14,12", "csv_hand_number", 3),
    "number left out": ("#,us,them\n1,14,12\n10,16", "csv_hand_number", 3),
    "unknown label": ("#,us,them\n1,14,12\nالباقي,0,16", "csv_unknown_label", 3),
    "wrong total": ("#,us,them\n1,14,12\n2,0,16\nTotal,14,30", "csv_wrong_total", 4),
    "wrong bare total": (CLEAN + "68,38", "csv_wrong_total", 6),
    "wrong unnumbered total": ("#,us,them\n1,14,12\n2,0,16\n3,44,0\n,158,28", "csv_wrong_total", 5),
    "totals the wrong way round": (CLEAN + "36,68", "csv_wrong_total", 6),
    "hands below the total": (CLEAN + "Total,68,36\n16,0", "csv_below_total", 7),
    "running totals": ("us,them\n14,12\n14,28\n58,28\n68,36", "csv_running_totals", None),
    "running totals with a slip": ("us,them\n14,12\n14,28\n58,28\n66,36\n92,36\n100,44", "csv_running_totals", None),
    "running total that falls": ("us total,them total\n14,12\n10,28", "csv_total_falls", 3),
    "words only": ("name,phone\nSaad,none", "csv_no_hands", 2),
}


@pytest.mark.parametrize(("text", "code", "row"), REFUSED.values(), ids=REFUSED)
def test_doubt_is_refused_with_its_row(text, code, row):
    found, at = refusal(text)
    assert found == code
    assert at == row if row else at > 1


def test_every_bad_row_is_named():
    (refused,) = read("us,them\nx,12\n14,12\n0,y")
    assert [fault.values["row"] for fault in refused.faults] == [2, 4]


def test_a_kout_hand_that_equals_the_sum_above_it_needs_a_number_or_a_total():
    assert refusal("us,them\n5,\n5,\n10,", "kout") == ("csv_hand_or_total", 4)
    assert points("#,us,them\n1,5,\n2,5,\n3,10,", "kout") == [(5, 0), (5, 0), (10, 0)]
    assert points("us,them\n5,\n5,\n10,\n20,0,Total", "kout") == [(5, 0), (5, 0), (10, 0)]
    assert points("us,them\n5,\n5,\n10,\n,6\n20,6", "kout") == [(5, 0), (5, 0), (10, 0), (0, 6)]
    assert points("us,them\n5,\n5,\n10,0,Total", "kout") == [(5, 0), (5, 0)]


def test_kout_totals_written_only_for_the_side_that_scored():
    assert refusal("us,them\n5,\n,6\n11,\n,13\n23,", "kout")[0] == "csv_running_totals"
    assert points("us,them\n5,0\n0,6\n10,0\n0,12", "kout") == [(5, 0), (0, 6), (10, 0), (0, 12)]


def test_a_total_that_ends_a_match_does_not_make_results_of_odd_hands():
    assert points("#,us,them\n1,0,60\n2,39,60\n3,51,60\nTotal,90,180") == [(0, 60), (39, 60), (51, 60)]


def test_two_equal_hands_are_two_hands():
    assert points("us,them\n16,0\n16,0") == [(16, 0), (16, 0)]


def test_a_pair_that_no_hand_gives_is_kept_with_a_warning():
    ((_, sheet),) = read("us,them\n14,12\n9,4\n0,16")
    assert [[step.code for step in row.warnings] for row in sheet.rows] == [[], ["no_hand_gives"], []]


def test_a_numbered_empty_row_among_hands_is_a_hand_of_nothing():
    assert points("#,us,them\n1,14,12\n2,,\n3,0,16") == [(14, 12), (0, 0), (0, 16)]


def test_a_short_match_starts_from_its_start_row():
    ((record, sheet),) = read("#,لنا,لهم\nالبداية,52,52\n1,14,12\nالمجموع,66,64")
    assert (record.start, len(sheet.rows), sheet.standing.totals) == ((52, 52), 1, (66, 64))


def test_a_repeated_header_begins_another_match():
    first, second = read("Match one\nus,them\n14,12\n\nMatch two\nthem,us\n16,0\n26,0")
    assert (first[1].standing.totals, second[1].standing.totals) == ((14, 12), (0, 42))


def test_hands_after_the_end_are_kept_uncounted():
    ((_, sheet),) = read("us,them\n" + "44,0\n" * 4 + "0,16")
    assert ([row.counted for row in sheet.rows], sheet.standing.totals) == ([True] * 4 + [False], (176, 0))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"PK\x03\x04\x14\x00[Content_Types].xml", "csv_workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "csv_workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not_text"),
        ("لهم,لنا\n12,14\n".encode() + b"\xff", "not_text"),
        (b"", "empty_file"),
        (b",,\n,,\n", "empty_file"),
        (b"us,them\n" + b"0,0\n" * 501, "too_many_hands"),
    ],
)
def test_files_that_are_no_sheet(data, code):
    assert refusal(data)[0] == code


def test_two_columns_need_their_game():
    assert refusal(CLEAN, None)[0] == "csv_needs_game"


@pytest.mark.parametrize(
    ("header", "teams", "totals"),
    [
        ("سعد,فايز", {"a": "سعد", "b": "فايز"}, (90, 158)),
        ("فريق بدر,فريق غالب", {"a": "فريق بدر", "b": "فريق غالب"}, (90, 158)),
        ("خسران,فايز", {}, (158, 90)),
    ],
)
def test_a_man_called_fayez_is_not_the_winners(header, teams, totals):
    ((record, sheet),) = read(f"{header}\n90,158")
    assert (record.teams, tuple(sheet.standing.totals)) == (teams, totals)
