"""Starts a match for a phone, in the evening that is going, remembering how its table last played."""

import hmac
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select

from referee.game import Game
from referee.record import Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet, fold
from referee.sides import NOTHING, SIDES, Score, Side
from referee.switches import Rules
from scoring.play.evenings.lineups import Seats, lineups, side_in
from scoring.play.evenings.queue import must_be_free, people
from scoring.play.matches.agreements import agree
from scoring.storage.database import db, new_id
from scoring.storage.evenings.rosters import amend, marked, must_be_going
from scoring.storage.evenings.store import (
    DEFAULT_ZONE,
    Evening,
    changing,
    create_evening,
    create_group,
    find_evening,
    going_evening,
    is_empty,
    kept_evenings,
)
from scoring.storage.groups.players import group_names, seat_players
from scoring.storage.groups.store import diwaniyas_of
from scoring.storage.keepers import grant, hold, keeps, keeps_evening, kept_matches
from scoring.storage.matches.store import Match, create_match
from scoring.storage.matches.writing import Conflict, Request, write
from scoring.storage.models import groups

MOST_TABLES = 20


@dataclass(frozen=True, slots=True)
class Custom:
    """How a table plays a game unless it says otherwise."""

    rules: Rules
    chosen: bool
    like: Match | None


def store_record(record: Record, sheet: Sheet) -> str:
    """A match on its own, in a new group and evening."""
    group_id = create_group()
    match_id = create_match(record, sheet, group_id, create_evening(group_id))
    db.session.commit()
    return match_id


def custom_at(phone: str, game: Game, evening: Evening, table: int) -> Custom:
    """As this table, or else another, played the game tonight; or else as its group does."""
    tonight = [match for match in evening.matches if match.game is game]
    like = max(tonight, key=lambda match: (match.table_number == table, match.created_at), default=None)
    return _custom_like(like) if like else _group_custom(phone, game, evening.group_id)


def custom_of(phone: str, game: Game) -> Custom:
    """How a match started from the home page would be played."""
    if evening := going_evening(phone):
        return custom_at(phone, game, evening, _own_table(phone, evening))
    return _group_custom(phone, game, _usual_group(phone))


def _custom_like(match: Match) -> Custom:
    return Custom({**match.game.presets[match.game.default_preset], **match.agreed.rules}, match.setup["chosen"], match)


def _group_custom(phone: str, game: Game, group_id: str | None) -> Custom:
    house = (db.session.scalar(select(groups.c.rules).where(groups.c.id == group_id)) or {}).get(game.name)
    like = next(iter(kept_matches(phone, 1, game=game.name)), None)
    if like and not house:
        return _custom_like(like)
    usual = game.presets[game.default_preset]
    return Custom({name: (house or {}).get(name, value) for name, value in usual.items()}, bool(house), like)


def _usual_group(phone: str) -> str | None:
    """The diwaniya that this phone last played in or made, or else its unnamed group. Never the demonstration."""
    last: list[Evening | Match] = [*kept_evenings(phone, 1), *kept_matches(phone, 1)]
    played = [each.group_id for each in last if keeps(phone, each.group_id)]
    named = {group.id: group for group in diwaniyas_of(phone)}
    likely = [*(each for each in played if each in named), *named, *played]
    return next((each for each in likely if each not in named or not named[each].invented), None)


def _own_table(phone: str, evening: Evening) -> int:
    """A match that another phone is scoring is never pushed off its table."""
    tables = sorted(evening.tables.values(), key=lambda match: -match.changed_at)
    mine = [match for match in tables if keeps(phone, match.id)]
    idle = [match for match in tables if match.standing.winner or is_empty(match)]
    return next((match.table_number for match in (*mine, *idle)), evening.free_table)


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
    evening_id, _ = _evening_for(phone, zone, group_id or _usual_group(phone), only_there=bool(group_id))
    grant(phone, evening_id)
    db.session.commit()
    return evening_id


def start_match(phone: str, game: Game, rules: Rules, zone: str = DEFAULT_ZONE) -> str:
    """The next match at this phone's table, with whoever sits there."""
    return _start(phone, game, rules, zone)


def _start(phone: str, game: Game, rules: Rules, zone: str, after: Match | None = None, new: str | None = None) -> str:
    """`after` is a match of an evening that is over, and `new` the id for an evening if one has to begin."""
    group_id = after.group_id if after and keeps(phone, after.group_id) else _usual_group(phone)
    evening_id, new_group = _evening_for(phone, zone, group_id, new=new)
    with changing(evening_id) as evening:
        table = _own_table(phone, evening)
        custom = custom_at(phone, game, evening, table)
        if after and not evening.matches:
            custom = replace(custom, like=after)
        size = game.seats({**custom.rules, **rules})
        like = custom.like
        if people(evening) or not like or len(like.players) != size:
            seats = _same_people(evening, table, size)
        elif new_group:
            seats = seat_players(evening.group_id, like.players)
        else:
            seats = replace(evening, names=group_names(evening.group_id)).seats_of(like)
        return _begin(phone, evening, table, game, custom, rules, seats)


