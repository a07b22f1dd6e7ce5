"""What the import's preview shows of a file, and what its form sends back."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, Any, NamedTuple

from flask import abort, request

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.formats.documents import shown
from scoring.formats.filed import Filed
from scoring.formats.match_files import MatchFile
from scoring.formats.shapes import Shape, within
from scoring.formats.spreadsheets.grids import MOST_COLUMNS, MOST_ROWS, column_letter
from scoring.formats.spreadsheets.layouts import Choices, Layout, Role, RowKind
from scoring.play.matches.likeness import Recognised
from scoring.storage.diwaniyas import Group
from scoring.web.forms import sent_rules

# How many matches of each kind are listed, and how many hands in all.
_MOST_LISTED = {"match": 50, "advanced": 20, "known": 10}
_MOST_HANDS_SHOWN = 150
_MOST_COLUMNS_SHOWN = 50


_SENT = Shape({"across": bool, "header": Annotated[int, within(0, MOST_ROWS)], "rows": RowKind, "month_first": bool})
_ROLE = Shape({"role": Role})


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
    """Only what differs from the proposal counts as chosen. `was.<name>` holds what was proposed."""
    form = request.form
    game = GAMES.get(form.get("game", ""))
    names = ("across", "header", "rows", "month_first")
    given = _SENT.read(
        {name: form[name] for name in names if form.get(name) not in (None, "", form.get(f"was.{name}"))}
    )
    # Columns that were set for another tab, header or direction mean nothing in this one.
    if form.get("columns_of") == "|".join(form.get(name, "") for name in ("tab", "across", "header")):
        sent = {at: role for at in range(MOST_COLUMNS) if (role := form.get(f"column.{at}"))}
        given["columns"] = [
            _ROLE.read({"role": sent.get(at, "skip")})["role"] for at in range(max(sent, default=-1) + 1)
        ]
    house = {name: group.rules_for(each) for name, each in GAMES.items()} if group else {}
    target = sent_rules(game).get("target") if game else None
    target = None if str(target) == form.get("was.target") else target
    return Choices(game.name if game else None, house, target, form.get("tab") or None, **given)


class ColumnView(NamedTuple):
    at: int
    name: str
    heading: str
    sample: list[str]
    role: Role


def columns_shown(layout: Layout) -> list[ColumnView]:
    listing, views = layout.listing, []
    for at, role in sorted(layout.columns.items())[:_MOST_COLUMNS_SHOWN]:
        sample = [shown(row.cells[at])[:20] for row in listing.body[:50] if at in row.cells][:3]
        name = str(at + 1) if listing.across else column_letter(at)
        views.append(ColumnView(at, name, shown(listing.header.cells.get(at, "")), sample, role))
    return views


def layout_fields(file: MatchFile, target: int | None, refused: bool) -> dict[str, Any]:
    """The value of each field of the form, and what was proposed for those that the user has not set."""
    assert file.layout
    listing, choices = file.layout.listing, file.choices
    # Where the rows are in doubt nothing is ticked, so that any answer is a choice.
    rows = file.rows or ("" if refused else "hands")
    values = {"across": listing.across, "header": listing.header.number, "month_first": file.layout.month_first}
    now = {name: str(value).lower() for name, value in values.items()} | {
        "rows": rows,
        "target": str(target),
    }
    now["header"] = "" if listing.across else now["header"]
    return {"now": now, "was": {name: value for name, value in now.items() if getattr(choices, name) is None}}


class Listed(NamedTuple):
    # In the file, from 0.
    place: int
    filed: Filed
    with_hands: bool


def listed(filed: Sequence[Filed], found: Sequence[Recognised | None]) -> dict[str, list[Listed]]:
    """The first few that are new, that have grown, and that are known."""
    lists: dict[str, list[Listed]] = {kind: [] for kind in _MOST_LISTED}
    hands = 0
    for place, (each, known) in enumerate(zip(filed, found, strict=True)):
        kind = "match" if not known else "advanced" if known.grown else "known"
        if len(lists[kind]) < _MOST_LISTED[kind]:
            with_hands = bool(each.sheet.rows) and (kind != "known" or len(filed) < 3) and hands < _MOST_HANDS_SHOWN
            hands += len(each.sheet.rows) * with_hands
            lists[kind].append(Listed(place, each, with_hands))
    return lists


def digest(filed: Sequence[Filed]) -> str:
    """Differs if the file is read in another way, so that nothing is stored unseen."""
    return sha256(ascii([(each.record, each.table) for each in filed]).encode()).hexdigest()[:16]
