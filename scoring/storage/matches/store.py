"""A stored match: creating one and reading it. Changes go through `writing`."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from sqlalchemy import bindparam, insert, select

from referee.game import Game, Standing
from referee.games import GAMES
from referee.record import Hand, Record
from referee.sheet import Row, Sheet, agreed
from referee.sides import Score, Side
from scoring.formats.stored_rows import load_row, load_standing, save_row, save_standing
from scoring.storage.database import db, new_id
from scoring.storage.groups.players import names_of, seat_players
from scoring.storage.models import entries, lines, matches


class Setup(TypedDict):
    """A record without its hands."""

    preset: str
    # Whether the table ever picked its rules, or only took the default.
    chosen: bool
    rules: dict[str, Any]
    teams: dict[Side, str]
    # Players' ids in seat order; None for an unnamed seat.
    seats: list[str | None]
    played_at: str | None
    dealer: int | None
    start: dict[Side, int]
    upcoming: dict[str, Any]
    # As in a record, but with the `place` of their hand for its number.
    rulings: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    hand: Hand
    row: Row
    changed: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    key: str
    group_id: str
    evening_id: str
    table_number: int
    game: Game
    revision: int
    setup: Setup
    standing: Standing
    last_place: int
    bid: Mapping[str, Any] | None
    reversible: list[int]
    created_at: float
    changed_at: float
    players: tuple[str, ...]
    # Empty in a match that was read by `find_head`, which costs the same however long the sheet is.
    lines: tuple[Line, ...] = ()

    @property
    def agreed(self) -> Standing:
        """The standing under the rules and dealer agreed for the next hand."""
        return agreed(self.standing, self.setup["upcoming"])

    @property
    def sheet(self) -> Sheet:
        return Sheet(tuple(line.row for line in self.lines), self.standing)

    @property
    def record(self) -> Record:
        rulings = tuple(
            {"hand": 1 + sum(line.place < ruling["place"] for line in self.lines)}
            | {name: value for name, value in ruling.items() if name != "place"}
            for ruling in self.setup["rulings"]
        )
        record = record_of(self.game.name, self.setup, [line.hand for line in self.lines])
        return replace(record, players=self.players, rulings=rulings)

    def number_of(self, place: int) -> int | None:
        return next((number for number, line in enumerate(self.lines, 1) if line.place == place), None)


def record_of(game: str, setup: Setup, hands: Sequence[Hand]) -> Record:
    return Record(
        game=game,
        preset=setup["preset"],
        rules=setup["rules"],
        hands=tuple(hands),
        teams=setup["teams"],
        played_at=setup["played_at"],
        dealer=setup["dealer"],
        start=Score.read(setup["start"]),
        upcoming=setup["upcoming"],
    )


_HEAD = select(matches).where(matches.c.id == bindparam("id"))
_LINES = (
    select(matches.c.revision, lines.c.place, lines.c.hand, lines.c.scored, lines.c.changed)
    .outerjoin_from(matches, lines)
    .where(matches.c.id == bindparam("id"))
    .order_by(lines.c.place)
)


def match_from(stored: Any, names: Mapping[str, str] | None = None) -> Match:
    """A row of `matches`, without its lines. Pass `names` when reading many, to save a query for each."""
    fields = dict(stored._mapping)
    seats = fields["setup"]["seats"]
    known = names_of(seats) if names is None else names
    fields |= {"game": GAMES[fields["game"]], "standing": load_standing(fields["standing"])}
    return Match(**fields, players=tuple(known.get(player, "") for player in seats))


def find_head(match_id: str) -> Match | None:
    stored = db.session.execute(_HEAD, {"id": match_id}).first()
    return match_from(stored) if stored else None


def find_match(match_id: str) -> Match | None:
    while head := find_head(match_id):
        # A hand saved between the two reads would leave the totals and the lines at odds.
        if match := with_lines(head):
            return match
    return None


def with_lines(head: Match) -> Match | None:
    """The whole match, or None if it has moved on from this revision."""
    stored = db.session.execute(_LINES, {"id": head.id}).all()
    if not stored or stored[0].revision != head.revision:
        return None
    found = (Line(each.place, each.hand, load_row(each.scored), each.changed) for each in stored if each.place)
    return replace(head, lines=tuple(found))


def line_values(match_id: str, line: Line) -> dict[str, Any]:
    scored = save_row(line.row)
    return {"match_id": match_id, "place": line.place, "hand": line.hand, "scored": scored, "changed": line.changed}


def create_match(
    record: Record,
    sheet: Sheet,
    group_id: str,
    evening_id: str,
    *,
    chosen: bool = True,
    seats: Sequence[str | None] | None = None,
    table_number: int = 1,
) -> str:
    """Stores a scored record and returns its id. The caller commits.

    `seats` gives the players by id; without it they are found in the group by the record's names.
    """
    match_id, now = new_id(), time.time()
    setup = Setup(
        preset=record.preset,
        chosen=chosen,
        rules=dict(record.rules),
        teams=dict(record.teams),
        seats=seat_players(group_id, record.players) if seats is None else list(seats),
        played_at=record.played_at,
        dealer=record.dealer,
        start=record.start.as_dict(),
        upcoming=dict(record.upcoming),
        rulings=[{("place" if name == "hand" else name): v for name, v in each.items()} for each in record.rulings],
    )
    head = {"id": match_id, "key": new_id(), "group_id": group_id, "evening_id": evening_id, "game": record.game}
    state = {"setup": setup, "standing": save_standing(sheet.standing), "last_place": len(record.hands)}
    rest = {"table_number": table_number, "revision": 1, "reversible": [], "created_at": now, "changed_at": now}
    db.session.execute(insert(matches), head | state | rest)
    given = [Line(place, *each) for place, each in enumerate(zip(record.hands, sheet.rows, strict=True), 1)]
    if given:
        db.session.execute(insert(lines), [line_values(match_id, line) for line in given])
    after = {"hands": record.hands, "totals": sheet.standing.totals.as_dict()}
    entry = {"match_id": match_id, "revision": 1, "request_id": new_id(), "kind": "create", "made_at": now}
    db.session.execute(insert(entries), entry | {"after": after})
    return match_id
