"""A diwaniya's tournament among all else that is stored: its ratings, the archive, and erasing."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from click.testing import CliRunner

from referee.rulings import Refusal
from scoring.cli import main
from scoring.formats.tournaments import Result, write_tournament
from scoring.play.refusals import Conflict
from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.hall import new_hall
from scoring.storage.diwaniyas import find_group
from scoring.storage.groups.people import add_player, rename_player
from scoring.storage.matches.store import find_head, find_match
from scoring.storage.tournaments.store import create_tournament, find_run, tournaments_of
from scoring.storage.tournaments.writing import Asker, penalise, sheet_for, write
from scoring.storage.transfer.erasing import delete_group, delete_tournament, erase_player, merge_players
from scoring.storage.transfer.moving import move_match
from scoring.storage.transfer.receipts import take_back
from scoring.web.factory import create_app
from tests.support.group_keeper import Diwaniya, everything_stored, words
from tests.support.stored_group import PHONE, add, change, exported, imported, packed, stored, unpacked
from tests.support.tournaments import WIN, any_result, field, step

PAIRS = [["Zaydoun", "Badr"], ["Fahad", "Saud"], ["Hamad", "Talal"], ["Yousef", "Mishal"]]
SEMI, OTHER_SEMI, FINAL = "knockout-1-4", "knockout-2-3", "knockout-1-2"


class Cup:
    """Four pairs that go by their players' names, called to two tables."""

    def __init__(self, diwaniya, **terms):
        self.app = diwaniya.app
        tournament = field([{"players": pair} for pair in PAIRS], **terms)
        self.id = self.do(create_tournament, tournament, new_hall(2, drawn=True), PHONE, diwaniya.id)
        self.make(changes.start)

    def do(self, function, *arguments):
        with self.app.app_context():
            return function(*arguments)

    @property
    def run(self):
        return self.do(find_run, self.id)

    def make(self, *wanted):
        for each in wanted:
            self.do(write, self.id, Asker("organiser"), each)

    def type(self, first, second, *scores, absent=()):
        self.make(step(changes.enter_result, Result("knockout", (first, second), scores, absent)))

    def sheet(self, key):
        return self.do(sheet_for, self.run, key, Asker("table"))

    def sweep(self, key, side="a", hands=4):
        """Four sweeps in sun win a match, 176 to 0."""
        match_id = self.sheet(key)
        self.do(change, match_id, *[add(contract="sun", buyer=side, kaboot=side)] * hands)
        return match_id

    def play(self, key, side="a"):
        match_id = self.sweep(key, side)
        self.make(step(changes.confirm, key, match_id, self.do(find_head, match_id).revision, referee=True))
        return match_id

    def labels(self, match_id):
        return list(self.do(find_head, match_id).teams.values())


@pytest.fixture
def cup(diwaniya):
    return Cup(diwaniya, third_place=True)


def of_teams(diwaniya):
    """Each team's (won, played) on the diwaniya's ladder."""
    records = diwaniya.records()
    assert all(records.get(first) == records.get(second) for first, second in PAIRS)
    return [records.get(first, (0, 0)) for first, _ in PAIRS]


def test_played_and_typed_matches_count_towards_ratings_and_awards_but_a_forfeit_does_not(diwaniya, cup):
    swept = cup.play(SEMI)
    cup.type(3, 2, (100, 152))
    cup.type(3, 4, absent=(4,))
    cup.type(1, 2, WIN)
    assert of_teams(diwaniya) == [(2, 2), (1, 2), (0, 1), (0, 1)]
    ratings, awards = diwaniya.ledger()["ratings"], diwaniya.awards()
    assert ratings[diwaniya.ids["Badr"]]["skill"][0] > ratings[diwaniya.ids["Yousef"]]["skill"][0]
    assert awards["rout"][:3] == (176, ["Badr", "Zaydoun"], swept)
    assert awards["streak"][:2] == (2, ["Badr", "Zaydoun"])


