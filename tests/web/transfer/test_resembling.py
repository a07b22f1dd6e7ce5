"""A file's match that only resembles a stored one is neither lost nor counted twice: the keeper is asked."""

import json
import re

import pytest

from scoring.play.matches.agreements import agree
from scoring.play.people import Player
from tests.support.stored_group import change
from tests.web.transfer.keeper import Keeper, counts, edited

WON = "Date,Winners,Losers\n"
FIRST, SECOND = "1/3/2026,Saad & Fahad,Omar & Nasser", "2/3/2026,Saad & Omar,Fahad & Nasser"
WINNERS = f"{WON}{FIRST}\n{SECOND}\n"
SCORED = "Date,Us players,Them players,Us,Them\n"
SCORES = f"{SCORED}{FIRST},158,96\n{SECOND},160,40\n"
BOTH = pytest.mark.parametrize("sheet", [WINNERS, SCORES], ids=["winners", "scores"])


@pytest.fixture
def keeper(app):
    return Keeper(app)


def proposed(preview):
    """The answers that stand unless the keeper changes them."""
    return re.findall(r'name="answer\.\d+" value="(\w+)" checked', preview.text)


@BOTH
def test_erased_players_matches_are_known_when_others_have_their_names(keeper, sheet):
    keeper.bring(sheet)
    keeper.erase("Saad")
    keeper.erase("Omar")
    keeper.bring(f"{WON}9/3/2026,Saad & Omar,Ali & Badr")
    assert counts(keeper.bring(sheet)) == {"match": 0, "known": 2}


@BOTH
@pytest.mark.parametrize("seated", ["Ali Omar Fahad Nasser", "Saad Fahad Omar Nasser"])
def test_a_sheet_is_known_after_its_players_were_corrected_in_qaid(app, keeper, sheet, seated):
    keeper.bring(sheet)
    keeper.bring(f"{WON}9/3/2026,Ali & Badr,Omar & Nasser")
    ids, match = keeper.players(), keeper.matches()[0]
    with app.app_context():
        change(match.id, agree(seated=[Player(ids[name], name) for name in seated.split()]))
    assert counts(keeper.bring(sheet)) == {"match": 0, "known": 2}


def test_a_file_with_a_players_old_name_and_his_new_one_means_two_men(keeper):
    keeper.bring(WINNERS)
    keeper.rename("Saad", "Old Saad")
    keeper.bring(f"{WON}5/3/2026,New & Fahad,Omar & Nasser")
    keeper.rename("New", "Saad")
    assert counts(keeper.bring(f"{WINNERS}6/3/2026,Saad & Old Saad,Omar & Nasser")) == {"match": 1, "known": 2}
    assert keeper.wins() == {"Old Saad": 3, "Saad": 2, "Fahad": 2, "Omar": 1}


def test_a_reused_name_means_whom_the_sheets_latest_rows_meant(keeper):
    keeper.bring(SCORES)
    keeper.rename("Saad", "Old Saad")
    keeper.bring(f"{SCORED}5/3/2026,New & Fahad,Omar & Nasser,199,96")
    keeper.rename("New", "Saad")
    later = "".join(f"{day}/3/2026,Saad & Fahad,Omar & Nasser,199,96\n" for day in (5, 6))
    assert counts(keeper.bring(SCORES + later)) == {"match": 1, "known": 3}
    assert keeper.wins() == {"Old Saad": 2, "Saad": 2, "Fahad": 3, "Omar": 1}


def test_the_same_score_with_a_stranger_in_one_seat_is_asked_about(keeper):
    keeper.bring(SCORES)
    assert proposed(keeper.preview(f"{SCORED}{FIRST.replace('Nasser', 'Khalid')},158,96")) == ["keep"]


def test_a_former_name_does_not_take_a_player_from_his_present_one(keeper):
    keeper.bring(WINNERS)
    keeper.rename("Saad", "Bo Ali")
    keeper.bring(f"{WON}6/3/2026,Saad & Fahad,Bo Ali & Nasser")
    assert keeper.wins() == {"Bo Ali": 2, "Saad": 1, "Fahad": 2, "Omar": 1}


@pytest.mark.parametrize(
    ("stored", "other"),
    [
        ("Kout,A & B & C,D & E & F,36,0", "Kout,A & G & H,I & J & K,36,0"),
        ("Baloot,Saad & Fahad,Omar & Nasser,176,0", "Baloot,Saud & Fahad,Omar & Nasser,176,0"),
    ],
)
def test_a_common_result_by_other_men_on_the_same_day_is_added(keeper, stored, other):
    for row in (stored, other):
        keeper.bring(f"Date,Game,Us players,Them players,Us,Them\n1/3/2026,{row}")
    assert len(keeper.matches()) == 2


@pytest.mark.parametrize(
    ("stored", "other"),
    [
        (f"{WON}{FIRST}", f"{WON}{FIRST.replace('Saad', 'Saud')}"),
        (f"{SCORED}{FIRST},158,96", f"{SCORED}{FIRST},168,96"),
    ],
)
@pytest.mark.parametrize(("answer", "stays"), [("add", 2), ("keep", 1), ("correct", 1)])
def test_one_row_that_is_nearly_a_stored_one_is_asked_about(keeper, stored, other, answer, stays):
    keeper.bring(stored)
    assert proposed(keeper.preview(other)) == ["add"]
    keeper.bring(other, answers={0: answer})
    assert len(keeper.matches()) == stays
    assert counts(keeper.preview(other))["match"] == (answer == "keep")


