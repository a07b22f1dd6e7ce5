"""Adding the result of a match that was played without Qaid."""

import re

import pytest

from scoring.storage.database import new_id
from scoring.storage.groups.past import past_evenings
from tests.support.group_keeper import FOUR, everything_stored, post, words


@pytest.fixture
def add(diwaniya):
    for name in (*FOUR, "Talal", "Hamad"):
        diwaniya.post("/players", name=name)
    ids = diwaniya.ids

    def send(won=("Ali", "Fahad"), lost=("Badr", "Saud"), **more):
        sides = {"winners": [ids.get(name, name) for name in won], "losers": [ids[name] for name in lost]}
        return diwaniya.post(
            "/result", **{"game": "baloot", "day": "2026-03-05", "request_id": new_id()} | sides | more
        )

    return send


def added(reply):
    return reply.location.rpartition("added=")[2]


def record_of(client, reply):
    return client.get(f"/api/v1/matches/{added(reply)}").json["record"]


def test_a_result_counts_as_a_win_adds_no_points_and_leaves_the_form_ready(diwaniya, add, client):
    reply = add()
    record = record_of(client, reply)
    assert (record["stopped"], record["hands"]) == ({"winner": "a", "reason": "reported"}, [])
    assert (record["players"], record["played_at"][:10]) == (FOUR, "2026-03-05")
    assert diwaniya.records(period="2026-03") == {"Ali": (1, 1), "Fahad": (1, 1), "Badr": (0, 1), "Saud": (0, 1)}
    assert diwaniya.awards() == {}
    form = diwaniya.keeper.get(reply.location)
    assert ("Saved: Ali, Fahad beat Badr, Saud." in words(form), 'value="2026-03-05"' in form.text) == (True, True)
    for path in ("/matches", f"/p/{diwaniya.ids['Ali']}"):
        assert not re.search(r"0 ?– ?0|Fahad 0|Stopped", words(diwaniya.keeper.get(diwaniya.url + path)))

    undone = post(diwaniya.keeper, f"/m/{added(reply)}/delete", sure="yes", day="2026-03-05")
    assert (undone.location, diwaniya.records()) == (f"{diwaniya.url}/result?game=baloot&day=2026-03-05", {})


def test_a_second_send_adds_nothing_but_the_same_result_entered_again_does(diwaniya, add):
    assert add(request_id="one").location == add(request_id="one").location
    add(request_id="two")
    # After Back the form has its old id.
    add(("Badr", "Saud"), ("Ali", "Fahad"), request_id="two")
    add(day="2026-03-04")
    assert diwaniya.career("Ali").tally == {"played": 4, "won": 3, "run": -1, "best_run": 3}
    with diwaniya.app.app_context():
        played = [(each.day, each.matches) for each in past_evenings(diwaniya.id, 5) if each.matches]
    assert played == [("2026-03-05", 3), ("2026-03-04", 1)]


@pytest.mark.parametrize(("won", "stopped"), [("١٦٠", False), ("120", True)])
def test_totals_are_kept_whether_or_not_they_reach_the_target(diwaniya, add, client, won, stopped):
    record = record_of(client, add(winners_total=won, losers_total="0"))
    assert (record["start"], "stopped" in record) == ({"a": int(won), "b": 0}, stopped)
    assert (diwaniya.records()["Ali"], diwaniya.awards()) == ((1, 1), {})


def test_the_players_give_a_kout_table_its_size_and_a_typed_name_finds_its_player(diwaniya, add, client):
    assert record_of(client, add(game="kout"))["rules"]["players"] == 4
    six = record_of(client, add(game="kout", new_winners=["talal", ""], new_losers=[" Bu  Omar "]))
    assert (six["rules"]["players"], six["players"]) == (6, [*FOUR, "Talal", "Bu Omar"])


def test_a_wrong_result_is_refused_with_all_that_was_chosen(diwaniya, add):
    before = everything_stored(diwaniya.app)
    for wrong, said in (
        ({"won": ["Ali"]}, "Choose two winners and two losers"),
        ({"won": ["Ali", "Fahad", "Talal"], "new_losers": ["Omar"]}, "Choose two winners and two losers"),
        ({"won": ["Ali"], "game": "kout"}, "three winners and three losers, or two and two"),
        ({"won": ["Ali", "Badr"]}, "Badr is chosen twice"),
        ({"won": [], "new_winners": ["Omar", "omar"]}, "Omar is chosen twice"),
        ({"won": ["Ali", "0" * 32]}, "player"),
        ({"day": "2999-01-01"}, "today or earlier"),
        ({"day": ""}, "today or earlier"),
        ({"winners_total": "160"}, "Give both totals"),
        ({"winners_total": "90", "losers_total": "160"}, "must be the higher"),
        ({"winners_total": "many", "losers_total": "1"}, "number"),
    ):
        reply = add(**wrong)
        told = words(reply).partition("Baloot Kout")[0]
        assert (reply.status_code, said in told) == (422, True), told
        assert f'name="losers" value="{diwaniya.ids["Saud"]}" checked' in reply.text
    assert everything_stored(diwaniya.app) == before
