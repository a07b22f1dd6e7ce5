"""The record of one player, or of two as partners, in one game and period."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.sides import SIDES, Side, other
from scoring.play.standings.awards import GAME_FEATS
from scoring.play.standings.ledger import pair_of
from scoring.play.standings.results import DatedResult
from scoring.play.standings.wins import Tally, count

# Fewer matches together say little about a partner.
ENOUGH_TOGETHER = 3


class Outing(NamedTuple):
    played: DatedResult
    side: Side

    @property
    def won(self) -> bool:
        return self.played.result["winner"] == self.side


@dataclass(slots=True)
class Contracts:
    taken: int = 0
    made: int = 0


class Deed(NamedTuple):
    times: int
    # The latest.
    match_id: str
    hand: int | None


@dataclass(slots=True)
class Career:
    outings: list[Outing] = field(default_factory=list)
    tally: Tally | None = None
    partners: dict[str, Tally] = field(default_factory=dict)
    # By player; for a partnership, by the two that it faced.
    rivals: dict[str, Tally] = field(default_factory=dict)
    # By kind: those recorded for one of these players' own seats, and all those of their side.
    own: dict[str, Contracts] = field(default_factory=dict)
    of_side: dict[str, Contracts] = field(default_factory=dict)
    deeds: dict[str, Deed] = field(default_factory=dict)

    @property
    def best_partner(self) -> str | None:
        known = [(merit(tally), player) for player, tally in self.partners.items() if proven(tally)]
        return max(known)[1] if known else None


def proven(tally: Tally) -> bool:
    """Whether a partnership has played enough, and won more than it lost."""
    return tally["played"] >= ENOUGH_TOGETHER and tally["won"] * 2 > tally["played"]


def merit(tally: Tally) -> tuple[float, int]:
    """The share of wins as if five more were won and five lost, so that 3 of 3 does not outrank 18 of 20."""
    return (tally["won"] + 5) / (tally["played"] + 10), tally["played"]


def career_in(matches: Iterable[DatedResult], people: Sequence[str]) -> Career:
    career = Career()
    theirs: dict[str, Tally] = {}
    for played in matches:
        for side in SIDES:
            if all(player in played.result["sides"][side] for player in people):
                outing = Outing(played, side)
                career.outings.append(outing)
                career.tally = count(theirs, "", outing.won)
                _enter(career, outing, people)
    return career


def _enter(career: Career, outing: Outing, people: Sequence[str]) -> None:
    result, won = outing.played.result, outing.won
    for partner in result["sides"][outing.side]:
        if partner not in people:
            count(career.partners, partner, won)
    faced = result["sides"][other(outing.side)]
    for rival in [pair_of(*faced)] if len(people) == len(faced) == result["size"] == 2 else faced:
        count(career.rivals, rival, won)
    for kind, side, declarer, made, _ in result["contracts"]:
        if side == outing.side:
            for kinds in (career.of_side, career.own) if declarer in people else (career.of_side,):
                contracts = kinds.setdefault(kind, Contracts())
                contracts.taken += 1
                contracts.made += made
    for name, side, times, hand in result["feats"]:
        if side == outing.side and name in GAME_FEATS:
            earlier = career.deeds[name].times if name in career.deeds else 0
            career.deeds[name] = Deed(earlier + times, outing.played.match_id, hand)


def by_merit(tallies: dict[str, Tally]) -> list[tuple[str, Tally]]:
    return sorted(tallies.items(), key=lambda each: merit(each[1]), reverse=True)
