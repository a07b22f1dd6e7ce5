"""When a match was played, and so which day it belongs to."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

# Kuwait and Saudi Arabia share it.
DEFAULT_ZONE = "Asia/Riyadh"
# No match begins this long after the last in one night. A tournament's next night does, or a match given another date.
_ANOTHER_NIGHT = timedelta(hours=12)
# By now last night's evening is over, even in Ramadan.
_MORNING = timedelta(hours=6)


def table_time(played_at: str, zone: str = DEFAULT_ZONE) -> datetime:
    """A record's time on the table's clock. UTC says nothing of where the table stood; any other offset does."""
    moment = datetime.fromisoformat(played_at)
    if moment.tzinfo is None:
        return moment.replace(tzinfo=ZoneInfo(zone))
    return moment.astimezone(ZoneInfo(zone)) if moment.utcoffset() == timedelta() else moment


def moment_of(played_at: str | None, created_at: float, zone: str) -> datetime:
    """A match whose record has no time was played when it was stored."""
    return table_time(played_at, zone) if played_at else datetime.fromtimestamp(created_at, ZoneInfo(zone))


def days_of_evening(moments: Iterable[datetime]) -> dict[datetime, date]:
    """The day of each of an evening's matches. An evening that passes midnight belongs to the day on which it began."""
    days: dict[datetime, date] = {}
    last = None
    for moment in sorted(moments):
        days[moment] = days[last] if last and moment - last < _ANOTHER_NIGHT else moment.date()
        last = moment
    return days


def tonight(now: datetime) -> date:
    """The day that the diwaniya is in: until morning, that on which its evening began."""
    return (now - _MORNING).date()
