"""Moves an evening, or one match, to another group. Its people are found there by name, or added."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ColumnElement, exists, select, update

from referee.rulings import Fault, Refusal
from scoring.play.evenings.evening import LONGEST_PAUSE, MOST_TABLES, Evening
from scoring.play.matches.match import Match, named_in
from scoring.play.refusals import NotFound
from scoring.storage.database import db
from scoring.storage.diwaniyas import create_group, holding
from scoring.storage.evenings.rosters import amend
from scoring.storage.evenings.store import changing, create_evening, must_find, store
from scoring.storage.keepers import grant, leave_table
from scoring.storage.matches.seats import players_by_match
from scoring.storage.models import evenings, imported_matches, matches
from scoring.storage.players import group_names, pass_on_crests, seat_players
from scoring.storage.transfer.erasing import delete_empty_evenings
from scoring.storage.transfer.reseating import forget_unless_named, in_matches


def move_evening(phone: str, evening: Evening, group_id: str | None) -> None:
    """Without `group_id` it goes to a new group, which is no diwaniya."""
    with _between(phone, evening, group_id) as (held, target):
        guests = held.roster.get("guests", [])
        people = _carry(held, matches.c.evening_id == held.id, [guest["id"] for guest in guests], group_id=target)
        store(held.id, group_id=target)
        amend(held, {"guests": [guest | {"id": people[guest["id"]]} for guest in guests if guest["id"] in people]})
        forget_unless_named(held.group_id, people)


def move_match(phone: str, match: Match, group_id: str | None) -> None:
    """It joins the evening that the other group was having at the time, or else has one of its own."""
    source, joined = must_find(match.evening_id), _evening_around(group_id, match)
    if joined is None and [each.id for each in source.matches] == [match.id]:
        move_evening(phone, source, group_id)
        return
    with _between(phone, source, group_id) as (held, target):
        this = (matches.c.id == match.id) & (matches.c.evening_id == held.id)
        if not db.session.scalar(select(exists().where(this))):
            raise NotFound
        if joined:
            evening_id, table = joined.id, _table_for(joined, match)
        else:
            evening_id, table = create_evening(target, held.zone, created_at=match.created_at, closed=held.closed), 1
        leave_table(match)
        people = _carry(held, this, (), group_id=target, evening_id=evening_id, table_number=table)
        grant(phone, match.id)
        _leave(held.without(match), named_in(match.setup))
        forget_unless_named(held.group_id, people)


@contextmanager
def _between(phone: str, evening: Evening, target: str | None) -> Iterator[tuple[Evening, str]]:
    """Holds the evening and both groups."""
    with holding(*filter(None, (evening.group_id, target))), changing(evening.id) as held:
        if held.group_id != evening.group_id:
            raise NotFound("no_such_evening")
        if held.roster.get("tournament"):
            raise Refusal(Fault("terms_locked"))
        if target is None:
            grant(phone, target := create_group())
        yield held, target


def _evening_around(group_id: str | None, match: Match) -> Evening | None:
    begun = (evenings.c.group_id == group_id, evenings.c.created_at < match.created_at + LONGEST_PAUSE)
    latest = db.session.scalars(select(evenings.c.id).where(*begun).order_by(evenings.c.created_at.desc()).limit(5))
    casual = (each for each in map(must_find, latest.all()) if not each.roster.get("tournament"))
    # An evening from a file was stored long after it was played.
    scored_live = (each for each in casual if each.created_at - each.began.timestamp() < LONGEST_PAUSE)
    return next((each for each in scored_live if match.created_at - each.active_at < LONGEST_PAUSE), None)


def _table_for(evening: Evening, match: Match) -> int:
    """One that was free from when this match began, so that it takes no other's place."""
    for table in range(1, MOST_TABLES + 1):
        if all(each.standing.over and each.created_at < match.created_at for each in evening.played_at(table)[-1:]):
            return table
    raise Refusal(Fault("too_many_tables", "table", {"most": MOST_TABLES}))


def _carry(evening: Evening, which: ColumnElement[bool], guests: Sequence[str], **home: Any) -> dict[str, str]:
    """Gives these matches and their histories a new `home`. Returns each person's id there."""
    moved, names = players_by_match(which), group_names(evening.group_id)
    named = sorted(names.keys() & set(guests).union(*moved.values()))
    found = zip(named, seat_players(home["group_id"], [names[player] for player in named]), strict=True)
    people = {old: new for old, new in found if new}
    heirs: dict[str, str | None] = dict.fromkeys(set().union(*moved.values())) | people
    pass_on_crests(people)
    # An import that is taken back then counts them as played on, and leaves them.
    its = imported_matches.c.match_id.in_(select(matches.c.id).where(which))
    db.session.execute(update(imported_matches).where(its).values(revision=0))
    in_matches(evening.group_id, list(moved), heirs, **home)
    return people


def _leave(evening: Evening, seated: set[str]) -> None:
    """Those who played nothing else here were never at this evening. Nor was it one, if nothing is left of it."""
    gone = seated - {player for match in evening.matches for player in named_in(match.setup)}
    guests = [guest for guest in evening.roster.get("guests", ()) if guest["id"] not in gone]
    amend(evening, {"guests": guests})
    if not (guests or evening.name):
        delete_empty_evenings(evenings.c.id == evening.id)
