"""The evening, its summary and its group give one answer to each question that they share."""

import re

import pytest

from scoring.formats.records import read_record
from scoring.play.matches.played import PlayedMatch
from scoring.play.standings.highlights import highlights
from scoring.storage.diwaniyas import find_group
from scoring.storage.evenings import rosters
from scoring.storage.groups.standings import catch_up, ledger_of
from scoring.storage.keepers import change_keys, grant
from scoring.storage.matches.store import find_match
from scoring.storage.players import group_names
from scoring.web.group import keeping as group_keeping
from tests.support.api import Program, Scorer, points

FOUR = ["One", "Two", "Three", "Four"]


def stored_match(app, program):
    with app.app_context():
        return find_match(program.id)


def test_the_set_up_page_seats_the_people_on_the_roster(app, client):
    program = Program(client)
    match = stored_match(app, program)
    with app.app_context():
        rosters.arrive(match.evening_id, ["أحمد", "Badr"])
    assert Scorer(app, program).post("/setup", **{"player.1": "احمد", "player.2": "badr"}).status_code == 303
    assert stored_match(app, program).players == ("أحمد", "Badr", "", "")
    with app.app_context():
        assert sorted(group_names(match.group_id).values()) == ["Badr", "أحمد"]


@pytest.mark.parametrize(
    ("played_at", "day"),
    [
        ("2026-03-01T22:30:00Z", "2 March 2026"),
        ("2026-03-01T23:30:00+01:00", "1 March 2026"),
        ("2026-03-01T23:30:00", "1 March 2026"),
    ],
)
def test_a_match_has_one_day(app, client, played_at, day):
    match = stored_match(app, Program(client, hands=[points(152, 0)], players=FOUR, played_at=played_at))
    evening, group = f"/e/{match.evening_id}", f"/g/{match.group_id}"
    for address in (evening, f"{evening}/summary", f"{group}/matches", f"{group}/evenings"):
        assert set(re.findall(r"\d+ March 2026", client.get(f"{address}?lang=en").text)) == {day}, address


def test_a_gahwa_won_by_a_kaboot_is_both_everywhere(app, client):
    hands = [{"contract": "hokum", "buyer": "a", "kaboot": "a", "raised": "gahwa"}]
    played = PlayedMatch.of(*read_record({"game": "baloot", "hands": hands}))
    assert [each.kind for each in highlights([played])] == ["kaboot", "gahwa"]
    match = stored_match(app, Program(client, hands=hands, players=FOUR))
    with app.app_context():
        catch_up(match.group_id)
        awards = ledger_of(match.group_id, "baloot")["awards"]
    assert (awards["kaboot"]["value"], awards["gahwa"]["value"]) == (1, 1)


@pytest.mark.parametrize("period", ["", "2026"])
def test_level_players_share_a_place_in_the_group_as_in_the_evening(app, client, period):
    match = stored_match(app, Program(client, hands=[points(152, 0)], players=FOUR, played_at="2026-03-01"))
    group, evening = client.get(f"/g/{match.group_id}?period={period}"), client.get(f"/e/{match.evening_id}")
    for standings in (group.text, evening.text.partition('id="places"')[2]):
        assert re.findall(r'class="place[^"]*">(\d)', standings) == ["1", "1", "3", "3"]


def test_a_group_link_that_is_replaced_while_it_opens_admits_nobody(app, client, monkeypatch):
    group_id = stored_match(app, Program(client)).group_id
    with app.app_context():
        before = find_group(group_id)
        grant("f" * 32, group_id)
        change_keys(group_id, "f" * 32)
    monkeypatch.setattr(group_keeping, "watched_group", lambda _: before)
    assert client.get(f"/g/{group_id}/keep/{before.key}").status_code == 403
    assert client.get(f"/g/{group_id}/manage").status_code == 403
