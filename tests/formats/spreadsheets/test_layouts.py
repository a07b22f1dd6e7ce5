"""Lists of several matches, results, names and dates, each read by the layout that is proposed or chosen."""

import pytest

from referee.rulings import Refusal
from scoring.formats.match_files import MatchFile
from scoring.formats.spreadsheets.layouts import Choices
from scoring.wording.translator import Translator

# Three whole matches of Baloot, and one that is unfinished.
FIRST, SECOND, THIRD = "44,0\n26,0\n44,0\n14,12\n26,0\n", "0,44\n0,44\n0,26\n0,44\n", "44,0\n44,0\n44,0\n10,16\n16,0\n"
BEGUN = "14,12\n0,16\n"
A, B, C, D = (154, 12), (0, 158), (158, 16), (14, 28)


def read(text, game="baloot", **chosen):
    filed = list(MatchFile(text.encode(), Choices(game, **chosen)))
    assert not [Translator("en").fault(fault) for each in filed if isinstance(each, Refusal) for fault in each.faults]
    return filed


def totals(text, game="baloot", **chosen):
    return [tuple(each.sheet.standing.totals) for each in read(text, game, **chosen)]


def refusal(text, game="baloot", **chosen):
    fault = next(
        each for each in MatchFile(text.encode(), Choices(game, **chosen)) if isinstance(each, Refusal)
    ).faults[0]
    assert all(Translator(lang).fault(fault) for lang in ("ar", "en"))
    return fault.code, fault.values.get("row")


def each(before, hands, first=None):
    """Puts `before` ahead of each row, or `first` ahead of the first. {n} is the row's number."""
    rows = enumerate(hands.split(), 1)
    return "".join(f"{(first if first and n == 1 else before).format(n=n)}{row}\n" for n, row in rows)


