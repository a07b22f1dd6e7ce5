"""Withdrawing a tournament's links, and ending it for good."""

from sqlalchemy import delete, select, update

from scoring.play.matches.locking import lock
from scoring.play.tournaments.hall import Run
from scoring.storage.database import db, new_id, transaction
from scoring.storage.diwaniyas import holding
from scoring.storage.evenings.store import store
from scoring.storage.keepers import grant, revoke, stop_others
from scoring.storage.matches.writing import revise
from scoring.storage.models import evenings, matches, tournaments


@transaction()
def replace_links(run: Run, phone: str) -> None:
    """Every link but the watch link stops working, and so does every table's card."""
    db.session.execute(update(tournaments).where(tournaments.c.id == run.id).values(key=new_id()))
    revoke(run.id)
    grant(phone, run.id, run.evening_id)
    stop_others(phone, run.evening_id)


def end_in_diwaniya(run: Run, phone: str) -> None:
    """The tournament goes, and its matches stay as an evening that is over."""
    with holding(run.group_id):
        revoke(run.id)
        db.session.execute(delete(tournaments).where(tournaments.c.id == run.id))
        store(run.evening_id, roster={}, closed=True, revision=evenings.c.revision + 1)
        locked = matches.c.evening_id == run.evening_id, matches.c.setup["locked"].as_string().is_not(None)
        revise(db.session.scalars(select(matches.c.id).where(*locked)).all(), lock(None))
        # Unlocked sheets must not be left open to whoever once held a table's card.
        stop_others(phone, run.evening_id)
