"""Lists of results as diwaniyas keep them: who won each row, and what is asked rather than guessed."""

import io

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from scoring.formats.match_files import MatchFile
from scoring.formats.spreadsheets.grids import text_rows
from scoring.formats.spreadsheets.layouts import Choices
from tests.formats.spreadsheets.test_layouts import read, refusal, totals
from tests.formats.spreadsheets.test_workbooks import workbook


def winners(filed):
    sides = {"a": slice(0, None, 2), "b": slice(1, None, 2)}
    return [" ".join(each.record.players[sides[each.sheet.standing.winner]]) for each in filed]


WON = {
    "winners and losers": "الفايزين,الخسرانين\nسعد وفهد,عمر وناصر\nعمر-سعد,فهد-ناصر",
    "losers first, dated": "الخميس\nالتاريخ,الخسرانين,الفايزين\n1/3/2026,عمر وناصر,سعد وفهد\n,فهد وناصر,عمر وسعد",
    "numbered": "م,الفائز,الخاسر\n1,سعد وفهد,عمر وناصر\n2,عمر وسعد,فهد وناصر",
    "a column each": "Winner 1,Winner 2,Loser 1,Loser 2\nسعد,فهد,عمر,ناصر\nعمر,سعد,فهد,ناصر",
    "scores beside": "الفايزين,النقاط,الخسرانين,النقاط\nسعد وفهد,158,عمر وناصر,96\nعمر وسعد,160,فهد وناصر,110",
    "losers' scores first": "الخسرانين,النتيجة,الفايزين,النتيجة\nعمر وناصر,96,سعد وفهد,158\nفهد وناصر,0,عمر وسعد,160",
    "one cell": "الفايزين,الخسرانين,النتيجة\nسعد وفهد,عمر وناصر,158-96\nعمر وسعد,فهد وناصر,160-110",
    "some scores forgotten": "Winners,Losers,Score,Score\nسعد وفهد,عمر وناصر,158,96\nعمر وسعد,فهد وناصر,,",
    "all scores forgotten": "Winners,Losers,Score,Score\nسعد وفهد,عمر وناصر,,\nعمر وسعد,فهد وناصر,,",
    "sides and a winner": "Team 1,Team 2,Winner\nسعد وفهد,عمر وناصر,Team 1\nفهد وناصر,عمر وسعد,2",
    "the winner by name": "لنا,لهم,الفايز\nسعد وفهد,عمر وناصر,سعد وفهد\nفهد وناصر,عمر وسعد,سعد و عمر",
    "them first": "لهم,النقاط,لنا,النقاط\nعمر وناصر,96,سعد وفهد,158\nعمر وسعد,160,فهد وناصر,110",
    "players first": "لاعب 1,لاعب 2,النتيجة,لاعب 3,لاعب 4,النتيجة\nسعد,فهد,158,عمر,ناصر,96\nفهد,ناصر,9,عمر,سعد,160",
    "numbered teams": (
        "Match #,Team 1 Player 1,Team 2 Player 1,Team 1 Player 2,Team 2 Player 2,Team 2 Score,Team 1 Score,Cups\n"
        "1,سعد,عمر,فهد,ناصر,96,158,20\n2,فهد,عمر,ناصر,سعد,160,110,25"
    ),
    "partners": "الفايز,خويه,الخسران,خويه\nسعد,فهد,عمر,ناصر\nعمر,سعد,فهد,ناصر",
    "questions": "من فاز؟,من خسر؟,نقاط الفائز,نقاط الخاسر\nسعد وفهد,عمر وناصر,158,96\nعمر وسعد,فهد وناصر,160,9",
    "nights": "الليلة,الكسبان,الخسران\n1,سعد وفهد,عمر وناصر\n1,عمر وسعد,فهد وناصر",
    "first and second": "الفريق الأول,الفريق الثاني,الفائز\nسعد وفهد,عمر وناصر,الأول\nفهد وناصر,عمر وسعد,الثاني",
    "ditto marks": "Team 1,Team 2,Result\nسعد وفهد,عمر وسعد,158-96\nفهد وناصر,//,110-160",
    "losers forgotten": "الفايزين,الخسرانين\nسعد وفهد,؟\nعمر وسعد,-",
    "the second's score first": "Team 1,Team 2,Score 2,Score 1\nسعد وفهد,عمر وناصر,96,158\nفهد وناصر,عمر وسعد,160,9",
    "likewise in arabic": (
        "الفريق الأول,الفريق الثاني,نقاط الثاني,نقاط الأول\nسعد وفهد,عمر وناصر,96,158\nفهد وناصر,عمر وسعد,160,9"
    ),
    "away first": "Home,Away,Away score,Home score\nسعد وفهد,عمر وناصر,96,158\nفهد وناصر,عمر وسعد,160,9",
    "opponents": "Player,Partner,Opponent 1,Opponent 2,Us,Them\nسعد,فهد,عمر,ناصر,158,96\nفهد,ناصر,عمر,سعد,9,160",
    "a score between": "الفريق الأول,النتيجة,الفريق الثاني\nسعد وفهد,158-96,عمر وناصر\nفهد وناصر,110-160,عمر وسعد",
}


