"""Withdrawing a tournament's links, and deleting it."""

from sqlalchemy import delete, select, update

from scoring.play.matches.locking import lock
from scoring.play.tournaments.hall import Run
from scoring.storage.database import db, new_id
from scoring.storage.evenings.store import store
from scoring.storage.groups.erasing import delete_group
from scoring.storage.keepers import grant, revoke, stop_others
from scoring.storage.matches.store import match_from
from scoring.storage.models import groups, matches
from scoring.storage.tournaments.models import tournaments
from scoring.storage.tournaments.sheets import Sheets


def replace_links(run: Run, phone: str) -> None:
    """Every link but the watch link stops working, and so does every table's card."""
    db.session.execute(update(tournaments).where(tournaments.c.id == run.id).values(key=new_id()))
    revoke(run.id)
    grant(phone, run.id, run.evening_id)
    stop_others(phone, run.evening_id)


def delete_tournament(run: Run, phone: str) -> None:
    """A diwaniya keeps the matches, as an evening that is over. Any other tournament takes them with it."""
    revoke(run.id)
    if not db.session.scalar(select(groups.c.name).where(groups.c.id == run.group_id)):
        delete_group(run.group_id)
        return
    db.session.execute(delete(tournaments).where(tournaments.c.id == run.id))
    sheets = Sheets(None)
    for stored in db.session.execute(select(matches).where(matches.c.evening_id == run.evening_id)).all():
        sheets.bring(match_from(stored), lambda match: lock(None) if match.setup["locked"] else None)
    store(run.evening_id, roster={}, closed=True)
    # Unlocked sheets must not be left open to whoever once held a table's card.
    stop_others(phone, run.evening_id)