def test_the_ratings_follow_a_corrected_winner_and_a_cleared_fixture(diwaniya, cup):
    cup.play(SEMI)
    assert of_teams(diwaniya) == [(1, 1), (0, 0), (0, 0), (0, 1)]
    cup.type(4, 1, WIN)
    assert of_teams(diwaniya) == [(0, 1), (0, 0), (0, 0), (1, 1)]
    cup.make(step(changes.clear, SEMI, "the wrong table"))
    assert of_teams(diwaniya) == [(0, 0)] * 4
    assert "rout" not in diwaniya.awards()


@pytest.mark.parametrize(
    ("hands", "typed"), [(4, (176, 26)), (4, (0, 176)), (1, (60, 90)), (1, (44, 0)), (1, (-5, 152))]
)
def test_a_typed_result_counts_once_and_reopening_brings_back_the_tables_sheet(diwaniya, cup, hands, typed):
    match_id = cup.sweep(SEMI, hands=hands)
    played = cup.do(find_match, match_id)
    cup.type(1, 4, (160, 80))
    cup.type(1, 4, typed)
    assert of_teams(diwaniya) == [(typed[0] > typed[1], 1), (0, 0), (0, 0), (typed[1] > typed[0], 1)]
    assert cup.do(find_match, match_id).lines == played.lines
    cup.make(step(changes.reopen, SEMI, "the wrong table"))
    back = cup.do(find_match, match_id)
    assert (back.record, back.standing, back.reversible) == (played.record, played.standing, played.reversible)
    assert of_teams(diwaniya)[3] == (0, hands == 4)


def test_a_corrected_score_stays_with_those_who_played_it(diwaniya, cup):
    cup.play(SEMI)
    cup.make(step(organising.edit_team, 1, "", ["Nasser", "Badr"], 0))
    cup.type(1, 4, (176, 26))
    records = diwaniya.records()
    assert (records["Zaydoun"], records.get("Nasser", (0, 0))) == ((1, 1), (0, 0))


@pytest.mark.parametrize(("before", "credited", "other"), [(1, "Nasser", "Zaydoun"), (3, "Zaydoun", "Nasser")])
def test_a_substitute_sits_from_the_next_hand(diwaniya, cup, before, credited, other):
    match_id = cup.sweep(SEMI, hands=before)
    cup.make(step(organising.edit_team, 1, "", ["Badr", "Nasser"], 0))
    cup.sweep(SEMI, hands=4 - before)
    cup.make(step(changes.confirm, SEMI, match_id, cup.do(find_head, match_id).revision, referee=True))
    record, records = cup.do(find_match, match_id).record, diwaniya.records()
    assert (record.players[::2], record.hands[before]["players"][::2]) == (("Zaydoun", "Badr"), ["Nasser", "Badr"])
    assert (records[credited], records["Badr"], records.get(other, (0, 0))) == ((1, 1), (1, 1), (0, 0))


def test_nobody_is_listed_twice(diwaniya, cup):
    for players, fault in ((["Badr", "badr"], "player_twice_in_team"), (["Yousef", "Badr"], "plays_elsewhere")):
        with pytest.raises(Refusal, match=fault):
            cup.make(step(organising.edit_team, 1, "", players, 0))
    cup.type(1, 4, WIN)
    cup.make(step(changes.withdraw, 4, "left"), step(organising.edit_team, 1, "", ["Yousef", "Badr"], 0))
    assert cup.run.tournament.teams[0].player_ids[0] == diwaniya.ids["Yousef"]


def test_a_renamed_team_has_its_new_name_on_every_sheet(cup):
    played = cup.play(SEMI)
    cup.make(step(organising.edit_team, 1, "Falcons", PAIRS[0], 0))
    assert cup.labels(played) == ["Falcons", "Yousef / Mishal"]


