"""Qaid's own CSV and workbook, out and in: columns for people to read, and one that holds the record's facts."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from typing import Annotated, Any, NamedTuple, TypedDict

from referee.record import MOST_HANDS, Hand, Longest, Name, Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet, agreed
from referee.sides import NOTHING, SIDES, Score
from scoring.formats.documents import read_document, shown
from scoring.formats.filed import Filed
from scoring.formats.many_records import read_one_of_many
from scoring.formats.records import write_record
from scoring.formats.rulings import ruling_words
from scoring.formats.shapes import ReadBy, Shape, misfit, within
from scoring.formats.sheets import row_words
from scoring.formats.spreadsheets.grids import GridRow, figure_in
from scoring.formats.spreadsheets.words import is_total_label
from scoring.formats.spreadsheets.workbooks import write_workbook
from scoring.progress import counted
from scoring.wording import hands
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.isolation import one_line
from scoring.wording.spellings import plain
from scoring.wording.translator import Translator

# Heads the column of facts.
MARK = "qaid"
_FACTS = 7
_WIDTHS = (9, 16, 16, 20, 20, 60, 30, 8)
# Where the list separator is a semicolon, Excel starts a new cell after each one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
# What a spreadsheet or `read_grids` would split at, drop, unescape or refuse.
_FRAGILE = re.compile(
    "[;\x7f-\xa0\u061c\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
)
Matches = Iterable[Filed | tuple[Record, Sheet]]


def _id(value: Any) -> str:
    if not (isinstance(value, str) and re.fullmatch("[0-9a-f]{32}", value)):
        raise misfit("bad_value")
    return value


class _Place(TypedDict, total=False):
    table: Annotated[int, within(1, 10**6)]
    evening: Annotated[int, within(0, 10**9)]
    evening_name: Name
    id: Annotated[str, ReadBy(_id)]
    namesakes: Annotated[list[Annotated[int, within(0, 20)]], Longest(6)]


_PLACE = Shape(_Place, "place")


def write_csv(matches: Matches, lang: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles Arabic."""
    out = io.StringIO()
    writer = csv.writer(out)
    for row in _rows(matches, lang):
        seen = (_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row[:_FACTS])
        writer.writerow([*seen, *row[_FACTS:]])
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(matches: Matches, lang: str) -> bytes:
    translator = Translator(lang)
    total = translator.say("csv.total")
    rows = ((row, row[:1] in (["#"], [total])) for row in _rows(matches, lang))
    return write_workbook(translator.say("csv.tab"), rows, _WIDTHS, translator.rtl)


def _rows(matches: Matches, lang: str) -> Iterator[list[Any]]:
    for place, each in enumerate(matches):
        yield from [[]] * bool(place)
        filed = each if isinstance(each, Filed) else Filed(*each)
        for cells, facts in _written(filed, Translator.of(filed.record, lang)):
            seen = [one_line(cell) if isinstance(cell, str) else cell for cell in cells]
            yield [*seen, *[""] * (_FACTS - len(seen)), _as_cell(facts)]


def _as_cell(facts: Any) -> str:
    if isinstance(facts, str):
        return facts
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(facts, ensure_ascii=False))


def _written(filed: Filed, translator: Translator) -> Iterator[tuple[list[Any], Any]]:
    record, sheet = filed.record, filed.sheet
    defaults = Filed._field_defaults
    place = {name: value for name in _Place.__annotations__ if (value := getattr(filed, name)) != defaults[name]}
    heading = {name: value for name, value in write_record(record).items() if name not in ("hands", "rulings")}
    heading |= {"place": place} if place else {}
    names = [translator.side(side) for side in SIDES]
    totals = [translator.say("csv.total_of", name=name) for name in names]
    yield ["#", *names, *totals, translator.say("csv.details"), translator.say("csv.note")], MARK
    when = (record.played_at or "")[:16].replace("T", " ").removesuffix(" 00:00")
    about = [translator.word(record.game, "game"), when]
    about += [translator.word([name for name in record.players[first::2] if name], "name") for first in (0, 1)]
    about += [translator.say("csv.friendly") * record.friendly]
    about += [filed.evening_name, translator.say("csv.table", number=filed.table) * (filed.table > 1)]
    start = ["", ""] if record.start == NOTHING else list(record.start)
    yield [translator.say("csv.start"), *start, *start, " · ".join(filter(None, about)), record.note], heading
    for number, (hand, row) in enumerate(zip(record.hands, sheet.rows, strict=True), 1):
        before, seated = translator.players, hand.get("players")
        translator = translator if seated is None else translator.seating(seated)
        words = row_words(translator, hands.title(translator, hand), hand, row)
        if swaps := seated and hands.substitutions(translator, before, seated):
            words += " · " + translator.say("substitute.mark", who=" · ".join(swaps))
        yield [number, *row.points, *row.totals, words, hand.get("note", "")], hand
    result = hands.result(translator, agreed(sheet.standing, record.upcoming)) if sheet.standing.over else ""
    reason = (record.stopped or {}).get("reason", "")
    yield [translator.say("csv.total"), *sheet.standing.totals, "", "", result, reason], ""
    for ruling in record.rulings:
        where = translator.say("sheet.number", number=ruling["hand"])
        yield ["", "", "", "", "", f"{where}: {ruling_words(translator, record, ruling)[0]}"], {"ruling": ruling}


class _Columns(NamedTuple):
    a: int
    b: int
    note: int | None


