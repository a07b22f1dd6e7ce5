"""Reads a listing by its layout, as records of typed points or of final totals."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from referee.game import Game
from referee.games import GAMES
from referee.record import MOST_HANDS, MOST_POINTS
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet
from referee.sides import NOTHING, SIDES, Score, other
from scoring.formats.documents import shown
from scoring.formats.filed import Filed
from scoring.formats.records import read_record
from scoring.formats.spreadsheets.cutting import MOST_ROWS, Rows, is_whole_match, matches_in, stretches
from scoring.formats.spreadsheets.dates import read_date
from scoring.formats.spreadsheets.figures import RowReader, pairs_of, says_running
from scoring.formats.spreadsheets.grids import GridRow, figure_in
from scoring.formats.spreadsheets.layouts import Choices, Layout, RowKind
from scoring.formats.spreadsheets.names import Names
from scoring.formats.spreadsheets.sums import About, Break, Figures, Odds, hands_among, sum_of, wrong_total
from scoring.formats.spreadsheets.words import (
    TEAMS,
    WINNERS,
    is_total_label,
    names_both_sides,
    number_in,
    says_only,
    side_in,
)
from scoring.wording.spellings import plain

_MOST_FAULTS = 20


class Column(NamedTuple):
    """One pair of columns, read row by row, with what its rows are taken to be."""

    layout: Layout
    choices: Choices
    about: About
    rows: Rows
    # None where they are hands, among which any sums are still to be found.
    kind: RowKind | None
    # By game.
    odds: dict[str, Odds]


def columns_of(layout: Layout, choices: Choices) -> Iterator[Column]:
    if layout.doubt:
        raise Refusal(layout.doubt)
    if not choices.game and not layout.having("game"):
        raise Refusal(Fault("csv_needs_game", "game"))
    for pair in pairs_of(layout):
        reader = RowReader(layout, pair, GAMES[choices.game or next(iter(GAMES))])
        rows = reader.read()
        odds = {name: _with_target(rows, game, choices) for name, game in GAMES.items()}
        kind = choices.rows or _kind_of(rows, odds, says_running(layout, pair))
        yield Column(layout, choices, reader.about, rows, kind, odds)


def _scored(rows: Rows) -> list[Figures]:
    return [each for each in rows if each.kind not in ("total", "start") and any(each.score)]


def _with_target(rows: Rows, game: Game, choices: Choices) -> Odds:
    """Unless a target was chosen, a lower one is proposed if the sheet's matches all end at it."""
    odds = Odds(game, choices.rules_for(game))
    rows = [each for each in rows if each.about.game == game.name]
    if choices.target or not odds.shorter or not (scored := _scored(rows)):
        return odds
    if all(odds.usual(row.score) for row in scored) and is_whole_match(rows, odds):
        return odds
    runs = list(stretches(rows, Break.GAP))
    for each in (odds, *odds.shorter):
        are_results = all(each.ends_match(row.score) and not each.usual(row.score) for row in scored)
        whole = [is_whole_match(run, each) for run in runs]
        if are_results or (all(whole[:-1]) and sum(whole) > 1):
            return each
    return odds


def _kind_of(rows: Rows, odds: dict[str, Odds], running: bool) -> RowKind | None:
    scored = _scored(rows)
    ended = [each for each in scored if odds[each.about.game].ends_match(each.score)]
    if 2 * len(ended) > len(scored) and not all(odds[each.about.game].usual(each.score) for each in scored[:2]):
        return "matches"
    opens_with_result = ended and ended[0] is scored[0] and not odds[ended[0].about.game].usual(ended[0].score)
    if len(ended) == len(scored) > 1 or (opens_with_result and 2 * len(ended) == len(scored)):
        return "matches"
    if running:
        return "totals"
    large = [each for each in scored if 2 * max(each.score) > odds[each.about.game].rules["target"]]
    if 2 * len(large) > len(scored) > 1 and not any(odds[each.about.game].possible(each.score) for each in large):
        rising = all(min(b.score.minus(a.score)) >= 0 for a, b in pairwise(scored))
        if not rising and len(large) == len(scored):
            raise Refusal(large[0].row.fault("csv_hands_or_matches"))
    return None


