"""Stored matches, ready to print. Their sheets are the saved ones: nothing is scored again."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from scoring.play.matches.played import Played, Session
from scoring.storage.evenings.summaries import whole_evening
from scoring.storage.matches.history import corrections
from scoring.storage.matches.store import Match
from scoring.wording.translator import Translator


def stored_match(match: Match, zone: str, lang: str | None = None) -> Played:
    """With a language, its corrections are read too."""
    record, seats = match.record, zip(match.setup["seats"], match.players, strict=True)
    return Played(
        record,
        match.sheet,
        when=_local_time(match, ZoneInfo(zone)),
        people=tuple(player if name else None for player, name in seats),
        table=match.table_number,
        corrections=tuple(corrections(match.id, Translator.of(record, lang))) if lang else (),
        changed=tuple(number for number, line in enumerate(match.lines, 1) if line.changed),
    )


def stored_session(evening_id: str, lang: str | None = None) -> Session:
    evening = whole_evening(evening_id)
    matches = tuple(stored_match(match, evening.zone, lang) for match in evening.matches)
    return Session(matches, evening.name, datetime.fromtimestamp(evening.created_at, ZoneInfo(evening.zone)))


def _local_time(match: Match, zone: ZoneInfo) -> datetime:
    if not match.setup["played_at"]:
        return datetime.fromtimestamp(match.created_at, zone)
    when = datetime.fromisoformat(match.setup["played_at"])
    # A time in UTC says nothing of where the table stood; any other is already the table's.
    return when.astimezone(zone) if when.utcoffset() == timedelta() else when
