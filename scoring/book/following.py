"""Which match a screen that follows a table all evening should be showing."""

from sqlalchemy import select

from scoring.book.database import db
from scoring.book.matches import Match
from scoring.book.tables import matches


def latest_at_table(match: Match) -> str:
    """The id of the newest match at this match's table, which may be its own."""
    later = select(matches.c.id).where(
        matches.c.evening_id == match.evening_id,
        matches.c.table_number == match.table_number,
        matches.c.created_at > match.created_at,
    )
    return db.session.scalar(later.order_by(matches.c.created_at.desc()).limit(1)) or match.id
