"""Pairs a file's matches with those that are stored already. Each stored match answers for at most one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import product
from typing import Literal, NamedTuple

from scoring.storage.transfer.bearers import Bearers
from scoring.storage.transfer.likeness import Likeness, goes_on, only_in, same_result, same_time, share_names

Difference = Literal["result", "players", "day", "friendly"]
# How far a date that was mistyped is taken to be from the right one.
_MISDATED = timedelta(days=31)


class Stored(NamedTuple):
    id: str
    group_id: str
    evening_id: str
    # It came in with its hands or its result, and was not scored at a table here.
    brought: bool
    # As it is now, then as it once was.
    looks: Sequence[Likeness]


class Recognised(NamedTuple):
    stored: Stored
    # The stored match is unfinished, and the file goes on from it.
    grown: bool
    # If there are any, the keeper is asked.
    differences: frozenset[Difference]
    # False if it is more likely another match that resembles the stored one.
    likely: bool = True


def _result(match: Likeness) -> Hashable:
    return match.game, *sorted(match.course[-1])


def _by_result(match: Likeness) -> Iterable[Hashable]:
    return [] if match.winner else [_result(match)]


def _by_day(match: Likeness) -> Iterable[Hashable]:
    return [(_result(match), day) for day in match.days]


def _by_players(match: Likeness) -> Iterable[Hashable]:
    return [(_result(match), frozenset(match.players))]


def _by_sitting(match: Likeness) -> Iterable[Hashable]:
    is_known = match.over and match.when and all(match.players)
    return [(match.game, day, frozenset(match.players)) for day in match.days] if is_known else []


def _by_id(match: Likeness) -> Iterable[Hashable]:
    return [(match.game, each) for each in sorted(match.ids)]


def _by_stamp(match: Likeness) -> Iterable[Hashable]:
    return [(match.game, match.stamp)] if match.stamp else []


def _by_first_hand(match: Likeness) -> Iterable[Hashable]:
    return [(match.game, *match.course[:2])] if len(match.course) > 1 else []


_Keys = Callable[[Likeness], Iterable[Hashable]]
_Test = Callable[[Likeness, Likeness, Stored], bool]


class Pairing:
    """One file against the stored matches."""

    def __init__(self, given: Sequence[Likeness], stored: Sequence[Stored], bearers: Bearers) -> None:
        readings = bearers.readings(given, (look for each in stored for look in each.looks))
        self.passed_on = bearers.passed_on(readings[0])
        # A sheet that was kept up across a change of names needs more than one reading.
        self._read = [[match.read_as(reading) for match in given] for reading in readings]
        self._known = set(bearers.spelt)
        self._in_file = Counter(name for match in self._read[0] for side in match.players for name in side)
        self._free = {each.id: each for each in stored}
        # For each of the file's matches, the stored one that it is or may be.
        self.found: list[Recognised | None] = [None] * len(given)
        self._pair_the_sure()
        self._pair_the_doubtful()

    def _pair_the_sure(self) -> None:
        """The surest likenesses are settled first."""
        rounds: list[tuple[_Keys, _Test]] = [
            # A match may have been copied within its file, as the pattern for another.
            (_by_id, lambda new, old, _: same_result(new, old)),
            (_by_id, lambda new, old, _: True),
            (_by_stamp, lambda new, old, _: same_result(new, old) and new.players == old.players),
            (_by_day, lambda new, old, stored: old is stored.looks[0] and self._is_exact(new, old, stored)),
            (_by_day, self._is_exact),
            (_by_day, self._is_same),
            # Names may have been changed since the export, or hands added and corrected, but hardly both.
            (_by_stamp, lambda new, old, stored: same_result(new, old) or self._was_corrected(new, old, stored)),
            (_by_players, self._is_same),
            (_by_result, self._is_same),
            (_by_first_hand, self._is_part),
            (_by_sitting, _one_lacks_the_score),
        ]
        for (keys, test), matches in product(rounds, self._read):
            for at, stored in self._pairs(matches, keys, test):
                grown = goes_on(matches[at], stored.looks[0])
                differences = () if grown else self._differences([each[at] for each in self._read], stored)
                self.found[at] = Recognised(stored, grown, frozenset(differences))

    def _pair_the_doubtful(self) -> None:
        """Results that may be rows of an earlier file, written over. They likely are if that sheet has come again."""
        given, some_are_sure = self._read[0], any(self.found)
        scoreless = sum(bool(each.looks[0].winner) for each in self._free.values())
        rounds: list[tuple[_Keys, _Test]] = [(_by_sitting, _has_other_figures), (_by_day, self._has_other_names)]
        rounds += [(_by_players, _has_another_date)] * some_are_sure
        for keys, test in rounds:
            for at, stored in self._pairs(given, keys, test):
                self.found[at] = _written_over(given[at], stored)
        if not some_are_sure and sum(map(bool, self.found)) < max(2, len(given) / 2):
            self.found = [each and each._replace(likely=False) for each in self.found]
        # The same four often play again, so this is only for a whole sheet that has gained its dates or lost them.
        redated = list(self._pairs(given, _by_players, _one_lacks_the_date))
        for at, stored in redated if 2 * len(redated) >= max(len(given), scoreless) else ():
            self.found[at] = _written_over(given[at], stored)

    def _pairs(self, given: Sequence[Likeness], keys: _Keys, test: _Test) -> Iterator[tuple[int, Stored]]:
        """Claims a stored match for each of the file's that has none yet, if one shares a key and passes the test."""
        shelves: dict[Hashable, dict[str, Stored]] = defaultdict(dict)
        for stored in self._free.values() if None in self.found else ():
            for key in (key for look in stored.looks for key in keys(look)):
                shelves[key][stored.id] = stored
        for at, match in enumerate(given if shelves else ()):
            if not self.found[at] and (taken := self._take(match, [shelves[key] for key in keys(match)], test)):
                yield at, taken

    def _take(self, match: Likeness, shelves: Sequence[dict[str, Stored]], test: _Test) -> Stored | None:
        for shelf in shelves:
            for stored in shelf.values():
                if stored.id in self._free and any(_either_way(match, look, stored, test) for look in stored.looks):
                    del self._free[stored.id], shelf[stored.id]
                    return stored
        return None

    def _differences(self, readings: Sequence[Likeness], stored: Stored) -> Iterator[Difference]:
        """What the stored match has only been corrected to since is no difference."""
        new, now = readings[0], stored.looks[0]
        turned = [each.turned for each in readings]
        ways = [*readings, *(each for each in turned if each.victor == now.victor or not (each.over and now.over))]
        other_men = all(self._has_other_men(way, look) for way in ways for look in stored.looks)
        if other_men or (now.winner and not new.winner):
            yield from _written_over(new, stored).differences - {"day"}
        is_named = new.ids & now.ids or (new.stamp and new.when == now.when and new.players == now.players)
        if is_named and not (same_result(new, now) or goes_on(now, new)):
            yield "result"
        if new.friendly and not now.friendly:
            yield "friendly"

    def _has_other_men(self, new: Likeness, old: Likeness) -> bool:
        """A name that only the file has, again and again in place of one that only Qaid has, is the same man's."""
        come, gone = only_in(new, old), only_in(old, new)
        is_stranger = not new.ids and any(self._in_file[name] == 1 for name in come)
        return bool(come and gone and (is_stranger or come & self._known or gone & self._in_file.keys()))

    def _is_exact(self, new: Likeness, old: Likeness, stored: Stored) -> bool:
        return new.players == old.players and self._is_same(new, old, stored)

    def _is_same(self, new: Likeness, old: Likeness, _: Stored) -> bool:
        return same_time(new, old) and same_result(new, old) and self._same_people(new, old)

    def _was_corrected(self, new: Likeness, old: Likeness, stored: Stored) -> bool:
        """Two tables may begin in the same second. A match that was scored here would have been known by its id."""
        return (stored.brought or not new.ids) and self._same_people(new, old)

    def _is_part(self, new: Likeness, old: Likeness, stored: Stored) -> bool:
        related = stored.brought and (goes_on(new, old) or goes_on(old, new))
        return related and same_time(new, old) and self._same_people(new, old)

    def _same_people(self, new: Likeness, old: Likeness) -> bool:
        """Anyone may have sat in a seat that has no name, as an erased player's has not."""
        if not any(new.players) or not any(old.players):
            return not (all(new.teams) and all(old.teams)) or share_names(new, old)
        if only_in(new, old) and only_in(old, new):
            return not new.is_common and self._similar_people(new, old)
        return True

    def _similar_people(self, new: Likeness, old: Likeness) -> bool:
        """One name may have been corrected since, and so may any that is now nobody's."""
        come = only_in(new, old)
        return share_names(new, old) and (len(come) <= 1 or not come & self._known)

    def _has_other_names(self, new: Likeness, old: Likeness, stored: Stored) -> bool:
        changed_partners = frozenset().union(*new.players) == frozenset().union(*old.players)
        similar = new.when and (changed_partners or self._similar_people(new, old))
        return bool(similar) and _are_rows(new, stored) and same_time(new, old) and same_result(new, old)