@pytest.mark.parametrize("text", WON.values(), ids=WON)
def test_who_won(text):
    filed = read(text)
    assert winners(filed) == ["سعد فهد", "عمر سعد"]
    assert not any(each.record.teams for each in filed)


def test_winners_with_no_scores_are_reported_results():
    ((record, sheet, *_),) = read("Winner,Loser\nFalcons,Eagles")
    assert (record.stopped, record.hands, sheet.standing.totals) == ({"winner": "a", "reason": "reported"}, (), (0, 0))


def test_figures_under_winners_and_losers_name_no_team():
    assert [(each.record.teams, each.record.start) for each in read("الخسرانين,الفايزين\n96,158")] == [({}, (158, 96))]


@pytest.mark.parametrize(
    ("heading", "counts", "cancelled"),
    [
        ("ملغاة", "", "نعم"),
        ("Cancelled?", "FALSE", "TRUE"),
        ("Void", "0", "1"),
        ("الحالة", "انتهت", "ملغية"),
        ("Notes", "not cancelled", "Match cancelled: a foul"),
        ("محسوبة", "نعم", "لا"),
        ("تنحسب؟", "✓", "×"),
        ("Counts", "yes", "no"),
        ("is_cancelled", "0", "1"),
        ("هل ألغيت؟", "لا", "نعم"),
        ("Exclude", "", "x"),
        ("الحالة", "تمت", "تم إلغاؤها"),
        ("ملاحظات", "تنحسب", "ما تنحسب"),
        ("", "", "كنسل"),
        ("ملاحظات", "مشروع ملغي", "غش - هذي الصكة ملغاة"),
    ],
)
def test_a_cancelled_row_is_left_out(heading, counts, cancelled):
    results = f"Us,Them,{heading}\n158,96,{counts}\n152,40,{cancelled}\n110,160,{counts}"
    file = MatchFile(results.encode(), Choices("baloot"))
    assert ([each.record.start for each in file], file.cancelled) == ([(158, 96), (110, 160)], ["3"])
    assert totals(f"#,Us,Them,{heading}\n1,14,12,{counts}\n2,44,0,{cancelled}\n3,0,16,{counts}") == [(14, 28)]


@pytest.mark.parametrize("struck", [2, 3])
def test_a_row_with_a_line_through_it_is_cancelled(struck):
    rows = [["Date", "Team 1", "Team 2", "Us", "Them"], *(["1/3/2026", "A & B", "C & D", 152, n] for n in (2, 3, 4))]
    book = load_workbook(io.BytesIO(workbook(Sheet=rows)))
    for cell in book.active[struck]:
        cell.font = Font(strike=True)
    book.save(out := io.BytesIO())
    file = MatchFile(out.getvalue(), Choices("baloot"))
    assert ({each.record.start.b for each in file}, file.cancelled) == ({2, 3, 4} - {struck}, [str(struck)])
    assert {row[4] for row in text_rows(out.getvalue())} == {"Them", "2", "3", "4"} - {str(struck)}


