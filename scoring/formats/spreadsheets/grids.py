"""A CSV file or a workbook as rows of cells. It does not know what the cells mean."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from statistics import mode
from typing import Any, NamedTuple

from referee.rulings import Fault, Refusal
from scoring.formats.documents import decode, shown
from scoring.formats.spreadsheets.workbooks import STRUCK_OUT, is_workbook, read_workbook

# Hands may run across.
MOST_COLUMNS = 600
MOST_ROWS = 300_000
_SEPARATORS = ",;\t،؛|"
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?=[\r\n]|$)', re.IGNORECASE)
# How figures are set apart in a note or a message. The first that fits as well as any is used.
_TYPED = [re.compile(each) for each in (r"\s+[-–—:/]\s+", r"\s{2,}", r"\s+", r"\s*[:/]\s*", r"\s*[-–—]\s*")]
_VERSUS = re.compile(r"\s(?:vs?\.?|ضد|×)\s", re.IGNORECASE)
_LONG_LINE = re.compile(r"(?<![^\r\n])[^\r\n]{200000}")
# Control characters, or the ا and ل of damaged UTF-8 as Windows-1256 shows them: لهم would become a team's name.
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19]|ط§|ظ„")
_DIRECTION_MARKS = re.compile("[\u061c\u200b\u200e\u200f\ufeff\u202a-\u202e\u2066-\u2069]")
_AS_ABOVE = frozenset(('"', "//", "〃", "نفسهم"))
BOTH_FIGURES = re.compile(r"(\d{1,4})\s*[-–—:/]\s*(\d{1,4})")
# Three zeros after the point may be a thousand.
_FIGURE = re.compile(r"'?([+\-−–]?)(\d{1,9})(?:[.,٫][0٠۰]{1,2})?([\-−]?)")


class GridRow(NamedTuple):
    # As a spreadsheet counts it, from 1.
    number: int
    # The cells that are not empty, by column.
    cells: dict[int, str]
    # How to find it in the file, where its number is not enough.
    place: str = ""

    def fault(self, code: str, **values: Any) -> Fault:
        return Fault(code, values={"row": self.place or self.number, **values})


class Grid(NamedTuple):
    """A CSV file, or one tab of a workbook."""

    name: str
    # Those that are not empty.
    rows: list[GridRow]


def read_grids(data: bytes) -> list[Grid]:
    """The grids that are not empty."""
    if is_workbook(data):
        grids = [Grid(name, list(_filled(rows))) for name, rows in read_workbook(data)]
    else:
        grids = [Grid("", _read_csv(decode(data)))]
    grids = [grid for grid in grids if grid.rows]
    if not grids:
        raise Refusal(Fault("empty_file"))
    if len(grids) == 1:
        return grids
    return [Grid(name, [row._replace(place=f"{row.number} ({shown(name)})") for row in rows]) for name, rows in grids]


def text_rows(data: bytes) -> list[list[str]]:
    """The rows of a CSV file or of a workbook's first tab, but for those that are empty or struck through."""
    rows = (row.cells for row in read_grids(data)[0].rows if STRUCK_OUT not in row.cells.values())
    return [[cells.get(at, "") for at in range(max(cells) + 1)] for cells in rows]


def column_letter(at: int) -> str:
    return (column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


@lru_cache(maxsize=4096)
def figure_in(cell: str) -> int | None:
    """The whole number that a cell holds. An empty cell or a dash is 0."""
    if not cell or (len(cell) == 1 and is_ruled(cell)):
        return 0
    found = _FIGURE.fullmatch(cell)
    # Typed from right to left, the minus comes after the digits.
    return int(found[2]) * (-1 if found[3] or found[1] not in ("", "+") else 1) if found else None


def is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None


def is_ruled(cell: str) -> bool:
    """Whether it is only a dash, or a line drawn with dashes."""
    return all(c in "_=ـ−" or unicodedata.category(c) == "Pd" for c in cell)


def _read_csv(text: str) -> list[GridRow]:
    if _NOT_TEXT.search(text):
        raise Refusal(Fault("not_text"))
    if _LONG_LINE.search(text):
        raise Refusal(Fault("line_too_long"))
    text = text.rstrip("\x1a")
    sample = re.split("[\r\n]+", text[:20_000])[:200]
    if named := _SEP_LINE.match(text):
        text, separator = text[named.end() :], named[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(sample, each))
        typed = max(_TYPED, key=lambda each: _pairs(sample, each))
        if _pairs(sample, typed) > _fit(sample, separator)[0]:
            return _typed_rows(re.split("\r\n|\r|\n", text), typed)
    try:
        return list(_filled(_quoted_cells(text, separator)))
    except Refusal:
        # Spaces after a closing quote are harmless. Other stray quotes can swallow whole rows.
        tidied = re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
        return list(_filled(_quoted_cells(tidied, separator)))


def _fit(sample: Sequence[str], separator: str) -> tuple[int, int]:
    lines = [line.split(separator) for line in sample if separator in line]
    return len(lines), sum(cell.strip('" ').isdecimal() for cells in lines for cell in cells)


def _pairs(sample: Sequence[str], separator: re.Pattern[str]) -> int:
    return sum(sum(is_figure(_trimmed(cell)) for cell in separator.split(line.strip())) > 1 for line in sample)


def _typed_rows(lines: Sequence[str], separator: re.Pattern[str]) -> list[GridRow]:
    rows = list(_filled(_typed_cells(line.strip(), separator) for line in lines))
    first = next((at for at, row in enumerate(rows) if sum(map(is_figure, row.cells.values())) > 1), 0)
    width = mode(len(row.cells) for row in rows[first:] if any(map(is_figure, row.cells.values())))
    for row in rows[first:]:
        cells = list(row.cells.values())
        # Nothing marks an empty cell, so nothing tells whose figure is missing.
        if len(cells) < width and is_figure(cells[-1]) and cells[0][0].isdecimal():
            raise Refusal(row.fault("csv_missing_figure"))
    if first and width == 2 and len(heading := list(rows[first - 1].cells.values())) == 4:
        # Two names of two words each.
        rows[first - 1] = rows[first - 1]._replace(cells={0: " ".join(heading[:2]), 1: " ".join(heading[2:])})
    return rows


def _typed_cells(line: str, separator: re.Pattern[str]) -> list[str]:
    # The heading above "14-12" is often just "Us Them".
    ways = (_VERSUS.split(line), separator.split(line))
    return next((cells for cells in ways if len(cells) > 1), line.split())


def _quoted_cells(text: str, separator: str) -> Iterator[list[str]]:
    done = 0
    stream = io.StringIO(text, newline="")
    try:
        for cells in csv.reader(stream, delimiter=separator, skipinitialspace=separator != " ", strict=True):
            done += 1
            yield cells
    except csv.Error:
        raise Refusal(GridRow(done + 1, {}).fault("csv_quotes")) from None


def _filled(rows: Iterable[Sequence[str]]) -> Iterator[GridRow]:
    cells: dict[int, str] = {}
    for number, given in enumerate(rows, 1):
        trimmed = ((at, cell) for at, raw in enumerate(given) if raw and (cell := _trimmed(raw)))
        cells = {at: cells.get(at, cell) if cell in _AS_ABOVE else cell for at, cell in trimmed}
        if cells and (max(cells) >= MOST_COLUMNS or number > MOST_ROWS):
            raise Refusal(GridRow(number, {}).fault("csv_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS))
        if cells:
            yield GridRow(number, cells)


def _trimmed(cell: str) -> str:
    return (cell if cell.isascii() else _DIRECTION_MARKS.sub("", cell)).strip()