def read_column(column: Column) -> Iterator[Filed | Refusal]:
    """Each match in turn, or the refusal that stands in its place."""
    header = column.layout.listing.header
    parts = _results(column) if column.kind == "matches" else _cut(column)
    if not parts and (column.rows or not names_both_sides(header)):
        yield Refusal(header.fault("csv_no_hands"))
    elif not parts:
        parts = [[]]
    for rows in parts:
        try:
            yield _result(column, rows[0]) if column.kind == "matches" and rows else _match(column, rows)
        except Refusal as refusal:
            yield Refusal(*refusal.faults[:_MOST_FAULTS])


def _results(column: Column) -> list[Rows]:
    rows = _scored(column.rows)
    if len(rows) > 2 and rows[-1].score == sum_of(rows[:-1]):
        # A total of all the matches.
        rows.pop()
    return [[each] for each in rows]


def _cut(column: Column) -> list[Rows]:
    parts = [
        rows
        for stretch in stretches(column.rows)
        for rows in matches_in(stretch, column.odds[stretch[-1].about.game], column.kind)
        if not all(each.blank for each in rows)
    ]
    last = column.rows[-1] if len(parts) > 1 else None
    if last and last.kind == "total" and last.score == sum_of(_scored(column.rows)):
        # A total of all the matches.
        parts[-1] = parts[-1][:-1]
    return [rows for rows in parts if rows]


def _filed(column: Column, about: About, row: GridRow, **fields: Any) -> Filed:
    odds = column.odds[about.game]
    game, rules = odds.game, odds.rules
    teams, players, size = about.names.fields(game, rules)
    if long := [name for name in (*teams.values(), *players) if len(name) > 60]:
        headed = long[0] in column.layout.listing.header.cells.values()
        raise Refusal((column.layout.listing.header if headed else row).fault("csv_long_name", cell=shown(long[0])))
    heading: dict[str, Any] = {"game": game.name, "preset": game.preset_of(rules), "rules": {**rules, **size}}
    heading |= {"teams": teams, "players": players, "played_at": about.when.isoformat() if about.when else None}
    return Filed(*read_record(heading | fields), table=about.table or 1)


def _result(column: Column, each: Figures) -> Filed:
    if not 0 <= min(each.score) <= max(each.score) <= MOST_POINTS:
        raise Refusal(each.row.fault("csv_out_of_range", most=MOST_POINTS))
    about = each.about if each.named else each.about._replace(names=Names())
    _check_winner(column.layout, each, about.names)
    filed = _filed(column, about, each.row, start=each.score.as_dict(), hands=[], note=each.note[:500])
    for cell in (each.row.cells.get(at, "") for at in column.layout.having("date")[:1]):
        if cell and not filed.sheet.standing.over and not read_date(cell, column.layout.month_first):
            raise Refusal(each.row.fault("csv_not_date", cell=shown(cell)))
    return filed


def _check_winner(layout: Layout, each: Figures, names: Names) -> None:
    """A result that was typed from right to left may have its figures the wrong way round."""
    for at, heading in layout.listing.header.cells.items():
        if (cell := each.row.cells.get(at)) and says_only(heading, WINNERS, TEAMS):
            by_name = (side for side, team in zip(SIDES, names.teams, strict=True) if plain(team) == plain(cell))
            said = next(by_name, None) or (side_in(cell) or [None])[0]
            if said and each.score.ahead == other(said):
                raise Refusal(each.row.fault("csv_wrong_winner", cell=shown(cell)))


