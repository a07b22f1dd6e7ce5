"""What a match is known by when it has no id, and the ways in which two can be alike."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from referee.record import Record
from referee.seating import lineups
from referee.sheet import Sheet
from referee.sides import NOTHING, SIDES, Score, Side, other
from scoring.play.days import table_time
from scoring.play.people import name_key

# A sheet that gives only the day may date a match played after midnight by its evening.
_SMALL_HOURS = timedelta(hours=6)
_SAME_TIME = timedelta(minutes=1)


class Likeness(NamedTuple):
    game: str
    # The totals at the start and after each hand that moved them. A result alone is a course of one.
    course: tuple[Score, ...]
    over: bool
    when: datetime | None
    # By side, as `name_key` gives them.
    players: tuple[frozenset[str], ...]
    teams: tuple[str, ...]
    # Who won, by the referee. It need not be whoever is ahead.
    victor: Side | None
    friendly: bool
    # Its own, and those that it had in the files that it came through.
    ids: frozenset[str]

    @property
    def turned(self) -> "Likeness":
        """As the other side would have written it."""
        course = tuple(Score(each.b, each.a) for each in self.course)
        victor = self.victor and other(self.victor)
        return self._replace(course=course, players=self.players[::-1], teams=self.teams[::-1], victor=victor)

    @property
    def winner(self) -> Side | None:
        """Given only where there are no figures to know the match by."""
        return self.victor if self.course == (NOTHING,) else None

    @property
    def is_common(self) -> bool:
        """Many matches end with no figures, or with a nil like Kout's 36 to 0. Only their names tell those apart."""
        return self.over and len(self.course) <= 2 and min(self.course[-1]) == 0

    @property
    def days(self) -> set[date | None]:
        if self.when is None:
            return {None}
        return {self.when.date(), (self.when - _SMALL_HOURS).date()} if _has_time(self.when) else {self.when.date()}

    @property
    def stamp(self) -> datetime | None:
        """A time with seconds was written by a clock, and all but names the match."""
        return self.when if self.when and (self.when.second or self.when.microsecond) else None

    def read_as(self, reading: Mapping[str, str]) -> "Likeness":
        sides = (frozenset(reading.get(name, name) for name in side) for side in self.players)
        return self._replace(players=tuple(sides))


def course_of(start: Score, running: Iterable[Score]) -> tuple[Score, ...]:
    return tuple(totals for totals, _ in groupby([start, *running]))


def sides_of(players: Sequence[str]) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(name_key(name) for name in players[first::2] if name) for first in (0, 1))


def likeness(
    game: str,
    course: tuple[Score, ...],
    *,
    over: bool,
    when: datetime | None,
    players: Sequence[str],
    teams: Mapping[Side, str],
    winner: Side | None,
    friendly: bool,
    ids: Iterable[str],
) -> Likeness:
    labels = tuple(name_key(teams.get(side, "")) for side in SIDES)
    return Likeness(game, course, over, when, sides_of(players), labels, winner, friendly, frozenset(ids))


def record_likeness(record: Record, sheet: Sheet, zone: str, ids: Iterable[str] = ()) -> Likeness:
    return likeness(
        record.game,
        course_of(record.start, (row.totals for row in sheet.rows)),
        over=sheet.standing.over,
        when=table_time(record.played_at, zone) if record.played_at else None,
        players=lineups(record)[-1],
        teams=record.teams,
        winner=sheet.standing.winner,
        friendly=record.friendly,
        ids=ids,
    )


def _has_time(when: datetime) -> bool:
    return bool(when.hour or when.minute or when.second)


def same_time(one: Likeness, another: Likeness) -> bool:
    """A match with no date may have been played at any time, if it has figures to be known by."""
    if one.when is None or another.when is None:
        return one.when == another.when or not one.winner
    if _has_time(one.when) and _has_time(another.when):
        return abs(one.when - another.when) < _SAME_TIME
    return bool(one.days & another.days)


def same_result(one: Likeness, another: Likeness) -> bool:
    only_totals = len(one.course) == 1 or len(another.course) == 1
    same = one.course[-1] == another.course[-1] if only_totals else one.course == another.course
    return same and one.winner == another.winner


def goes_on(longer: Likeness, shorter: Likeness) -> bool:
    size = len(shorter.course)
    return not shorter.over and size < len(longer.course) and longer.course[:size] == shorter.course


def share_names(one: Likeness, another: Likeness) -> bool:
    players = any(ours & theirs for ours, theirs in zip(one.players, another.players, strict=True))
    return players or any(ours and ours == theirs for ours, theirs in zip(one.teams, another.teams, strict=True))


def only_in(one: Likeness, another: Likeness) -> set[str]:
    """Those who are on a side of the first, and not on that side of the second."""
    return {name for ours, theirs in zip(one.players, another.players, strict=True) for name in ours - theirs}