@pytest.mark.parametrize(
    ("sheet", "old", "new", "wins"),
    [
        (WINNERS, "Saad & Omar", "Ali & Omar", {"Saad": 1, "Fahad": 1, "Ali": 1, "Omar": 1}),
        (SCORES, "Saad & Omar", "Ali & Omar", {"Saad": 1, "Fahad": 1, "Ali": 1, "Omar": 1}),
        (SCORES, "Saad & Omar,Fahad & Nasser", "Saad & Nasser,Fahad & Omar", {"Saad": 2, "Fahad": 1, "Nasser": 1}),
        (SCORES, "Saad & Omar,Fahad & Nasser", "Fahad & Nasser,Saad & Omar", {"Saad": 1, "Fahad": 2, "Nasser": 1}),
        (SCORES, "2/3/2026", "3/3/2026", {"Saad": 2, "Fahad": 1, "Omar": 1}),
    ],
    ids=["a winner", "a player", "partners", "sides", "the date"],
)
def test_a_name_or_a_date_that_was_mended_in_the_sheet_is_offered_as_a_correction(keeper, sheet, old, new, wins):
    keeper.bring(sheet)
    before, mended = [each.record for each in keeper.matches()], sheet.replace(old, new)
    assert proposed(keeper.preview(mended)) == ["keep"]
    keeper.bring(mended, answers={1: "correct"})
    assert (keeper.wins(), counts(keeper.preview(mended))) == (wins, {"match": 0, "known": 2})
    keeper.take_back()
    assert [each.record for each in keeper.matches()] == before


def test_a_player_who_was_changed_in_an_export_is_offered_as_a_correction(keeper):
    keeper.bring(SCORES)

    def change_partners(rows):
        row = next(row for row in rows if "Fahad" in "".join(row))
        row[:] = [cell.replace("Fahad", "?").replace("Omar", "Fahad").replace("?", "Omar") for cell in row]

    keeper.bring(edited(keeper.export(), change_partners), answers={0: "correct"})
    assert keeper.wins() == {"Saad": 2, "Omar": 2}


def test_a_rematch_that_looks_like_a_correction_can_be_added(keeper):
    keeper.bring(WINNERS)
    keeper.bring(f"{WON}{SECOND}\n1/3/2026,Omar & Nasser,Saad & Fahad", answers={1: "add"})
    assert keeper.wins() == {"Saad": 2, "Fahad": 1, "Omar": 2, "Nasser": 1}


def test_a_result_is_the_same_with_its_score_and_without(keeper):
    keeper.bring(WINNERS)
    assert counts(keeper.bring(SCORES)) == {"match": 0, "known": 2}
    keeper.bring(SCORES, answers={0: "correct", 1: "correct"})
    assert [each.standing.totals for each in keeper.matches()] == [(158, 96), (160, 40)]
    assert counts(keeper.preview(WINNERS)) == {"match": 0, "known": 2}


def test_a_match_with_its_hands_is_the_one_that_a_sheet_of_winners_lists(keeper):
    played = {"game": "baloot", "played_at": "2026-03-01T21:30:00", "players": ["Omar", "Saad", "Nasser", "Fahad"]}
    whole = json.dumps(played | {"hands": [{"points": {"b": 88}}] * 2})
    keeper.bring(whole)
    assert counts(keeper.bring(WINNERS)) == {"match": 1, "known": 1}
    keeper.take_back()
    keeper.take_back()
    keeper.bring(WINNERS)
    keeper.bring(whole, answers={0: "correct"})
    assert (keeper.matches()[0].standing.totals, len(keeper.matches()[0].lines)) == ((0, 176), 2)
    assert keeper.wins() == {"Saad": 2, "Fahad": 1, "Omar": 1}


@pytest.mark.parametrize(("row", "new"), [(FIRST, 0), ("1/3/2026,Omar & Nasser,Saad & Fahad", 1)])
def test_a_match_that_was_conceded_while_ahead_is_known_by_its_real_winners(keeper, row, new):
    played = {"game": "baloot", "played_at": "2026-03-01T21:30:00", "players": ["Omar", "Saad", "Nasser", "Fahad"]}
    keeper.bring(json.dumps(played | {"hands": [{"points": {"a": 26}}], "stopped": {"winner": "b"}}))
    assert counts(keeper.preview(WON + row))["match"] == new


def test_undated_winners_answer_only_for_the_same_sheet_with_its_dates(keeper):
    undated = "Winners,Losers\n" + "".join(f"{row.partition(',')[2]}\n" for row in (FIRST, SECOND) * 2)
    keeper.bring(undated)
    assert counts(keeper.preview(f"{WON}{FIRST}")) == {"match": 1}
    dated = WINNERS + WINNERS.removeprefix(WON).replace("/3/", "/4/")
    keeper.bring(dated, answers=dict.fromkeys(range(4), "correct"))
    days = ["2026-03-01", "2026-03-02", "2026-04-01", "2026-04-02"]
    assert [each.record.played_at[:10] for each in keeper.matches()] == days


def test_a_row_that_has_been_marked_friendly_or_cancelled_is_pointed_out(keeper):
    keeper.bring(WINNERS)
    marked = "Date,Winners,Losers,{}\n" + f"{FIRST},yes\n{SECOND},no"
    assert "counts until you delete it" in keeper.preview(marked.format("Cancelled")).text
    keeper.bring(marked.format("Friendly"), answers={0: "correct"})
    assert [each.record.friendly for each in keeper.matches()] == [True, False]
