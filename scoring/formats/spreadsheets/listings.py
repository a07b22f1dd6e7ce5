"""Finds the headers of a grid, and turns one whose hands run across."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from referee.record import MOST_POINTS
from referee.rulings import Refusal
from referee.sides import SIDES
from scoring.formats.spreadsheets import words
from scoring.formats.spreadsheets.dates import read_date
from scoring.formats.spreadsheets.grids import GridRow, column_letter, figure_in, is_figure
from scoring.formats.spreadsheets.layouts import Choices, Listing
from scoring.formats.spreadsheets.words import could_head, is_text, names_both_sides, number_in, says_only

_MOST_TITLES = 50
_COUNTERS = words.NUMBERS | words.HANDS | words.MATCHES
_MEASURES = words.SCORES | words.COUNTS | words.TOTALS


def listings_in(rows: Sequence[GridRow], choices: Choices) -> list[Listing]:
    across = _runs_across(rows) if choices.across is None else choices.across
    rows = list(_turned(rows)) if across else rows
    if choices.header is None or across:
        first = _header_at(rows)
    else:
        first = next((at for at, row in enumerate(rows) if row.number == choices.header), None)
        if first is None and choices.header:
            raise Refusal(GridRow(choices.header, {}).fault("csv_no_header"))
    if first is None:
        return [Listing([], GridRow(0, {}), rows, across)]
    if choices.header is None:
        _refuse_hands_above(rows, first)
    headers = [first, *(at for at in range(first + 1, len(rows)) if _heads_again(rows[at], rows[first]))]
    begins = [0, *(_titles_from(rows, earlier, at) for earlier, at in pairwise(headers)), len(rows)]
    parts = zip(headers, pairwise(begins), strict=True)
    return [_with_whole_header(rows[begin:at], rows[at], rows[at + 1 : end], across) for at, (begin, end) in parts]


def _figures(row: GridRow) -> int:
    return sum(map(is_figure, row.cells.values()))


def _heads(row: GridRow, below: GridRow | None = None) -> bool:
    """Whether it is a row of words with a hand under them."""
    under = [below.cells.get(at, "") for at in row.cells] if below else []
    figures = [figure for figure in map(figure_in, under) if figure is not None and figure <= MOST_POINTS]
    return could_head(row) and len(figures) > 1 and any(figures)


def _is_known(row: GridRow) -> bool:
    """Whether its words alone make it a header."""
    return names_both_sides(row) or (could_head(row) and {*map(words.side_said, row.cells.values())} >= {*SIDES})


def _header_at(rows: Sequence[GridRow]) -> int | None:
    """Where the first header is. Whatever stands above it is a title."""
    top = rows[:_MOST_TITLES]
    above = range(next((at for at, row in enumerate(top) if _figures(row) > 1), len(top)))
    found = next((at for at in above if _is_known(rows[at]) or _heads(*rows[at : at + 2])), None)
    return next((at for at in reversed(above) if could_head(rows[at])), None) if found is None else found


def _refuse_hands_above(rows: Sequence[GridRow], header: int) -> None:
    for row in rows[:header]:
        # A year may stand alone in a title.
        if all(is_figure(cell) and len(cell) != 4 for cell in row.cells.values()):
            raise Refusal(row.fault("csv_above_header", header=rows[header].number))


def _heads_again(row: GridRow, first: GridRow) -> bool:
    return could_head(row) and (set(row.cells.values()) == set(first.cells.values()) or names_both_sides(row))


def _titles_from(rows: Sequence[GridRow], earlier: int, header: int) -> int:
    """Where the titles above a later header begin."""
    at = header
    while at - 1 > earlier and _is_title(rows[at - 1]):
        at -= 1
    return at


def _is_title(row: GridRow) -> bool:
    cells = list(row.cells.values())
    if any(map(words.is_total_label, cells)) or _figures(row):
        return False
    return any(map(read_date, cells)) or (len(cells) == 1 and sum(c.isalpha() for c in cells[0]) > 2)


def _with_whole_header(titles: Sequence[GridRow], header: GridRow, body: Sequence[GridRow], across: bool) -> Listing:
    """A header may take two rows, the upper with merged cells: each team above its points and its count."""
    if titles and _is_split(titles[-1], header):
        titles, header = titles[:-1], _joined(titles[-1], header)
    elif body and _is_split(header, body[0]):
        header, body = _joined(header, body[0]), body[1:]
    return Listing(titles, header, body, across)


def _is_split(upper: GridRow, lower: GridRow) -> bool:
    if not could_head(upper) or not could_head(lower) or len(set(lower.cells.values())) == len(lower.cells):
        return False
    return any(sum(says_only(cell, _MEASURES) for cell in row.cells.values()) > 1 for row in (upper, lower))


def _joined(upper: GridRow, lower: GridRow) -> GridRow:
    cells, above = {}, ""
    repeated = [cell for cell in lower.cells.values() if list(lower.cells.values()).count(cell) > 1]
    for at in sorted(upper.cells | lower.cells):
        below = lower.cells.get(at, "")
        above = upper.cells.get(at, above if below in repeated else "")
        cells[at] = " ".join(cell for cell in (above, below) if cell and not says_only(cell, words.SCORES)) or below
    return lower._replace(cells={at: cell for at, cell in cells.items() if cell})


def _label_at(row: GridRow) -> int | None:
    """The column of the name at one end of a row that otherwise holds one side's figures."""
    texts = [at for at, cell in row.cells.items() if figure_in(cell) is None]
    if not _figures(row) or _numbers_columns(row):
        return None
    ends = (at for at in (min(row.cells), max(row.cells)) if at in texts and is_text(row.cells[at]))
    label = next(ends, None)
    if (
        label is None
        or says_only(row.cells[label], _COUNTERS | words.REMARKS)
        or words.is_total_label(row.cells[label])
    ):
        return None
    return label