LISTS = {
    "one after another": ("us,them\n" + FIRST + SECOND + THIRD, [A, B, C]),
    "the last unfinished": ("us,them\n" + FIRST + BEGUN, [A, D]),
    "a third begun with one hand": ("us,them\n" + FIRST + SECOND + "0,16", [A, B, (0, 16)]),
    "empty rows": ("us,them\n" + FIRST + ",\n\n" + SECOND + "\n0,16", [A, B, (0, 16)]),
    "an abandoned match, then a gap": ("us,them\n0,44\n0,44\n\n" + SECOND, [(0, 88), B]),
    "a gap within a match": ("us,them\n44,0\n26,0\n\n44,0\n14,12\n26,0\n" + SECOND, [A, B]),
    "gaps that part matches": ("us,them\n" + FIRST + "\n" + BEGUN + "\n" + BEGUN, [A, D, D]),
    "a gap after every hand": ("us,them\n\n" + (FIRST + SECOND).replace("\n", "\n\n"), [A, B]),
    "the next day": ("Date,us,them\n" + each("2026-03-01,", BEGUN) + each("2026-03-02,", BEGUN), [D, D]),
    "results above their sum": ("us,them\n158,96\n110,160\n268,256", [(158, 96), (110, 160)]),
    "results above figures about them": ("Date,Us,Them\n1/3/2026,158,96\nAverage,158,96\nWins,1,0", [(158, 96)]),
    "teams and a result": ("Team 1,Team 2,Result\nFalcons,Eagles,158-96\nLions,Eagles,58-196", [(158, 96), (58, 196)]),
    "a row for each team": ("Team,Score\nFalcons,158\nEagles,96", [(158, 96)]),
    "ruled lines": ("us,them\n" + FIRST + "---,---\n" + SECOND, [A, B]),
    "bare totals": ("us,them\n" + FIRST + "154,12\n" + SECOND + "0,158\n", [A, B]),
    "bare totals and gaps": ("us,them\n" + FIRST + "154,12\n\n" + SECOND + "0,158\n", [A, B]),
    "labelled totals": (",us,them\n" + each(",", FIRST) + "Total,154,12\n" + each(",", BEGUN) + "Total,14,28", [A, D]),
    "totals of unfinished matches": ("us,them\n" + BEGUN + "14,28,Total\n" + BEGUN + "14,28,Total", [D, D]),
    "a total of them all": ("us,them\n" + FIRST + SECOND + "154,170,Total", [A, B]),
    "titles": ("us,them\nMatch 1\n" + BEGUN + "Match 2\n" + SECOND, [D, B]),
    "arabic titles": ("لنا,لهم\nالصكة الأولى,\n" + FIRST + "\nالصكة الثانية,\n" + SECOND, [A, B]),
    "a title in the numbers' column": (
        "#,us,them\nGame 1,,\n" + each("{n},", BEGUN) + "Game 2,,\n" + each("{n},", SECOND), [D, B]
    ),
    "who won": ("us,them\n" + FIRST + "Winner: us\n" + SECOND + "Winner: them", [A, B]),
    "numbers begin again": ("#,us,them\n" + each("{n},", BEGUN) + each("{n},", SECOND), [D, B]),
    "unheaded numbers begin again": (",us,them\n" + each("{n},", FIRST) + each("{n},", SECOND), [A, B]),
    "numbers run on": ("#,us,them\n" + each("{n},", FIRST + SECOND), [A, B]),
    "spare numbers": ("#,us,them\n" + each("{n},", FIRST + ", ,") + each("{n},", SECOND + ","), [A, B]),
    "match numbers": ("Match,us,them\n" + each("1,", BEGUN) + each("2,", SECOND), [D, B]),
    "match numbers in arabic": ("لنا;لهم;رقم الصكة\n14;12;١\n0;16;١\n26;0;٢", [D, (26, 0)]),
    "a match's number in two scripts": ("Match,us,them\n1,14,12\n١,0,16\n2,26,0", [D, (26, 0)]),
    "match numbers once": ("Game #,Falcons,Eagles\n" + each(",", BEGUN, "1,") + each(",", SECOND, "2,"), [D, B]),
    "matches by name": ("الصكة,لنا,لهم\n" + each("الأولى,", BEGUN) + each("الثانية,", SECOND), [D, B]),
    "unheaded match numbers": (",us,them\n" + each("1,", BEGUN) + each("2,", SECOND), [D, B]),
    "rounds and hands": ("Round,Hand,us,them\n" + each("1,{n},", BEGUN) + each("2,{n},", SECOND), [D, B]),
    "dates": ("Date,us,them\n" + each("2026-03-01,", BEGUN) + each("2026-03-08,", SECOND), [D, B]),
    "past midnight": ("Date,us,them\n2026-03-01 23:50,14,12\n2026-03-02 00:05,0,16", [D]),
    "tables": ("Table,us,them\n" + each("1,", BEGUN) + each("2,", SECOND), [D, B]),
    "new teams": ("Falcons,Eagles\n" + BEGUN + "Lions,Wolves\n" + SECOND, [D, B]),
    "new teams under numbers": (
        "#,Falcons,Eagles\n" + each("{n},", FIRST) + "\n#,Lions,Wolves\n" + each("{n},", SECOND), [A, B]
    ),
    "new teams under a title": ("Falcons,Eagles\n" + FIRST + "\nSecond table\nLions,Wolves\n" + SECOND, [A, B]),
    "side by side": ("us,them,,us,them\n14,12,,0,26\n0,16,,16,0\n,,,44,0", [D, (60, 26)]),
    "running totals": ("us total,them total\n44,0\n88,0\n132,0\n158,0\n0,26\n10,42", [(158, 0), (10, 42)]),
    "running totals beside": (
        "us,them,us total,them total\n88,0,88,0\n88,0,176,0\n14,12,14,12\n0,16,14,28", [(176, 0), D]
    ),
    "paper sums": (
        "لنا,لهم\n44,0\n44,0\n88,0\n44,0\n132,0\n26,0\n158,0\n0,44\n0,26\n0,70\n10,16\n10,86", [(158, 0), (10, 86)]
    ),
    "results": ("Date,Us,Them\n2026-03-01,158,96\n2026-03-02,110,160", [(158, 96), (110, 160)]),
    "bare results": ("لنا,لهم\n158,96\n110,160\n152,0", [(158, 96), (110, 160), (152, 0)]),
    "one result": ("Date,Us,Them\n2026-03-01,158,96", [(158, 96)]),
    "gahwas": ("us,them\n152,0\n0,152", [(152, 0), (0, 152)]),
    "numbered results": ("Match,Us,Them,Winner\n1,158,96,Us\n2,110,160,Them\nTotal,268,256,", [(158, 96), (110, 160)]),
    "results with a count of hands": ("Us,Them,Hands\n158,96,9\n110,160,11", [(158, 96), (110, 160)]),
    "an unfinished result": ("Us,Them\n158,96\n60,80\n110,160", [(158, 96), (60, 80), (110, 160)]),
    "results headed as such": ("نتيجة لهم,نتيجة لنا\n96,158\n160,110", [(158, 96), (110, 160)]),
    "results in one cell": ("Date,Score\n1/3/2026,158-96\n2/3/2026,110 - 160", [(158, 96), (110, 160)]),
    "results across": ("Match,1,2,3\nUs,158,110,152\nThem,96,160,40", [(158, 96), (110, 160), (152, 40)]),
    "results across by date": (",1/3/2026,8/3/2026\nلنا,158,110\nلهم,96,160", [(158, 96), (110, 160)]),
    "results set apart by spaces": ("Date Us Them\n2026-03-01 158 96\n2026-03-02 110 160", [(158, 96), (110, 160)]),
    "a dated final": ("Date,Match,Us,Them\n1/3/2026,Semi,158,96\n1/3/2026,Final,110,160", [(158, 96), (110, 160)]),
    "two matches across": ("us,14,0\nthem,12,16\n\nus,0,0,0,0\nthem,44,44,26,44", [D, B]),
    "two pairs of teams across": ("Team,1,2,3\nFalcons,14,0\nEagles,12,16\n\nLions,0,26\nWolves,44,0", [D, (26, 44)]),
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), LISTS.values(), ids=LISTS)
def test_each_match_of_a_list(text, expected):
    assert totals(text) == expected


