"""A match record, in and out."""

from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Annotated, Any, TypedDict, get_type_hints

from referee.games import GAMES
from referee.record import MOST_HANDS, Hand, Longest, Name, Note, Record, Stopped
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet, fold
from referee.sides import Score, Side
from scoring.formats.rules import changing_rules, read_game, resolve, rule_fields
from scoring.formats.rulings import read_ruling
from scoring.formats.shapes import MOST_FAULTS, ReadBy, Shape, field_of, misfit, text, whole_number
from scoring.wording.spellings import plain

FORMAT = 1
MOST_RULINGS = 200


def _format(value: Any) -> int:
    number = whole_number(value)
    if number != FORMAT:
        raise misfit("newer_format", value=number, most=FORMAT) if number > FORMAT else misfit("bad_value")
    return number


def _time(value: Any) -> str:
    try:
        when = datetime.fromisoformat(plain(text(value)).upper())
    except ValueError:
        when = None
    if when is None or not 1925 <= when.year <= 2076:
        raise misfit("not_a_time", example="2026-03-01T21:30:00+03:00")
    return when.isoformat()


Format = Annotated[int, ReadBy(_format)]
Time = Annotated[str, ReadBy(_time)]


class _Heading(TypedDict, total=False):
    format: Format
    teams: dict[Side, Name]
    players: list[Name | None]
    played_at: Time
    note: Note
    stopped: Stopped
    friendly: bool
    dealer: int
    start: dict[Side, int]
    hands: list[Any]
    rulings: Annotated[list[Any], Longest(MOST_RULINGS)]


@cache
def _hand_shape(name: str) -> Shape:
    game = GAMES[name]
    return Shape({**get_type_hints(game.hand, include_extras=True), "rules": changing_rules(game)}, "hand")


@cache
def _record_shape(name: str) -> Shape:
    game = GAMES[name]
    upcoming = {"rules": changing_rules(game), "dealer": int, "players": list[Name | None]}
    fields = {**get_type_hints(_Heading, include_extras=True), **rule_fields(game), "upcoming": upcoming}
    return Shape(fields, required=["game", "hands"])


def read_hand(game: str, data: Any) -> dict[str, Any]:
    """One hand's shape. The referee has not yet looked at it."""
    return _tidied(_hand_shape(game).read(data))


def _tidied(hand: dict[str, Any]) -> dict[str, Any]:
    if "players" in hand:
        hand["players"] = [name or "" for name in hand["players"]]
    return {name: value for name, value in hand.items() if value or name not in ("rules", "note", "players")}


def read_record(data: Any) -> tuple[Record, Sheet]:
    """A record and its sheet, or a refusal with its faults of shape and of meaning, up to `MOST_FAULTS`."""
    game = read_game(data)
    faults: list[Fault] = []
    try:
        fields = _record_shape(game.name).read(data)
    except Refusal as refusal:
        # Without the heading the hands' meaning is unknown, but their shapes can still be checked.
        given = field_of(data, "hands")
        _read_hands(game.name, given if isinstance(given, list) else [], faults)
        raise Refusal(*[*refusal.faults, *faults][:MOST_FAULTS]) from None
    players = tuple(name or "" for name in fields.get("players", ()))
    record = Record(
        game=game.name,
        preset=fields.get("preset", game.default_preset),
        rules=resolve(game, fields, len(players)),
        hands=_read_hands(game.name, fields["hands"], faults),
        teams={side: name for side, name in fields.get("teams", {}).items() if name},
        players=players,
        played_at=fields.get("played_at"),
        dealer=fields.get("dealer"),
        start=Score.read(fields.get("start", {})),
        stopped=fields.get("stopped"),
        note=fields.get("note", ""),
        upcoming=_tidied(fields.get("upcoming", {})),
        friendly=fields.get("friendly", False),
    )
    try:
        record = replace(record, rulings=tuple(read_ruling(game.name, each) for each in fields.get("rulings", ())))
    except Refusal as refusal:
        faults += refusal.faults
    try:
        sheet = fold(record)
    except Refusal as refusal:
        faults += refusal.faults
    if faults:
        raise Refusal(*sorted(faults, key=lambda fault: fault.hand or 0)[:MOST_FAULTS])
    return record, sheet


def _read_hands(game: str, given: list[Any], faults: list[Fault]) -> tuple[Hand, ...]:
    hands: list[Hand] = []
    for number, data in enumerate(given[: MOST_HANDS + 1], 1):
        try:
            hands.append(read_hand(game, data))
        except Refusal as refusal:
            faults += refusal.in_hand(number).faults
            if len(faults) >= MOST_FAULTS:
                break
            hands.append(_stand_in(game, data))
    return tuple(hands)


def _stand_in(game: str, data: Any) -> Hand:
    """Takes the place of a hand that cannot be read, so that the hands after it keep their numbers and rules."""
    try:
        return read_hand(game, {"redeal": "misdeal", "rules": field_of(data, "rules")})
    except Refusal:
        return {"redeal": "misdeal"}


def write_record(record: Record) -> dict[str, Any]:
    """The record with every switch written out, and no field that was never given."""
    optional = {
        "teams": dict(record.teams),
        "players": list(record.players),
        "played_at": record.played_at,
        "note": record.note,
        "friendly": record.friendly,
        "dealer": record.dealer,
        "upcoming": dict(record.upcoming),
    }
    return {
        "format": FORMAT,
        "game": record.game,
        "preset": record.preset,
        "rules": dict(record.rules),
        **{name: value for name, value in optional.items() if value},
        "start": record.start.as_dict(),
        "hands": [dict(hand) for hand in record.hands],
        **({} if record.stopped is None else {"stopped": dict(record.stopped)}),
        "rulings": [dict(ruling) for ruling in record.rulings],
    }
