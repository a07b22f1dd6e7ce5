"""Which match a table's screens should show."""

from sqlalchemy import bindparam, select

from scoring.play.matches.match import Match
from scoring.storage.database import db
from scoring.storage.models import entries, matches

_LAST_PLAYED = (
    select(matches.c.id)
    .join(entries)
    .where(
        matches.c.evening_id == bindparam("evening"),
        matches.c.table_number == bindparam("table"),
        # Correcting an earlier match is not playing it.
        entries.c.kind.in_(("create", "add", "bid")),
    )
    .order_by(entries.c.made_at.desc())
    .limit(1)
)


def in_play_at_table(match: Match) -> str:
    """The id of the match last begun, bid in or scored at this one's table. So a false start gives way again."""
    return db.session.scalar(_LAST_PLAYED, {"evening": match.evening_id, "table": match.table_number}) or match.id
