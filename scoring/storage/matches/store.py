"""A stored match: creating one and reading it. Changes go through `writing`."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import bindparam, select

from referee.games import GAMES
from referee.record import Hand, Record
from referee.sheet import Sheet
from scoring.formats.stored_rows import load_row, load_standing, save_row, save_standing
from scoring.play.crests import Crest
from scoring.play.matches.match import Line, Match, Setup, completed_setup, named_in
from scoring.play.matches.substitutes import replacements
from scoring.storage.bulk import Bulk
from scoring.storage.database import db, new_id
from scoring.storage.keepers import scored_on
from scoring.storage.models import entries, lines, matches
from scoring.storage.players import people_of, seat_players

# Finds the id of each name in a line-up, adding newcomers.
Seating = Callable[[Sequence[str]], Sequence[str | None]]

_STATE = ("setup", "last_place", "bid", "reversible", "redoable", "changed_at")
_HEAD = select(matches).where(matches.c.id == bindparam("id"))
_LINES = (
    select(matches.c.revision, lines.c.place, lines.c.hand, lines.c.scored, lines.c.changed)
    .outerjoin_from(matches, lines)
    .where(matches.c.id == bindparam("id"))
    .order_by(lines.c.place)
)


def match_from(stored: Any, names: Mapping[str, str] | None = None, crests: Mapping[str, Crest] | None = None) -> Match:
    """A row of `matches`, without its lines. Pass `names` when reading many, to save a query for each."""
    fields = dict(stored._mapping)
    seats = named_in(fields["setup"])
    known, chosen = people_of(seats) if names is None else (names, crests or {})
    game = GAMES[fields["game"]]
    fields |= {
        "game": game,
        "setup": completed_setup(game, fields["setup"]),
        "standing": load_standing(game, fields["standing"]),
    }
    theirs = {player: chosen[player] for player in seats if player in chosen}
    return Match(**fields, crests=theirs, names={player: known[player] for player in seats if player in known})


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


def state_of(match: Match) -> dict[str, Any]:
    """The columns that play changes."""
    return {name: getattr(match, name) for name in _STATE} | {"standing": save_standing(match.standing)}


def with_state(match: Match, state: Mapping[str, Any], stored_lines: Sequence[Mapping[str, Any]]) -> Match:
    """The match with these columns and rows of `lines` in place of its own. No place is ever given out twice."""
    fields: dict[str, Any] = {name: state[name] for name in _STATE if name in state} | {
        "setup": completed_setup(match.game, state["setup"]),
        "standing": load_standing(match.game, state["standing"]),
        "last_place": max(match.last_place, state["last_place"]),
    }
    sheet = (Line(each["place"], each["hand"], load_row(each["scored"]), each["changed"]) for each in stored_lines)
    return replace(match, **fields, lines=tuple(sheet))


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
    seating: Seating | None = None,
    table_number: int = 1,
    stamp: float | None = None,
    origin: str = "",
    match_id: str | None = None,
    into: Bulk | None = None,
) -> str:
    """Stores a scored record, or only adds its rows `into` others, and returns its id.

    `seats` gives the first players by id. Any others are found by name, by `seating` or else in the stored group.
    `stamp` is the evening's `next_stamp`, for a match that must follow the others whatever the clock has done.
    `origin` is its id in the file that it came from, by which a later import recognises it.
    """
    match_id, now, rows = match_id or new_id(), stamp or time.time(), into or Bulk()
    lineups = _lineups(record, seats, seating or partial(seat_players, group_id))
    hands = tuple(map(nameless, record.hands))
    setup = Setup(
        preset=record.preset,
        chosen=chosen,
        rules=dict(record.rules),
        teams=dict(record.teams),
        seats=lineups[max(lineups)],
        replaced=replacements(lineups),
        played_at=record.played_at,
        dealer=record.dealer,
        start=record.start.as_dict(),
        upcoming=nameless(record.upcoming),
        rulings=[{("place" if name == "hand" else name): v for name, v in each.items()} for each in record.rulings],
        note=record.note,
        stopped=record.stopped,
        friendly=record.friendly,
        locked=None,
    )
    head = {"id": match_id, "key": new_id(), "group_id": group_id, "evening_id": evening_id, "game": record.game}
    state = {"setup": setup, "standing": save_standing(sheet.standing), "last_place": len(record.hands)}
    rest = {"table_number": table_number, "revision": 1, "created_at": now, "changed_at": now}
    rows.add(matches, head | state | rest)
    for place, given in enumerate(zip(hands, sheet.rows, strict=True), 1):
        rows.add(lines, line_values(match_id, Line(place, *given)))
    after = {"hands": hands, "totals": sheet.standing.totals.as_dict()}
    entry = {"match_id": match_id, "revision": 1, "request_id": origin or new_id(), "kind": "create", "made_at": now}
    rows.add(entries, entry | {"after": after})
    if into is None:
        rows.store()
    return match_id


def nameless(hand: Hand) -> dict[str, Any]:
    return {name: value for name, value in hand.items() if name != "players"}


def _lineups(record: Record, first: Sequence[str | None] | None, seating: Seating) -> dict[int, list[str | None]]:
    """The players' ids, by the place from which they sit."""
    names = record.players
    lineups = {0: list(seating(names) if first is None else first)}
    for place, hand in enumerate((*record.hands, record.upcoming), 1):
        if "players" in hand:
            # Of two namesakes, the one who stays in his seat is the one who was there.
            seats = zip(names, hand["players"], lineups[max(lineups)], seating(hand["players"]), strict=True)
            lineups[place], names = [sat if old == new else found for old, new, sat, found in seats], hand["players"]
    return lineups


def matches_of_phone(phone: str, most: int, skip: int = 0) -> list[Match]:
    """The heads of the matches at this phone's tables and evenings, the last one changed first."""
    query = select(matches).where(scored_on(phone))
    return heads_from(db.session.execute(query.order_by(matches.c.changed_at.desc()).limit(most).offset(skip)).all())


def heads_from(rows: Sequence[Any]) -> list[Match]:
    people = people_of({player for each in rows for player in named_in(each.setup)})
    return [match_from(each, *people) for each in rows]
