"""Merges two players, and erases a player, a match or a group. Each commits, all or nothing."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, delete, exists, insert, select, update

from referee.rulings import Fault, Refusal
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.storage.database import db, new_id
from scoring.storage.evenings.store import must_find, store
from scoring.storage.groups.players import group_names
from scoring.storage.groups.standings import lock, uncount
from scoring.storage.keepers import revoke
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.models import entries, evenings, groups, keepers, matches, players

_STATES = ("before", "after", "reversal")


def _naming(column: ColumnElement[Any], player: str) -> ColumnElement[bool]:
    return cast(column, Text).contains(player)


def shared_matches(group_id: str, one: str, another: str) -> Sequence[str]:
    both = (_naming(matches.c.setup, one), _naming(matches.c.setup, another))
    return db.session.scalars(select(matches.c.id).where(matches.c.group_id == group_id, *both)).all()


def merge_players(group_id: str, gone: str, kept: str) -> None:
    """Everything that `gone` played becomes `kept`'s."""
    _must_hold(group_id, gone, kept)
    if gone == kept or shared_matches(group_id, gone, kept):
        db.session.rollback()
        raise Refusal(Fault("players_sat_together"))
    _replace_player(group_id, gone, kept)


def erase_player(group_id: str, player: str) -> None:
    """His matches stay, with his seat unnamed."""
    _must_hold(group_id, player)
    _replace_player(group_id, player, None)


def _must_hold(group_id: str, *people: str) -> None:
    if not lock(group_id) or not set(people) <= group_names(group_id).keys():
        db.session.rollback()
        raise NotFound("no_such_player")


def _replace_player(group_id: str, old: str, new: str | None) -> None:
    _in_rosters(group_id, old, new)
    seated = _in_matches(group_id, old, new)
    _in_histories(group_id, old, new)
    for first in range(0, len(seated), 500):
        uncount(group_id, [each.id for each in seated[first : first + 500]])
    db.session.execute(delete(players).where(players.c.id == old))
    _commit_for_good()
    # Only a table that is still being played has anyone waiting for news.
    for each in sorted(seated, key=lambda match: float(match.changed_at))[-10:]:
        commit_and_tell(each.id, each.revision)


def _in_matches(group_id: str, old: str, new: str | None) -> Sequence[Any]:
    theirs = update(matches).where(matches.c.group_id == group_id, _naming(matches.c.setup, old))
    # As in any write, raising the revision first takes the rows' locks.
    raised = theirs.values(revision=matches.c.revision + 1)
    seated = db.session.execute(raised.returning(*matches.c["id", "revision", "setup", "changed_at"])).all()
    for each in seated:
        setup = _reseated(each.setup, old, new)
        db.session.execute(update(matches).where(matches.c.id == each.id), {"setup": setup})
        entry = {"match_id": each.id, "revision": each.revision, "request_id": new_id(), "kind": "setup"}
        told = {"before": {}, "after": {"seats": setup["seats"]}, "made_at": time.time()}
        db.session.execute(insert(entries), entry | told)
    return seated


def _histories_naming(group_id: str, player: str) -> Any:
    before, after, reversal = (_naming(entries.c[state], player) for state in _STATES)
    query = select(entries).join_from(entries, matches).where(matches.c.group_id == group_id)
    return query.where(entries.c.kind != "add", before | after | reversal)


def _in_histories(group_id: str, old: str, new: str | None) -> None:
    for each in db.session.execute(_histories_naming(group_id, old)).all():
        this = update(entries).where(entries.c.match_id == each.match_id, entries.c.revision == each.revision)
        db.session.execute(this, {state: _reseated(each._mapping[state], old, new) for state in _STATES})


def _reseated(state: Any, old: str, new: str | None) -> Any:
    if not isinstance(state, dict):
        return state
    changed = {name: _reseated(value, old, new) for name, value in state.items()}
    if "seats" in state:
        seats = [new if player == old else player for player in state["seats"]]
        changed["seats"] = seats if any(seats) else []
    return changed


def _in_rosters(group_id: str, old: str, new: str | None) -> None:
    theirs = update(evenings).where(evenings.c.group_id == group_id, _naming(evenings.c.roster, old))
    raised = theirs.values(revision=evenings.c.revision + 1).returning(evenings.c.id, evenings.c.roster)
    for evening_id, roster in db.session.execute(raised).all():
        guests: dict[str, Any] = {}
        # If both spellings came, he arrived with the first and is as he was last marked.
        for guest in sorted(roster["guests"], key=lambda guest: float(guest["marked_at"])):
            if player := new if guest["id"] == old else guest["id"]:
                arrived_at = min(guest["arrived_at"], guests.get(player, guest)["arrived_at"])
                guests[player] = {**guest, "id": player, "arrived_at": arrived_at}
        store(evening_id, roster=roster | {"guests": sorted(guests.values(), key=lambda guest: guest["arrived_at"])})


def delete_match(match: Match) -> None:
    """An evening goes with its last match, unless people are waiting to play. So does an unnamed group."""
    lock(match.group_id)
    uncount(match.group_id, [match.id])
    db.session.execute(delete(matches).where(matches.c.id == match.id))
    revoke(match.id)
    named = db.session.scalar(select(groups.c.name).where(groups.c.id == match.group_id))
    empty = select(evenings).where(
        evenings.c.id == match.evening_id, ~exists().where(matches.c.evening_id == evenings.c.id)
    )
    evening = db.session.execute(empty).first()
    if evening and not (evening.roster.get("guests") and must_find(evening.id).going):
        db.session.execute(delete(evenings).where(evenings.c.id == evening.id))
        revoke(evening.id)
    if not named:
        # Nobody keeps a list of an unnamed group's players, so a name would stay for ever, unseen.
        strays = [player for player in group_names(match.group_id) if not _is_named(match.group_id, player)]
        db.session.execute(delete(players).where(players.c.id.in_(strays)))
        if not db.session.scalar(select(exists().where(evenings.c.group_id == match.group_id))):
            db.session.execute(delete(groups).where(groups.c.id == match.group_id))
            revoke(match.group_id)
    _commit_for_good()
    commit_and_tell(match.id, match.revision + 1)


def _is_named(group_id: str, player: str) -> bool:
    places = (
        select(matches.c.id).where(matches.c.group_id == group_id, _naming(matches.c.setup, player)),
        select(evenings.c.id).where(evenings.c.group_id == group_id, _naming(evenings.c.roster, player)),
        _histories_naming(group_id, player),
    )
    return any(db.session.execute(query.limit(1)).first() for query in places)


def delete_group(group_id: str) -> None:
    lock(group_id)
    latest = select(matches.c.id, matches.c.revision).where(matches.c.group_id == group_id)
    watched = db.session.execute(latest.order_by(matches.c.changed_at.desc()).limit(10)).all()
    for table in (matches, evenings):
        theirs = select(table.c.id).where(table.c.group_id == group_id)
        db.session.execute(delete(keepers).where(keepers.c.kept_id.in_(theirs)))
    revoke(group_id)
    db.session.execute(delete(groups).where(groups.c.id == group_id))
    _commit_for_good()
    for match_id, revision in watched:
        commit_and_tell(match_id, revision + 1)


def _commit_for_good() -> None:
    db.session.commit()
    if db.engine.dialect.name == "sqlite":
        # The write-ahead log would keep what was erased until it is next overwritten.
        with db.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
