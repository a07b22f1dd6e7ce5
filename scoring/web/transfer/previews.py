"""What the import's preview shows of a file, and what its form sends back."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Annotated, NamedTuple, cast, get_args

from flask import abort, request

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.formats.documents import shown
from scoring.formats.filed import Filed
from scoring.formats.shapes import Shape, within
from scoring.formats.spreadsheets.grids import MOST_COLUMNS, MOST_ROWS
from scoring.formats.spreadsheets.layouts import Choices, Layout, Role, RowKind
from scoring.play.people import name_key
from scoring.storage.diwaniyas import Group
from scoring.storage.matches.store import find_match
from scoring.storage.transfer.importing import Answer, kind_of
from scoring.storage.transfer.pairing import Recognised
from scoring.web.forms import sent_rules

# How many matches of each kind are listed, and how many hands in all.
_MOST_LISTED = {"differing": 200, "match": 50, "advanced": 20, "known": 10}
_MOST_HANDS_SHOWN = 150
_MOST_COLUMNS_SHOWN, _ROWS_SHOWN = 50, 4

_SENT = Shape(
    {
        "across": bool,
        "header": Annotated[int, within(0, MOST_ROWS)],
        "columns": list[Role],
        "rows": RowKind,
        "month_first": bool,
    }
)


def packed(data: bytes) -> str:
    """A file travels in its preview's form, so that the server keeps nothing that was not stored."""
    return b64encode(zlib.compress(data)).decode()


def unpacked(carried: str, most: int) -> bytes:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(b64decode(carried, validate=True), most + 1)
    except (ValueError, zlib.error):
        abort(400)
    if len(data) > most:
        raise Refusal(Fault("too_large", values={"most": most // 1024}))
    return data if unpacker.eof else abort(400)


def sent_choices(group: Group | None) -> Choices:
    """A field that is left as it was proposed comes back empty."""
    form = request.form
    game = GAMES.get(form.get("game", ""))
    given = _SENT.read({name: form.get(name) or None for name in ("across", "header", "rows", "month_first")})
    # Columns that were set for another tab, header or direction mean nothing in this one.
    if form.get("columns_of") == "|".join(form.get(name, "") for name in ("tab", "across", "header")):
        sent = {at: role for at in range(MOST_COLUMNS) if (role := form.get(f"column.{at}"))}
        given |= _SENT.read({"columns": [sent.get(at, "skip") for at in range(max(sent, default=-1) + 1)]})
    house = {name: group.rules_for(each) for name, each in GAMES.items()} if group else {}
    target = sent_rules(game).get("target") if game else None
    target = None if str(target) == form.get("proposed_target") else target
    return Choices(game.name if game else None, house, target, form.get("tab") or None, **given)


def renamed(filed: Sequence[Filed], passed_on: Mapping[str, str]) -> dict[str, str]:
    """`passed_on`, by the names as the file spells them."""
    names = {name: name_key(name) for each in filed for name in each.record.players}
    return {name: passed_on[key] for name, key in names.items() if key in passed_on}


class ColumnShown(NamedTuple):
    at: int
    heading: str
    role: Role
    is_asked: bool
    # Its first cells and those of any row that is asked about, each with whether it is.
    cells: list[tuple[str, bool]]


def columns_shown(layout: Layout, faults: Sequence[tuple[int | None, Fault]]) -> Iterator[ColumnShown]:
    asked = {str(fault.values.get("row")) for _, fault in faults}
    marked = ((row, (row.place or str(row.number)) in asked) for row in layout.listing.body)
    rows = [(row, is_asked) for at, (row, is_asked) in enumerate(marked) if at < _ROWS_SHOWN or is_asked]
    strange = layout.strange if any(fault.code == "csv_strange_columns" for _, fault in faults) else ()
    for at, role in sorted(layout.columns.items())[:_MOST_COLUMNS_SHOWN]:
        cells = [(shown(row.cells.get(at, "")), is_asked) for row, is_asked in rows]
        yield ColumnShown(at, layout.heading(at), role, at in strange, cells)


class Listed(NamedTuple):
    # In the file, from 0.
    place: int
    filed: Filed
    with_hands: bool
    # For one that differs: the stored match, and the answer that is proposed.
    stored: Filed | None = None
    proposed: Answer = "keep"


def listed(filed: Sequence[Filed], found: Sequence[Recognised | None]) -> dict[str, list[Listed]]:
    """The first few of each kind."""
    lists: dict[str, list[Listed]] = {kind: [] for kind in _MOST_LISTED}
    hands = 0
    for place, (each, known) in enumerate(zip(filed, found, strict=True)):
        kind = kind_of(known)
        if len(lists[kind]) < _MOST_LISTED[kind]:
            with_hands = bool(each.sheet.rows) and (kind != "known" or len(filed) < 3) and hands < _MOST_HANDS_SHOWN
            hands += len(each.sheet.rows) * with_hands
            asked = _question(each, known) if known and known.differences else ()
            lists[kind].append(Listed(place, each, with_hands, *asked))
    return lists


def _question(filed: Filed, known: Recognised) -> tuple[Filed | None, Answer]:
    match, when = find_match(known.stored.id), known.stored.looks[0].when
    stored = Filed(replace(match.record, played_at=when.isoformat() if when else None), match.sheet) if match else None
    return stored, "add" if not known.likely else "correct" if filed.edited else "keep"


def sent_answers(form: Mapping[str, str], count: int) -> dict[int, Answer]:
    sent = ((place, form.get(f"answer.{place}")) for place in range(count))
    return {place: cast(Answer, answer) for place, answer in sent if answer in get_args(Answer)}


def digest(filed: Sequence[Filed]) -> str:
    """Differs if the file is read in another way, so that nothing is stored unseen."""
    return sha256(ascii([(each.record, each.table) for each in filed]).encode()).hexdigest()[:16]