ONE = {
    "spaces": "Us Them\n14 12\n0 16\n26 0",
    "aligned": (
        "Thursday night\n\n  Red Falcons    Blue Eagles\n  14             12\n  -              16\n  26             -"
    ),
    "versus": "Red Falcons vs Eagles\n14 12\n0 16\n26 0",
    "headings of two words": "Team B Team A\n12 14\n16 0\n0 26",
    "card points": "لنا,لهم,أبناطنا,Card points\n14,12,67,63\n0,16,60,102\n26,0,90,40",
    "a penalty with a long dash": "Us,Them\n24,12\n–10,0\n0,16\n26,0",
    "dashes": "Us - Them\n14 - 12\n0 - 16\n26 - 0",
    "tight dashes": "لنا لهم\n14-12\n0-16\n26-0",
    "colons": "us:them\n14:12\n0:16\n26:0",
    "slashes": "us/them\n14/12\n0/16\n26/0",
    "numbered and spaced": "# us them\n1. 14 12\n2. 0 16\n3. 26 0\nTotal 40 28",
    "a title with a comma": "Thursday, at home\nus them\n14 12\n0 16\n26 0",
    "markdown": "| us | them |\n|---|---|\n| 14 | 12 |\n| 0 | 16 |\n| 26 | 0 |",
    "across": "Team,Hand 1,Hand 2,Hand 3\nUs,14,0,26\nThem,12,16,0",
    "across with no header": "لهم,12,16,\nلنا,14,,26",
    "across by name": "Falcons,14,0,26\nEagles,12,16,0",
    "across with totals": "Thursday\n,1,2,3,Total\nFalcons,14,0,26,40\nEagles,12,16,0,28",
    "across in arabic": "الجولة;١;٢;٣;المجموع\nلنا;١٤;٠;٢٦;٤٠\nلهم;١٢;١٦;٠;٢٨",
    "across backwards": "3,2,1,\n26,0,14,لنا\n0,16,12,لهم",
    "across with spaces": "Us 14 0 26\nThem 12 16 0",
    "across with short heads": "Team,H1,H2,H3\nFalcons,14,0,26\nEagles,12,16,0",
    "across with heads, by side": "Side,First,Second,Third\nUs,14,0,26\nThem,12,16,0",
    "across with notes": "Hand,1,2,3\nContract,sun,hokum,sun\nUs,14,0,26\nThem,12,16,0",
    "a column of buyers": "Buyer,Us,Them\nUs,14,12\nThem,0,16\nUs,26,0",
    "counts beside": "Us,Them,Us count,Them count\n14,12,67,63\n0,16,60,102\n26,0,90,40",
    "one count": "الأبناط,لنا,لهم\n67,14,12\n60,0,16\n90,26,0",
    "counts between": "Falcons abnat,Falcons,Eagles abnat,Eagles\n67,14,63,12\n60,0,102,16\n90,26,40,0",
    "counts under merged cells": "Us,,Them,\nCount,Points,Count,Points\n67,14,63,12\n60,0,102,16\n90,26,40,0",
    "teams above merged cells": "Falcons,,Eagles,\nPoints,Total,Points,Total\n14,14,12,12\n0,14,16,28\n26,40,0,28",
    "counts over merged cells": "العد,,النقاط,\nلنا,لهم,لنا,لهم\n67,63,14,12\n60,102,0,16\n90,40,26,0",
    "what was bought": "Game,Us,Them\nsun,14,12\nhokum,0,16\nsun,26,0",
    "a penalty": "Us,Them\n14,12\n-10,0\n0,16\n26,0\n10,0",
    "a penalty from the right": "لنا,لهم\n14,12\n0,26\n,10-\n26,0",
    "a labelled penalty": "#,Us,Them\n1,14,12\nPenalty,,-10\n2,0,26\n3,26,0\nTotal,40,28",
    "a penalty that the others gain": "Us,Them\n14,12\n-16,16\n16,0\n26,0",
    "a penalty above a bare total": "Us,Them\n14,12\n0,26\n0,-10\n26,0\n40,28",
}  # fmt: skip