def _match(column: Column, rows: Rows) -> Filed:
    header = column.layout.listing.header
    if len(rows) > MOST_ROWS:
        raise Refusal(Fault("too_many_hands", "hands", {"most": MOST_HANDS}))
    first = next((each for each in rows if each.kind != "total" and not each.blank), None)
    about = first.about if first else column.about
    start, rows = (rows[0].score, rows[1:]) if rows and rows[0].kind == "start" else (NOTHING, rows)
    _check_labels(rows)
    hands = hands_among(_without_spare_rows(rows), start, column.odds[about.game], column.kind)
    # Rows numbered in advance can lie between the last hand and a total that has no label.
    while hands and hands[-1].blank:
        hands.pop()
    if rows and not hands and start == NOTHING:
        raise Refusal(header.fault("csv_no_hands"))
    _check_sum_columns(column.layout, hands, start)
    if wild := [each for each in hands if max(map(abs, each.score)) > MOST_POINTS]:
        raise Refusal(*(each.row.fault("csv_out_of_range", most=MOST_POINTS) for each in wild))
    filed = _filed(column, about, first.row if first else header, start=start.as_dict(), hands=list(map(_hand, hands)))
    _check_totals([each for each in rows if each.kind == "total"], hands, start, filed.sheet)
    return filed


def _without_spare_rows(rows: Rows) -> list[Figures]:
    """A numbered row with no points is a hand only if others follow: sheets are often numbered in advance."""
    last = max((at for at, each in enumerate(rows) if not each.blank and each.kind != "total"), default=-1)
    return [each for at, each in enumerate(rows) if at <= last or not each.blank]


def _hand(each: Figures) -> dict[str, Any]:
    if min(each.score) >= 0:
        return {"points": each.score.as_dict(), "note": each.note[:500]}
    moved = {side: points for side, points in each.score.as_dict().items() if points}
    return {"adjust": moved, "reason": (each.note or each.label * (each.kind != "hand") or "—")[:500]}


def _check_labels(rows: Rows) -> None:
    faults = []
    # A row with no number may or may not have been counted.
    expected: set[int] = set()
    for each in (each for each in rows if each.kind != "total"):
        number = number_in(each.label)
        if number is None:
            expected = {n + 1 for n in expected} | (expected if min(each.score) < 0 else set())
        elif expected and number not in expected:
            faults.append(each.row.fault("csv_hand_number", number=number, expected=max(expected)))
        expected = expected if number is None else {number + 1}
        if each.label and number is None and min(each.score) >= 0:
            faults.append(each.row.fault("csv_unknown_label", cell=shown(each.label)))
    if faults:
        raise Refusal(*faults)


def _check_sum_columns(layout: Layout, hands: Rows, start: Score) -> None:
    """Figures in these columns must follow from the points, or they may be points themselves."""
    points = [each.score for each in hands]
    totals = list(accumulate(points, Score.plus, initial=start))[1:]
    derived = [[each.of(side) for each in totals] for side in SIDES]
    both = [[sum(each) for each in scores] for scores in (points, totals)]
    for at in layout.having("sum"):
        given = [figure_in(cell) if (cell := each.row.cells.get(at)) else None for each in hands]
        ways = derived + both if is_total_label(layout.listing.header.cells.get(at, "")) else derived
        misses = [[n for n, figure in enumerate(given) if figure and figure != way[n]] for way in ways]
        if all(misses):
            row = hands[max(miss[0] for miss in misses)].row
            raise Refusal(row.fault("csv_stray_figure", cell=shown(row.cells[at])))


def _check_totals(totals: Sequence[Figures], hands: Rows, start: Score, sheet: Sheet) -> None:
    for total in totals:
        above = [each for each in hands if each.row.number < total.row.number]
        if not above and total.score == sum_of(hands, start):
            continue
        # Hands after the end of the match may have been left out of the sum.
        if total.score not in (sum_of(above, start), sheet.rows[len(above) - 1].totals if above else start):
            raise wrong_total(total, sum_of(above or hands, start))
        if total is totals[-1] and (below := hands[len(above) :]) and below[0].kind != "hand":
            raise Refusal(below[0].row.fault("csv_below_total", total=total.row.number))
