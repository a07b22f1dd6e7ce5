"""An evening as it is stored. Groups and evenings come into being, unnamed, with their first match."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import bindparam, func, insert, or_, select, update

from scoring.play.days import DEFAULT_ZONE, moment_of
from scoring.play.evenings.evening import LONGEST_PAUSE, Evening
from scoring.play.matches.match import Match, is_empty, named_in
from scoring.play.refusals import NotFound
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import holding
from scoring.storage.keepers import has_keeper, has_scorer
from scoring.storage.matches.store import find_match, match_from, with_lines
from scoring.storage.models import entries, evenings, matches
from scoring.storage.players import people_of

# A match that was opened and never played is counted and listed nowhere.
BEGUN = (matches.c.standing["hands"].as_integer() > 0) | matches.c.standing["ending"].as_string().is_not(None)
# A tournament has its own pages, and may hold too many matches to read in passing.
_CASUAL = evenings.c.roster["tournament"].as_string().is_(None)
# How many of a table's latest matches could be the one that is being played.
_RIVALS = 5
_VERSION = (
    select(evenings.c.revision, func.count(matches.c.id), func.sum(matches.c.revision), func.max(matches.c.changed_at))
    .outerjoin_from(evenings, matches)
    .where(evenings.c.id == bindparam("id"))
    .group_by(evenings.c.id)
)


def create_evening(group_id: str, zone: str = DEFAULT_ZONE, evening_id: str | None = None, **values: Any) -> str:
    evening_id = evening_id or new_id()
    evening = {"id": evening_id, "key": new_id(), "group_id": group_id, "zone": zone, "created_at": time.time()}
    db.session.execute(insert(evenings), evening | values)
    return evening_id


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
    names, crests = people_of(guests | {player for row in rows for player in named_in(row.setup)})
    heads = (match_from(row, names, crests) for row in rows)
    # Only its lines tell whose result a match with a substitute is.
    heads = ((with_lines(head) or head) if head.setup["replaced"] else head for head in heads)
    shown = tuple(match for match in heads if not (is_empty(match) and _walked_away_from(match, rows)))
    named = {player: name for player, name in names.items() if name}
    return Evening(**stored._mapping, matches=shown, names=named, crests=crests)


def must_find(evening_id: str) -> Evening:
    evening = find_evening(evening_id)
    if evening is None:
        raise NotFound("no_such_evening")
    return evening


def version_of(evening_id: str) -> tuple[Any, ...]:
    """Changes whenever the evening or one of its matches does."""
    version = db.session.execute(_VERSION, {"id": evening_id}).first()
    if version is None:
        raise NotFound("no_such_evening")
    return tuple(version)


@contextmanager
def changing(evening_id: str) -> Iterator[Evening]:
    """The evening, held against other writers until the block ends. All of the block is stored, or none."""
    group_id = db.session.scalar(select(evenings.c.group_id).where(evenings.c.id == evening_id))
    if group_id is None:
        raise NotFound("no_such_evening")
    with holding(group_id):
        store(evening_id, revision=evenings.c.revision + 1)
        yield must_find(evening_id)


def refresh_evenings(group_id: str) -> None:
    """Has their open pages drawn again."""
    db.session.execute(update(evenings).where(evenings.c.group_id == group_id).values(revision=evenings.c.revision + 1))


def store(evening_id: str, **values: Any) -> None:
    db.session.execute(update(evenings).where(evenings.c.id == evening_id).values(values))


def going_evening(phone: str, group_id: str | None = None, *, as_keeper: bool = False) -> Evening | None:
    """The evening that a match started now on this phone would join. It may be one where it only scores a table."""
    since = time.time() - LONGEST_PAUSE
    played = select(matches.c.id).where(matches.c.evening_id == evenings.c.id, matches.c.changed_at > since)
    lately = or_(evenings.c.created_at > since, evenings.c.roster["reopened_at"].as_float() > since, played.exists())
    query = select(evenings.c.id).where(
        (has_keeper if as_keeper else has_scorer)(phone), ~evenings.c.closed, _CASUAL, lately
    )
    query = query.where(evenings.c.group_id == group_id) if group_id else query
    found = map(find_evening, db.session.scalars(query.order_by(evenings.c.created_at.desc()).limit(5)).all())
    return max((each for each in found if each and each.going), key=lambda each: each.joined_at, default=None)


def evenings_of_phone(phone: str, most: int, skip: int = 0) -> list[Evening]:
    """The last played first. One that ended without a hand or a name is left out."""
    played = select(matches.c.setup["played_at"].as_string()).where(matches.c.evening_id == evenings.c.id, BEGUN)
    first = played.order_by(matches.c.created_at).limit(1).scalar_subquery().label("played_at")
    fresh = ~evenings.c.closed & (evenings.c.created_at > time.time() - LONGEST_PAUSE)
    query = select(evenings.c.id, first, evenings.c.created_at, evenings.c.zone).where(has_keeper(phone), _CASUAL)
    found = db.session.execute(query.where(or_(played.exists(), fresh, evenings.c.name != ""))).all()
    # A record's time is text, in any zone, which no database sorts.
    latest = sorted(found, key=lambda each: (moment_of(*each[1:]), each.created_at), reverse=True)
    return [evening for each in latest[skip : skip + most] if (evening := find_evening(each.id))]


def worth_listing(listed: Sequence[Match]) -> list[Match]:
    """Without the empty matches that nobody is about to play."""
    of_empty = map(find_evening, {match.evening_id for match in listed if is_empty(match)})
    awaited = {match.id for evening in of_empty if evening and evening.going for match in evening.tables.values()}
    return [match for match in listed if match.id in awaited or not is_empty(match)]


def latest_at_table(match: Match) -> str:
    """The id of the match that is being played at this match's table, which may be its own."""
    return being_played(match.evening_id, match.table_number) or match.id