def _headers(rows: Sequence[GridRow]) -> Iterator[tuple[int, int]]:
    """The place of each, and the column of its mark. Columns may have moved, and a team may be named like it."""
    for place, row in enumerate(rows):
        if marked := [at for at, cell in row.cells.items() if cell.lower() == MARK]:
            below = rows[place + 1].cells if place + 1 < len(rows) else {}
            above_facts = [at for at in marked if below.get(at, "").startswith("{")]
            columns = above_facts or [at for at in marked if at >= _FACTS]
            yield from ((place, column) for column in columns[:1])


def is_export(rows: Sequence[GridRow]) -> bool:
    return any(_headers(rows[:11]))


def read_export(rows: Sequence[GridRow]) -> Iterator[Filed | Refusal]:
    headers = list(_headers(rows))
    first = headers[0][0]
    for row in rows[:first]:
        if len(row.cells) > 2:
            raise Refusal(row.fault("csv_above_header", header=rows[first].number))
    for (begin, column), (end, _) in counted("reading", pairwise([*headers, (len(rows), 0)]), len(headers)):
        try:
            yield _read(rows[begin], rows[begin + 1 : end], column)
        except Refusal as refusal:
            yield refusal


_parsed = lru_cache(maxsize=20_000)(read_document)


def _facts(row: GridRow, column: int) -> dict[str, Any]:
    try:
        facts = _parsed(row.cells.get(column, "{}").encode())
    except Refusal:
        facts = None
    if not isinstance(facts, dict):
        raise Refusal(row.fault("csv_damaged_facts", mark=MARK))
    return dict(facts)


def _columns(header: GridRow, facts: int, heading: dict[str, Any]) -> _Columns:
    """Found by their headings, or else taken to be where they were written."""
    teams = heading["teams"] if isinstance(heading.get("teams"), dict) else {}
    teams = {side: name for side, name in teams.items() if isinstance(name, str)}
    found = {_bare(cell): at for at, cell in header.cells.items() if at != facts}
    for translator in (Translator(lang, teams=teams) for lang in LANGUAGES):
        a, b = (found.get(_bare(translator.side(side))) for side in SIDES)
        if a is not None and b is not None and len(found) == len(header.cells) - 1 and a != b:
            notes = (_bare(Translator(lang).say("csv.note")) for lang in LANGUAGES)
            return _Columns(a, b, next((found[each] for each in notes if each in found), None))
    return _Columns(1, 2, 6)


@lru_cache(maxsize=4096)
def _bare(heading: str) -> str:
    return plain(heading).replace("'", "")


def _points(row: GridRow, columns: _Columns) -> Score:
    cells = [row.cells.get(at, "") for at in (columns.a, columns.b)]
    a, b = map(figure_in, cells)
    if a is None or b is None:
        raise Refusal(row.fault("csv_not_number", cell=shown(cells[a is not None])))
    return Score(a, b)


def _read(header: GridRow, body: Sequence[GridRow], column: int) -> Filed:
    """The facts are what is read, unless the figures beside them were changed: those are then typed points."""
    heading = _facts(body[0], column) if body else {}
    if "game" not in heading:
        raise Refusal((body[0] if body else header).fault("csv_damaged_facts", mark=MARK))
    if len(body) > 4 * MOST_HANDS:
        raise Refusal(Fault("too_many_hands", "hands", {"most": MOST_HANDS}))
    columns, place = _columns(header, column, heading), _PLACE.read(heading.pop("place", {}))
    given, rulings, seen, totals, edited = [], [], [], [], False
    for row in body[1:]:
        facts = _facts(row, column)
        if "ruling" in facts:
            rulings.append(facts["ruling"])
        elif not facts and any(is_total_label(cell) for at, cell in row.cells.items() if at != columns.note):
            totals.append(row)
        elif facts or columns.a in row.cells or columns.b in row.cells:
            seen.append(_points(row, columns))
            given.append(facts or _typed({"note": row.cells.get(columns.note or -1)}, seen[-1]))
            edited |= not facts
    record, sheet = read_one_of_many(heading | {"hands": given, "rulings": rulings})
    # The totals are plain figures, which do not follow an edit.
    start, sums = _points(body[0], columns), {sheet.standing.totals}
    if (start, seen) != (record.start, [row.points for row in sheet.rows]):
        scored = zip(record.hands, sheet.rows, seen, strict=True)
        given = [dict(hand) if row.points == points else _typed(hand, points) for hand, row, points in scored]
        record, sheet = read_one_of_many(heading | {"start": start.as_dict(), "hands": given, "rulings": rulings})
        edited = True
    if not totals:
        raise Refusal(body[-1].fault("csv_no_total"))
    for row in totals:
        if (said := _points(row, columns)) not in {*sums, sheet.standing.totals, reduce(Score.plus, seen, start)}:
            raise Refusal(row.fault("csv_total_differs", said=list(said), summed=list(sheet.standing.totals)))
    place["namesakes"] = tuple(place.get("namesakes", ()))[: len(record.players)]
    return Filed(record, sheet, **place, edited=edited)


def _typed(hand: Hand, points: Score) -> dict[str, Any]:
    """The hand as bare points, with whatever the table agreed at it."""
    agreed = {name: hand[name] for name in ("dealer", "rules", "players", "note") if name in hand}
    if min(points) >= 0 and "adjust" not in hand:
        return agreed | {"points": points.as_dict()}
    return agreed | {"adjust": points.as_dict(), "reason": hand.get("reason", "—")}
