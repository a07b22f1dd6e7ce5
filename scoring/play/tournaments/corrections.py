"""Changing what a tournament has recorded, without changing the teams of a fixture that has begun."""

from collections.abc import Callable
from dataclasses import replace

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Result, Tournament
from scoring.play.tournaments.fixtures import Fixture, names_of, result_faults
from scoring.play.tournaments.progress import Progress, unchecked_progress


def with_result(tournament: Tournament, progress: Progress, result: Result) -> Tournament:
    """The result takes the place of its fixture's. One with no scores and nobody absent clears it."""
    if (fixture := progress.fixtures.get(result.key)) is None:
        named = names_of(tournament, result.teams) | {"phase": result.phase}
        raise Refusal(Fault("no_such_fixture", "result", named))
    if faults := list(result_faults(tournament, fixture, result)):
        raise Refusal(*faults)
    others = [each for each in tournament.results if each.key != result.key]
    return replace(tournament, results=(*others, result) if result.scores or result.absent else tuple(others))


def with_walkovers(tournament: Tournament, progress: Progress, team: int) -> Tournament:
    """Writes down what the team has won because others withdrew, so that it stands if the team withdraws too."""
    results = {result.key: result for result in tournament.results}
    for fixture in progress.fixtures.values():
        if fixture.absent and fixture.winner == team:
            begun = results.get(fixture.key, Result(fixture.phase, fixture.teams))
            results[fixture.key] = replace(begun, absent=fixture.absent)
    return replace(tournament, results=tuple(results.values()))


def lost_fixtures(before: Progress, after: Progress) -> list[Fixture]:
    """The fixtures that would get a different team, the latest first."""

    def place(fixture: Fixture | None) -> tuple[int, bool] | None:
        # A late team moves its group's fixtures to other rounds, but they are the same fixtures.
        return (0 if fixture.group else fixture.round, fixture.for_third) if fixture else None

    return [
        each for key, each in reversed(list(before.fixtures.items())) if place(after.fixtures.get(key)) != place(each)
    ]


def corrected(before: Progress, wanted: Tournament, at_table: Callable[[str], bool]) -> tuple[Tournament, Progress]:
    """`at_table` says whether the fixture with this key has begun at a table, though it may have no result yet."""
    after = unchecked_progress(wanted)
    lost = lost_fixtures(before, after)
    begun = {result.key for result in wanted.results if result.scores or result.absent}
    if in_the_way := [fixture for fixture in lost if fixture.key in begun or at_table(fixture.key)]:
        raise Refusal(*(Fault("clear_first", "result", names_of(wanted, each.teams)) for each in in_the_way))
    for key, was in before.fixtures.items():
        now = after.fixtures.get(key)
        if now and now.best_of != was.best_of and (key in begun or at_table(key)):
            raise Refusal(Fault("length_settled", "best_of", names_of(wanted, was.teams)))
    # An imported record may hold an empty result for a fixture that is now gone.
    return replace(wanted, results=tuple(each for each in wanted.results if each.key in after.fixtures)), after
