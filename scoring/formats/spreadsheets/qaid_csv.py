"""Qaid's own CSV, out and in: columns for people to read, and a last one that holds the record's facts."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from referee.record import MOST_HANDS, Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet, agreed
from referee.sides import NOTHING, SIDES, Score
from scoring.formats.documents import read_document, shown
from scoring.formats.records import read_record, write_record
from scoring.formats.rulings import steps_of
from scoring.formats.spreadsheets.grids import GridRow, figure_in
from scoring.formats.spreadsheets.headers import is_total_label, says_start
from scoring.formats.spreadsheets.sums import Figures, sum_of
from scoring.wording import hands
from scoring.wording.isolation import one_line
from scoring.wording.translator import Translator

# Heads the column of facts.
MARK = "qaid"
_FACTS = 7
# Where the list separator is a semicolon, Excel starts a new cell after each one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
# What a spreadsheet or `read_grid` would split at, drop or refuse.
_FRAGILE = re.compile("[;\x7f-\xa0\u061c\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff]")


def write_csv(matches: Iterable[tuple[Record, Sheet]], lang: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles Arabic."""
    out = io.StringIO()
    writer = csv.writer(out)
    for place, (record, sheet) in enumerate(matches):
        writer.writerows([[]] * bool(place))
        for cells, facts in _written(record, sheet, Translator.of(record, lang)):
            seen = [_FORMULA.sub(r"\1'", one_line(cell)) if isinstance(cell, str) else cell for cell in cells]
            writer.writerow([*seen, *[""] * (_FACTS - len(seen)), _as_cell(facts)])
    return out.getvalue().encode("utf-8-sig")


def _as_cell(facts: Any) -> str:
    if isinstance(facts, str):
        return facts
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(facts, ensure_ascii=False))


def _written(record: Record, sheet: Sheet, translator: Translator) -> Iterator[tuple[list[Any], Any]]:
    heading = {name: value for name, value in write_record(record).items() if name not in ("hands", "rulings")}
    names = [translator.side(side) for side in SIDES]
    totals = [translator.say("csv.total_of", name=name) for name in names]
    yield ["#", *names, *totals, translator.say("csv.details"), translator.say("csv.note")], MARK
    about = [translator.word(record.game, "game"), (record.played_at or "")[:16].replace("T", " ")]
    about += [translator.word([name for name in record.players[first::2] if name], "name") for first in (0, 1)]
    start = ["", ""] if record.start == NOTHING else list(record.start)
    yield [translator.say("csv.start"), *start, *start, " · ".join(filter(None, about))], heading
    for number, (hand, row) in enumerate(zip(record.hands, sheet.rows, strict=True), 1):
        words = [
            hands.title(translator, hand),
            *hands.details(translator, hand),
            hands.outcome(translator, hand, row.ruling),
        ]
        words += [] if row.counted else [translator.say("sheet.not_counted")]
        yield [number, *row.points, *row.totals, " · ".join(filter(None, words)), hand.get("note", "")], hand
    result = hands.result(translator, agreed(sheet.standing, record.upcoming)) if sheet.standing.over else ""
    yield [translator.say("csv.total"), *sheet.standing.totals, "", "", result], ""
    for ruling in record.rulings:
        verdict = f"{translator.say('sheet.number', number=ruling['hand'])}: {translator.step(steps_of(ruling)[0])}"
        yield ["", "", "", "", "", verdict], {"ruling": ruling}


def _facts_column(row: GridRow) -> int | None:
    return next((at for at, cell in row.cells.items() if at >= _FACTS and cell.lower() == MARK), None)


def is_export(rows: Sequence[GridRow]) -> bool:
    return any(_facts_column(row) for row in rows[:10])


def read_export(rows: Sequence[GridRow]) -> Iterator[tuple[Record, Sheet] | Refusal]:
    headers = [at for at, row in enumerate(rows) if _facts_column(row)]
    for row in rows[: headers[0]]:
        if len(row.cells) > 2:
            raise Refusal(row.fault("csv_above_header", header=rows[headers[0]].number))
    for begin, end in pairwise([*headers, len(rows)]):
        try:
            yield _read(rows[begin], rows[begin + 1 : end])
        except Refusal as refusal:
            yield refusal


def _facts(row: GridRow, column: int) -> dict[str, Any]:
    try:
        facts = read_document(row.cells.get(column, "{}").encode())
    except Refusal:
        facts = None
    if not isinstance(facts, dict):
        raise Refusal(row.fault("csv_damaged_facts", mark=MARK))
    return facts


def _points(row: GridRow) -> Score:
    cells = [row.cells.get(at, "") for at in (1, 2)]
    a, b = map(figure_in, cells)
    if a is None or b is None:
        raise Refusal(row.fault("csv_not_number", cell=shown(cells[a is not None])))
    return Score(a, b)


def _read(header: GridRow, body: Sequence[GridRow]) -> tuple[Record, Sheet]:
    """The facts are what is read. The figures beside them must agree, so that an edit is never passed over."""
    column = _facts_column(header) or _FACTS
    heading = _facts(body[0], column) if body else {}
    if "game" not in heading or not says_start(body[0].cells.get(0, "")):
        raise Refusal((body[0] if body else header).fault("csv_damaged_facts", mark=MARK))
    if len(body) > 4 * MOST_HANDS:
        raise Refusal(Fault("too_many_hands", "hands", {"most": MOST_HANDS}))
    given, rulings = [], []
    seen: list[Figures] = []
    totals: list[Figures] = []
    for row in body[1:]:
        facts = _facts(row, column)
        if "ruling" in facts:
            rulings.append(facts["ruling"])
        elif not facts and is_total_label(row.cells.get(0, "")):
            totals.append(Figures(row, _points(row)))
        elif facts or 1 in row.cells or 2 in row.cells:
            seen.append(Figures(row, _points(row)))
            given.append(facts or {"points": seen[-1].score.as_dict(), "note": row.cells.get(6)})
    record, sheet = read_record(heading | {"hands": given, "rulings": rulings})
    pairs = [(Figures(body[0], _points(body[0])), record.start)]
    pairs += [(each, row.points) for each, row in zip(seen, sheet.rows, strict=True)]
    if edited := [(each, points) for each, points in pairs if each.score != points]:
        faults = (each.row.fault("csv_edited", said=list(each.score), gives=list(p), mark=MARK) for each, p in edited)
        raise Refusal(*faults)
    if not totals:
        raise Refusal(body[-1].fault("csv_no_total"))
    for total in totals:
        if total.score not in (sheet.standing.totals, sum_of(seen, record.start)):
            raise Refusal(
                total.row.fault("csv_total_differs", said=list(total.score), summed=list(sheet.standing.totals))
            )
    return record, sheet
