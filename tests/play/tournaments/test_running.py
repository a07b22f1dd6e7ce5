"""Whole tournaments, played at random on a few tables with forfeits, withdrawals and corrections."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from referee.rulings import Refusal
from scoring.formats.tournaments import Result, Team, read_tournament, write_tournament
from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.hall import Run, new_hall
from scoring.play.tournaments.planning import plan_of, plans, suggested
from scoring.play.tournaments.playing import InPlay
from scoring.play.tournaments.progress import progress_of, write_progress
from tests.support.tournaments import any_result, field, made, step


def run_of(tournament, tables, **hall):
    return Run("", "", "", "", 1, tournament, progress_of(tournament), new_hall(tables, drawn=True) | hall)


def any_format(chance, teams):
    groups = chance.randint(max(1, teams // 6), teams // 2)
    advance = chance.choice([0, chance.randint(2, teams)] if groups == 1 else [0, 1, 2, 2])
    terms = chance.choice([{}, {"groups": groups, "advance": advance}, {"groups": groups, "advance": advance}])
    best_of = {name: chance.choice([1, 1, 3, 5]) for name in ("groups", "knockout", "final")}
    return terms | {"best_of": best_of, "third_place": terms.get("advance") != 0 and chance.random() < 0.7}


def figures(team, fixtures):
    """Fixtures won, match difference, point difference and points scored."""
    won = matches = points = scored = 0
    for each in (each for each in fixtures if team in each.teams):
        scores = [score if each.teams[0] == team else score[::-1] for score in each.scores]
        walkover = each.needed * ((each.opponent(team) in each.absent) - (team in each.absent))
        lead = walkover + sum(1 if ours > theirs else -1 for ours, theirs in scores)
        won, matches = won + (lead > 0), matches + lead
        points, scored = points + sum(ours - theirs for ours, theirs in scores), scored + sum(s[0] for s in scores)
    return won, matches, points, scored


def is_above(team, rival, level, fixtures):
    """The rules' steps 2 to 4, asked of two teams in a set that is level."""
    between = [each for each in fixtures if set(each.teams) <= level]
    all_figures = {each: (*figures(each, between), *figures(each, fixtures)[1:]) for each in level}
    for at in range(7):
        if all_figures[team][at] != all_figures[rival][at]:
            return all_figures[team][at] > all_figures[rival][at]
        if (still := {each for each in level if all_figures[each][at] == all_figures[team][at]}) != level:
            return is_above(team, rival, still, fixtures)
    return team < rival


def must_stand_by_the_rules(run):
    for number, rows in enumerate(run.progress.groups, 1):
        fixtures = [each for each in run.progress.fixtures.values() if each.group == number and each.decided]
        first_step = {
            team: (
                run.tournament.withdrawn.get(team) == "groups",
                -figures(team, fixtures)[0],
                sum(team in each.absent for each in fixtures),
            )
            for team in (row.team for row in rows)
        }
        for team, below in pairwise(first_step):
            level = {each for each in first_step if first_step[each] == first_step[team]}
            assert is_above(team, below, level, fixtures) if below in level else first_step[team] < first_step[below]


def must_be_seated_well(run):
    sittings, fixtures = run.hall["sittings"], run.progress.fixtures
    busy = [team for key in sittings for team in fixtures[key].teams]
    tables = [sitting["table"] for sitting in sittings.values()]
    assert len(busy) == len(set(busy)), "a team is at two tables"
    assert len(tables) == len(set(tables))
    assert set(tables) <= set(range(1, run.hall["tables"] + 1))
    assert not set(busy) & run.tournament.withdrawn.keys()
    playable = [key for key, each in fixtures.items() if not each.decided and not set(each.teams) & set(busy)]
    assert len(tables) == run.hall["tables"] or not playable, "a table stands idle"


@pytest.mark.parametrize(
    "teams", [*range(2, 21), 33, *(pytest.param(n, marks=pytest.mark.proof) for n in (24, 31, 32, 47, 64, 65, 130))]
)
def test_it_always_ends_and_no_team_is_at_two_tables(teams):
    chance = Random(teams)
    run = made(run_of(field(teams, **any_format(chance, teams)), chance.randint(1, teams)), changes.start)
    for turn in range(teams * 12 + 50):
        must_be_seated_well(run)
        if turn % teams == teams // 2:
            must_stand_by_the_rules(run)
        if not run.hall["sittings"]:
            break
        if (lot := chance.random()) < 0.03:
            run = made(run, step(changes.withdraw, chance.randint(1, teams), "left"))
        elif lot < 0.04 and run.tournament.withdrawn:
            with suppress(Refusal):
                run = made(run, step(changes.reinstate, chance.choice([*run.tournament.withdrawn]), "came back"))
        elif lot < 0.06 and run.tournament.results:
            with suppress(Refusal):
                run = made(run, step(changes.clear, chance.choice(run.tournament.results).key, "wrong table"))
        elif lot < 0.18 and run.tournament.results:
            played = {result.key for result in run.tournament.results}
            with suppress(Refusal):
                run = made(
                    run, step(changes.enter_result, any_result(chance, run.fixture(chance.choice(sorted(played)))))
                )
            assert played == {result.key for result in run.tournament.results}, "a correction lost a result"
        else:
            run = made(
                run, step(changes.enter_result, any_result(chance, run.fixture(chance.choice([*run.hall["sittings"]]))))
            )
    assert run.over
    must_stand_by_the_rules(run)
    placed = [team for team in run.progress.places if team]
    assert len(placed) == len(set(placed))
    assert "groups" not in [run.tournament.withdrawn.get(team) for team in placed]
    again = progress_of(read_tournament(write_tournament(run.tournament)))
    assert write_progress(again) == write_progress(run.progress)


