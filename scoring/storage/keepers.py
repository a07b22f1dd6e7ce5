"""Which phone may write what. A phone keeps a match, an evening or a group once it has shown its key."""

from typing import Literal

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, or_, select, union, update
from sqlalchemy.exc import IntegrityError

from scoring.play.matches.match import Match
from scoring.storage.database import db, new_id
from scoring.storage.groups.players import names_of
from scoring.storage.matches.store import match_from
from scoring.storage.models import entries, evenings, groups, keepers, matches

_KEEPS_MATCH = select(keepers.c.phone).where(
    matches.c.id == bindparam("id"),
    keepers.c.phone == bindparam("phone"),
    or_(keepers.c.kept_id == matches.c.id, keepers.c.kept_id == matches.c.evening_id),
)


def keeps_match(phone: str, match_id: str) -> bool:
    # Every save asks, so the usual case has a ready-made query. The second finds a diwaniya's keepers.
    if db.session.execute(_KEEPS_MATCH, {"phone": phone, "id": match_id}).first():
        return True
    held = select(matches.c.id).join(evenings).where(matches.c.id == match_id, kept_by(phone))
    return db.session.execute(held).first() is not None


def keeps_evening(phone: str, evening_id: str) -> bool:
    held = select(evenings.c.id).where(evenings.c.id == evening_id, kept_by(phone))
    return db.session.execute(held).first() is not None


def hold(phone: str, group_id: str | None) -> None:
    """Makes other requests of this phone or this group wait for the commit, so that only one opens an evening."""
    db.session.execute(update(groups).where(groups.c.id == group_id).values(created_at=groups.c.created_at))
    if group_id is None and db.engine.dialect.name == "postgresql":
        # A new phone has no row to lock. SQLite has locked the whole file by now.
        db.session.execute(select(func.pg_advisory_xact_lock(func.hashtext(phone))))


def keeps(phone: str, kept_id: str) -> bool:
    held = select(keepers).where(keepers.c.phone == phone, keepers.c.kept_id == kept_id)
    return db.session.execute(held).first() is not None


def grant(phone: str, *kept_ids: str) -> None:
    """The caller commits."""
    for kept_id in kept_ids:
        if not keeps(phone, kept_id):
            try:
                with db.session.begin_nested():
                    db.session.execute(insert(keepers), {"phone": phone, "kept_id": kept_id})
            except IntegrityError:
                # The same link, opened twice at once.
                continue


def revoke(*kept_ids: str, but: str = "") -> None:
    """The caller commits."""
    db.session.execute(delete(keepers).where(keepers.c.kept_id.in_(kept_ids), keepers.c.phone != but))


def kept_matches(phone: str, most: int, skip: int = 0, game: str | None = None) -> list[Match]:
    """The heads of the matches that this phone scores, the last one played first."""
    mine = select(keepers.c.kept_id).where(keepers.c.phone == phone)
    ids = union(*(select(matches.c.id).where(column.in_(mine)) for column in (matches.c.id, matches.c.evening_id)))
    query = select(matches).where(matches.c.id.in_(ids), *([matches.c.game == game] if game else []))
    found = db.session.execute(query.order_by(matches.c.changed_at.desc()).limit(most).offset(skip)).all()
    names = names_of({player for each in found for player in each.setup["seats"]})
    return [match_from(each, names) for each in found]


def admit(phone: str, kind: Literal["match", "evening", "group"], kept_id: str, key: str, *also: str) -> bool:
    """Makes this phone a keeper, of `also` too, unless the key has been replaced since it was checked."""
    table = {"match": matches, "evening": evenings, "group": groups}[kind]
    # The update waits for a revocation that is under way, which would otherwise miss this phone.
    still = update(table).where(table.c.id == kept_id, table.c.key == key).values(key=key)
    if db.session.execute(still.returning(table.c.id)).first() is None:
        db.session.rollback()
        return False
    grant(phone, kept_id, *also)
    db.session.commit()
    return True


def kept_by(phone: str) -> ColumnElement[bool]:
    """Picks the evenings whose key this phone has shown, and its diwaniyas' unless their scorer revoked the others."""
    mine = select(keepers.c.kept_id).where(keepers.c.phone == phone)
    diwaniyas = select(groups.c.id).where(groups.c.id.in_(mine), groups.c.name != "")
    played = matches.alias()
    revoked = select(played.c.id).join(entries, entries.c.match_id == played.c.id)
    revoked = revoked.where(played.c.evening_id == evenings.c.id, entries.c.kind == "new_key")
    return or_(evenings.c.id.in_(mine), evenings.c.group_id.in_(diwaniyas) & ~revoked.exists())


def change_keys(group_id: str, phone: str) -> None:
    """The old keeper's link stops working, and every other phone stops keeping the group."""
    db.session.execute(update(groups).where(groups.c.id == group_id).values(key=new_id()))
    revoke(group_id, but=phone)
    grant(phone, group_id)
    db.session.commit()
