"""Groups and evenings come into being, unnamed, with their first match."""

import time

from sqlalchemy import insert, select

from scoring.book.database import db, new_id
from scoring.book.matches import Match
from scoring.book.tables import evenings, groups

# Kuwait and Saudi Arabia share it.
DEFAULT_ZONE = "Asia/Riyadh"
# A pause this long ends an evening; midnight does not.
LONGEST_PAUSE = 6 * 3600


def create_group() -> str:
    group_id = new_id()
    db.session.execute(insert(groups), {"id": group_id, "key": new_id(), "created_at": time.time()})
    return group_id


def create_evening(group_id: str, zone: str = DEFAULT_ZONE) -> str:
    evening = {"id": new_id(), "key": new_id(), "group_id": group_id, "zone": zone, "created_at": time.time()}
    db.session.execute(insert(evenings), evening)
    return str(evening["id"])


def still_going(last: Match) -> bool:
    """Whether a match that starts now belongs to the same evening as this one."""
    closed = db.session.scalar(select(evenings.c.closed).where(evenings.c.id == last.evening_id))
    return not closed and time.time() - last.changed_at < LONGEST_PAUSE
