"""Starts a match for a phone, in the evening that is going, remembering how its table last played."""

import hmac
from dataclasses import replace

from referee.game import Game
from referee.record import Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet, fold
from referee.sides import Side
from referee.switches import Rules
from scoring.play.days import DEFAULT_ZONE
from scoring.play.evenings.evening import Evening, must_be_going
from scoring.play.evenings.lineups import Seats
from scoring.play.evenings.next_match import Custom, already_begun, must_fit, next_record, same_people, teams_after
from scoring.play.evenings.queue import marked, people
from scoring.play.matches.agreements import agree
from scoring.play.matches.match import Match, is_empty
from scoring.play.people import Player
from scoring.play.refusals import Conflict
from scoring.storage.database import db, new_id
from scoring.storage.evenings.customs import custom_at, own_table, usual_group
from scoring.storage.evenings.rosters import amend
from scoring.storage.evenings.store import (
    changing,
    create_evening,
    create_group,
    find_evening,
    going_evening,
)
from scoring.storage.groups.players import group_names, seat_players
from scoring.storage.groups.store import find_group
from scoring.storage.keepers import grant, hold, keeps, keeps_evening
from scoring.storage.matches.store import create_match
from scoring.storage.matches.writing import Request, write


def store_record(record: Record, sheet: Sheet) -> str:
    """A match on its own, in a new group and evening."""
    group_id = create_group()
    match_id = create_match(record, sheet, group_id, create_evening(group_id))
    db.session.commit()
    return match_id


def _evening_for(
    phone: str, zone: str, group_id: str | None, only_there: bool = False, new: str | None = None
) -> tuple[str, bool]:
    """The evening that is going or else a new one, and whether its group is new as well. The caller commits."""
    hold(phone, group_id)
    if evening := going_evening(phone, group_id if only_there else None):
        return evening.id, False
    home = group_id or create_group()
    evening_id = create_evening(home, zone, new)
    grant(phone, home, evening_id)
    return evening_id, group_id is None


def open_evening(phone: str, zone: str, group_id: str | None = None) -> str:
    """Tonight's evening, in this group or the phone's usual one, for a table that wants its roster first."""
    evening_id, _ = _evening_for(phone, zone, group_id or usual_group(phone), only_there=bool(group_id))
    grant(phone, evening_id)
    db.session.commit()
    return evening_id


def start_match(phone: str, game: Game, rules: Rules, zone: str = DEFAULT_ZONE) -> str:
    """The next match at this phone's table, with whoever sits there."""
    return _start(phone, game, rules, zone)


def _start(phone: str, game: Game, rules: Rules, zone: str, after: Match | None = None, new: str | None = None) -> str:
    """`after` is a match of an evening that is over, and `new` the id for an evening if one has to begin."""
    group_id = after.group_id if after and keeps(phone, after.group_id) else usual_group(phone)
    evening_id, new_group = _evening_for(phone, zone, group_id, new=new)
    with changing(evening_id) as evening:
        table = own_table(phone, evening)
        custom = custom_at(phone, game, evening, table).but(rules)
        if after and not evening.matches:
            custom = replace(custom, like=after)
        size = game.seats(custom.rules)
        like = custom.like
        if people(evening) or not like or len(like.players) != size:
            seats = same_people(evening, table, size)
        elif new_group:
            seats = seat_players(evening.group_id, like.players)
        else:
            seats = replace(evening, names=group_names(evening.group_id)).seats_of(like)
        return _begin(phone, evening, table, game, custom, seats)