def test_a_friendly_is_marked_by_its_column_or_its_note():
    filed = read("Us,Them,ودية,Note\n158,96,نعم,\n152,40,,\n110,160,,friendly")
    assert [each.record.friendly for each in filed] == [True, False, True]


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        ("Date,Us,Them\n1/3/2026,,96\n2/3/2026,110,160", "csv_missing_figure", 2),
        ("Us,Them\n158,96\n160,\n110,160", "csv_missing_figure", 3),
        ("Us,Them\n158,96\n,\n,40", "csv_missing_figure", 4),
        ("Team 1,Team 2,Us,Them\nA,B,158,96\nA,C,,", "csv_no_winner", 3),
        ("Winner,Loser\nFalcons,Eagles\n,Lions", "csv_no_winner", 3),
        ("Date,Us,Them\n1/3/2026,,96\n2/3/2026,110,", "csv_missing_figure", 2),
        ("Team 1,Team 2,Us,Them\nA & B,C & D,,96", "csv_missing_figure", 2),
        ("Team 1,Team 2,Us,Them\nA,B,158,96\nA,C,0,0", "csv_no_winner", 3),
        ("Date,Us,Them\n1/3/2026,,96", "csv_missing_figure", 2),
        ("Us,Them\n158,-\n-,96\n110,160", "csv_missing_figure", 3),
        ("Us,Them,Cancel reason\n158,96,\n152,40,a foul", "csv_not_yes_or_no", 3),
        # Matches won, and standings.
        ("Team 1,Team 2,Result\nA & B,C & D,2-1\nA & C,B & D,0-3", "csv_hands_or_matches", 2),
        ("الاسم,فوز,خسارة\nسعد,10,4\nفهد,8,6", "csv_which_columns", 1),
        ("Us,Them,Status\n158,96,Done\n152,40,Replay", "csv_not_yes_or_no", 3),
        ("Us,Them,\n158,96,\n152,40,❌", "csv_strange_columns", 1),
        ("Team 1,Us,Them\nAli & Bo,158,96", "csv_strange_columns", 1),
        ("North,East,South,West,NS,EW\nAli,Bo,Cy,Di,158,96", "csv_strange_columns", 1),
        ("P1,P2,P3,P4,Us,Them,Winner\nAli,Bo,Cy,Di,158,96,Ali & Cy", "csv_unknown_winner", 2),
        ("Us,Them,Cancelled\n158,96,maybe", "csv_not_yes_or_no", 2),
        ("Team 1,Team 2,Winner\nFalcons,Eagles,Lions", "csv_unknown_winner", 2),
    ],
)
def test_a_gap_or_a_doubtful_mark_is_refused_by_its_row(text, code, row):
    assert refusal(text) == (code, row)


@pytest.mark.parametrize(
    ("game", "text", "as_hands", "as_totals"),
    [
        ("baloot", "لنا,لهم\n14,12\n26,16", (40, 28), (26, 16)),
        ("baloot", "#,لنا,لهم\n1,16,0\n2,16,26\n3,30,38", (62, 64), (30, 38)),
        ("baloot", "لنا,لهم\n26,0\n26,16\n52,16", (104, 32), (52, 16)),
        ("kout", "لنا,لهم\n5,0\n10,0", (15, 0), (10, 0)),
    ],
)
def test_a_few_rows_that_may_be_running_totals_are_asked_about(game, text, as_hands, as_totals):
    assert refusal(text, game) == ("csv_running_totals", 3)
    assert (totals(text, game, rows="hands"), totals(text, game, rows="totals")) == ([as_hands], [as_totals])


@pytest.mark.parametrize("others", ["104,60\n48,107", "51,20\n34,55"])
def test_a_kout_result_of_36_to_0_is_a_first_hand_bawn(others):
    filed = read(f"لنا,لهم\n0,36\n{others}", "kout")
    assert [each.sheet.standing.winner for each in filed] == ["b", "a", "b"]
    assert filed[0].sheet.standing.totals == (0, 36)


def test_dated_kout_results_may_all_be_bawns():
    filed = read("Date,Us,Them\n1/3/2026,36,0\n8/3/2026,0,36", "kout")
    assert [each.sheet.standing.winner for each in filed] == ["a", "b"]


@pytest.mark.parametrize("game", [None, "baloot"])
@pytest.mark.parametrize(("standings", "wins"), [("Standings", "=COUNTIF(Kout!A:A,A2)"), ("Sheet3", 2)])
def test_a_workbook_may_have_a_tab_for_each_game_and_one_of_standings(game, standings, wins):
    tabs = {standings: [["Player", "Played", "Won", "Lost"], ["Ali", 3, wins, 1], ["Bo", 3, wins, 1]]}
    tabs |= {"Baloot 2026": [["Us", "Them"], [158, 96]], "الكوت": [["Winner", "Loser"], ["A & B", "C & D"]]}
    found = [(each.record.game, each.sheet.standing.winner) for each in MatchFile(workbook(**tabs), Choices(game))]
    assert found == [("baloot", "a"), ("kout", "a")]
