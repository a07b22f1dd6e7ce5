"""The days that standings are for: all time, a year, a month, a season, or any two dates."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple, TypedDict

from hijridate import Gregorian, Hijri

# As many as an archive may hold.
MOST_SEASONS = 500
_CALENDAR = re.compile("[12][0-9]{3}(-(0[1-9]|1[0-2]))?")
_RAMADAN = 9
_SIGHTING = timedelta(days=3)


class Season(TypedDict):
    """Only what its keeper said. Its standings and champions are worked out."""

    id: str
    name: str
    first_day: str
    last_day: str


class Period(NamedTuple):
    # ISO dates, both included. An empty one leaves that end open.
    first: str = ""
    last: str = ""
    # What an address calls it: `all`, `2026`, `2026-03` or a season's id. Two dates that a reader chose have none.
    code: str = ""
    # A season's.
    name: str = ""

    def holds(self, day: str) -> bool:
        return self.first <= day <= (self.last or day)

    def is_over_season(self, today: date) -> bool:
        return bool(self.name) and self.last < today.isoformat()

    def is_about(self, first: date, last: date) -> bool:
        """Whether it has these days, give or take the sighting of the moon."""
        ends = zip((self.first, self.last), (first, last), strict=True)
        return all((day - _SIGHTING).isoformat() <= own <= (day + _SIGHTING).isoformat() for own, day in ends)

    @property
    def key(self) -> str:
        return f"{self.first}/{self.last}"


ALL_TIME = Period(code="all")


def period_of(season: Season) -> Period:
    return Period(season["first_day"], season["last_day"], season["id"], season["name"])


def period_called(code: str, seasons: Sequence[Period] = ()) -> Period:
    """All time, unless the code names another."""
    if _CALENDAR.fullmatch(code):
        first, last = (code, code) if "-" in code else (f"{code}-01", f"{code}-12")
        return Period(f"{first}-01", f"{last}-31", code)
    return next((season for season in seasons if season.code == code), ALL_TIME)


def latest_first(seasons: Sequence[Season]) -> list[Period]:
    return sorted(map(period_of, seasons), reverse=True)


def new_among(stored: Sequence[Season], brought: Sequence[Season]) -> list[Season]:
    """A season is known by its id, wherever its dates have been moved to, or else by its dates."""
    known = {mark for season in stored for mark in (season["id"], period_of(season).key)}
    new = []
    for season in brought:
        if known.isdisjoint(marks := (season["id"], period_of(season).key)):
            known.update(marks)
            new.append(season)
    return new[: max(0, MOST_SEASONS - len(stored))]


def ramadans(today: date) -> list[tuple[int, date, date]]:
    """This or the next Ramadan, and the one before: its year, and its first and last day by Umm al-Qura."""
    lunar = Gregorian.fromdate(today).to_hijri()
    coming = lunar.year + (lunar.month > _RAMADAN)

    def first_of(year: int, month: int) -> date:
        return date(*Hijri(year, month, 1).to_gregorian().datetuple())

    return [
        (year, first_of(year, _RAMADAN), first_of(year, _RAMADAN + 1) - timedelta(days=1))
        for year in (coming, coming - 1)
    ]