def _numbers_columns(row: GridRow) -> bool:
    counters = [cell for cell in row.cells.values() if cell.isdecimal() or says_only(cell, _COUNTERS)]
    numbers = [number for number in map(number_in, counters) if number is not None]
    dates = sum(bool(read_date(cell)) for cell in row.cells.values())
    return dates > 1 or (len(numbers) > 1 and sorted(numbers) == list(range(1, len(numbers) + 1)))


def _runs_across(rows: Sequence[GridRow]) -> bool:
    top = rows[:_MOST_TITLES]
    first = next((at for at, row in enumerate(top[:-1]) if _label_at(row) is not None), None)
    if first is None or (label := _label_at(top[first])) not in top[first + 1].cells:
        return False
    one, another, above = top[first], top[first + 1], top[:first]
    if any(map(_is_known, above)) or not is_text(another.cells[label]):
        return False
    if any(map(_numbers_columns, above)):
        return True
    figures = len((one.cells.keys() | another.cells.keys()) - {label})
    are_alone = all(row.number > another.number + 1 for row in top[first + 2 : first + 3])
    if any(says_only(row.cells.get(label, ""), words.TEAMS) for row in above):
        return are_alone and figures != 2
    if any(len(row.cells) > 2 for row in above):
        return False
    if names_both_sides(GridRow(0, {0: one.cells[label], 1: another.cells[label]})):
        return are_alone or figures > 1
    return are_alone and figures > 2


def _bands(rows: Sequence[GridRow]) -> Iterator[list[GridRow]]:
    """The rows of each match, where a sheet has several, one under another."""
    band: list[GridRow] = []
    sides = 0
    for row in rows:
        is_side = _label_at(row) is not None or (sides == 1 and len(row.cells) == 1)
        if sides >= 2 and (is_side or _numbers_columns(row) or len(row.cells) == 1):
            yield band
            band, sides = [], 0
        band.append(row)
        sides += is_side
    yield band


def _turned(rows: Sequence[GridRow]) -> Iterator[GridRow]:
    number = depth = 0
    for band in _bands(rows):
        while len(band) > 2 and len(band[0].cells) == 1:
            number += 1
            title = band.pop(0)
            yield GridRow(number, {0: next(iter(title.cells.values()))}, title.place or str(title.number))
        columns = sorted({at for row in band for at in row.cells})
        # In Arabic the names may stand at the far end, with the hands running back from them.
        backwards = any(_label_at(row) == columns[-1] for row in band)
        # A later match need not repeat the row of hand numbers.
        depth = depth or len(band)
        for at in reversed(columns) if backwards else columns:
            cells = {n: row.cells[at] for n, row in enumerate(band, max(0, depth - len(band))) if at in row.cells}
            number += 1
            yield GridRow(number, cells, f"{band[0].number}–{band[-1].place or band[-1].number} ({column_letter(at)})")
        number += 1
