"""What merging or erasing a player does to his tournaments' records. Their sheets are for `labels`."""

import time

from sqlalchemy import update

from scoring.storage.database import db
from scoring.storage.tournaments.models import tournaments


def in_tournaments(group_id: str, old: str, new: str | None) -> None:
    """The caller commits."""
    theirs = update(tournaments).where(tournaments.c.group_id == group_id).values(changed_at=tournaments.c.changed_at)
    for stored in db.session.execute(theirs.returning(*tournaments.c["id", "record"])).all():
        seatings = [team["seats"] for team in stored.record["teams"]]
        if any(old in seats for seats in seatings):
            # Nobody plays for two teams: both spellings may have been entered, before either had played.
            heir = None if any(new in seats for seats in seatings) else new
            for seats in seatings:
                seats[:] = [heir if player == old else player for player in seats]
            state = {"record": stored.record, "changed_at": time.time()}
            db.session.execute(update(tournaments).where(tournaments.c.id == stored.id), state)
