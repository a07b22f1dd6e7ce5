"""A substitute's and a friendly's results go to the right people, or to nobody."""

import re
from dataclasses import replace
from html import unescape

import pytest

from referee.rulings import Refusal
from scoring.cli.commands.summary import write_summary
from scoring.formats.records import read_record
from scoring.play.evenings.series import series_at
from scoring.play.matches.agreements import agree
from scoring.play.matches.changes import add_hand
from scoring.play.matches.locking import lock
from scoring.storage.evenings.seating import substitute_by_name
from scoring.storage.evenings.undoing import redo, undo
from scoring.storage.groups.people import rename_player
from scoring.storage.matches.store import find_match
from scoring.storage.players import group_names
from scoring.storage.transfer.erasing import erase_player, merge_players
from scoring.storage.transfer.moving import move_match
from tests.support.api import Program, Scorer, points
from tests.support.group_keeper import FOUR, Diwaniya, everything_stored, words
from tests.support.printouts import pdfium_text, session
from tests.support.stored_group import PHONE, change, exported, imported, stored

WITH_OMAR = ["Omar", *FOUR[1:]]
SMALL, WINNING = points(10, 6), points(160, 0)


def record(*hands, **more):
    return {"game": "baloot", "players": FOUR, "hands": list(hands), **more}


def winners(*records):
    return [each["name"] for each in write_summary(session(*records))["players"] if each["won"]]


def seat_one(match_id):
    record = find_match(match_id).record
    return [record.players[0], *(hand["players"][0] for hand in (*record.hands, record.upcoming) if "players" in hand)]


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        pytest.param([SMALL, SMALL, WINNING | {"players": WITH_OMAR}], "Ali", id="most hands"),
        pytest.param([SMALL, WINNING | {"players": WITH_OMAR}], "Omar", id="level, so the later"),
        pytest.param([WINNING, SMALL | {"players": WITH_OMAR}, SMALL], "Ali", id="hands after the end"),
        pytest.param(
            [SMALL, SMALL | {"players": WITH_OMAR}, SMALL, WINNING | {"players": FOUR}], "Ali", id="he returns"
        ),
    ],
)
def test_a_seats_result_goes_to_whoever_played_most_of_it(diwaniya, hands, expected):
    assert sorted(winners(record(*hands))) == sorted([expected, "Fahad"])
    diwaniya.play(hands)
    assert {name for name, (won, _) in diwaniya.records().items() if won} == {expected, "Fahad"}


def test_a_friendly_is_listed_but_counts_for_nobody():
    summary = write_summary(
        session(record(WINNING, friendly=True), {"game": "baloot", "hands": [WINNING], "friendly": True})
    )
    assert [each["winner"] for each in summary["matches"]] == ["a", "a"]
    assert {each["played"] for each in (*summary["players"], *summary["teams"])} == {0}


@pytest.mark.parametrize(
    "given", [record(SMALL | {"players": FOUR[:3]}), record(SMALL | {"players": FOUR}, players=[])]
)
def test_a_hand_names_as_many_players_as_its_record(given):
    with pytest.raises(Refusal) as refused:
        read_record(given)
    assert [(fault.field, fault.hand) for fault in refused.value.faults] == [("players", 1)]


def test_a_program_substitutes_with_a_hand_and_one_undo_takes_both_back(app, client):
    program = Program(client, hands=[SMALL], players=FOUR)
    assert program.add(SMALL | {"players": FOUR[:3]}).status_code == 422
    assert program.add(SMALL | {"players": WITH_OMAR}).json["record"]["hands"] == [
        SMALL,
        SMALL | {"players": WITH_OMAR},
    ]
    assert program.write("PUT", "/2", hand=points(0, 16)).json["record"]["hands"][1]["players"] == WITH_OMAR
    assert program.write("DELETE", "/2").json["record"]["upcoming"] == {"players": WITH_OMAR}
    with app.app_context():
        change(program.id, undo, undo, undo)
        assert seat_one(program.id) == ["Ali"]
        change(program.id, redo)
        assert seat_one(program.id) == ["Ali", "Omar"]
    assert Scorer(app, program).post("/hands", SMALL | {"players": FOUR}).status_code in (400, 422)


