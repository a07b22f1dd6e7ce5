"""Which of a phone's requests are stored, for when their replies were lost."""

from sqlalchemy import bindparam, select

from scoring.storage.database import db
from scoring.storage.models import entries

LATEST = 12
# Every save asks, so the query is ready-made.
_REQUESTS = (
    select(entries.c.request_id)
    .where(entries.c.match_id == bindparam("match"), entries.c.revision.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.revision)
)
_OTHERS = select(entries.c.revision).where(
    entries.c.match_id == bindparam("match"), entries.c.revision > bindparam("since"), entries.c.by != bindparam("by")
)


def latest_requests(match_id: str, revision: int) -> list[str]:
    """The ids of the requests that made the last few revisions, up to this one."""
    return list(db.session.scalars(_REQUESTS, {"match": match_id, "first": revision - LATEST + 1, "last": revision}))


def others_wrote(match_id: str, since: int, by: str | None) -> bool:
    """Whether a phone with another tag has changed the match after this revision."""
    return db.session.scalar(_OTHERS, {"match": match_id, "since": since, "by": by or ""}) is not None