def _are_rows(new: Likeness, stored: Stored) -> bool:
    return stored.brought and len(new.course) == len(stored.looks[0].course) == 1


def _one_lacks_the_score(new: Likeness, old: Likeness, _: Stored) -> bool:
    same_win = new.victor == old.victor and new.players == old.players
    return same_win and bool(new.winner) != bool(old.winner) and same_time(new, old)


def _one_lacks_the_date(new: Likeness, old: Likeness, _: Stored) -> bool:
    return bool(new.winner) and None in (new.when, old.when) and new.players == old.players and same_result(new, old)


def _has_other_figures(new: Likeness, old: Likeness, stored: Stored) -> bool:
    return _are_rows(new, stored) and same_time(new, old)


def _has_another_date(new: Likeness, old: Likeness, stored: Stored) -> bool:
    near = new.when and old.when and abs(new.when - old.when) <= _MISDATED
    same = new.players == old.players and same_result(new, old)
    return bool(near) and same and _are_rows(new, stored) and not new.is_common


def _written_over(new: Likeness, stored: Stored) -> Recognised:
    now = stored.looks[0]
    changed: dict[Difference, object] = {
        "result": not same_result(new, now),
        "players": new.players != now.players,
        "day": not new.days & now.days,
        "friendly": new.friendly and not now.friendly,
    }
    return Recognised(stored, False, frozenset(what for what, has in changed.items() if has))


def _either_way(new: Likeness, old: Likeness, stored: Stored, test: _Test) -> bool:
    # Only names can show that a file has the sides the other way round.
    return test(new, old, stored) or (share_names(turned := new.turned, old) and test(turned, old, stored))
