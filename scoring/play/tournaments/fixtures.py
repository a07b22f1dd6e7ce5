"""A meeting of two teams, and what its result makes of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from referee.rulings import Fault
from scoring.formats.tournaments import Pair, Phase, Result, Tournament, fixture_key


@dataclass(frozen=True, slots=True)
class Fixture:
    phase: Phase
    round: int
    teams: Pair
    best_of: int
    group: int | None = None
    for_third: bool = False
    # The matches that count, in the order of `teams`. A forfeit has none.
    scores: tuple[Pair, ...] = ()
    absent: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return fixture_key(self.phase, self.teams)

    @property
    def needed(self) -> int:
        return self.best_of // 2 + 1

    @property
    def matches_won(self) -> Pair:
        if self.absent:
            first, second = (0 if team in self.absent else self.needed for team in self.teams)
            return first, second
        won = sum(a > b for a, b in self.scores)
        return won, len(self.scores) - won

    @property
    def decided(self) -> bool:
        """It may be decided with no winner, when both teams are absent."""
        return bool(self.absent) or self.winner is not None

    @property
    def winner(self) -> int | None:
        first, second = self.matches_won
        return None if max(first, second) < self.needed else self.teams[second > first]

    @property
    def loser(self) -> int | None:
        return self.opponent(self.winner) if self.winner else None

    def opponent(self, team: int) -> int:
        return self.teams[self.teams[0] == team]


def settled(fixture: Fixture, results: Mapping[str, Result], withdrawn: Mapping[int, Phase]) -> Fixture:
    """The fixture with its result, or with the forfeit of a team that left before it was decided."""
    if result := results.get(fixture.key):
        fixture = replace(
            fixture, scores=() if result.absent else result.scores_of(fixture.teams), absent=result.absent
        )
    gone = tuple(team for team in fixture.teams if withdrawn.get(team) in ("groups", fixture.phase))
    return replace(fixture, scores=(), absent=gone) if gone and not fixture.decided else fixture


def result_faults(tournament: Tournament, fixture: Fixture, result: Result) -> Iterator[Fault]:
    named = names_of(tournament, result.teams)
    won = [0, 0]
    for number, (a, b) in enumerate(result.scores, 1):
        if max(won) == fixture.needed:
            yield Fault("match_after_decided", "scores", named | {"number": number})
            break
        if a == b:
            yield Fault("equal_totals", "scores", named | {"number": number})
        else:
            won[b > a] += 1
    if not set(result.absent) <= set(result.teams):
        yield Fault("absent_stranger", "absent", named)
    elif result.absent and max(won) == fixture.needed:
        yield Fault("absent_but_decided", "absent", named)


def names_of(tournament: Tournament, teams: Pair) -> dict[str, object]:
    """Two teams, for a sentence. A number that is no team's stands for itself."""
    first, second = (tournament.label(team) if 1 <= team <= len(tournament.teams) else str(team) for team in teams)
    return {"first": first, "second": second}
