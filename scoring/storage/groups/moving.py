"""Moves an evening, or one match, to another group. Its people are found there by name, or added."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import delete, exists, insert, select, update

from referee.rulings import Fault, Refusal
from scoring.play.evenings.evening import LONGEST_PAUSE, MOST_TABLES, Evening
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.storage.database import db, new_id
from scoring.storage.evenings.rosters import amend
from scoring.storage.evenings.store import changing, create_evening, create_group, must_find, store
from scoring.storage.groups.players import group_names, pass_on_crests, seat_players
from scoring.storage.groups.reseating import evenings_naming, matches_naming, naming
from scoring.storage.groups.standings import lock, uncount
from scoring.storage.keepers import grant, revoke
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.matches.stamps import next_stamp
from scoring.storage.models import entries, evenings, matches, players
from scoring.storage.tournaments.models import tournaments

_STATES = ("before", "after", "reversal")


def move_evening(phone: str, evening: Evening, group_id: str | None) -> None:
    """Without `group_id` it goes to a new group, which is no diwaniya."""
    target = _hold(phone, evening.group_id, group_id)
    with changing(evening.id) as held:
        if held.group_id != evening.group_id:
            raise NotFound("no_such_evening")
        guests = held.roster.get("guests", [])
        people, moved = _carry(held, matches.c.evening_id == held.id, target, [guest["id"] for guest in guests])
        store(held.id, group_id=target)
        amend(held, {"guests": [guest | {"id": people[guest["id"]]} for guest in guests if guest["id"] in people]})
        _forget(held.group_id, people)
    _tell(moved)


def move_match(phone: str, match: Match, group_id: str | None) -> None:
    """It joins the evening that the other group was having at the time, or else has one of its own."""
    source, joined = must_find(match.evening_id), _evening_around(group_id, match)
    if joined is None and [each.id for each in source.matches] == [match.id]:
        move_evening(phone, source, group_id)
        return
    target = _hold(phone, match.group_id, group_id)
    with changing(source.id) as held:
        people, moved = _carry(held, (matches.c.id == match.id) & (matches.c.evening_id == held.id), target)
        if not moved:
            raise NotFound
        evening_id = joined.id if joined else create_evening(target, held.zone)
        if joined is None:
            store(evening_id, created_at=match.created_at, closed=held.closed)
        place = {"evening_id": evening_id, "table_number": _table_for(joined, match) if joined else 1}
        db.session.execute(update(matches).where(matches.c.id == match.id).values(place))
        grant(phone, match.id)
        _leave(held.without(match), set(match.setup["seats"]))
        _forget(held.group_id, people)
    _tell(moved)


def _hold(phone: str, source: str, target: str | None) -> str:
    if target is None:
        target = create_group()
        grant(phone, target)
    # Always in one order, or two moves in opposite directions would wait for each other.
    if not all(lock(group_id) for group_id in sorted((source, target))):
        db.session.rollback()
        raise NotFound("no_such_group")
    return target


def _evening_around(group_id: str | None, match: Match) -> Evening | None:
    begun = (evenings.c.group_id == group_id, evenings.c.created_at < match.created_at + LONGEST_PAUSE)
    latest = db.session.scalars(select(evenings.c.id).where(*begun).order_by(evenings.c.created_at.desc()).limit(5))
    casual = (each for each in map(must_find, latest.all()) if not each.roster.get("tournament"))
    # An evening from a file was stored long after it was played.
    kept_live = (each for each in casual if each.created_at - each.began.timestamp() < LONGEST_PAUSE)
    return next((each for each in kept_live if match.created_at - each.active_at < LONGEST_PAUSE), None)


def _table_for(evening: Evening, match: Match) -> int:
    """One that was free from when this match began, so that it takes no other's place."""
    for table in range(1, MOST_TABLES + 1):
        if all(each.standing.over and each.created_at < match.created_at for each in evening.played_at(table)[-1:]):
            return table
    raise Refusal(Fault("too_many_tables", "table", {"most": MOST_TABLES}))


def _carry(evening: Evening, which: Any, target: str, guests: Sequence[str] = ()) -> tuple[dict[str, str], list[Any]]:
    """Gives these matches and their histories to the target. Returns each person's id there, and the matches."""
    # As in any write, raising the revision first takes the rows' locks.
    raised = update(matches).where(which).values(revision=matches.c.revision + 1)
    moved = list(db.session.execute(raised.returning(*matches.c["id", "revision", "setup"])))
    if evening.roster.get("tournament"):
        raise Refusal(Fault("terms_locked"))
    ids = [each.id for each in moved]
    history = db.session.execute(select(entries).where(entries.c.match_id.in_(ids), entries.c.kind != "add")).all()
    states = [*(each.setup for each in moved), *(each._mapping[state] for each in history for state in _STATES)]
    names = group_names(evening.group_id)
    named = sorted(names.keys() & {*guests, *(player for state in states for player in _seated(state))})
    found = zip(named, seat_players(target, [names[player] for player in named]), strict=True)
    people = {old: new for old, new in found if new}
    pass_on_crests(people)
    uncount(evening.group_id, ids)
    for each in history:
        this = update(entries).where(entries.c.match_id == each.match_id, entries.c.revision == each.revision)
        db.session.execute(this, {state: _reseated(each._mapping[state], people) for state in _STATES})
    stamp = next_stamp(evening.id)
    for each in moved:
        setup = _reseated(each.setup, people)
        db.session.execute(update(matches).where(matches.c.id == each.id), {"setup": setup, "group_id": target})
        entry = {"match_id": each.id, "revision": each.revision, "request_id": new_id(), "kind": "setup"}
        db.session.execute(
            insert(entries), entry | {"before": {}, "after": {"seats": setup["seats"]}, "made_at": stamp}
        )
    return people, moved


def _seated(state: Any) -> Iterator[str]:
    if isinstance(state, dict):
        yield from state.get("seats", ())
        for value in state.values():
            yield from _seated(value)


def _reseated(state: Any, people: Mapping[str, str]) -> Any:
    if not isinstance(state, dict):
        return state
    seats = {"seats": [people.get(player) for player in state["seats"]]} if "seats" in state else {}
    return {name: _reseated(value, people) for name, value in state.items()} | seats


def _leave(evening: Evening, seated: set[str | None]) -> None:
    """Those who played nothing else here were never at this evening. Nor was it one, if nothing is left of it."""
    gone = seated - {player for match in evening.matches for player in match.setup["seats"]}
    guests = [guest for guest in evening.roster.get("guests", ()) if guest["id"] not in gone]
    amend(evening, {"guests": guests})
    if not (guests or evening.name or db.session.scalar(select(exists().where(matches.c.evening_id == evening.id)))):
        db.session.execute(delete(evenings).where(evenings.c.id == evening.id))
        revoke(evening.id)


def _forget(group_id: str, people: Mapping[str, str]) -> None:
    """Takes out of the group those who came into it only with what has left."""
    for player in people:
        entered = select(tournaments.c.id).where(
            tournaments.c.group_id == group_id, naming(tournaments.c.record, player)
        )
        places = (evenings_naming(group_id, player), matches_naming(group_id, player), entered)
        if not any(db.session.scalar(place.limit(1)) for place in places):
            db.session.execute(delete(players).where(players.c.id == player))


def _tell(moved: Sequence[Any]) -> None:
    for each in moved:
        commit_and_tell(each.id, each.revision)
