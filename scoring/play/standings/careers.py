"""The record of one player, or of two as partners, in one game and period."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.sides import SIDES, Side, other
from scoring.play.standings.awards import GAME_FEATS
from scoring.play.standings.ledger import Ledger, pair_of
from scoring.play.standings.results import DatedResult
from scoring.play.standings.wins import Tally, count

# Fewer matches together say little about a partner.
ENOUGH_TOGETHER = 3
BEST_PAIRS = 5


class Outing(NamedTuple):
    played: DatedResult
    side: Side

    @property
    def won(self) -> bool:
        return self.played.result["winner"] == self.side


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
    # Contracts by kind: those recorded for these players' own seats, and all those of their side. A made one is won.
    own: dict[str, Tally] = field(default_factory=dict)
    of_side: dict[str, Tally] = field(default_factory=dict)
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
        # These are his even if the seat's result went to another.
        for kind, side, declarer, made, _ in played.result["contracts"]:
            if declarer in people and (len(people) == 1 or set(people) <= set(played.result["sides"][side])):
                count(career.own, kind, made)
    return career


def _enter(career: Career, outing: Outing, people: Sequence[str]) -> None:
    result, won = outing.played.result, outing.won
    for partner in result["sides"][outing.side]:
        if partner not in people:
            count(career.partners, partner, won)
    faced = result["sides"][other(outing.side)]
    for rival in [pair_of(*faced)] if len(people) == len(faced) == result["size"] == 2 else faced:
        count(career.rivals, rival, won)
    for kind, side, _, made, _ in result["contracts"]:
        if side == outing.side:
            count(career.of_side, kind, made)
    for name, side, times, hand in result["feats"]:
        if side == outing.side and name in GAME_FEATS:
            earlier = career.deeds[name].times if name in career.deeds else 0
            career.deeds[name] = Deed(earlier + times, outing.played.match_id, hand)


def by_merit(tallies: dict[str, Tally]) -> list[tuple[str, Tally]]:
    return sorted(tallies.items(), key=lambda each: merit(each[1]), reverse=True)


def best_pairs(ledger: Ledger, names: Mapping[str, str]) -> list[tuple[list[str], Tally]]:
    """In each, and between level ones, the order is that of the names."""

    def name(player: str) -> str:
        return names.get(player, "")

    pairs = [(sorted(pair.split("+"), key=name), tally) for pair, tally in ledger["pairs"].items() if proven(tally)]
    pairs.sort(key=lambda each: [name(player) for player in each[0]])
    return sorted(pairs, key=lambda each: merit(each[1]), reverse=True)[:BEST_PAIRS]