def test_its_revision_only_rises_and_does_with_every_change_to_a_name(app, diwaniya, cup, client):
    earlier, seen = exported(app), []
    cup.do(add_player, diwaniya.id, "Heir")
    for act in (
        lambda: None,
        lambda: cup.do(rename_player, diwaniya.id, diwaniya.ids["Badr"], "Bader"),
        lambda: cup.do(merge_players, diwaniya.id, diwaniya.ids["Bader"], diwaniya.ids["Heir"]),
        lambda: cup.do(erase_player, diwaniya.id, diwaniya.ids["Zaydoun"]),
        lambda: cup.make(step(organising.edit_team, 2, "Falcons", PAIRS[1], 0)),
        lambda: cup.make(step(organising.arrange, {"name": "Cup"}, {}, False)),
        lambda: imported(app, earlier) and cup.type(1, 4, WIN),
    ):
        act()
        seen.append(client.get(f"/api/v1/tournaments/{cup.id}").json["revision"])
    assert seen == sorted(set(seen))


@pytest.mark.parametrize(
    "seed", [0, 1, pytest.param(2, marks=pytest.mark.proof), pytest.param(3, marks=pytest.mark.proof)]
)
def test_whatever_is_done_the_ratings_count_what_the_record_does_and_the_archive_opens(app, diwaniya, other, seed):
    chance = Random(seed)
    cup = Cup(diwaniya, groups=1, advance=4, third_place=True, best_of={"groups": 1 + 2 * (seed % 2)})
    for _ in range(25):
        fixture, team = chance.choice([*cup.run.progress.fixtures.values()]), chance.randint(1, 4)
        with suppress(Refusal, Conflict):
            if (lot := chance.random()) < 0.3 and not fixture.decided:
                cup.play(fixture.key, chance.choice("ab"))
            elif lot < 0.7:
                cup.make(step(changes.enter_result, any_result(chance, fixture)))
            elif lot < 0.9:
                cup.make(step(chance.choice([changes.clear, changes.reopen]), fixture.key, "why"))
            else:
                cup.make(
                    step(changes.reinstate if team in cup.run.tournament.withdrawn else changes.withdraw, team, "why")
                )
    # A reopened sheet stands as it was played until its fixture is confirmed again.
    cup.make(*(step(changes.clear, key, "why") for key in cup.run.sheets_in_play()))
    won, played = Counter(), Counter()
    for fixture in cup.run.progress.fixtures.values():
        for first, second in fixture.scores:
            won[fixture.teams[second > first]] += 1
            played.update(fixture.teams)
    assert played
    assert of_teams(diwaniya) == [(won[team], played[team]) for team in range(1, 5)]
    imported(other, exported(app))
    assert stored(other) == stored(app)


def eventful(cup):
    """Every kind of line in its history, and a hall in mid-play."""
    cup.make(step(organising.check_in, 1, True), step(organising.edit_team, 3, "الصقور", ["Hamad", "Nasser"], 2))
    cup.make(step(changes.present, SEMI), step(organising.arrange, {"name": "كأس"}, {"limit": 30}, by_round=False))
    cup.play(SEMI)
    cup.type(2, 3, absent=(2,))
    cup.make(step(changes.reopen, OTHER_SEMI, "وصلوا"), step(changes.withdraw, 4, "left"))
    cup.do(penalise, cup.run, Asker("referee"), OTHER_SEMI, 3, 10, "كلام")
    cup.make(step(changes.call_referee, OTHER_SEMI, 2, "trick", "trump=H"), step(changes.pause, True))


def test_every_row_arrives_as_it_was_and_play_goes_on_there(app, cup, other):
    eventful(cup)
    assert all(rows for rows in stored(app).values())
    imported(other, exported(app))
    assert stored(other) == stored(app)
    assert imported(other, exported(app)).import_id is None
    cup.app = other
    cup.play(OTHER_SEMI)
    cup.type(1, 2, WIN)
    assert cup.run.progress.places == [1, 2, 3]


