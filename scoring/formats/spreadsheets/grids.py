"""A CSV file as rows of cells, whatever its encoding and separator. It does not know what the cells mean."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from referee.rulings import Fault, Refusal
from scoring.formats.documents import marked_encoding

MOST_COLUMNS = 50
MOST_ROWS = 200_000
_SEPARATORS = ",;\t،؛|"
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?=[\r\n]|$)', re.IGNORECASE)
# Zip (xlsx, ods, Numbers), and the container of xls.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONTROLS = re.compile("[\0-\x08\x0e-\x19]")
_DIRECTION_MARKS = dict.fromkeys(
    [0x61C, 0x200B, 0x200E, 0x200F, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
# Three zeros after the point may be a thousand.
_FIGURE = re.compile(r"'?([+\-−]?)(\d{1,9})(?:[.,٫][0٠۰]{1,2})?")


class GridRow(NamedTuple):
    # As a spreadsheet counts it, from 1.
    number: int
    # The cells that are not empty, by column.
    cells: dict[int, str]

    def fault(self, code: str, **values: Any) -> Fault:
        return Fault(code, values={"row": self.number, **values})


def decode_text(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Refusal(Fault("csv_workbook"))
    encoding = marked_encoding(data) or _guess_encoding(data)
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeError:
        raise Refusal(Fault("not_text")) from None


def _guess_encoding(data: bytes) -> str:
    head = data[:4096]
    if b"\0\0\0" in head[:8]:
        return "utf-32-le" if head[0] else "utf-32-be"
    if head.count(0) * 10 > len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    text = data.decode(errors="replace")
    broken = text.count("\ufffd")
    # Damaged UTF-8 must be refused: read as Windows-1256, لهم would become the name of a team.
    return "cp1256" if broken > len(text) - len(text.encode("ascii", "ignore")) - broken else "utf-8"


def figure_in(cell: str) -> int | None:
    """The whole number that a cell holds. An empty cell or a dash is 0."""
    if not cell or (len(cell) == 1 and is_ruled(cell)):
        return 0
    found = _FIGURE.fullmatch(cell)
    return int(found[2]) * (-1 if found[1] in ("-", "−") else 1) if found else None


def is_ruled(cell: str) -> bool:
    """Whether it is only a dash, or a line drawn with dashes."""
    return all(c in "_=ـ−" or unicodedata.category(c) == "Pd" for c in cell)


def read_grid(text: str) -> list[GridRow]:
    """The rows that are not empty."""
    if _CONTROLS.search(text):
        raise Refusal(Fault("not_text"))
    text = text.rstrip("\x1a")
    if named := _SEP_LINE.match(text):
        text, separator = text[named.end() :], named[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:20_000], each))
    try:
        return list(_rows(text, separator))
    except Refusal:
        # Spaces after a closing quote are harmless. Other stray quotes can swallow whole rows.
        return list(_rows(re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text), separator))


def _fit(sample: str, separator: str) -> tuple[int, int]:
    lines = [line.split(separator) for line in islice(re.split("[\r\n]+", sample), 200) if separator in line]
    return len(lines), sum(cell.strip('" ').isdecimal() for cells in lines for cell in cells)


def _rows(text: str, separator: str) -> Iterator[GridRow]:
    number = 0
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ", strict=True
    )
    try:
        for number, given in enumerate(reader, 1):
            cells = {at: cell for at, raw in enumerate(given) if raw and (cell := _trimmed(raw))}
            if cells and (max(cells) >= MOST_COLUMNS or number > MOST_ROWS):
                raise Refusal(GridRow(number, {}).fault("csv_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS))
            if cells:
                yield GridRow(number, cells)
    except csv.Error:
        raise Refusal(GridRow(number + 1, {}).fault("csv_quotes")) from None


def _trimmed(cell: str) -> str:
    return cell.translate(_DIRECTION_MARKS).strip()
