"""Which phone may write what. A phone keeps a match, an evening or a group once it has shown its key."""

from sqlalchemy import bindparam, delete, insert, or_, select, union
from sqlalchemy.exc import IntegrityError

from scoring.book.database import db
from scoring.book.matches import Match, match_from
from scoring.book.players import names_of
from scoring.book.tables import groups, keepers, matches

# An unnamed group gives no hold on its matches, or its first phone could never be revoked.
_DIWANIYA = select(groups.c.id).where(groups.c.id == matches.c.group_id, groups.c.name != "").correlate(matches)
_KEEPS_MATCH = select(keepers.c.phone).where(
    matches.c.id == bindparam("id"),
    keepers.c.phone == bindparam("phone"),
    or_(
        keepers.c.kept_id == matches.c.id,
        keepers.c.kept_id == matches.c.evening_id,
        keepers.c.kept_id == _DIWANIYA.scalar_subquery(),
    ),
)


def keeps_match(phone: str, match_id: str) -> bool:
    return db.session.execute(_KEEPS_MATCH, {"phone": phone, "id": match_id}).first() is not None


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
