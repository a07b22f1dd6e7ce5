"""The two columns that people keep in a spreadsheet, as records of typed points."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from referee.game import Game
from referee.record import MOST_HANDS, MOST_POINTS, Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet
from referee.sides import NOTHING, SIDES, Score
from referee.switches import Rules
from scoring.formats.documents import shown
from scoring.formats.records import read_record
from scoring.formats.spreadsheets.grids import GridRow, figure_in, is_ruled
from scoring.formats.spreadsheets.headers import (
    Header,
    could_head,
    header_at,
    is_total_label,
    names_both_sides,
    read_header,
    says_start,
)
from scoring.formats.spreadsheets.sums import Figures, Odds, hands_among, sum_of, wrong_total

_MOST_FAULTS = 20
_HAND_NUMBER = re.compile(r"[^\d\-−]{0,12}(\d{1,6})(?:[.)\-]|[.,]0+)?")


def read_columns(rows: Sequence[GridRow], game: Game, rules: Rules) -> Iterator[tuple[Record, Sheet] | Refusal]:
    """One match for each time that the header appears."""
    first = header_at(rows)
    again = [at for at in range(first + 1, len(rows)) if _heads_again(rows[at], rows[first])]
    for begin, end in pairwise([first, *again, len(rows)]):
        body = list(rows[begin + 1 : end])
        # The next match's title.
        if end < len(rows) and body and len(body[-1].cells) == 1 and _is_title(*body[-1].cells.values()):
            body.pop()
        try:
            yield _match(read_header(rows[begin], body), body, game, {**game.presets[game.default_preset], **rules})
        except Refusal as refusal:
            yield Refusal(*refusal.faults[:_MOST_FAULTS])


def _heads_again(row: GridRow, first: GridRow) -> bool:
    return set(row.cells.values()) == set(first.cells.values()) or (could_head(row) and names_both_sides(row))


def _is_title(cell: str) -> bool:
    return sum(c.isalpha() for c in cell) > 2


def _match(header: Header, body: Sequence[GridRow], game: Game, rules: Rules) -> tuple[Record, Sheet]:
    if len(body) > 4 * MOST_HANDS:
        raise Refusal(Fault("too_many_hands", "hands", {"most": MOST_HANDS}))
    if long := [name for name in header.teams.values() if len(name) > 60]:
        raise Refusal(header.row.fault("csv_long_name", cell=shown(long[0])))
    rows = _figures(header, body)
    start = rows.pop(0).score if rows and rows[0].kind == "start" else NOTHING
    hands = hands_among(rows, start, Odds(game, rules), header.running)
    # Rows numbered in advance can lie between the last hand and a total that has no label.
    while hands and not any(hands[-1].row.cells.get(at) for at in header.sides.values()):
        hands.pop()
    if not hands and not (rows == [] and names_both_sides(header.row)):
        raise Refusal(header.row.fault("csv_no_hands"))
    _check_other_columns(header, hands, start)
    if wild := [each for each in hands if not 0 <= min(each.score) <= max(each.score) <= MOST_POINTS]:
        raise Refusal(*(each.row.fault("csv_out_of_range", most=MOST_POINTS) for each in wild))
    typed: list[dict[str, Any]] = [{"points": each.score.as_dict(), "note": each.note[:500]} for each in hands]
    heading = {"game": game.name, "preset": game.preset_of(rules), "rules": dict(rules), "teams": header.teams}
    record, sheet = read_record(heading | {"start": start.as_dict(), "hands": typed})
    _check_totals([each for each in rows if each.kind == "total"], hands, start, sheet)
    return record, sheet


def _figures(header: Header, body: Sequence[GridRow]) -> list[Figures]:
    found: list[Figures] = []
    faults: list[Fault] = []
    waiting: list[Figures] = []
    expected, labelled = None, False
    for row in body:
        cells = [row.cells.get(header.sides[side], "") for side in SIDES]
        beside = {at: cell for at, cell in row.cells.items() if at not in header.sides.values()}
        label = beside.pop(header.numbers, "") if header.numbers is not None else ""
        number = _HAND_NUMBER.fullmatch(label)
        if all(map(is_ruled, cells)):
            # Dashes for both sides are an empty row, or a line ruled across the sheet.
            cells = ["", ""]
        if not number and (labelled or any(map(is_total_label, row.cells.values()))):
            try:
                total = _total(header, row)
                found += [total] if total else []
                labelled = total is None and len(row.cells) == 1
            except Refusal as refusal:
                faults += refusal.faults
            continue
        figures = [figure_in(cell) for cell in cells]
        if found and found[-1].kind == "total" and not any(re.match(r"\W*\d", cell) for cell in cells):
            # Words under the totals, such as who won.
            continue
        if number and expected not in (None, int(number[1])):
            faults.append(row.fault("csv_hand_number", number=int(number[1]), expected=expected))
        expected = int(number[1]) + 1 if number else expected and expected + any(cells)
        if figures[0] is None or figures[1] is None:
            faults += [row.fault("csv_not_number", cell=shown(cell)) for cell in cells if figure_in(cell) is None]
            continue
        kind = "hand" if number else "start" if not found and any(map(says_start, row.cells.values())) else ""
        if label and not kind and any(cells):
            faults.append(row.fault("csv_unknown_label", cell=shown(label)))
        note = " · ".join(cell for cell in beside.values() if figure_in(cell) is None)
        line = Figures(row, Score(figures[0], figures[1]), kind, note)
        if any(cells):
            found += [*waiting, line]
            waiting = []
        elif number:
            # A numbered row with no points is a hand only if others follow: sheets are often numbered in advance.
            waiting.append(line)
        elif stray := [
            cell for at, cell in beside.items() if figure_in(cell) and at not in header.asides | header.totals
        ]:
            faults.append(row.fault("csv_stray_figure", cell=stray[0]))
    if faults:
        raise Refusal(*faults)
    return found


def _total(header: Header, row: GridRow) -> Figures | None:
    """A row that says it is a total. Its label may share a cell with a figure, or push both one column along."""
    columns = dict(header.sides)
    cells = {
        at: re.sub(r"^\D+[\s:=](?=\d)", "", cell) if is_total_label(cell) else cell for at, cell in row.cells.items()
    }
    if not any(re.search(r"\d", cell) for cell in cells.values()):
        return None
    if is_total_label(cells.get(min(columns.values()), "")) and max(cells) > max(columns.values()):
        columns = {side: at + 1 for side, at in columns.items()}
    given = [cells.get(columns[side], "") for side in SIDES]
    if not any(given):
        return None
    a, b = map(figure_in, given)
    if a is None or b is None:
        raise Refusal(row.fault("csv_not_number", cell=shown(given[a is not None])))
    return Figures(row, Score(a, b), "total")


def _check_other_columns(header: Header, hands: Sequence[Figures], start: Score) -> None:
    """Figures in any other column must follow from the points, or they may be points themselves."""
    points = [each.score for each in hands]
    totals = list(accumulate(points, Score.plus, initial=start))[1:]
    derived = [[each.of(side) for each in totals] for side in SIDES]
    both = [[sum(each) for each in scores] for scores in (points, totals)]
    known = {*header.sides.values(), header.numbers, *header.asides}
    for at in sorted({at for each in hands for at in each.row.cells} - known):
        given = [figure_in(cell) if (cell := each.row.cells.get(at)) else None for each in hands]
        ways = derived + both if is_total_label(header.row.cells.get(at, "")) else derived
        misses = [[n for n, figure in enumerate(given) if figure and figure != way[n]] for way in ways]
        if all(misses):
            row = hands[max(miss[0] for miss in misses)].row
            raise Refusal(row.fault("csv_stray_figure", cell=shown(row.cells[at])))


def _check_totals(totals: Sequence[Figures], hands: Sequence[Figures], start: Score, sheet: Sheet) -> None:
    for total in totals:
        above = [each for each in hands if each.row.number < total.row.number]
        if not above and total.score == sum_of(hands, start):
            continue
        # Hands after the end of the match may have been left out of the sum.
        if total.score not in (sum_of(above, start), sheet.rows[len(above) - 1].totals if above else start):
            raise wrong_total(total, sum_of(above or hands, start))
        if total is totals[-1] and (below := hands[len(above) :]) and below[0].kind != "hand":
            raise Refusal(below[0].row.fault("csv_below_total", total=total.row.number))
