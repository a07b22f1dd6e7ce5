"""Whom a file means by a name that a player has given up, or that has passed from one player to another."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import islice, product

from referee.sides import SIDES
from scoring.play.people import name_key
from scoring.storage.transfer.likeness import Likeness, same_time

# How many ways to read a file's names are weighed, and how many of those are then tried.
_WEIGHED, _TRIED = 500, 4


class Bearers:
    """Names are as `name_key` gives them. A reading has a player's present name for each of a file's."""

    def __init__(self, people: Sequence[Sequence[str]]) -> None:
        """`people` are each player's names, the present one first."""
        self.spelt = {name_key(names[0]): names[0] for names in people}
        # For each name, the present names of those who have had it. Whoever has it now comes first.
        self._had: dict[str, dict[str, None]] = defaultdict(dict, {name: {name: None} for name in self.spelt})
        for now, *former in people:
            for name in former:
                self._had[name_key(name)][name_key(now)] = None

    def learn(self, names: Sequence[str]) -> None:
        """One of the file's players, the present name first. He may be stored under any of them."""
        for name in names[1:]:
            self._had[name_key(names[0])] |= self._had[name_key(name)]

    def readings(self, given: Sequence[Likeness], stored: Iterable[Likeness]) -> list[dict[str, str]]:
        """Those that find most of the file's matches stored. The first is the one that its latest rows use."""
        names = sorted({name for match in given for side in match.players for name in side if self._had[name]})
        ways = islice(product(*(self._had[name] for name in names)), _WEIGHED)
        readings = [dict(zip(names, way, strict=True)) for way in ways]
        if len(readings) == 1:
            return readings
        alike: dict[Hashable, list[Likeness]] = defaultdict(list)
        for each in stored:
            alike[_who_scored_what(each)].append(each)

        def found_by(reading: dict[str, str]) -> set[Likeness]:
            twins = ((match, alike.get(_who_scored_what(match.read_as(reading)), ())) for match in given)
            return {match for match, its in twins if any(same_time(match, each) for each in its)}

        best = nlargest(_TRIED, ((each, found_by(each)) for each in readings), key=lambda each: len(each[1]))
        by_all = set.intersection(*(found for _, found in best))
        best.sort(key=lambda each: -max((it.when.timestamp() for it in each[1] - by_all if it.when), default=0))
        return [reading for reading, _ in best]

    def passed_on(self, reading: Mapping[str, str]) -> dict[str, str]:
        """The names that it takes for an earlier bearer, each with his present one as it is spelt.

        A file that also has another name for him has learnt to tell the two apart.
        """
        uses = Counter(reading.values())
        earlier = ((name, now) for name, now in reading.items() if now != next(iter(self._had[name])))
        return {name: self.spelt[now] for name, now in earlier if uses[now] == 1}


def _who_scored_what(match: Likeness) -> Hashable:
    won = (side == match.winner for side in SIDES)
    return match.game, frozenset(zip(match.players, match.course[-1], won, strict=True))
