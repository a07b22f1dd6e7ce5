"""The knockout: its seeds, and who goes through."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from scoring.formats.tournaments import Tournament
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.groups import Row

# A place in the bracket holds a team's number, NOBODY for a bye, or None while it is not known.
NOBODY = 0
Entrant = int | None


@dataclass(frozen=True, slots=True)
class Tie:
    """Two places in the bracket, and their fixture if both hold a team."""

    entrants: tuple[Entrant, Entrant]
    fixture: Fixture | None = None

    @property
    def through(self) -> Entrant:
        if self.fixture:
            return (self.fixture.winner or NOBODY) if self.fixture.decided else None
        return None if None in self.entrants else self.entrants[0] or self.entrants[1]

    @property
    def beaten(self) -> Entrant:
        if self.fixture:
            return (self.fixture.loser or NOBODY) if self.fixture.decided else None
        return NOBODY if NOBODY in self.entrants else None


def seed_order(entrants: int) -> list[int]:
    """The seeds from the top of the bracket to its foot."""
    order = [1]
    while len(order) < entrants:
        order = [seed for each in order for seed in (each, 2 * len(order) + 1 - each)]
    return order


def seeds_after_groups(groups: int, advance: int) -> dict[int, tuple[int, int]]:
    """The group and the place, both from 0, that fill each seed."""
    if groups == 1:
        return {place + 1: (0, place) for place in range(advance)}
    seeds = {group + 1: (group, 0) for group in range(groups)}
    if advance == 2:
        order = seed_order(2 * groups)
        top = set(order[: len(order) // 2])
        free = {half: [seed for seed in sorted(order)[groups:] if (seed in top) == half] for half in (True, False)}
        seeds |= {free[group + 1 not in top].pop(0): (group, 1) for group in range(groups)}
    return seeds


def first_round(tournament: Tournament, tables: Sequence[Sequence[Row]], groups_over: bool) -> list[Entrant]:
    seeds: Mapping[int, Entrant]
    if tournament.groups:
        filled_by = seeds_after_groups(tournament.groups, tournament.advance)
        rows = {seed: tables[group][place] for seed, (group, place) in filled_by.items()}
        seeds = {seed: (NOBODY if row.withdrawn else row.team) if groups_over else None for seed, row in rows.items()}
    else:
        seeds = {team: team for team in range(1, len(tournament.teams) + 1)}
    return [seeds.get(seed, NOBODY) for seed in seed_order(len(seeds))]


def knockout(
    tournament: Tournament, entrants: Sequence[Entrant], settle: Callable[[Fixture], Fixture]
) -> tuple[list[list[Tie]], Tie | None]:
    """Each round's ties, and the play-off for third."""

    def tie(first: Entrant, second: Entrant, number: int, length: str, for_third: bool = False) -> Tie:
        if not (first and second):
            return Tie((first, second))
        fixture = Fixture("knockout", number, (first, second), tournament.best_of[length], for_third=for_third)
        return Tie((first, second), settle(fixture))

    rounds: list[list[Tie]] = []
    while len(entrants) > 1:
        length = "final" if len(entrants) == 2 else "knockout"
        pairs = zip(entrants[::2], entrants[1::2], strict=True)
        rounds.append([tie(first, second, len(rounds) + 1, length) for first, second in pairs])
        entrants = [each.through for each in rounds[-1]]
    if not tournament.third_place or len(rounds) < 2:
        return rounds, None
    return rounds, tie(rounds[-2][0].beaten, rounds[-2][1].beaten, len(rounds), "knockout", for_third=True)
