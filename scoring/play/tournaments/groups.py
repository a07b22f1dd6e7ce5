"""Who is in each group, who meets whom, and how a group stands."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from scoring.formats.tournaments import Pair
from scoring.play.tournaments.fixtures import Fixture

# The tie-breaks in order: whether only the fixtures between the level teams count, and the figure.
_BREAKS = (
    *((True, figure) for figure in ("won", "matches", "points", "scored")),
    *((False, figure) for figure in ("matches", "points", "scored")),
)


@dataclass(slots=True)
class Tally:
    played: int = 0
    won: int = 0
    forfeited: int = 0
    # Matches won less matches lost, and points scored less points conceded.
    matches: int = 0
    points: int = 0
    scored: int = 0


@dataclass(frozen=True, slots=True)
class Row:
    team: int
    tally: Tally
    withdrawn: bool
    # The figure that put it below the team above, when the two have equal wins.
    parted_by: str | None


def snake(teams: int, groups: int) -> list[list[int]]:
    dealt: list[list[int]] = [[] for _ in range(groups)]
    for team in range(teams):
        lap, place = divmod(team, groups)
        dealt[-1 - place if lap % 2 else place].append(team + 1)
    return dealt


def meetings(teams: Sequence[int]) -> Iterator[tuple[int, Pair]]:
    """Each pair once, with its round: one team stays seated while the others move round it. 0 is a rest."""
    ring = [*teams, *[0] * (len(teams) % 2)]
    for number in range(1, len(ring)):
        for first, second in zip(ring[: len(ring) // 2], reversed(ring), strict=False):
            if first and second:
                yield number, (min(first, second), max(first, second))
        ring.insert(1, ring.pop())


def table(teams: Sequence[int], fixtures: Sequence[Fixture], withdrawn: Collection[int]) -> tuple[Row, ...]:
    decided = [fixture for fixture in fixtures if fixture.decided]
    whole = _tallies(teams, decided)

    def first_step(team: int) -> tuple[bool, int, int]:
        return team in withdrawn, -whole[team].won, whole[team].forfeited

    rows: list[Row] = []
    for _, level in groupby(sorted(teams, key=first_step), first_step):
        for team, figure in _ordered(list(level), decided, whole):
            if figure is None and rows and rows[-1].tally.won == whole[team].won:
                figure = "withdrawn" if rows[-1].withdrawn != (team in withdrawn) else "forfeited"
            rows.append(Row(team, whole[team], team in withdrawn, figure))
    return tuple(rows)


def _ordered(level: list[int], decided: Sequence[Fixture], whole: dict[int, Tally]) -> list[tuple[int, str | None]]:
    """Level teams in order, each but the first with the figure that parted it from the one above."""
    if len(level) == 1:
        return [(level[0], None)]
    among = set(level)
    between = [fixture for fixture in decided if among.issuperset(fixture.teams)]
    own = _tallies(level, between)
    for only_between, name in _BREAKS:
        figures = {team: -getattr((own if only_between else whole)[team], name) for team in level}
        if len(set(figures.values())) > 1:
            figure = f"{'between' if only_between else 'all'}_{name}"
            order: list[tuple[int, str | None]] = []
            for _, still_level in groupby(sorted(level, key=figures.__getitem__), figures.__getitem__):
                (first, _), *rest = _ordered(list(still_level), between, whole)
                order += [(first, figure if order else None), *rest]
            return order
    return [(team, "draw" if place else None) for place, team in enumerate(sorted(level))]


def _tallies(teams: Sequence[int], decided: Sequence[Fixture]) -> dict[int, Tally]:
    tallies = {team: Tally() for team in teams}
    for fixture in decided:
        won, winner = fixture.matches_won, fixture.winner
        for ours, team in enumerate(fixture.teams):
            tally = tallies[team]
            tally.played += 1
            tally.won += team == winner
            tally.forfeited += team in fixture.absent
            tally.matches += won[ours] - won[1 - ours]
            for score in fixture.scores:
                tally.points += score[ours] - score[1 - ours]
                tally.scored += score[ours]
    return tallies