@pytest.mark.parametrize("text", ONE.values(), ids=ONE)
def test_one_match_in_any_layout(text):
    assert totals(text) == [(40, 28)]


def test_a_penalty_is_an_adjustment_with_its_reason():
    ((record, *_),) = read("Us,Them,Note\n14,12,\n-10,0,showed his cards")
    assert record.hands[1] == {"adjust": {"a": -10}, "reason": "showed his cards"}


FOUR = ("سعد", "عمر", "فهد", "ناصر")
NAMES = {
    "under the header": ("لنا,لهم\nسعد وفهد,عمر وناصر\n14,12", {}, FOUR),
    "above the header": ("سعد & فهد,عمر / ناصر\nلنا,لهم\n14,12", {}, FOUR),
    "above the header, labelled": ("Players,سعد & فهد,عمر & ناصر\nHand,Us,Them\n1,14,12", {}, FOUR),
    "one to a row": ("لهم,لنا\nعمر,سعد\nناصر,فهد\n12,14", {}, FOUR),
    "as the header": ("سعد و فهد,عمر و ناصر\n14,12", {}, FOUR),
    "teams under the header": ("us,them\nFalcons,Eagles\n14,12", {"a": "Falcons", "b": "Eagles"}, ()),
    "teams, then players": ("Falcons,Eagles\nسعد وفهد,عمر وناصر\n14,12", {"a": "Falcons", "b": "Eagles"}, FOUR),
    "a name that begins with waw": (
        "لنا,لهم\nخالد وليد وسعد,وائل ووليد\n14,12", {}, ("خالد وليد", "وائل", "سعد", "وليد")
    ),
    "numbered columns": ("Player 1,Player 2,Player 3,Player 4,Us,Them\nسعد,فهد,عمر,ناصر,158,96", {}, FOUR),
    "seats": ("Seat 1,Seat 2,Seat 3,Seat 4,Us,Them\nسعد,عمر,فهد,ناصر,158,96", {}, FOUR),
    "codes": ("A1,A2,B1,B2,Score A,Score B\nسعد,فهد,عمر,ناصر,158,96", {}, FOUR),
    "each side's": ("لاعبو لهم,لهم,لاعبو لنا,لنا\nعمر + ناصر,96,سعد + فهد,158", {}, FOUR),
    "beside their points": ("لاعب ١,لاعب ٢,لهم,لاعب ٣,لاعب ٤,لنا\nعمر,ناصر,96,سعد,فهد,158", {}, FOUR),
    "on each hand": ("Us 1,Us 2,Them 1,Them 2,Us,Them\nسعد,فهد,عمر,ناصر,14,12\n,,,,0,16", {}, FOUR),
    "teams and scores": ("Team 1,Score,Team 2,Score\nFalcons,158,Eagles,96", {"a": "Falcons", "b": "Eagles"}, ()),
    "lettered teams": ("Team A,Team B,Score A,Score B\nFalcons,Eagles,158,96", {"a": "Falcons", "b": "Eagles"}, ()),
    "first and second team": (
        "الفريق الأول,الفريق الثاني,نقاط الأول,نقاط الثاني\nالصقور,النسور,158,96", {"a": "الصقور", "b": "النسور"}, ()
    ),
    "winner and loser": (
        "Winner,Loser,Winner score,Loser score\nFalcons,Eagles,158,96", {"a": "Falcons", "b": "Eagles"}, ()
    ),
    "a dealer is no player": ("Dealer,Winner,Us,Them\nسعد,Us,158,96", {}, ()),
}  # fmt: skip


