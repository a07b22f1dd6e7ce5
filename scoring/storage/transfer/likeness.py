"""Whether a match in a file is one that is stored already. Each stored match answers for at most one of a file's."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby, islice, product
from typing import NamedTuple

from referee.record import Record
from referee.seating import lineups
from referee.sheet import Sheet
from referee.sides import NOTHING, SIDES, Score, Side, other
from scoring.play.days import table_time
from scoring.play.people import look_alike, name_key

# A sheet that gives only the day may date a match played after midnight by its evening.
_SMALL_HOURS = timedelta(hours=6)
_SAME_TIME = timedelta(minutes=1)
# Ways to read names that have passed from one player to another: how many are weighed, and how many are then tried.
_READINGS_WEIGHED, _READINGS_TRIED = 500, 4


class Likeness(NamedTuple):
    game: str
    # The totals at the start and after each hand that moved them. A result alone is a course of one.
    course: tuple[Score, ...]
    over: bool
    when: datetime | None
    # By side, as `name_key` gives them.
    players: tuple[frozenset[str], ...]
    teams: tuple[str, ...]
    # Given only where there are no figures to show it.
    winner: Side | None = None
    # Its own, and those that it had in the files that it came through.
    ids: frozenset[str] = frozenset()

    @property
    def turned(self) -> "Likeness":
        """As the other side would have written it."""
        course = tuple(Score(each.b, each.a) for each in self.course)
        winner = self.winner and other(self.winner)
        return self._replace(course=course, players=self.players[::-1], teams=self.teams[::-1], winner=winner)

    def read_as(self, reading: Mapping[str, str]) -> "Likeness":
        sides = (frozenset(reading.get(name, name) for name in side) for side in self.players)
        return self._replace(players=tuple(sides))


class Stored(NamedTuple):
    id: str
    group_id: str
    evening_id: str
    # It came in with its hands, and was not scored at a table here.
    brought: bool
    # As it is now, then as it once was.
    looks: Sequence[Likeness]


class Recognised(NamedTuple):
    stored: Stored
    # The stored match is unfinished, and the file goes on from it.
    grown: bool
    # It is the same match, but the file gives it other figures or another winner.
    differs: bool
    # The file has its sides the other way round.
    turned: bool = False


def course_of(start: Score, running: Iterable[Score]) -> tuple[Score, ...]:
    return tuple(totals for totals, _ in groupby([start, *running]))


def likeness(
    game: str,
    course: tuple[Score, ...],
    *,
    over: bool,
    when: datetime | None,
    players: Sequence[str],
    teams: Mapping[Side, str],
    winner: Side | None,
    ids: Iterable[str],
) -> Likeness:
    sides = tuple(frozenset(name_key(name) for name in players[first::2] if name) for first in (0, 1))
    labels = tuple(name_key(teams.get(side, "")) for side in SIDES)
    return Likeness(game, course, over, when, sides, labels, winner if course == (NOTHING,) else None, frozenset(ids))


def record_likeness(record: Record, sheet: Sheet, zone: str, ids: Iterable[str] = ()) -> Likeness:
    when = table_time(record.played_at, zone) if record.played_at else None
    course = course_of(record.start, (row.totals for row in sheet.rows))
    return likeness(
        record.game,
        course,
        over=sheet.standing.over,
        when=when,
        players=lineups(record)[-1],
        teams=record.teams,
        winner=sheet.standing.winner,
        ids=ids,
    )


def _has_time(when: datetime) -> bool:
    return bool(when.hour or when.minute or when.second)


def _days(when: datetime | None) -> set[date | None]:
    if when is None:
        return {None}
    return {when.date(), (when - _SMALL_HOURS).date()} if _has_time(when) else {when.date()}


def _stamp(match: Likeness) -> datetime | None:
    """A time with seconds was written by a clock, and all but names the match."""
    return match.when if match.when and (match.when.second or match.when.microsecond) else None


def _could_be_then(one: datetime | None, another: datetime | None) -> bool:
    if one is None or another is None:
        return True
    if _has_time(one) and _has_time(another):
        return abs(one - another) < _SAME_TIME
    return bool(_days(one) & _days(another))


def _same_result(one: Likeness, another: Likeness) -> bool:
    only_totals = len(one.course) == 1 or len(another.course) == 1
    same = one.course[-1] == another.course[-1] if only_totals else one.course == another.course
    return same and one.winner == another.winner


def _goes_on(longer: Likeness, shorter: Likeness) -> bool:
    size = len(shorter.course)
    return not shorter.over and size < len(longer.course) and longer.course[:size] == shorter.course


def _differs(new: Likeness, old: Likeness) -> bool:
    is_sure = new.ids & old.ids or (_stamp(new) and new.when == old.when and new.players == old.players)
    return bool(is_sure) and not (_same_result(new, old) or _goes_on(new, old) or _goes_on(old, new))


def _share_names(one: Likeness, another: Likeness) -> bool:
    players = any(ours & theirs for ours, theirs in zip(one.players, another.players, strict=True))
    return players or any(ours and ours == theirs for ours, theirs in zip(one.teams, another.teams, strict=True))


def _result(match: Likeness) -> Hashable:
    return match.game, *sorted(match.course[-1])


def _by_day(match: Likeness) -> Iterable[Hashable]:
    return [(_result(match), day) for day in _days(match.when)]


def _by_players(match: Likeness) -> Iterable[Hashable]:
    return [(_result(match), frozenset(match.players))]


def _who_scored_what(match: Likeness) -> Hashable:
    won = (side == match.winner for side in SIDES)
    return match.game, frozenset(zip(match.players, match.course[-1], won, strict=True))


def _by_sitting(match: Likeness) -> Iterable[Hashable]:
    is_result = len(match.course) == 1 and match.when and all(match.players)
    return [(match.game, day, frozenset(match.players)) for day in _days(match.when)] if is_result else []


def _by_id(match: Likeness) -> Iterable[Hashable]:
    return [(match.game, each) for each in sorted(match.ids)]


def _by_stamp(match: Likeness) -> Iterable[Hashable]:
    return [(match.game, stamp)] if (stamp := _stamp(match)) else []


def _by_first_hand(match: Likeness) -> Iterable[Hashable]:
    return [(match.game, *match.course[:2])] if len(match.course) > 1 else []


_Keys = Callable[[Likeness], Iterable[Hashable]]
_Test = Callable[[Likeness, Likeness, Stored], bool]


class Pool:
    """Stored matches that no match of the file has claimed yet."""

    def __init__(self, stored: Sequence[Stored], people: Sequence[Sequence[str]]) -> None:
        """`people` are each player's names, the present one first."""
        self.free = {each.id: each for each in stored}
        self.spelt = {name_key(names[0]): names[0] for names in people}
        self.known = set(self.spelt)
        # For each name, the present names of those who have had it. Whoever has it now comes first.
        self.bearers: dict[str, dict[str, None]] = defaultdict(dict, {name: {name: None} for name in self.known})
        for now, *former in people:
            for name in former:
                self.bearers[name_key(name)][name_key(now)] = None
        # Once a file's matches are claimed: its names that mean an earlier bearer, each with his present one.
        self.meant: dict[str, str] = {}

    def learn(self, names: Sequence[str]) -> None:
        """One of the file's players, the present name first. He may be stored under any of them."""
        for name in names[1:]:
            self.bearers[name_key(names[0])] |= self.bearers[name_key(name)]

    def _readings(self, given: Sequence[Likeness]) -> list[dict[str, str]]:
        """Present names for the file's. Those that find most of its matches stored come first."""
        names = sorted({name for match in given for side in match.players for name in side if self.bearers[name]})
        ways = islice(product(*(self.bearers[name] for name in names)), _READINGS_WEIGHED)
        readings = [dict(zip(names, way, strict=True)) for way in ways]
        days: dict[Hashable, set[date | None]] = defaultdict(set)

        def is_stored(match: Likeness) -> bool:
            then = days.get(_who_scored_what(match))
            return bool(then and (match.when is None or then & {None, *_days(match.when)}))

        if len(readings) > 1:
            for look in (look for stored in self.free.values() for look in stored.looks):
                days[_who_scored_what(look)] |= _days(look.when)
            readings.sort(key=lambda reading: -sum(is_stored(match.read_as(reading)) for match in given))
        return readings[:_READINGS_TRIED]

    def claim(self, given: Sequence[Likeness]) -> list[Recognised | None]:
        """For each match, the stored one that it is. The surest likenesses are settled first."""
        readings = self._readings(given)
        self.meant = {
            name: self.spelt[now] for name, now in readings[0].items() if now != next(iter(self.bearers[name]))
        }
        # A sheet that was kept up across a change of names needs more than one reading.
        read = [[match.read_as(reading) for match in given] for reading in readings]
        given = read[0]
        rounds: list[tuple[_Keys, _Test]] = [
            # A match may have been copied within its file, as the pattern for another.
            (_by_id, lambda new, old, _: _same_result(new, old)),
            (_by_id, lambda new, old, _: True),
            (_by_stamp, lambda new, old, _: _same_result(new, old) and new.players == old.players),
            (_by_day, lambda new, old, _: self._is_same(new, old) and new.players == old.players),
            (_by_day, lambda new, old, _: self._is_same(new, old)),
            # Names may have been changed since the export, or hands added and corrected, but hardly both.
            (_by_stamp, lambda new, old, stored: _same_result(new, old) or self._was_corrected(new, old, stored)),
            (_by_players, lambda new, old, _: self._is_same(new, old)),
            (lambda match: [] if match.winner else [_result(match)], lambda new, old, _: self._is_same(new, old)),
            (_by_first_hand, lambda new, old, stored: stored.brought and self._is_part(new, old)),
        ]
        found: list[Recognised | None] = [None] * len(given)
        for (keys, test), matches in product(rounds, read):
            for at, stored in self._pairs(matches, found, keys, test):
                now = stored.looks[0]
                found[at] = Recognised(stored, _goes_on(matches[at], now), _differs(matches[at], now))
        if any(found):
            # The same sheet has come again, and a row of that day and those players has been written over.
            for at, stored in self._pairs(given, found, _by_sitting, _is_written_over):
                found[at] = Recognised(
                    stored, grown=False, differs=True, turned=given[at].players != stored.looks[0].players
                )
        return found

    def _pairs(
        self, given: Sequence[Likeness], found: Sequence[Recognised | None], keys: _Keys, test: _Test
    ) -> Iterator[tuple[int, Stored]]:
        """Claims a stored match for each of the file's that has none yet, if one shares a key and passes the test."""
        shelves: dict[Hashable, dict[str, Stored]] = defaultdict(dict)
        for stored in self.free.values() if None in found else ():
            for key in (key for look in stored.looks for key in keys(look)):
                shelves[key][stored.id] = stored
        for at, match in enumerate(given if shelves else ()):
            if not found[at] and (taken := self._take(match, [shelves[key] for key in keys(match)], test)):
                yield at, taken

    def _take(self, match: Likeness, shelves: Sequence[dict[str, Stored]], test: _Test) -> Stored | None:
        for shelf in shelves:
            for stored in shelf.values():
                if stored.id in self.free and any(_either_way(match, look, stored, test) for look in stored.looks):
                    del self.free[stored.id], shelf[stored.id]
                    return stored
        return None

    def _is_same(self, new: Likeness, old: Likeness) -> bool:
        return _could_be_then(new.when, old.when) and _same_result(new, old) and self._same_people(new, old)

    def _was_corrected(self, new: Likeness, old: Likeness, stored: Stored) -> bool:
        """Two tables may begin in the same second. A match that was scored here would have been known by its id."""
        return (stored.brought or not new.ids) and self._same_people(new, old)

    def _is_part(self, new: Likeness, old: Likeness) -> bool:
        related = _goes_on(new, old) or _goes_on(old, new)
        return related and _could_be_then(new.when, old.when) and self._same_people(new, old)

    def _same_people(self, new: Likeness, old: Likeness) -> bool:
        """One name may have been corrected since, and so may any that is now nobody's."""
        if not any(new.players) or not any(old.players):
            return not (all(new.teams) and all(old.teams)) or _share_names(new, old)
        strange = {name for ours, theirs in zip(new.players, old.players, strict=True) for name in ours - theirs}
        if new.winner:
            # With no figures only the names tell matches apart, so none may differ unless it was erased or misspelt.
            gone = {name for ours, theirs in zip(new.players, old.players, strict=True) for name in theirs - ours}
            is_slip = len(strange) == len(gone) == 1 and look_alike(*strange, *gone)
            return (is_slip or not gone) and not strange & self.known
        return _share_names(new, old) and (len(strange) <= 1 or not strange & self.known)


def _is_written_over(new: Likeness, old: Likeness, stored: Stored) -> bool:
    return stored.brought and len(stored.looks[0].course) == 1 and _could_be_then(new.when, old.when)


def _either_way(new: Likeness, old: Likeness, stored: Stored, test: _Test) -> bool:
    if test(new, old, stored):
        return True
    # Only names can show that a file has the sides the other way round.
    return _could_be_then(new.when, old.when) and _share_names(turned := new.turned, old) and test(turned, old, stored)
