"""Reads an evening's counter for a change to one of its matches. `play.evenings.stamps` says what it is."""

from sqlalchemy import bindparam, func, select

from scoring.play.evenings.stamps import stamp_after
from scoring.storage.database import db
from scoring.storage.models import evenings, matches

_PLAYED = select(func.max(matches.c.changed_at)).where(matches.c.evening_id == evenings.c.id).scalar_subquery()
_LATEST = select(_PLAYED, evenings.c.roster["stamp"].as_float()).where(evenings.c.id == bindparam("id"))


def next_stamp(evening_id: str) -> float:
    return stamp_after(filter(None, db.session.execute(_LATEST, {"id": evening_id}).first() or ()))