def test_the_page_substitutes_from_the_next_hand_or_an_earlier_and_cancels(keeper):
    keeper.gather([*FOUR, "Omar", "Nasser"])
    match_id = keeper.score(keeper.score(keeper.seat(FOUR), 10, 6), 10, 6)
    page = f"/m/{match_id}/substitute"
    refused = keeper.send(keeper.form(page, "save"), seat="1", name="badr")
    assert refused.status_code == 422
    assert "Badr" in words(refused)
    keeper.press(page, "save", seat="1", name="Omar")
    assert keeper.listed("queue") == ["Nasser", "Ali"]
    keeper.win(match_id)
    assert [name for name, won, _ in keeper.standings() if won] == ["Ali", "Fahad"]
    keeper.press(page, "save", seat="1", name="Omar", place="2")
    assert [name for name, won, _ in keeper.standings() if won] == ["Fahad", "Omar"]
    assert "Omar in for Ali" in words(keeper.client.get(f"/m/{match_id}"))
    keeper.press(page, "unseat-1")
    assert (keeper.players(match_id), keeper.match(match_id).setup["replaced"]) == (FOUR, [])


def test_a_name_typed_over_another_in_mid_match_may_be_a_substitute(keeper):
    match_id = keeper.score(keeper.name(keeper.start(), FOUR), 10, 6)
    asked = keeper.send(keeper.form(f"/m/{match_id}/setup", "save"), **{"player.2": "عمر"})
    keeper.press(unescape(re.search(r'id="to-substitute" href="(.+?)"', asked.text)[1]), "save")
    record = keeper.match(match_id).record
    assert (record.players[1], record.upcoming["players"][1]) == ("Badr", "عمر")


def test_a_series_goes_on_with_a_substitute(keeper):
    keeper.gather([*FOUR, "Omar"])
    first = keeper.win(keeper.seat(FOUR))
    second = keeper.score(keeper.next(first), 10, 6)
    keeper.press(f"/m/{second}/substitute", "save", seat="1", name="Omar")
    keeper.win(keeper.next(keeper.win(second)), "b")
    assert series_at(replace(keeper.evening, roster={"best_of": 5}), 1).wins == (2, 1)


def test_the_friendly_switch_works_after_the_match_and_back(keeper):
    match_id = keeper.win(keeper.start())
    keeper.name(match_id, FOUR)
    keeper.press(f"/m/{match_id}", "friendly")
    assert keeper.standings() == []
    assert "the friendly switch" in keeper.html(f"/m/{match_id}")
    assert "Friendly" in pdfium_text(keeper.client.get(f"/m/{match_id}/sheet.pdf").data)
    keeper.press(f"/m/{match_id}", "friendly")
    assert len(keeper.standings()) == 4


def test_the_pdf_shows_the_change_and_each_hands_own_dealer(client):
    program = Program(client, hands=[SMALL, SMALL | {"players": WITH_OMAR, "dealer": 1}], players=FOUR, dealer=1)
    text = pdfium_text(client.get(f"{program.url}/sheet.pdf?lang=en").data)
    before, after = text.split("Substitution: Omar in for Ali")
    assert "1 Ali 10" in before
    assert "2 Omar 10" in after


def test_a_tournaments_table_may_do_neither(app, diwaniya):
    match_id = diwaniya.play([SMALL])
    diwaniya.change(match_id, lock("terms"))
    for forbidden in (agree(friendly=True), substitute_by_name(1, "Omar")):
        with pytest.raises(Refusal, match="terms_locked"):
            diwaniya.change(match_id, forbidden)


def test_one_who_left_is_renamed_merged_archived_moved_and_erased_like_any_other(app, other, diwaniya):
    match_id, elsewhere = diwaniya.play([SMALL], friendly=True), Diwaniya(app)
    diwaniya.play("a", ["Aly", *FOUR[1:]])
    ids = diwaniya.ids
    with app.app_context():
        change(match_id, substitute_by_name(1, "Omar"), add_hand(SMALL), substitute_by_name(1, "Nasser"), undo)
        with pytest.raises(Refusal, match="players_sat_together"):
            merge_players(diwaniya.id, diwaniya.ids["Omar"], ids["Badr"])
        merge_players(diwaniya.id, ids["Ali"], ids["Aly"])
        rename_player(diwaniya.id, ids["Aly"], "علي")
        assert seat_one(match_id) == ["علي", "Omar"]
        imported(other, exported(app))
        assert stored(other) == stored(app)
        move_match(PHONE, find_match(match_id), elsewhere.id)
        assert seat_one(match_id) == ["علي", "Omar"]
        assert find_match(match_id).names.keys() <= group_names(elsewhere.id).keys()
        erase_player(elsewhere.id, gone := elsewhere.ids["علي"])
        assert seat_one(match_id) == ["", "Omar"]
        assert gone not in everything_stored(app)
        change(match_id, redo)
        assert seat_one(match_id) == ["", "Omar", "Nasser"]
