"""Invented tournaments and results."""

from collections import Counter
from dataclasses import replace

from scoring.formats.tournaments import Result, read_tournament
from scoring.play.tournaments.changes import Moment
from scoring.play.tournaments.hall import call_fixtures
from scoring.play.tournaments.playing import InPlay
from scoring.play.tournaments.progress import progress_of

WIN = (152, 100)


def field(teams, game="baloot", **terms):
    """Teams T1, T2… of a size, or the teams given."""
    named = [{"name": f"T{number}"} for number in range(1, teams + 1)] if isinstance(teams, int) else teams
    return read_tournament({"game": game, "teams": named, **terms})


def won_by_first_drawn(fixture):
    return Result(fixture.phase, tuple(sorted(fixture.teams)), (WIN,) * fixture.needed)


def any_result(chance, fixture):
    if chance.random() < 0.15:
        return Result(
            fixture.phase, fixture.teams, absent=tuple(chance.sample(fixture.teams, chance.choice([1, 1, 2])))
        )
    won, scores = Counter(), []
    while max(won.values(), default=0) <= fixture.best_of // 2:
        scores.append(chance.choice([(152, 100), (100, 152), (160, 20), (151, 152)]))
        won[scores[-1][0] > scores[-1][1]] += 1
    return Result(fixture.phase, fixture.teams, tuple(scores))


def played_out(tournament, result_of=won_by_first_drawn):
    while left := [each for each in progress_of(tournament).fixtures.values() if not each.decided]:
        tournament = replace(tournament, results=(*tournament.results, *map(result_of, left)))
    return tournament


def step(change, *facts, **more):
    return lambda moment: change(moment, *facts, **more)


def made(run, *wanted, now=0):
    """After these changes, with no sheet and nothing stored."""
    for change in wanted:
        moment = Moment(run, lambda key, run=run: InPlay(run, run.fixture(key), None, now), now)
        run = call_fixtures(changed[0], now) if (changed := change(moment)) else run
    return run
