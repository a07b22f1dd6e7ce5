"""Which of a phone's requests are stored, for when their replies were lost."""

from sqlalchemy import bindparam, select

from scoring.storage.database import db
from scoring.storage.models import entries

LATEST = 12
# Every save asks, so the query is ready-made.
_REQUESTS = (
    select(entries.c.request_id, entries.c.made_at)
    .where(entries.c.match_id == bindparam("match"), entries.c.revision.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.revision)
)
_MADE_AT = (
    select(entries.c.revision)
    .where(entries.c.match_id == bindparam("match"), entries.c.made_at == bindparam("at"))
    .order_by(entries.c.revision.desc())
    .limit(1)
)
_OTHERS = select(entries.c.revision).where(
    entries.c.match_id == bindparam("match"), entries.c.revision > bindparam("since"), entries.c.by != bindparam("by")
)


def latest_requests(match_id: str, revision: int) -> dict[str, float]:
    """When each of the last few revisions was made, up to this one, by the id of its request."""
    wanted = {"match": match_id, "first": revision - LATEST + 1, "last": revision}
    return dict(db.session.execute(_REQUESTS, wanted).all())


def is_lost(match_id: str, made_at: float) -> bool:
    """Whether the entry that was made then is gone, as after a restore. Its revision may have been given again."""
    return db.session.scalar(_MADE_AT, {"match": match_id, "at": made_at}) is None


def others_wrote(match_id: str, since: int, by: str | None) -> bool:
    """Whether a phone with another tag has changed the match after this revision."""
    return db.session.scalar(_OTHERS, {"match": match_id, "since": since, "by": by or ""}) is not None
