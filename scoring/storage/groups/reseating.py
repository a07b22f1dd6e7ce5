"""Puts another player, or nobody, wherever a player is named. The caller holds the group's lock, and commits."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, cast, insert, select, update

from scoring.storage.database import db, new_id
from scoring.storage.evenings.store import store
from scoring.storage.groups.standings import uncount
from scoring.storage.models import entries, evenings, matches
from scoring.storage.tournaments.labels import name_of, relabel

_STATES = ("before", "after", "reversal")


def naming(column: ColumnElement[Any], player: str) -> ColumnElement[bool]:
    return cast(column, Text).contains(player)


def _told_of(player: str) -> ColumnElement[bool]:
    before, after, reversal = (naming(entries.c[state], player) for state in _STATES)
    return (entries.c.kind != "add") & (before | after | reversal)


def matches_naming(group_id: str, player: str) -> Select[*tuple[Any, ...]]:
    """In their seats or their histories."""
    told = select(entries.c.revision).where(entries.c.match_id == matches.c.id, _told_of(player)).exists()
    return select(matches.c.id).where(matches.c.group_id == group_id, naming(matches.c.setup, player) | told)


def evenings_naming(group_id: str, player: str) -> Select[*tuple[Any, ...]]:
    return select(evenings.c.id).where(evenings.c.group_id == group_id, naming(evenings.c.roster, player))


def in_matches(group_id: str, old: str, new: str | None, match_ids: Sequence[str]) -> None:
    relabel(old, name_of(new), matches.c.id.in_(match_ids))
    theirs = update(matches).where(matches.c.id.in_(match_ids), naming(matches.c.setup, old))
    # As in any write, raising the revision first takes the rows' locks.
    raised = theirs.values(revision=matches.c.revision + 1)
    seated = db.session.execute(raised.returning(*matches.c["id", "revision", "setup"])).all()
    for each in seated:
        setup = _reseated(each.setup, old, new)
        db.session.execute(update(matches).where(matches.c.id == each.id), {"setup": setup})
        entry = {"match_id": each.id, "revision": each.revision, "request_id": new_id(), "kind": "setup"}
        told = {"before": {}, "after": {"seats": setup["seats"]}, "made_at": time.time()}
        db.session.execute(insert(entries), entry | told)
    for each in db.session.execute(select(entries).where(entries.c.match_id.in_(match_ids), _told_of(old))).all():
        this = update(entries).where(entries.c.match_id == each.match_id, entries.c.revision == each.revision)
        db.session.execute(this, {state: _reseated(each._mapping[state], old, new) for state in _STATES})
    uncount(group_id, [each.id for each in seated])


def _reseated(state: Any, old: str, new: str | None) -> Any:
    if not isinstance(state, dict):
        return state
    changed = {name: _reseated(value, old, new) for name, value in state.items()}
    if "seats" in state:
        # Nobody has two seats: both spellings may have been seated once, by mistake.
        heir = None if new in state["seats"] else new
        seats = [heir if player == old else player for player in state["seats"]]
        changed["seats"] = seats if any(seats) else []
    return changed


def in_rosters(old: str, new: str | None, evening_ids: Sequence[str]) -> None:
    theirs = update(evenings).where(evenings.c.id.in_(evening_ids), naming(evenings.c.roster, old))
    raised = theirs.values(revision=evenings.c.revision + 1).returning(evenings.c.id, evenings.c.roster)
    for evening_id, roster in db.session.execute(raised).all():
        guests: dict[str, Any] = {}
        # If both spellings came, he arrived with the first and is as he was last marked.
        for guest in sorted(roster["guests"], key=lambda guest: float(guest["marked_at"])):
            if player := new if guest["id"] == old else guest["id"]:
                arrived_at = min(guest["arrived_at"], guests.get(player, guest)["arrived_at"])
                guests[player] = {**guest, "id": player, "arrived_at": arrived_at}
        store(evening_id, roster=roster | {"guests": sorted(guests.values(), key=lambda guest: guest["arrived_at"])})