def test_a_later_archive_brings_it_up_to_date_and_an_earlier_one_takes_nothing_back(app, cup, other):
    cup.sweep(SEMI, hands=1)
    imported(other, earlier := exported(app))
    cup.type(1, 4, WIN)
    cup.play(OTHER_SEMI)
    for archive in (exported(app), earlier):
        imported(other, archive)
        assert stored(other) == stored(app)


def test_a_deleted_tournament_comes_back_from_an_archive_with_its_sheets_locked(app, cup):
    sheets, archive = (cup.play(SEMI), cup.sweep(OTHER_SEMI, hands=1)), exported(app)
    cup.do(delete_tournament, cup.run, PHONE)
    assert [cup.do(find_head, each).setup["locked"] for each in sheets] == [None, None]
    done = imported(app, archive)
    assert [cup.do(find_head, each).setup["locked"] for each in sheets] == ["sheet", "terms"]
    cup.do(take_back, done.import_id)
    assert [cup.do(find_head, each).setup["locked"] for each in sheets] == [None, None]
    assert (done.counts["tournament"], cup.do(find_run, cup.id)) == (1, None)

    cup.do(move_match, PHONE, cup.do(find_head, sheets[0]), None)
    assert (imported(app, archive).parted, cup.run.id) == (list(sheets[:1]), cup.id)


def test_one_diwaniyas_tournament_is_copied_into_another_with_its_own_sheets_and_key(app, diwaniya, cup):
    played = cup.play(SEMI)
    second = Diwaniya(app, "Another")
    imported(app, exported(app, diwaniya.id), PHONE, cup.do(find_group, second.id))
    (listed,) = cup.do(tournaments_of, second.id, 9)
    copy = cup.do(find_run, listed.id)
    assert write_tournament(copy.tournament) == write_tournament(cup.run.tournament)
    assert copy.key != cup.run.key
    assert copy.hall["sheets"][SEMI] != [played]
    assert cup.do(find_head, copy.hall["sheets"][SEMI][0]).group_id == second.id
    assert of_teams(second) == of_teams(diwaniya) == [(1, 1), (0, 0), (0, 0), (0, 1)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda item: item["record"].update(groups=3),
        lambda item: item["record"].update(game="chess"),
        lambda item: item["record"]["results"][0].update(teams=[1, 3]),
        lambda item: item["record"]["teams"][0].update(seats=[item["evening_id"]] * 2),
        lambda item: item["hall"].update(postponed=["knockout-7-9"]),
        lambda item: item["hall"].pop("tables"),
        lambda item: item["hall"].update(tables=0),
        lambda item: item["hall"].update(pauses=[[]]),
        lambda item: item.update(hall={"sittings": [1]}),
        lambda item: item["record"].update(third_place=1),
        lambda item: item["record"].update(best_of={"final": 3}),
        lambda item: item["record"]["rules"].update(target="152"),
        lambda item: item["record"].pop("results"),
        lambda item: item["tournament_notes"].pop(),
    ],
)
def test_an_archive_with_a_damaged_tournament_is_refused_whole(app, cup, other, damage):
    cup.type(1, 4, WIN)
    lines, before = unpacked(exported(app)), stored(other)
    (item,) = (line["tournament"] for line in lines if "tournament" in line)
    damage(item)
    with pytest.raises(Refusal):
        imported(other, packed(lines))
    assert stored(other) == before


