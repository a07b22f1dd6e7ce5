"""When a match was played, and so which day it belongs to."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

# Kuwait and Saudi Arabia share it.
DEFAULT_ZONE = "Asia/Riyadh"


def table_time(played_at: str, zone: str = DEFAULT_ZONE) -> datetime:
    """A record's time on the table's clock. UTC says nothing of where the table stood; any other offset does."""
    moment = datetime.fromisoformat(played_at)
    if moment.tzinfo is None:
        return moment.replace(tzinfo=ZoneInfo(zone))
    return moment.astimezone(ZoneInfo(zone)) if moment.utcoffset() == timedelta() else moment


def moment_of(played_at: str | None, created_at: float, zone: str) -> datetime:
    """A match whose record has no time was played when it was stored."""
    return table_time(played_at, zone) if played_at else datetime.fromtimestamp(created_at, ZoneInfo(zone))
