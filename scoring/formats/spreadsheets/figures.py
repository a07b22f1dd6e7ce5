"""Reads each row of a listing by its layout: its two figures, and whose match they belong to."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from referee.game import Game
from referee.rulings import Fault, Refusal
from referee.sides import Score
from scoring.formats.documents import shown
from scoring.formats.spreadsheets import words
from scoring.formats.spreadsheets.dates import read_date, read_time
from scoring.formats.spreadsheets.grids import GridRow, figure_in, is_figure, is_ruled
from scoring.formats.spreadsheets.layouts import Layout, Role
from scoring.formats.spreadsheets.names import Names, Pair, as_written, names_in_rows, people_in, team_names
from scoring.formats.spreadsheets.proposing import BOTH_FIGURES, is_nameless
from scoring.formats.spreadsheets.sums import About, Break, Figures
from scoring.formats.spreadsheets.words import bare_words, is_text, is_total_label, number_in, says_total

_MOST_FAULTS = 20
_LONGEST_HAND = timedelta(hours=6)
_NAME_ROLES: tuple[Role, ...] = ("team_a", "team_b", "players_a", "players_b", "seat")
_SUM_FORMULA = re.compile(r"=\s*(?:SUM|SUBTOTAL)\(", re.IGNORECASE)


def pairs_of(layout: Layout) -> list[tuple[int, int]]:
    """The columns of each side's figures. There are several where matches stand side by side."""
    a, b, both = layout.having("a"), layout.having("b"), layout.having("score")
    if len(a) != len(b) or not (a or both):
        raise Refusal(Fault("csv_needs_sides"))
    return list(zip(a, b, strict=True)) or [(both[0], both[0])]


def says_running(layout: Layout, pair: tuple[int, int]) -> bool:
    return all(says_total(layout.listing.header.cells.get(at, "")) for at in pair)


