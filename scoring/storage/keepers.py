"""The ladder of who may write. A phone holds a match, an evening or a group once it has begun it or shown its key.

Each rung may do all that the rungs below it may, and can read their keys. So replacing a key replaces those below it.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, Table, bindparam, case, delete, func, or_, select, union, update

from scoring.play.matches.match import Match
from scoring.storage.database import db, in_batches, new_id, transaction, upsert
from scoring.storage.models import evenings, groups, keepers, matches, tournaments

Kind = Literal["match", "evening", "tournament", "group"]


class Rung(IntEnum):
    WATCHER = 0
    # Scores the match that he was handed, and those that follow it at its table, until the evening is closed.
    SCORER = 1
    EVENING_KEEPER = 2
    GROUP_KEEPER = 3


_handed = matches.alias("handed")
_AT_THE_TABLE = (
    _handed.c.evening_id == matches.c.evening_id,
    _handed.c.table_number == matches.c.table_number,
    _handed.c.created_at <= matches.c.created_at,
)


def _holds(phone: Any, thing_id: Any) -> ColumnElement[bool]:
    mine = keepers.alias()
    return select(mine.c.phone).where(mine.c.phone == phone, mine.c.kept_id == thing_id).correlate_except(mine).exists()


def _rung(phone: Any, *handed: ColumnElement[bool]) -> ColumnElement[int]:
    """A phone's rung in a row of `evenings`. `handed` picks the matches that make their holder a scorer."""
    scores = select(_handed.c.id).where(*handed, _holds(phone, _handed.c.id)).correlate_except(_handed).exists()
    return case(
        (_holds(phone, evenings.c.group_id), Rung.GROUP_KEEPER.value),
        (_holds(phone, evenings.c.id), Rung.EVENING_KEEPER.value),
        (scores, Rung.SCORER.value),
        else_=Rung.WATCHER.value,
    )


# Every save asks, so the query is ready-made.
_MATCH_RUNG = (
    select(
        _rung(bindparam("phone"), *_AT_THE_TABLE),
        evenings.c.closed & matches.c.standing["ending"].as_string().is_not(None),
    )
    .join_from(matches, evenings)
    .where(matches.c.id == bindparam("id"))
)


def match_rung(phone: str, match_id: str) -> Rung:
    found = db.session.execute(_MATCH_RUNG, {"phone": phone, "id": match_id}).first()
    rung, settled = found or (Rung.WATCHER, False)
    # Closing an evening settles its results. A match that was still being played may be finished.
    return Rung.WATCHER if rung == Rung.SCORER and settled else Rung(rung)


def evening_rung(phone: str, evening_id: str, table: int | None = None) -> Rung:
    """`SCORER` is for the scorer of this table, or without `table` of any, while the evening is not closed."""
    handed = [_handed.c.evening_id == evenings.c.id, ~evenings.c.closed]
    handed += [] if table is None else [_handed.c.table_number == table]
    return Rung(db.session.scalar(select(_rung(phone, *handed)).where(evenings.c.id == evening_id)) or Rung.WATCHER)


def recorders(match: Match) -> dict[str, Rung]:
    """Every phone that can record in this match now."""
    played = select(matches.c.id).where(matches.c.evening_id == match.evening_id)
    at_table = db.session.scalars(played.where(matches.c.table_number == match.table_number)).all()
    holding = select(keepers.c.phone).where(keepers.c.kept_id.in_([match.group_id, match.evening_id, *at_table]))
    rungs = {phone: match_rung(phone, match.id) for phone in db.session.scalars(holding.distinct()).all()}
    return {phone: rung for phone, rung in rungs.items() if rung}


def keeps_match(phone: str, match_id: str) -> bool:
    return match_rung(phone, match_id) >= Rung.SCORER


def keeps_evening(phone: str, evening_id: str) -> bool:
    return evening_rung(phone, evening_id) >= Rung.EVENING_KEEPER


def keeps(phone: str, thing_id: str) -> bool:
    """Whether the phone holds this very thing, and not merely something above it."""
    return bool(db.session.scalar(select(_holds(phone, thing_id))))


def held_by(phone: str) -> Select[Any]:
    return select(keepers.c.kept_id).where(keepers.c.phone == phone)


def has_keeper(phone: str) -> ColumnElement[bool]:
    """Picks the evenings that this phone keeps."""
    return or_(evenings.c.id.in_(held_by(phone)), evenings.c.group_id.in_(held_by(phone)))


def has_scorer(phone: str) -> ColumnElement[bool]:
    """Picks the evenings that this phone keeps, and those in which it was handed a table."""
    handed = select(_handed.c.evening_id).where(_handed.c.id.in_(held_by(phone)))
    return or_(has_keeper(phone), evenings.c.id.in_(handed))


def is_ownerless(group_id: str) -> bool:
    """True of the group made for a match that came from a program or a command."""
    held = select(keepers.c.phone).where(keepers.c.kept_id == group_id).exists()
    organised = select(tournaments.c.id).where(tournaments.c.group_id == group_id).exists()
    unnamed = select(groups.c.id).where(groups.c.id == group_id, groups.c.name == "")
    return bool(db.session.scalar(unnamed.where(~held, ~organised)))


