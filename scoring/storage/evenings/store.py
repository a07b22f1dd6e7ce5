"""An evening as it is stored. Groups and evenings come into being, unnamed, with their first match."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

from sqlalchemy import ColumnElement, insert, or_, select, update

from scoring.storage.database import db, new_id
from scoring.storage.groups.players import names_of
from scoring.storage.matches.store import Match, match_from
from scoring.storage.matches.writing import NotFound
from scoring.storage.models import entries, evenings, groups, keepers, matches

# Kuwait and Saudi Arabia share it.
DEFAULT_ZONE = "Asia/Riyadh"
# A pause this long ends an evening; midnight does not.
LONGEST_PAUSE = 6 * 3600

Presence = Literal["here", "resting", "left"]


class Guest(TypedDict):
    id: str
    arrived_at: float
    presence: Presence
    # When the presence was last set.
    marked_at: float


class Roster(TypedDict, total=False):
    """Only what the matches cannot tell. The queue itself is worked out in `queue`."""

    guests: list[Guest]
    # How the last line-up was chosen.
    way: str
    best_of: int
    # These two hold a time for each table's number.
    series_from: dict[str, float]
    cleared_at: dict[str, float]
    reopened_at: float


@dataclass(frozen=True, slots=True)
class Evening:
    id: str
    key: str
    group_id: str
    name: str
    zone: str
    closed: bool
    roster: Roster
    revision: int
    created_at: float
    # Heads, oldest first, without the empty matches that the table walked away from.
    matches: tuple[Match, ...]
    # A player who has been erased or merged away is not here.
    names: dict[str, str]

    @property
    def active_at(self) -> float:
        # Correcting last week's match does not bring its evening back.
        played = (m.changed_at if m.changed_at - m.created_at < LONGEST_PAUSE else m.created_at for m in self.matches)
        arrived = (guest["marked_at"] for guest in self.roster.get("guests", ()))
        return max(self.created_at, self.roster.get("reopened_at", 0), *played, *arrived)

    @property
    def going(self) -> bool:
        return not self.closed and time.time() - self.active_at < LONGEST_PAUSE

    @property
    def tables(self) -> dict[int, Match]:
        """The match on each table that is in use."""
        latest = {match.table_number: match for match in self.matches}
        return {number: match for number, match in sorted(latest.items()) if self.cleared_at(match) is None}

    @property
    def free_table(self) -> int:
        used = self.tables
        return next(number for number in range(1, len(used) + 2) if number not in used)

    def played_at(self, table: int) -> list[Match]:
        return [match for match in self.matches if match.table_number == table]

    def without(self, match: Match) -> "Evening":
        return replace(self, matches=tuple(each for each in self.matches if each.id != match.id))

    def cleared_at(self, match: Match) -> float | None:
        """When the table was given up, if this match has not gone on since."""
        cleared = self.roster.get("cleared_at", {}).get(str(match.table_number), 0)
        return cleared if cleared >= (match.created_at if match.standing.winner else match.changed_at) else None

    def seats_of(self, match: Match) -> list[str | None]:
        """One for each seat. Two spellings that were merged leave one person, in the first of their seats."""
        seats: list[str | None] = [None] * match.game.seats(match.agreed.rules)
        for index, player in enumerate(match.setup["seats"][: len(seats)]):
            seats[index] = player if player and self.names.get(player) and player not in seats else None
        return seats


def create_group() -> str:
    group_id = new_id()
    db.session.execute(insert(groups), {"id": group_id, "key": new_id(), "created_at": time.time()})
    return group_id


def create_evening(group_id: str, zone: str = DEFAULT_ZONE, evening_id: str | None = None) -> str:
    evening_id = evening_id or new_id()
    evening = {"id": evening_id, "key": new_id(), "group_id": group_id, "zone": zone, "created_at": time.time()}
    db.session.execute(insert(evenings), evening)
    return evening_id


def is_empty(match: Match) -> bool:
    carried_over = len(set(match.setup["start"].values())) > 1
    return not (match.standing.hands or match.bid or match.setup["rulings"] or carried_over)


def _walked_away_from(match: Match, others: Sequence[Any]) -> bool:
    """Such a match is hidden and never deleted: a phone without a connection may still hold hands for it."""
    rivals = [each for each in others if each.table_number == match.table_number and each.id != match.id]
    if any(each.created_at > match.created_at for each in rivals):
        return True
    changed = [each.id for each in rivals if each.changed_at > match.changed_at]
    added = (entries.c.match_id.in_(changed), entries.c.kind == "add", entries.c.made_at > match.changed_at)
    return bool(changed) and db.session.execute(select(entries.c.revision).where(*added).limit(1)).first() is not None


def find_evening(evening_id: str) -> Evening | None:
    stored = db.session.execute(select(evenings).where(evenings.c.id == evening_id)).first()
    if stored is None:
        return None
    query = select(matches).where(matches.c.evening_id == evening_id).order_by(matches.c.created_at, matches.c.id)
    rows = db.session.execute(query).all()
    guests = {guest["id"] for guest in stored.roster.get("guests", ())}
    names = names_of(guests | {player for row in rows for player in row.setup["seats"]})
    heads = (match_from(row, names) for row in rows)
    shown = tuple(match for match in heads if not (is_empty(match) and _walked_away_from(match, rows)))
    return Evening(**stored._mapping, matches=shown, names={player: name for player, name in names.items() if name})


def must_find(evening_id: str) -> Evening:
    evening = find_evening(evening_id)
    if evening is None:
        raise NotFound("no_such_evening")
    return evening


@contextmanager
def changing(evening_id: str) -> Iterator[Evening]:
    """The evening, held against other writers until the block ends. All of the block is stored, or none."""
    try:
        # Raising the revision first takes the row's lock, so the second of two phones sees what the first did.
        store(evening_id, revision=evenings.c.revision + 1)
        yield must_find(evening_id)
        db.session.commit()
    except Exception:
        db.session.rollback()
        raise


def store(evening_id: str, **values: Any) -> None:
    db.session.execute(update(evenings).where(evenings.c.id == evening_id).values(values))


def kept_by(phone: str) -> ColumnElement[bool]:
    """Picks the evenings whose key this phone has shown, and its diwaniyas' unless their scorer revoked the others."""
    mine = select(keepers.c.kept_id).where(keepers.c.phone == phone)
    diwaniyas = select(groups.c.id).where(groups.c.id.in_(mine), groups.c.name != "")
    played = matches.alias()
    revoked = select(played.c.id).join(entries, entries.c.match_id == played.c.id)
    revoked = revoked.where(played.c.evening_id == evenings.c.id, entries.c.kind == "new_key")
    return or_(evenings.c.id.in_(mine), evenings.c.group_id.in_(diwaniyas) & ~revoked.exists())