@pytest.mark.parametrize(("text", "teams", "players"), NAMES.values(), ids=NAMES)
def test_names(text, teams, players):
    ((record, sheet, *_),) = read(text)
    assert (record.teams, record.players) == (teams, players)
    assert sheet.standing.totals.a in (14, 158)


def test_new_players_begin_a_new_match_and_a_result_without_names_has_none():
    first, second = read("us,them\nA & B,C & D\n14,12\n26,0\nA & C,B & D\n0,16")
    assert ["".join(each.record.players) for each in (first, second)] == ["ACBD", "ABCD"]
    first, second = read("Us players,Them players,Us,Them\nAli & Bo,Cy & Di,158,96\n,,110,160")
    assert (len(first.record.players), second.record.players) == (4, ())


@pytest.mark.parametrize(("names", "players"), [("A/B,C/D", 4), ("A/B/E,C/D/F", 6)])
def test_the_names_give_the_size_of_a_kout_table(names, players):
    ((record, *_),) = read(f"us,them\n{names}\n5,", "kout")
    assert (record.rules["players"], len(record.players)) == (players, players)


@pytest.mark.parametrize(
    "written",
    [
        *("2026-03-01", "2026/3/1", "1/3/2026", "01-03-26", "1.3.2026", "١/٣/٢٠٢٦", "1 March 2026", "1-Mar-26"),
        *('"Mar 1, 2026"', "الأحد 1 مارس 2026", "Sunday 01/03/2026", "46082", "20260301", "12/9/1447", "1447/09/12 هـ"),
        *("12/9/47", "١٢ رمضان ١٤٤٧"),
    ],
)
def test_a_date_column_dates_the_match(written):
    assert read(f"Date,Us,Them\n{written},158,96")[0].record.played_at == "2026-03-01T00:00:00"


def test_dates_times_and_tables():
    def when(text, **chosen):
        return [each.record.played_at[:16] for each in read(text, **chosen)]

    assert when("Date,Time,Us,Them\n1/3/2026,9:30 PM,158,96\n,10:15 م,96,158") == [
        "2026-03-01T21:30",
        "2026-03-01T22:15",
    ]
    assert when("Date,Time,Us,Them\n1/3/2026,23:30,158,96\n1/3/2026,0:30,96,158")[1] == "2026-03-02T00:30"
    assert when("Date,Us,Them\n3/1/2026,158,96\n3/25/2026,96,158") == ["2026-03-01T00:00", "2026-03-25T00:00"]
    assert when("Date,Us,Them\n3/1/2026,158,96", month_first=True) == ["2026-03-01T00:00"]
    assert when("Date,2026-03-01\nus,them\n14,12\n\n8/3/2026\nus,them\n0,16") == [
        "2026-03-01T00:00",
        "2026-03-08T00:00",
    ]
    assert [each.table for each in read("الطاولة,لنا,لهم\n2,158,96\n1,96,158")] == [2, 1]


def test_a_result_is_a_finished_match_with_no_hands():
    ((record, sheet, *_),) = read("Date,Us,Them,Notes\n2026-03-01,96,158,close")
    assert (record.start, record.hands, record.note, sheet.standing.winner) == ((96, 158), (), "close", "b")


