"""All that follows from a tournament's record: its fixtures, group tables, bracket and places."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from math import comb
from typing import Any

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Tournament
from scoring.play.tournaments.bracket import Entrant, Tie, first_round, knockout
from scoring.play.tournaments.fixtures import Fixture, names_of, result_faults, settled
from scoring.play.tournaments.groups import Row, meetings, snake, table

MOST_GROUP_FIXTURES = 20_000


@dataclass(frozen=True, slots=True)
class Progress:
    groups: list[tuple[Row, ...]]
    bracket: list[list[Tie]]
    play_off: Tie | None
    places: list[int | None]
    # Those whose teams are both known, by key, in the order of play.
    fixtures: Mapping[str, Fixture]
    groups_over: bool

    @property
    def over(self) -> bool:
        return all(fixture.decided for fixture in self.fixtures.values())


def progress_of(tournament: Tournament) -> Progress:
    """Or a refusal with every fault of the record."""
    progress = unchecked_progress(tournament)
    if faults := list(_results_faults(tournament, progress)):
        raise Refusal(*faults[:100])
    return progress


def unchecked_progress(tournament: Tournament) -> Progress:
    """It passes over a result that belongs to no fixture, so that a correction can be tried out."""
    if faults := list(format_faults(tournament)):
        raise Refusal(*faults[:100])
    results = {result.key: result for result in tournament.results}
    settle = partial(settled, results=results, withdrawn=tournament.withdrawn)
    left = {team for team, phase in tournament.withdrawn.items() if phase == "groups"}
    tables, fixtures = [], []
    for group, teams in enumerate(snake(len(tournament.teams), tournament.groups) if tournament.groups else (), 1):
        length = tournament.best_of["groups"]
        theirs = [settle(Fixture("groups", number, pair, length, group)) for number, pair in meetings(teams)]
        tables.append(table(teams, theirs, left))
        fixtures += theirs
    fixtures.sort(key=lambda fixture: fixture.round)
    groups_over = all(fixture.decided for fixture in fixtures)

    rounds: list[list[Tie]] = []
    play_off = None
    places: list[Entrant] = []
    if tournament.has_knockout:
        rounds, play_off = knockout(tournament, first_round(tournament, tables, groups_over), settle)
        (final,) = rounds[-1]
        ties = [*(tie for ties in rounds[:-1] for tie in ties), play_off, final]
        fixtures += [tie.fixture for tie in ties if tie and tie.fixture]
        places = [final.through, final.beaten, play_off.through if play_off else None]
    elif len(tables) == 1 and groups_over:
        places = [row.team for row in tables[0] if not row.withdrawn]
    podium = [team or None for team in [*places, None, None, None][:3]]
    return Progress(tables, rounds, play_off, podium, {fixture.key: fixture for fixture in fixtures}, groups_over)


def format_faults(tournament: Tournament) -> Iterator[Fault]:
    teams, groups, advance = len(tournament.teams), tournament.groups, tournament.advance
    if teams < 2:
        yield Fault("too_few_teams", "teams")
    elif advance and not (advance >= 2 if groups == 1 else groups and advance <= 2):
        yield Fault("no_such_format", "advance", {"groups": groups, "advance": advance})
    elif groups and teams < 2 * groups:
        yield Fault("group_too_small", "groups", {"groups": groups, "teams": teams})
    elif groups and advance > teams // groups:
        yield Fault("too_many_advance", "advance", {"advance": advance, "size": teams // groups})
    elif groups and sum(comb(len(each), 2) for each in snake(teams, groups)) > MOST_GROUP_FIXTURES:
        yield Fault("too_many_fixtures", "groups", {"most": MOST_GROUP_FIXTURES})
    if tournament.third_place and not tournament.has_knockout:
        yield Fault("third_without_knockout", "third_place")
    for team, phase in tournament.withdrawn.items():
        if not 1 <= team <= teams:
            yield Fault("no_such_team", "withdrawn", {"number": team})
        elif not (groups if phase == "groups" else tournament.has_knockout):
            yield Fault("no_such_phase", "withdrawn", {"team": tournament.label(team), "phase": phase})


def _results_faults(tournament: Tournament, progress: Progress) -> Iterator[Fault]:
    seen = set()
    for result in tournament.results:
        named = names_of(tournament, result.teams) | {"phase": result.phase}
        if result.key not in progress.fixtures:
            yield Fault("no_such_fixture", "results", named)
        elif result.key in seen:
            yield Fault("second_result", "results", named)
        else:
            yield from result_faults(tournament, progress.fixtures[result.key], result)
        seen.add(result.key)
    for penalty in tournament.penalties:
        if penalty.team not in penalty.teams or not all(1 <= team <= len(tournament.teams) for team in penalty.teams):
            yield Fault("penalty_stranger", "penalties", names_of(tournament, penalty.teams))


def write_progress(progress: Progress) -> dict[str, Any]:
    return {
        "groups": [[row.team for row in rows] for rows in progress.groups],
        "bracket": [[[team or None for team in tie.entrants] for tie in ties] for ties in progress.bracket],
        "places": progress.places,
        "fixtures": [_written_fixture(fixture) for fixture in progress.fixtures.values()],
        "tables": [[_written_row(row) for row in rows] for rows in progress.groups],
    }


def _written_fixture(fixture: Fixture) -> dict[str, Any]:
    return {
        "phase": fixture.phase,
        "round": fixture.round,
        **({"group": fixture.group} if fixture.group else {}),
        **({"third_place": True} if fixture.for_third else {}),
        "teams": list(fixture.teams),
        "winner": fixture.winner,
        "decided": fixture.decided,
    }


def _written_row(row: Row) -> dict[str, Any]:
    return {"team": row.team, **asdict(row.tally), "withdrawn": row.withdrawn, "parted_by": row.parted_by}
