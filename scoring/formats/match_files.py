"""A file of matches, in whichever form it comes: JSON, Qaid's own CSV, or two columns kept by hand."""

import re
from collections.abc import Iterator

from referee.games import GAMES
from referee.record import Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet
from referee.switches import Rules
from scoring.formats.documents import read_documents
from scoring.formats.records import read_record
from scoring.formats.spreadsheets.columns import read_columns
from scoring.formats.spreadsheets.grids import decode_text, read_grids
from scoring.formats.spreadsheets.headers import header_at
from scoring.formats.spreadsheets.qaid_csv import is_export, read_export
from scoring.formats.spreadsheets.workbooks import is_workbook

_OBJECT = re.compile(r'^[ \t\ufeff]*+\[?[ \t]*+\{\s*+["}]', re.MULTILINE)


def read_matches(
    data: bytes, game: str | None = None, rules: Rules | None = None
) -> Iterator[tuple[Record, Sheet] | Refusal]:
    """Each match in turn, or the refusal that stands in its place. `game` and `rules` are for two bare columns."""
    try:
        text = "," if is_workbook(data) else decode_text(data)
        if not text.strip() or _OBJECT.search(text) or (not game and _is_not_csv(text)):
            yield from _from_json(data)
            return
        rows = read_grids(data)[0].rows
        if is_export(rows):
            yield from (each if isinstance(each, Refusal) else each[:2] for each in read_export(rows))
        elif game:
            yield from read_columns(rows, GAMES[game], rules or {})
        else:
            header_at(rows)
            raise Refusal(Fault("csv_needs_game", "game"))
    except Refusal as refusal:
        yield refusal


def _is_not_csv(text: str) -> bool:
    return text.lstrip().startswith(("{", "[")) or not re.search("[,;\t،؛|]", text)


def _from_json(data: bytes) -> Iterator[tuple[Record, Sheet] | Refusal]:
    for document in read_documents(data):
        try:
            yield document if isinstance(document, Refusal) else read_record(document)
        except Refusal as refusal:
            yield refusal