@pytest.mark.parametrize("meanwhile", ["nothing", "replaced", "renamed", "tournament deleted"])
def test_an_erased_players_name_is_left_nowhere(app, diwaniya, cup, other, meanwhile):
    zaydoun, played = diwaniya.ids["Zaydoun"], cup.play(SEMI)
    cup.type(2, 3, WIN)
    cup.sheet(FINAL)
    if meanwhile == "replaced":
        cup.make(step(organising.edit_team, 1, "", ["Nasser", "Badr"], 0))
    elif meanwhile == "renamed":
        cup.do(rename_player, diwaniya.id, zaydoun, "Abu Zaydoun")
        assert cup.labels(played) == ["Abu Zaydoun / Badr", "Yousef / Mishal"]
    elif meanwhile == "tournament deleted":
        cup.do(delete_tournament, cup.run, PHONE)
    cup.do(erase_player, diwaniya.id, zaydoun)
    assert "Zaydoun" not in everything_stored(app)
    assert zaydoun not in everything_stored(app)
    assert cup.labels(played) == ([] if meanwhile == "tournament deleted" else ["Badr", "Yousef / Mishal"])
    assert diwaniya.records()["Badr"] == (1, 1)
    imported(other, exported(app))
    assert stored(other) == stored(app)


def test_another_process_sees_results_and_changed_names(app, diwaniya, cup):
    second = create_app({"TESTING": True, "DATA_FOLDER": app.instance_path})

    def seen():
        with second.app_context():
            tournament = find_run(cup.id).tournament
        return len(tournament.results), tournament.teams[0].players

    assert seen() == (0, ("Zaydoun", "Badr"))
    cup.type(1, 4, (152, 90))
    assert seen() == (1, ("Zaydoun", "Badr"))
    cup.do(rename_player, diwaniya.id, diwaniya.ids["Badr"], "Bader")
    assert seen() == (1, ("Zaydoun", "Bader"))
    cup.do(add_player, diwaniya.id, "Heir")
    cup.do(merge_players, diwaniya.id, diwaniya.ids["Bader"], diwaniya.ids["Heir"])
    assert seen() == (1, ("Zaydoun", "Heir"))
    cup.do(erase_player, diwaniya.id, diwaniya.ids["Zaydoun"])
    assert seen() == (1, ("", "Heir"))


def test_a_merged_players_team_and_sheets_take_the_name_that_is_kept(diwaniya, cup):
    played = cup.play(SEMI)
    cup.do(add_player, diwaniya.id, "Abu Ali")
    cup.do(merge_players, diwaniya.id, diwaniya.ids["Zaydoun"], diwaniya.ids["Abu Ali"])
    assert cup.run.tournament.label(1) == cup.labels(played)[0] == "Abu Ali / Badr"
    assert diwaniya.records()["Abu Ali"] == (1, 1)


def test_merging_never_puts_a_player_in_two_teams(diwaniya, cup):
    cup.do(merge_players, diwaniya.id, diwaniya.ids["Zaydoun"], diwaniya.ids["Fahad"])
    assert [team.players for team in cup.run.tournament.teams[:2]] == [("", "Badr"), ("Fahad", "Saud")]


def test_deleting_the_diwaniya_leaves_nothing_of_its_tournament(app, diwaniya, cup, client):
    eventful(cup)
    assert client.get(f"/t/{cup.id}").status_code == 200
    cup.do(delete_group, diwaniya.id)
    assert {table: rows for table, rows in stored(app).items() if rows} == {}
    assert client.get(f"/t/{cup.id}").status_code == 404


def test_the_demonstration_has_a_tournament_in_mid_play(client):
    told = CliRunner().invoke(main, ["demo", "--lang", "en"], catch_exceptions=False).output
    its_id, key = re.search(r"/t/(\w+)/keep/(\w+)", told).groups()
    fixtures = client.get(f"/api/v1/tournaments/{its_id}").json["progress"]["fixtures"]
    assert Counter((each["phase"], each["decided"]) for each in fixtures) == {
        ("groups", True): 12,
        ("knockout", False): 4,
    }
    assert client.get(f"/t/{its_id}").text.count('href="/w/') == 3
    assert "Invented" in words(client.get(f"/t/{its_id}/keep/{key}", follow_redirects=True))