def _same_people(evening: Evening, table: int, size: int) -> Seats:
    played = evening.played_at(table)
    if len(played) > 1 and is_empty(last := played[-1]):
        before = evening.seats_of(played[-2])
        if len(before) == size and set(evening.seats_of(last)) < set(before):
            # The smaller game was started by mistake, so those whom it left out come back.
            evening = evening.without(last)
    return next(iter(lineups(evening, table, size).values()))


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
        custom = custom_at(phone, game, evening, table)
        size = game.seats({**custom.rules, **rules})
        seats = _same_people(evening, table, size) if seats is None else seats
        _must_fit(evening, table, seats, size)
        evening = amend(evening, {"way": way}) if way else evening
        return _begin(phone, evening, table, game, custom, rules, seats)


def follow(phone: str, last: Match, zone: str, seats: Seats | None = None, way: str = "") -> str:
    """The match after this one, from its win panel."""
    evening = find_evening(last.evening_id) if keeps_evening(phone, last.evening_id) else None
    if evening is None or not evening.going:
        return _rematch_another_evening(phone, last, zone, evening)
    away = {person.id: person.name for person in people(evening) if person.presence != "here"}
    current = evening.tables.get(last.table_number, last)
    if current.id == last.id and (gone := [away[player] for player in seats or () if player in away]):
        raise Refusal(Fault("guest_away", "seats", {"name": gone[0]}))
    if current.id == last.id and not last.standing.winner:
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
    fixed = {switch.name: last.agreed.rules[switch.name] for switch in last.game.switches if switch.fixed}
    return _start(phone, last.game, fixed, zone, last, None if begun else new)


def reseat(evening_id: str, table: int, match_id: str, seats: Seats) -> None:
    """Swaps players in the match that is on this table."""
    with changing(evening_id) as evening:
        must_be_going(evening)
        match = evening.tables.get(table)
        if match is None or match.id != match_id:
            raise Conflict
        _must_fit(evening, table, seats, len(evening.seats_of(match)))
        amend(evening, {"guests": marked(evening, seats, "here")})
        if seats != evening.seats_of(match):
            change = agree(seats=seats, teams=_teams(evening, match, None, seats) if is_empty(match) else None)
            write(match.id, Request(match.revision, new_id(), lambda entry: entry.kind == "setup"), change)


def _must_fit(evening: Evening, table: int, seats: Seats, size: int) -> None:
    if not 1 <= table <= MOST_TABLES:
        raise Refusal(Fault("too_many_tables", "table", {"most": MOST_TABLES}))
    if len(seats) != size:
        raise Refusal(Fault("players_count", "seats", {"given": len(seats), "seats": size}))
    known = {person.id: person for person in people(evening)}
    for player in filter(None, seats):
        if player not in known:
            raise Refusal(Fault("unknown_guest", "seats"))
        if seats.count(player) > 1:
            raise Refusal(Fault("seated_twice", "seats", {"name": known[player].name}))
    must_be_free(evening, table, seats)


def _begin(phone: str, evening: Evening, table: int, game: Game, custom: Custom, asked: Rules, seats: Seats) -> str:
    rules, like, last = {**custom.rules, **asked}, custom.like, evening.tables.get(table)
    amend(evening, {"guests": marked(evening, seats, "here")})
    same_people = last is not None and last.game is game and evening.seats_of(last) == seats
    if last and same_people and is_empty(last) and not last.last_place and last.agreed.rules == rules:
        grant(phone, last.id)
        return last.id
    start = Score.read(like.setup["start"]) if like else NOTHING
    record = Record(
        game.name,
        game.preset_of(rules) or (like.setup["preset"] if like else game.default_preset),
        rules,
        teams=_teams(evening, last, like, seats),
        played_at=datetime.now(ZoneInfo(evening.zone)).isoformat(timespec="seconds"),
        dealer=last.agreed.dealer if last and same_people and last.agreed.dealer_named else None,
        # An uneven start was carried over from paper, and holds for that match alone.
        start=start if start.ahead is None and start.a < rules["target"] else NOTHING,
    )
    named = seats if any(seats) else []
    match_id = create_match(
        record, fold(record), evening.group_id, evening.id, chosen=custom.chosen, seats=named, table_number=table
    )
    grant(phone, evening.id, match_id)
    return match_id


def _teams(evening: Evening, last: Match | None, like: Match | None, seats: Seats) -> dict[Side, str]:
    """A team's name stays with its people."""
    if last is None:
        diwaniya = db.session.scalar(select(groups.c.name).where(groups.c.id == evening.group_id))
        if like is None or (diwaniya and like.group_id != evening.group_id) or evening.matches or people(evening):
            return {}
        return like.setup["teams"]
    teams, before = last.setup["teams"], evening.seats_of(last)
    pairs = {side: sorted((side_in(before, side), side_in(seats, side)), key=len) for side in SIDES}
    return {side: teams[side] for side, (fewer, more) in pairs.items() if side in teams and fewer <= more}
