"""Which of a phone's requests are stored, for when their replies were lost."""

from sqlalchemy import select

from scoring.storage.database import db
from scoring.storage.models import entries

LATEST = 12


def latest_requests(match_id: str, revision: int) -> list[str]:
    """The ids of the requests that made the last few revisions, up to this one."""
    wanted = (entries.c.match_id == match_id, entries.c.revision.between(revision - LATEST + 1, revision))
    return list(db.session.scalars(select(entries.c.request_id).where(*wanted)))


def is_stored(match_id: str, request_id: str) -> bool:
    wanted = (entries.c.match_id == match_id, entries.c.request_id == request_id)
    return db.session.scalar(select(entries.c.revision).where(*wanted)) is not None