def hold(phone: str, group_id: str | None) -> None:
    """Makes other requests of this phone or this group wait for the commit, so that only one opens an evening."""
    db.session.execute(update(groups).where(groups.c.id == group_id).values(created_at=groups.c.created_at))
    if group_id is None and db.engine.dialect.name == "postgresql":
        # A new phone has no row to lock. SQLite has locked the whole file by now.
        db.session.execute(select(func.pg_advisory_xact_lock(func.hashtext(phone))))


def grant(phone: str, *thing_ids: str) -> None:
    if rows := [{"phone": phone, "kept_id": thing_id} for thing_id in thing_ids]:
        db.session.execute(upsert(keepers).on_conflict_do_nothing(), rows)


def leave_table(match: Match) -> None:
    """Before a match is moved or deleted. Its scorers may finish it, and keep the table's later matches."""
    for phone in () if match.standing.over else recorders(match):
        grant(phone, match.id)
    at_table = select(matches.c.id).filter_by(evening_id=match.evening_id, table_number=match.table_number)
    later = at_table.where(matches.c.created_at > match.created_at).order_by(matches.c.created_at)
    handed = keepers.c.kept_id.in_(at_table.where(matches.c.created_at <= match.created_at))
    for phone in db.session.scalars(select(keepers.c.phone).where(handed).distinct()).all():
        grant(phone, *db.session.scalars(later.limit(1)))


@transaction()
def admit(phone: str, kind: Kind, thing_id: str, key: str, *also: str) -> bool:
    """Lets this phone hold the thing, and `also` too, unless the key has been replaced since it was checked."""
    table = {"match": matches, "evening": evenings, "tournament": tournaments, "group": groups}[kind]
    # The update waits for a revocation that is under way, which would otherwise miss this phone.
    still = update(table).where(table.c.id == thing_id, table.c.key == key).values(key=key)
    if db.session.execute(still.returning(table.c.id)).first() is None:
        return False
    grant(phone, thing_id, *also)
    return True


def revoke(*thing_ids: str) -> None:
    """Forgets who held things that are being deleted or replaced."""
    for batch in in_batches(thing_ids):
        db.session.execute(delete(keepers).where(keepers.c.kept_id.in_(batch)))


@transaction()
def change_keys(group_id: str, phone: str) -> bool:
    """Leaves this phone as the only one that can write anything in the group. False if it does not keep the group."""
    hold(phone, group_id)
    # Asked under the lock: of two phones that shut each other out, only the first may.
    if allowed := keeps(phone, group_id):
        _replace_keys(groups, groups.c.id == group_id, [phone])
        _replace_keys(tournaments, tournaments.c.group_id == group_id, [phone])
        _replace_keys(evenings, evenings.c.group_id == group_id, [phone])
        _replace_keys(matches, matches.c.group_id == group_id, [phone])
    return allowed


@transaction()
def stop_others(phone: str, evening_id: str, table: int | None = None) -> bool:
    """Stops the other scorers of a table, or without `table` all the evening's other scorers and keepers.

    No phone on a higher rung than those is touched. False if this phone is itself on a lower one.
    """
    this = evenings.c.id == evening_id
    group_id = db.session.scalar(update(evenings).where(this).values(key=evenings.c.key).returning(evenings.c.group_id))
    stopped = Rung.EVENING_KEEPER if table is None else Rung.SCORER
    # Asked under the lock, as above.
    if allowed := evening_rung(phone, evening_id, table) >= stopped:
        shut_out(group_id or "", evening_id, table, phone)
    return allowed


def shut_out(group_id: str, evening_id: str, table: int | None, *spared: str) -> None:
    """Replaces the keys of a table, or without `table` of the whole evening."""
    above = [group_id] if table is None else [group_id, evening_id]
    spared += tuple(db.session.scalars(select(keepers.c.phone).where(keepers.c.kept_id.in_(above))))
    played = matches.c.evening_id == evening_id
    if table is None:
        _replace_keys(evenings, evenings.c.id == evening_id, spared)
    _replace_keys(matches, played if table is None else played & (matches.c.table_number == table), spared)


def _replace_keys(table: Table, which: ColumnElement[bool], spared: Sequence[str]) -> None:
    ids = select(table.c.id).where(which)
    if keys := [{"keyed": each, "key": new_id()} for each in db.session.scalars(ids.order_by(table.c.id))]:
        db.session.execute(update(table).where(table.c.id == bindparam("keyed")), keys)
    db.session.execute(delete(keepers).where(keepers.c.kept_id.in_(ids), keepers.c.phone.not_in(spared)))


def scored_on(phone: str) -> ColumnElement[bool]:
    """Picks the matches at this phone's tables and evenings."""
    mine = held_by(phone)
    # Naming a guest's evenings first keeps SQLite from trying every stored match against every one that he holds.
    visited = select(_handed.c.evening_id).where(_handed.c.id.in_(mine), _handed.c.evening_id.not_in(mine))
    at_his_table = select(_handed.c.id).where(_holds(phone, _handed.c.id), *_AT_THE_TABLE).exists()
    ids = union(
        select(matches.c.id).where(matches.c.evening_id.in_(mine)),
        select(matches.c.id).where(matches.c.evening_id.in_(visited), at_his_table),
    )
    return matches.c.id.in_(ids)