def being_played(evening_id: str, table: int) -> str | None:
    """The match that a table's watchers follow. One that is begun over a match in play must earn them with a hand."""
    here = select(matches).where(matches.c.evening_id == evening_id, matches.c.table_number == table)
    latest = db.session.execute(here.order_by(matches.c.created_at.desc(), matches.c.id.desc()).limit(_RIVALS))
    heads = [match_from(row, {}) for row in latest]
    if len(heads) < 2:
        return heads[0].id if heads else None
    newest, begun = heads[0], {head.id: head for head in heads if not is_empty(head)}
    moves = select(entries.c.match_id, entries.c.made_at)
    moves = moves.where(entries.c.match_id.in_(begun), entries.c.kind.in_(("add", "bid")))
    move = db.session.execute(moves.order_by(entries.c.made_at.desc()).limit(1)).first()
    if move is None:
        return newest.id
    played = begun[move.match_id]
    if newest.created_at < move.made_at:
        return played.id
    if played.standing.over or newest.id in begun:
        return newest.id
    roster = db.session.scalar(select(evenings.c.roster).where(evenings.c.id == evening_id)) or {}
    return newest.id if roster.get("cleared_at", {}).get(str(table), 0) > move.made_at else played.id


def zone_of(match: Match) -> str:
    zone = db.session.scalar(select(evenings.c.zone).where(evenings.c.id == match.evening_id))
    if zone is None:
        raise NotFound
    return str(zone)


def hands_in(evening_id: str) -> int:
    """Those that were removed count too."""
    return db.session.scalar(select(func.sum(matches.c.last_place)).where(matches.c.evening_id == evening_id)) or 0


def sheets_of(evening: Evening) -> list[Match]:
    """Its whole matches, without those in which nothing happened."""
    whole = (with_lines(head) or find_match(head.id) for head in evening.matches)
    return [match for match in whole if match and (match.lines or match.setup["rulings"] or match.standing.over)]