def start_at(
    phone: str, evening_id: str, table: int, after: str, game: Game, rules: Rules, seats: Seats | None, way: str = ""
) -> str:
    """Starts the match that follows `after`, or returns the one that another tap has started already.

    `after` is empty for a table that is not in use. Without `seats`, the same people play again.
    """
    with changing(evening_id) as evening:
        must_be_going(evening)
        current = evening.tables.get(table)
        if current and current.id != after:
            grant(phone, current.id)
            return current.id
        custom = custom_at(phone, game, evening, table).but(rules)
        size = game.seats(custom.rules)
        seats = same_people(evening, table, size) if seats is None else seats
        must_fit(evening, table, seats, size)
        evening = amend(evening, {"way": way}) if way else evening
        return _begin(phone, evening, table, game, custom, seats)


def follow(phone: str, last: Match, zone: str, seats: Seats | None = None, way: str = "") -> str:
    """The match after this one, from its win panel."""
    evening = find_evening(last.evening_id) if keeps_evening(phone, last.evening_id) else None
    if evening is None or not evening.going:
        return _rematch_another_evening(phone, last, zone, evening)
    away = {person.id: person.name for person in people(evening) if person.presence != "here"}
    current = evening.tables.get(last.table_number, last)
    if current.id == last.id and (gone := [away[player] for player in seats or () if player in away]):
        raise Refusal(Fault("guest_away", "seats", {"name": gone[0]}))
    if current.id == last.id and not last.standing.over:
        # Another phone took back the winning hand.
        return last.id
    return start_at(phone, evening.id, last.table_number, last.id, last.game, {}, seats, way)


def _rematch_another_evening(phone: str, last: Match, zone: str, over: Evening | None) -> str:
    """Every keeper of the evening that is over works out the same id for the next, so two who tap meet there."""
    hold(phone, last.group_id)
    new = hmac.new(over.key.encode(), last.id.encode(), "sha256").hexdigest()[:32] if over else None
    begun = find_evening(new) if new else None
    # Once anything has been written, last week's key is no way into tonight.
    if begun and begun.going and [match.revision for match in begun.matches] == [1]:
        grant(phone, begun.id, begun.matches[0].id)
        db.session.commit()
        return begun.matches[0].id
    fixed = {name: last.agreed.rules[name] for name in last.game.sizes[0]}
    return _start(phone, last.game, fixed, zone, last, None if begun else new)


def reseat(evening_id: str, table: int, match_id: str, seats: Seats) -> None:
    """Swaps players in the match that is on this table."""
    with changing(evening_id) as evening:
        must_be_going(evening)
        match = evening.tables.get(table)
        if match is None or match.id != match_id:
            raise Conflict
        must_fit(evening, table, seats, len(evening.seats_of(match)))
        amend(evening, {"guests": marked(evening, seats, "here")})
        if seats != evening.seats_of(match):
            seated = [Player(player, evening.names[player]) if player else None for player in seats]
            change = agree(seated=seated, teams=teams_after(evening, match, seats) if is_empty(match) else None)
            write(match.id, Request(match.revision, new_id(), lambda entry: entry.kind == "setup"), change)


def _begin(phone: str, evening: Evening, table: int, game: Game, custom: Custom, seats: Seats) -> str:
    """Seats these people at this table, in a match that this phone keeps."""
    amend(evening, {"guests": marked(evening, seats, "here")})
    if begun := already_begun(evening, table, game, custom.rules, seats):
        grant(phone, begun.id)
        return begun.id
    last = evening.tables.get(table)
    teams = teams_after(evening, last, seats) if last else _first_teams(evening, custom.like)
    record = next_record(evening, table, game, custom, seats, teams)
    named = seats if any(seats) else []
    match_id = create_match(
        record, fold(record), evening.group_id, evening.id, chosen=custom.chosen, seats=named, table_number=table
    )
    grant(phone, evening.id, match_id)
    return match_id


def _first_teams(evening: Evening, like: Match | None) -> dict[Side, str]:
    """An evening that knows nobody yet takes the teams of the phone's last match, but not another diwaniya's."""
    if like is None or evening.matches or people(evening):
        return {}
    group = find_group(evening.group_id)
    return {} if group and group.name and like.group_id != group.id else like.setup["teams"]
