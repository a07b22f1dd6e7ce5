"""Which match a screen that follows a table all evening should be showing."""

from sqlalchemy import select

from scoring.storage.database import db
from scoring.storage.evenings.store import must_find
from scoring.storage.matches.store import Match
from scoring.storage.models import matches


def latest_at_table(match: Match) -> str:
    """The id of the newest match at this match's table, which may be its own."""
    later = select(matches.c.id).where(
        matches.c.evening_id == match.evening_id,
        matches.c.table_number == match.table_number,
        matches.c.created_at > match.created_at,
    )
    if db.session.scalar(later.limit(1)) is None:
        return match.id
    # The evening knows which empty matches the table walked away from.
    return must_find(match.evening_id).played_at(match.table_number)[-1].id