class RowReader:
    """Goes down one pair of columns, carrying the names, date and table that the rows above gave."""

    def __init__(self, layout: Layout, pair: tuple[int, int], game: Game) -> None:
        self.layout, self.pair, self.game = layout, pair, game
        self.columns = {role: layout.having(role) for role in set(layout.columns.values())}
        self.noted = layout.having("note", "sum")
        self.has_names = bool(layout.having(*_NAME_ROLES))
        self.headed = self._header_names()
        self.about = About(names=self.headed, game=game.name)
        self.found: list[Figures] = []
        self.faults: list[Fault] = []
        self.name_rows: list[Pair] = []
        # What has come between the last row of figures and the next.
        self.between = Break.NONE
        self.total_follows = False

    def read(self) -> list[Figures]:
        listing = self.layout.listing
        for title in listing.titles:
            self._title(title)
        last = listing.header.number
        for row in listing.body:
            if row.number > last + 1:
                self._break(Break.GAP)
            last = row.number
            try:
                self._row(row)
            except Refusal as refusal:
                self.faults += refusal.faults
            if len(self.faults) >= _MOST_FAULTS:
                break
        if self.name_rows and self.found and self.found[-1].kind != "total":
            self.faults.append(listing.body[-1].fault("csv_not_number", cell=shown(self.name_rows[-1][0])))
        if self.faults:
            raise Refusal(*self.faults)
        return self.found

    def _break(self, kind: Break) -> None:
        self.between = max(self.between, kind)

    def _header_names(self) -> Names:
        running, names = says_running(self.layout, self.pair), []
        for heading in (self.layout.listing.header.cells.get(at, "") for at in self.pair):
            if named := words.side_in(heading):
                names.append(named[1])
            else:
                name = " ".join(word for word in heading.split() if not says_total(word)) if running else heading
                names.append("" if is_nameless(heading) or set(heading) <= set("? \ufffd") else name)
        return team_names((names[0], names[1]))

    def _title(self, row: GridRow) -> None:
        dates = (read_date(cell, self.layout.month_first) for cell in row.cells.values() if not is_figure(cell))
        self._now(when=next(filter(None, dates), None))
        if sum(not words.says_only(cell, words.PLAYERS | words.TEAMS) for cell in row.cells.values()) != 2:
            return
        above, names = team_names(self._cells(row)), self.about.names
        if any(above.players) and not any(names.teams):
            self._now(names=Names(players=above.players))
        elif all(above.teams) and any(names.players) and not any(map(words.game_in, above.teams)):
            self.about = self.about._replace(names=names._replace(teams=above.teams))

    def _cells(self, row: GridRow) -> Pair:
        a, b = (row.cells.get(at, "") for at in self.pair)
        if self.pair[0] == self.pair[1] and (both := BOTH_FIGURES.fullmatch(a)):
            return both[1], both[2]
        # Dashes for both sides are an empty row, or a line ruled across the sheet.
        return ("", "") if is_ruled(a) and is_ruled(b) else (a, b)

    def _cell(self, row: GridRow, role: Role) -> str:
        return next((row.cells[at] for at in self.columns.get(role, ()) if at in row.cells), "")

    def _row(self, row: GridRow) -> None:
        cells, label = self._cells(row), self._cell(row, "hand")
        is_title = len(row.cells) == 1 and bare_words(label) & words.MATCHES
        number = None if is_title else number_in(label)
        if self._is_total(row, cells, number):
            total = self._total(row)
            self.found += [total] if total else []
            self.total_follows = total is None and len(row.cells) == 1
            return
        if any(words.is_statistic(self._cell(row, role)) for role in ("date", "match")):
            return
        a, b = map(figure_in, cells)
        if a is None or b is None or not (any(cells) or number):
            self._words(row, cells)
            return
        self._columns(row)
        named = not self.has_names or self._names(row) is not None
        is_start = number is None and any(map(words.says_start, row.cells.values()))
        note = " · ".join(cell for at in self.noted if (cell := row.cells.get(at)) and _is_remark(cell))
        kind = "hand" if number is not None else "start" if is_start else ""
        self.found.append(Figures(row, Score(a, b), kind, note, label, not any(cells), self.about, self.between, named))
        self.between = Break.NONE if any(cells) else self.between

    def _is_total(self, row: GridRow, cells: Pair, number: int | None) -> bool:
        if number is not None:
            return False
        # In a column of match numbers or of notes, "Final" may be the match's own name.
        labels = (cell for at, cell in row.cells.items() if at in self.pair or not self._names_match(row, at))
        return self.total_follows or any(map(is_total_label, labels)) or all(map(_SUM_FORMULA.match, cells))

    def _names_match(self, row: GridRow, at: int) -> bool:
        return self.layout.columns.get(at) in ("match", "note") and bool(read_date(self._cell(row, "date")))

    def _total(self, row: GridRow) -> Figures | None:
        """A row that says it is a total. Its label may share a cell with a figure, or push both one column along."""
        cells = {
            at: re.sub(r"^\D+[\s:=](?=\d)", "", cell) if is_total_label(cell) else cell
            for at, cell in row.cells.items()
            if not cell.startswith("=") or is_ruled(cell)
        }
        if not any(re.search(r"\d", cell) for cell in cells.values()):
            self._break(Break.GAP if len(row.cells) > 1 else Break.NONE)
            return None
        pushed = is_total_label(cells.get(min(self.pair), "")) and max(cells) > max(self.pair)
        given = self._cells(row._replace(cells={at - pushed: cell for at, cell in cells.items()}))
        if not any(given):
            return None
        a, b = map(figure_in, given)
        if a is None or b is None:
            raise Refusal(_not_number(row, given[a is not None]))
        return Figures(row, Score(a, b), "total", about=self.about)

    def _words(self, row: GridRow, cells: Pair) -> None:
        """A row without two figures: names, a title, or a slip."""
        said = frozenset().union(*map(bare_words, row.cells.values()))
        alone = next(iter(row.cells.values())) if len(row.cells) == 1 else ""
        after_total = bool(self.found) and self.found[-1].kind == "total"
        if self._are_names(cells):
            self.name_rows.append(cells)
        elif alone and (said & words.MATCHES or (read_date(alone) and not is_figure(alone))):
            self._title(row)
            self._break(Break.NEW_MATCH if said & words.MATCHES else Break.GAP)
        elif not any(cells):
            self._refuse_strays(row)
            self._columns(row)
            self._break(Break.GAP)
        elif (after_total or (alone and said & words.WINNERS)) and not any(re.match(r"\W*\d", cell) for cell in cells):
            # Words under the totals, such as who won.
            self._break(Break.GAP)
        elif not (alone and len(said) > 1 and self.between):
            raise Refusal(*(_not_number(row, cell) for cell in cells if figure_in(cell) is None))

    def _are_names(self, cells: Pair) -> bool:
        labels = words.ASIDES | words.SCORES
        are_words = all(
            cell and is_text(cell) and cell[0] != "=" and not words.says_only(cell, labels) for cell in cells
        )
        return are_words and cells[0] != cells[1] and len(self.name_rows) < 4

    def _refuse_strays(self, row: GridRow) -> None:
        header = self.layout.listing.header.cells
        for at in self.columns.get("sum", ()):
            if figure_in(row.cells.get(at, "")) and not says_total(header.get(at, "")):
                raise Refusal(row.fault("csv_stray_figure", cell=row.cells[at]))

    def _columns(self, row: GridRow) -> None:
        """Takes what the row says of its match. An empty cell is as the row above."""
        if self.name_rows:
            names = names_in_rows(self.name_rows, self.game)
            self.about = self.about._replace(names=names if self.found else names.over(self.about.names))
            self.name_rows, self.between = [], Break.NEW_MATCH
        if self.has_names:
            self._now(names=self._names(row))
        for role, value in self._facts(row):
            self._now(**{role: value})

    def _facts(self, row: GridRow) -> Iterator[tuple[str, object]]:
        if cell := self._cell(row, "match"):
            yield "match", str(figure_in(cell)) if is_figure(cell) else cell
        if cell := self._cell(row, "table"):
            yield "table", number_in(cell)
        if cell := self._cell(row, "game"):
            if not words.game_in(cell):
                raise Refusal(row.fault("csv_not_game", cell=shown(cell)))
            yield "game", words.game_in(cell)
        if when := self._when(row):
            yield "when", when

    def _when(self, row: GridRow) -> datetime | None:
        cell, clock = self._cell(row, "date"), self._cell(row, "time")
        when = read_date(cell, self.layout.month_first) if cell else None
        if not when and any(c.isdecimal() for c in cell):
            raise Refusal(row.fault("csv_not_date", cell=shown(cell)))
        day, time = when or self.about.when, read_time(clock) if clock else None
        return datetime.combine(day.date(), time) if day and time else when

    def _names(self, row: GridRow) -> Names | None:
        def people(*columns: int) -> tuple[str, ...]:
            return tuple(name for at in columns for name in people_in(row.cells.get(at, "")))

        seats = self.columns.get("seat", [])
        a, b = (people(*self.columns.get(role, ()), *seats[first::2]) for first, role in enumerate(_NAME_ROLES[2:4]))
        teams = team_names((as_written(self._cell(row, "team_a")), as_written(self._cell(row, "team_b"))))
        names = Names(players=(a, b)).over(teams)
        return names.over(Names(self.headed.teams)) if names != Names() else None

    def _now(self, **facts: object) -> None:
        """Another match number, table, game or line-up is another match. So is another day, or a long pause."""
        for name, value in facts.items():
            before = getattr(self.about, name)
            if not value or value == before:
                continue
            if isinstance(value, datetime) and before:
                self._break(Break.NEW_MATCH if abs(value - before) > _LONGEST_HAND else Break.NONE)
            elif before:
                self._break(Break.NEW_MATCH)
            self.about = self.about._replace(**{name: value})  # type: ignore[arg-type]


def _is_remark(cell: str) -> bool:
    return figure_in(cell) is None and not cell.startswith("=")


def _not_number(row: GridRow, cell: str) -> Fault:
    return row.fault("csv_formula" if cell.startswith("=") else "csv_not_number", cell=shown(cell))
