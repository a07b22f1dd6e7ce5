"""Which requests are stored, for when a reply was lost or a backup restored."""

from sqlalchemy import bindparam, select

from scoring.play.matches.match import Match
from scoring.storage.database import db
from scoring.storage.models import entries

LATEST = 12
# Every save asks, so the query is ready-made.
_REQUESTS = select(entries.c.request_id).where(
    entries.c.match_id == bindparam("match"), entries.c.revision.between(bindparam("first"), bindparam("last"))
)
_MARK = select(entries.c.made_at).where(entries.c.match_id == bindparam("match"), entries.c.revision == bindparam("at"))
_MADE_AT = (
    select(entries.c.revision)
    .where(entries.c.match_id == bindparam("match"), entries.c.made_at == bindparam("at"))
    .order_by(entries.c.revision.desc())
    .limit(1)
)
_OTHERS = select(entries.c.revision).where(
    entries.c.match_id == bindparam("match"), entries.c.revision > bindparam("since"), entries.c.by != bindparam("by")
)


def latest_requests(match_id: str, revision: int) -> list[str]:
    """The ids of the requests that made the last few revisions, up to this one."""
    return list(db.session.scalars(_REQUESTS, {"match": match_id, "first": revision - LATEST + 1, "last": revision}))


def mark_of(match: Match) -> float:
    """When its latest entry was made, which a change to it `follows`. The first is in every backup, and needs none."""
    return (match.revision > 1 and db.session.scalar(_MARK, {"match": match.id, "at": match.revision})) or 0


def is_lost(match_id: str, made_at: float) -> bool:
    """Whether the entry that was made then is gone, as after a restore. Its revision may have been given again."""
    return db.session.scalar(_MADE_AT, {"match": match_id, "at": made_at}) is None


def others_wrote(match_id: str, since: int, by: str | None) -> bool:
    """Whether a phone with another tag has changed the match after this revision."""
    return db.session.scalar(_OTHERS, {"match": match_id, "since": since, "by": by or ""}) is not None