def going_evening(phone: str, group_id: str | None = None) -> Evening | None:
    """The evening that a match started now on this phone would join."""
    since = time.time() - LONGEST_PAUSE
    played = select(matches.c.id).where(matches.c.evening_id == evenings.c.id, matches.c.changed_at > since)
    lately = or_(evenings.c.created_at > since, evenings.c.roster["reopened_at"].as_float() > since, played.exists())
    query = select(evenings.c.id).where(kept_by(phone), ~evenings.c.closed, lately)
    query = query.where(evenings.c.group_id == group_id) if group_id else query
    found = map(find_evening, db.session.scalars(query.order_by(evenings.c.created_at.desc()).limit(5)).all())
    return max((each for each in found if each and each.going), key=lambda each: each.active_at, default=None)


def kept_evenings(phone: str, most: int, skip: int = 0) -> list[Evening]:
    """The newest first. One that ended without a hand or a name is left out."""
    played = select(matches.c.id).where(matches.c.evening_id == evenings.c.id, matches.c.last_place > 0)
    fresh = ~evenings.c.closed & (evenings.c.created_at > time.time() - LONGEST_PAUSE)
    query = select(evenings.c.id).where(kept_by(phone), or_(played.exists(), fresh, evenings.c.name != ""))
    found = db.session.scalars(query.order_by(evenings.c.created_at.desc()).limit(most).offset(skip)).all()
    return [evening for evening in map(find_evening, found) if evening]


def worth_listing(listed: Sequence[Match]) -> list[Match]:
    """Without the empty matches that nobody is about to play."""
    of_empty = map(find_evening, {match.evening_id for match in listed if is_empty(match)})
    awaited = {match.id for evening in of_empty if evening and evening.going for match in evening.tables.values()}
    return [match for match in listed if match.id in awaited or not is_empty(match)]