def test_a_team_that_went_through_by_a_withdrawal_can_itself_withdraw_later():
    run = made(run_of(field(8), 4), changes.start, step(changes.withdraw, 8, "left"))
    for teams in ((4, 5), (1, 4), (2, 7), (3, 6), (2, 3)):
        run = made(run, step(changes.enter_result, Result("knockout", teams, ((152, 0),))))
    run = made(run, step(changes.withdraw, 1, "left too"))
    assert [run.fixture(key).winner for key in ("knockout-1-8", "knockout-1-4")] == [1, 1]
    assert list(run.progress.places[:2]) == [2, 1]


@pytest.mark.parametrize("tables", [1, 2, 3])
def test_a_team_with_a_fixed_table_plays_every_fixture_there(tables):
    teams = [{"name": f"T{number}"} | ({"table": tables} if number == 6 else {}) for number in range(1, 8)]
    run, chance, played_at = made(run_of(field(teams, groups=1), tables), changes.start), Random(tables), []
    while sittings := run.hall["sittings"]:
        fixture = run.fixture(chance.choice([*sittings]))
        played_at += [sittings[fixture.key]["table"]] * (6 in fixture.teams)
        run = made(run, step(changes.enter_result, Result("groups", fixture.teams, ((152, 0),))))
    assert (run.over, played_at) == (True, [tables] * 6)
    assert write_tournament(run.tournament)["teams"][5] == {"name": "T6", "table": tables}


def test_a_pause_stops_the_clock_and_the_calls():
    run = made(run_of(field(4), 1, appear=5), changes.start)
    run = made(made(run, step(changes.pause, True), now=100), step(changes.pause, False), now=700)
    assert [InPlay(run, run.fixture("knockout-1-4"), None, now).late for now in (899, 900)] == [False, True]
    run = made(
        run, step(changes.pause, True), step(changes.enter_result, Result("knockout", (1, 4), absent=(4,))), now=900
    )
    assert run.hall["sittings"] == {}
    assert list(made(run, step(changes.pause, False), now=950).hall["sittings"]) == ["knockout-2-3"]


def test_a_league_over_many_nights_waits_for_each_round_and_a_postponed_fixture_for_its_call():
    run = made(run_of(field(4, groups=1), 2, open_round=1), changes.start, step(changes.postpone, "groups-2-3"))
    run = made(run, step(changes.enter_result, Result("groups", (1, 4), ((152, 0),))))
    assert run.hall["sittings"] == {}
    run = made(run, step(changes.open_round, 2))
    assert [run.fixture(key).round for key in run.hall["sittings"]] == [2, 2]
    assert run.hall["postponed"] == ["groups-2-3"]


def test_the_draw_puts_seeds_first_and_is_settled_by_play():
    run = made(
        run_of(field(6), 3), step(organising.edit_team, 5, "T5", [], 1), step(organising.edit_team, 2, "T2", [], 2)
    )
    orders = {tuple(t.name for t in made(run, step(organising.draw, Random(n))).tournament.teams) for n in range(400)}
    assert {order[:2] for order in orders} == {("T5", "T2")}
    assert len(orders) == 24
    late = made(run, changes.start, step(organising.add_teams, [Team("Late")]))
    assert (len(late.tournament.teams), late.hall["drawn"], late.tournament.label(7)) == (7, True, "Late")
    with pytest.raises(Refusal, match="play_has_begun"):
        made(run, step(changes.enter_result, Result("knockout", (4, 5), absent=(4,))), step(organising.draw, Random(1)))


def test_the_suggested_format_is_the_fullest_that_fits_the_hours():
    # Sixteen pairs on eight tables, at 35 minutes a sitting: a knockout takes 4, and groups of four 3 + 3.
    sixteen = field(16, third_place=True)
    assert (plan_of(sixteen, 8).fixtures, plan_of(sixteen, 8).minutes, plan_of(sixteen, 4).minutes) == (16, 140, 175)
    chosen = [suggested(plans(sixteen, 8), hours) for hours in (1, 4, 9)]
    assert [(plan.groups, plan.advance, plan.minutes) for plan in chosen] == [(0, 0, 140), (4, 2, 210), (1, 0, 525)]
