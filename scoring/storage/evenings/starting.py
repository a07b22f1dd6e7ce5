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
from scoring.play.evenings.next_match import Terms, already_begun, must_fit, next_record, same_people, teams_after
from scoring.play.evenings.queue import marked, people
from scoring.play.matches.agreements import agree
from scoring.play.matches.match import Match, is_empty
from scoring.play.people import Player
from scoring.play.refusals import Conflict
from scoring.storage.database import new_id, transaction
from scoring.storage.diwaniyas import create_group, is_diwaniya
from scoring.storage.evenings.defaults import own_table, terms_at_table, usual_group
from scoring.storage.evenings.rosters import amend, reopen
from scoring.storage.evenings.store import changing, create_evening, find_evening, going_evening, must_find
from scoring.storage.keepers import grant, hold, is_ownerless, keeps, keeps_evening
from scoring.storage.matches.stamps import next_stamp
from scoring.storage.matches.store import create_match
from scoring.storage.matches.writing import Request, write
from scoring.storage.players import group_names, names_of, seat_players


@transaction()
def store_record(record: Record, sheet: Sheet) -> str:
    """A match on its own, in a new group and evening."""
    group_id = create_group()
    return create_match(record, sheet, group_id, create_evening(group_id))


def _new_evening(phone: str, zone: str, group_id: str | None, evening_id: str | None = None) -> str:
    """In this group, or else in a new one."""
    home = group_id or create_group()
    evening_id = create_evening(home, zone, evening_id)
    grant(phone, home, evening_id)
    return evening_id


@transaction()
def open_evening(phone: str, zone: str, group_id: str | None = None) -> str:
    """Tonight's evening, in this group or the phone's usual one, for a table that wants its roster first."""
    home = group_id or usual_group(phone)
    hold(phone, home)
    going = going_evening(phone, group_id, as_keeper=True)
    evening_id = going.id if going else _new_evening(phone, zone, home)
    grant(phone, evening_id)
    return evening_id


@transaction()
def play_in(phone: str, zone: str, group_id: str | None) -> None:
    """Makes this phone's next match join this diwaniya, or none."""
    evening_id = open_evening(phone, zone, group_id) if group_id else _new_evening(phone, zone, None)
    # Of two evenings that are going, a match joins the one last stirred.
    reopen(evening_id)


@transaction()
def start_match(phone: str, game: Game, rules: Rules, zone: str = DEFAULT_ZONE) -> str:
    """The next match at this phone's table, with whoever sits there."""
    group_id = usual_group(phone)
    hold(phone, group_id)
    going = going_evening(phone)
    return _start(phone, going.id if going else _new_evening(phone, zone, group_id), game, rules)


def _start(phone: str, evening_id: str, game: Game, rules: Rules, after: Match | None = None) -> str:
    """`after` is a match of an evening that is over."""
    with changing(evening_id) as evening:
        table = own_table(phone, evening)
        terms = terms_at_table(phone, game, evening, table).but(rules)
        if after and not evening.matches:
            terms = replace(terms, like=after)
        size, like = game.seats(terms.rules), terms.like
        if people(evening) or not like or len(like.players) != size or not keeps_evening(phone, evening.id):
            return _begin(phone, evening, table, game, terms, same_people(evening, table, size))
        seats = _carried_seats(evening, like)
        if any(seats):
            evening = replace(evening, names=names_of(seats))
            evening = amend(evening, {"guests": marked(evening, seats, "here")})
            evening = amend(evening, {"carried_at": evening.now})
        return _begin(phone, evening, table, game, terms, seats)


def _carried_seats(evening: Evening, like: Match) -> Seats:
    """Those who sat in the phone's last match. Only a match that was nobody's brings its names to another group."""
    if like.group_id != evening.group_id and is_ownerless(like.group_id) and not is_diwaniya(evening.group_id):
        return seat_players(evening.group_id, like.players)
    return replace(evening, names=group_names(evening.group_id)).seats_of(like)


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
        terms = terms_at_table(phone, game, evening, table).but(rules)
        size = game.seats(terms.rules)
        seats = same_people(evening, table, size) if seats is None else seats
        must_fit(evening, table, seats, size)
        evening = amend(evening, {"way": way}) if way else evening
        return _begin(phone, evening, table, game, terms, seats)


def follow(phone: str, last: Match, zone: str, seats: Seats | None = None, way: str = "") -> str:
    """The match after this one, from its win panel."""
    evening = must_find(last.evening_id)
    if not evening.going:
        return _rematch_another_evening(phone, last, zone)
    away = {person.id: person.name for person in people(evening) if person.presence != "here"}
    current = evening.tables.get(last.table_number, last)
    if current.id == last.id and (gone := [away[player] for player in seats or () if player in away]):
        raise Refusal(Fault("guest_away", "seats", {"name": gone[0]}))
    if current.id == last.id and not last.standing.over:
        # Another phone took back the winning hand.
        return last.id
    return start_at(phone, evening.id, last.table_number, last.id, last.game, {}, seats, way)


@transaction()
def _rematch_another_evening(phone: str, last: Match, zone: str) -> str:
    """The group's keeper begins the next evening. Others who tap then join him, having worked out the same id."""
    hold(phone, last.group_id)
    over = must_find(last.evening_id)
    new = hmac.new(over.key.encode(), last.id.encode(), "sha256").hexdigest()[:32]
    begun = find_evening(new)
    # Once anything has been written, last week's key is no way into tonight.
    untouched = begun and begun.going and [match.revision for match in begun.matches] == [1]
    if begun and untouched and keeps_evening(phone, over.id):
        grant(phone, begun.matches[0].id)
        return begun.matches[0].id
    group_id = last.group_id if keeps(phone, last.group_id) else usual_group(phone)
    if group_id != last.group_id and not is_ownerless(last.group_id):
        raise Refusal(Fault("host_begins"))
    going = going_evening(phone, group_id, as_keeper=True)
    evening_id = going.id if going else _new_evening(phone, zone, group_id, None if begun else new)
    return _start(phone, evening_id, last.game, {name: last.agreed.rules[name] for name in last.game.sizes[0]}, last)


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


def _begin(phone: str, evening: Evening, table: int, game: Game, terms: Terms, seats: Seats) -> str:
    """Seats these people at this table, in a match that this phone keeps."""
    evening = amend(evening, {"guests": marked(evening, seats, "here")})
    if begun := already_begun(evening, table, game, terms.rules, seats):
        grant(phone, begun.id)
        return begun.id
    last = evening.tables.get(table)
    teams = teams_after(evening, last, seats) if last else _first_teams(evening, terms.like)
    record = next_record(evening, table, game, terms, seats, teams)
    named = seats if any(seats) else []
    sheet, home = fold(record), (evening.group_id, evening.id)
    match_id = create_match(
        record, sheet, *home, chosen=terms.chosen, seats=named, table_number=table, stamp=next_stamp(evening.id)
    )
    grant(phone, match_id)
    return match_id


def _first_teams(evening: Evening, like: Match | None) -> dict[Side, str]:
    """An evening that knows nobody yet takes the teams of the phone's last match, but not another diwaniya's."""
    if like is None or evening.matches or len(people(evening)) > len(evening.carried):
        return {}
    return {} if like.group_id != evening.group_id and is_diwaniya(evening.group_id) else like.setup["teams"]
