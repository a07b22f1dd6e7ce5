"""Starts a match for a phone, remembering how its table last played."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from referee.game import Game
from referee.record import Record
from referee.sheet import Sheet, fold
from referee.sides import NOTHING, Score
from referee.switches import Rules
from scoring.book.database import db
from scoring.book.evenings import DEFAULT_ZONE, create_evening, create_group, still_going
from scoring.book.keepers import grant, keeps, kept_matches
from scoring.book.matches import Match, create_match


def store_record(record: Record, sheet: Sheet) -> str:
    """A match on its own, in a new group and evening."""
    group_id = create_group()
    match_id = create_match(record, sheet, group_id, create_evening(group_id))
    db.session.commit()
    return match_id


def last_match(phone: str, game: Game) -> Match | None:
    return next(iter(kept_matches(phone, 1, game=game.name)), None)


def record_like(game: Game, like: Match | None, rules: Rules, zone: str) -> Record:
    """An empty match with the names, rules and short start of an earlier one."""
    now = datetime.now(ZoneInfo(zone)).isoformat(timespec="seconds")
    if like is None:
        return Record(game.name, game.default_preset, {**game.presets[game.default_preset], **rules}, played_at=now)
    rules = {**like.agreed.rules, **rules}
    start = Score.read(like.setup["start"])
    # An uneven start was carried over from paper, and holds for that match alone.
    start = start if start.ahead is None and start.a < rules["target"] else NOTHING
    same_table = game.seats(rules) == game.seats(like.agreed.rules)
    dealer = like.agreed.dealer if same_table and like.agreed.dealer_named and still_going(like) else None
    preset = game.preset_of(rules) or like.setup["preset"]
    players = like.players if same_table else ()
    return Record(game.name, preset, rules, (), like.setup["teams"], players, now, dealer, start)


def start_match(phone: str, game: Game, rules: Rules, zone: str = DEFAULT_ZONE, after: Match | None = None) -> str:
    """The next match at this phone's table: the one that follows `after`, or else its latest match."""
    like = after or last_match(phone, game)
    last = after or next(iter(kept_matches(phone, 1)), None)
    if last and still_going(last) and keeps(phone, last.evening_id):
        group_id, evening_id, table_number = last.group_id, last.evening_id, last.table_number
    else:
        group_id = last.group_id if last and keeps(phone, last.group_id) else create_group()
        evening_id, table_number = create_evening(group_id, zone), 1
        grant(phone, group_id, evening_id)
    record = record_like(game, like, rules, zone)
    seats: Sequence[str | None] | None = None
    if like and like.group_id == group_id and record.players:
        seats = like.setup["seats"]
    chosen = bool(like and like.setup["chosen"])
    match_id = create_match(
        record, fold(record), group_id, evening_id, chosen=chosen, seats=seats, table_number=table_number
    )
    grant(phone, match_id)
    db.session.commit()
    return match_id
