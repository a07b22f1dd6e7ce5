"""What merging or erasing a player does to his tournaments."""

import time

from sqlalchemy import select, update

from scoring.storage.database import db
from scoring.storage.groups.players import group_names
from scoring.storage.models import matches
from scoring.storage.tournaments.models import tournaments
from scoring.storage.tournaments.rows import load_team


def in_tournaments(group_id: str, old: str, new: str | None) -> None:
    """Call while `old` still has his name. The caller commits."""
    theirs = update(tournaments).where(tournaments.c.group_id == group_id).values(changed_at=tournaments.c.changed_at)
    for stored in db.session.execute(theirs.returning(*tournaments.c["id", "evening_id", "record"])).all():
        for team in (team for team in stored.record["teams"] if old in team["seats"]):
            names = group_names(group_id)
            label = load_team(team, names).label
            team["seats"] = [new if player == old else player for player in team["seats"]]
            _relabel(stored.evening_id, label, load_team(team, names).label)
            state = {"record": stored.record, "changed_at": time.time()}
            db.session.execute(update(tournaments).where(tournaments.c.id == stored.id), state)


def _relabel(evening_id: str, old: str, new: str) -> None:
    """A team with no name of its own has its players' on its sheets."""
    played = select(matches.c.id, matches.c.setup).where(matches.c.evening_id == evening_id)
    for match_id, setup in db.session.execute(played.with_for_update()).all() if old != new else ():
        if old in setup["teams"].values():
            teams = {side: new if name == old else name for side, name in setup["teams"].items()}
            db.session.execute(update(matches).where(matches.c.id == match_id), {"setup": setup | {"teams": teams}})