def test_a_sheet_may_name_its_games():
    filed = read("Game,Us,Them\nBaloot,158,96\nكوت,40,104", game=None)
    assert [(each.record.game, each.sheet.standing.winner) for each in filed] == [("baloot", "a"), ("kout", "b")]


def test_kout_that_was_played_to_51():
    results, hands = "us,them\n51,20\n34,55", "us,them\n36,\n,6\n16,\n\n,36\n,18\n\n5,"
    assert [each.sheet.standing.winner for each in read(results, "kout")] == ["a", "b"]
    assert totals(hands, "kout") == [(52, 6), (0, 54), (5, 0)]
    assert totals(hands, "kout", target=101) == [(57, 60)]
    assert totals("us,them\n36,\n18,\n\n36,\n,6\n16,", "kout") == [(106, 6)]


CHOSEN = {
    "no header": ("14,12\n0,16", {"columns": ["b", "a"]}, [(28, 14)]),
    "three teams": ("x,y,z\n14,5,12\n0,9,16", {"columns": ["a", "skip", "b"]}, [D]),
    "projects apart": ("us,them,مشاريع\n14,12,\n0,16,5", {"columns": ["a", "b"]}, [D]),
    "running totals": ("us,them\n14,12\n14,28\n58,28\n68,36", {"rows": "totals"}, [(68, 36)]),
    "hands that rise": ("us,them\n14,12\n14,28\n58,28\n68,36", {"rows": "hands"}, [(154, 104)]),
    "a bare subtotal": ("us,them\n26,0\n0,16\n26,16", {"rows": "sums"}, [(26, 16)]),
    "unfinished results": ("us,them\n140,97\n88,133", {"rows": "matches"}, [(140, 97), (88, 133)]),
    "a lower target": ("us,them\n140,97\n88,133", {"target": 120}, [(140, 97), (88, 133)]),
    "side by side": ("us,them,us,them\n14,12,0,26\n0,16,16,0", {"columns": ["a", "b", "a", "b"]}, [D, (16, 26)]),
    "figures in the title": ("14,\nus,them\n0,16", {"header": 2}, [(0, 16)]),
    "across": ("Falcons,14,0\nEagles,12,16", {"across": True}, [D]),
}


@pytest.mark.parametrize(("text", "chosen", "expected"), CHOSEN.values(), ids=CHOSEN)
def test_doubt_is_a_question_that_a_choice_answers(text, chosen, expected):
    assert refusal(text)[0].startswith("csv_")
    assert totals(text, **chosen) == expected


def test_chosen_columns_leave_a_header_that_turns_the_sides_round():
    assert totals("us,them,x\n14,12,5\nthem,us\n16,0", columns=["a", "b", "skip"]) == [(14, 12), (0, 16)]


def test_a_fault_says_where_it_is():
    assert refusal("Team,1,2,3\nUs,14,x,26\nThem,12,16,0") == ("csv_not_number", "1–3 (C)")
    assert refusal("us,them\n" + FIRST + "154,14\n\n" + SECOND) == ("csv_wrong_total", 7)
    assert refusal("us,them\n14,12", columns=["a", "a"]) == ("csv_needs_sides", None)
    assert refusal("us,them\n14,12\nx,y") == ("csv_not_number", 3)


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        ("Us Them\n14 12\n   16\n26 0", "csv_missing_figure", 3),
        ("# Us Them\n1 14 12\n2 16\n3 26 0", "csv_missing_figure", 3),
        ("Winner,Loser,Score\nFalcons,Eagles,96-158", "csv_wrong_winner", 2),
        ("لنا,لهم,الفائز\n158,96,لنا\n110,160,لنا", "csv_wrong_winner", 3),
        ("Date,Us,Them\n1/3/2026,158,96\n2/3/2026,96,158\nSo far,1,1", "csv_not_date", 4),
        ("Team,Points\nUs,14\nThem,12\nUs,0\nThem,16", "csv_not_number", 2),
        ("Us: 14, Them: 12\nUs: 0, Them: 16", "csv_which_columns", 1),
    ],
)
def test_what_could_be_misread_is_refused(text, code, row):
    assert refusal(text) == (code, row)
