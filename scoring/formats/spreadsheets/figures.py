"""Reads each row of a listing by its columns' roles: its two figures, and whose match they belong to."""

import re
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from referee.game import Game
from referee.games import GAMES
from referee.record import MOST_POINTS
from referee.rulings import Fault, Refusal
from referee.sides import NOTHING, Score, Side
from scoring.formats.documents import shown
from scoring.formats.pairs import names_in
from scoring.formats.spreadsheets import words
from scoring.formats.spreadsheets.dates import read_date, read_time
from scoring.formats.spreadsheets.grids import BOTH_FIGURES, GridRow, figure_in, is_figure, is_ruled
from scoring.formats.spreadsheets.layouts import Layout, Role
from scoring.formats.spreadsheets.names import (
    Names,
    Pair,
    as_written,
    names_in_rows,
    sides_named,
    team_names,
    team_size,
)
from scoring.formats.spreadsheets.words import bare_words, is_text, is_total_label, number_in, says_total

MOST_FAULTS = 20
_LONGEST_HAND, _DAY = timedelta(hours=6), timedelta(days=1)
_OF_THE_MATCH: tuple[Role, ...] = ("match", "table", "game", "date", "time")
_SUM_FORMULA = re.compile(r"=\s*(?:SUM|SUBTOTAL)\(", re.IGNORECASE)


class About(NamedTuple):
    """What the sheet says of the match that a row belongs to."""

    names: Names = Names()
    game: str = ""
    when: datetime | None = None
    table: int | None = None
    match: str = ""


class Break(IntEnum):
    NONE = 0
    # An empty row or the like, which may or may not part two matches.
    GAP = 1
    NEW_MATCH = 2


class Figures(NamedTuple):
    row: GridRow
    score: Score = NOTHING
    # The two figures as they are written.
    cells: Pair = ("", "")
    # `total`, `start` and `cancelled` where the row says so; `hand` where it has a hand's number; otherwise empty.
    kind: str = ""
    about: About = About()
    above: Break = Break.NONE
    # What stands in the column of hand numbers.
    label: str = ""
    note: str = ""
    # Whether it fills the columns of names, if there are any.
    named: bool | None = None
    winner: Side | None = None
    friendly: bool = False

    @property
    def blank(self) -> bool:
        return not any(self.cells)


def pairs_of(layout: Layout) -> list[tuple[int, int]]:
    """The columns of each side's figures: several where matches stand side by side, and -1 for winners alone."""
    a, b, both = layout.having("a"), layout.having("b"), layout.having("score") or [-1] * bool(layout.having("winner"))
    if len(a) != len(b) or not (a or both):
        raise Refusal(Fault("csv_needs_sides"))
    return list(zip(a, b, strict=True)) or [(both[0], both[0])]


class RowReader:
    """Goes down one pair of columns, carrying the names, date and table that the rows above gave."""

    def __init__(self, layout: Layout, pair: tuple[int, int], game: Game) -> None:
        self.layout, self.pair, self.size = layout, pair, team_size(game)
        headings = [layout.listing.header.cells.get(at, "") for at in pair]
        self.headed_totals = all(map(says_total, headings))
        self.headed = team_names((self._team_in(headings[0]), self._team_in(headings[1])), self.size)
        self.about = About(self.headed, game.name)
        self.has_sides = bool(layout.having("team_a", "team_b", "players_a", "players_b", "seat"))
        self.by_winner = not self.has_sides and bool(layout.having("loser"))
        self.found: list[Figures] = []
        self.name_rows: list[Pair] = []
        # What has come between the last row of figures and the next.
        self.between = Break.NONE
        self.total_follows = self.past_first_hand = False

    def read(self) -> list[Figures]:
        listing, faults = self.layout.listing, list[Fault]()
        for title in listing.titles:
            self._title(title)
        for above, row in zip((listing.header, *listing.body), listing.body, strict=False):
            if row.number > above.number + 1:
                self._break(Break.GAP)
            try:
                self._row(row)
            except Refusal as refusal:
                faults += refusal.faults
                if len(faults) >= MOST_FAULTS:
                    break
        if self.name_rows and self.found and self.found[-1].kind != "total":
            faults.append(listing.body[-1].fault("csv_not_number", cell=shown(self.name_rows[-1][0])))
        if faults:
            raise Refusal(*faults)
        return self.found

    def _break(self, kind: Break) -> None:
        self.between = max(self.between, kind)

    def _team_in(self, heading: str) -> str:
        if named := words.side_in(heading):
            return named[1]
        name = " ".join(word for word in heading.split() if not (self.headed_totals and says_total(word)))
        is_nameless = words.is_nameless(heading) and not words.names_a_man(heading, self.layout.listing.header)
        return "" if is_nameless or set(heading) <= set("? \ufffd") else name

    def _title(self, row: GridRow) -> None:
        dates = (read_date(cell, self.layout.month_first) for cell in row.cells.values() if not is_figure(cell))
        self._now(when=next(filter(None, dates), None))
        if sum(not words.says_only(cell, words.PLAYERS | words.TEAMS) for cell in row.cells.values()) != 2:
            return
        above, names = team_names(self._cells(row), self.size), self.about.names
        if any(above.players) and not any(names.teams):
            self._now(names=above)
        elif all(above.teams) and any(names.players) and not any(map(words.game_in, above.teams)):
            self.about = self.about._replace(names=names._replace(teams=above.teams))

    def _cells(self, row: GridRow) -> Pair:
        a, b = (row.cells.get(at, "") for at in self.pair)
        if self.pair[0] == self.pair[1] and (both := BOTH_FIGURES.fullmatch(a)):
            return both[1], both[2]
        # Dashes for both sides are an empty row, or a line ruled across the sheet.
        return ("", "") if is_ruled(a) and is_ruled(b) else (a, b)

    def _row(self, row: GridRow) -> None:
        cells, label = self._cells(row), self.layout.cell(row, "hand")
        number = None if len(row.cells) == 1 and bare_words(label) & words.MATCHES else number_in(label)
        if number is None and self._is_total(row, cells):
            self._total(row)
        elif any(words.is_statistic(self.layout.cell(row, role)) for role in ("date", "match")):
            return
        elif self._is_cancelled(row):
            self._add(Figures(row, kind="cancelled", label=label), number)
        elif None in map(figure_in, cells) or not (any(cells) or number or self._plays(row)):
            self._words(row, cells)
        else:
            kind = "hand" if number is not None else "start" if any(map(words.says_start, row.cells.values())) else ""
            remarks = (row.cells.get(at, "") for at in self.layout.having("note", "sum"))
            note = " · ".join(cell for cell in remarks if figure_in(cell) is None and not cell.startswith("="))
            friendly = self._is_friendly(row)
            self._add(Figures(row, _score(row, cells), cells, kind, label=label, note=note, friendly=friendly), number)

    def _plays(self, row: GridRow) -> bool:
        """Whether it names who played or won. One cell alone is a title, unless it is half of such a list's row."""
        is_title = len(row.cells) == 1 and (not self.by_winner or _is_title(*row.cells.values()))
        return not is_title and bool(self.layout.cell(row, "winner") or self._names(row))

    def _add(self, figures: Figures, number: int | None) -> None:
        if number == 1 and self.past_first_hand:
            self._break(Break.NEW_MATCH)
        if number is not None:
            self.past_first_hand = number > 1 and any(each.label for each in self.found[-2:])
        names = self._columns(figures.row)
        named = bool(names) if self.has_sides or self.by_winner else None
        winner = self._winner(figures) if figures.kind != "cancelled" else None
        self.found.append(figures._replace(about=self.about, above=self.between, named=named, winner=winner))
        self.between = self.between if figures.blank else Break.NONE

    def _is_cancelled(self, row: GridRow) -> bool:
        """By its column, or by the word itself in any column that is read."""
        if any(words.says_cancelled(cell) for at, cell in row.cells.items() if self.layout.columns[at] != "skip"):
            return True
        status = self.layout.cell(row, "counted")
        is_counted = not status or words.opens_with(status, words.COUNTED | words.FRIENDLY)
        return self._says_yes(row, "cancelled") or not (is_counted or self._says_yes(row, "counted"))

    def _is_friendly(self, row: GridRow) -> bool:
        remarks = (row.cells.get(at, "") for at in self.layout.having("friendly", "counted", "note"))
        return any(words.opens_with(cell, words.FRIENDLY) for cell in remarks) or self._says_yes(row, "friendly")

    def _says_yes(self, row: GridRow, role: Role) -> bool:
        answer = words.yes_or_no(cell := self.layout.cell(row, role), cross=role != "counted")
        if answer is None:
            raise Refusal(row.fault("csv_not_yes_or_no", cell=shown(cell)))
        return answer

    def _winner(self, figures: Figures) -> Side | None:
        cell, names = self.layout.cell(figures.row, "winner"), self.about.names
        if is_ruled(cell) or self.by_winner:
            return "a" if cell and self.layout.cell(figures.row, "loser") else None
        side = names.side_of(cell) or words.side_said(cell) or words.side_said(f"team {cell}")
        # Winners from both sides show that the columns of players are not paired as they were taken to be.
        if not side and (figures.blank or any(map(names.side_of, names_in(cell, self.size)))):
            raise Refusal(figures.row.fault("csv_unknown_winner", cell=shown(cell)))
        return side

    def _is_total(self, row: GridRow, cells: Pair) -> bool:
        # In a dated row, "Final" may be the match's own name.
        names_match = self.layout.having("match", "note") if read_date(self.layout.cell(row, "date")) else ()
        labels = (cell for at, cell in row.cells.items() if at not in names_match)
        return self.total_follows or any(map(is_total_label, labels)) or all(map(_SUM_FORMULA.match, cells))

    def _total(self, row: GridRow) -> None:
        """Its label may stand above it, share a cell with a figure, or push both figures one column along."""
        cells = {
            at: re.sub(r"^\D+[\s:=](?=\d)", "", cell) if is_total_label(cell) else cell
            for at, cell in row.cells.items()
            if not cell.startswith("=") or is_ruled(cell)
        }
        has_figures = any(re.search(r"\d", cell) for cell in cells.values())
        self.total_follows = not has_figures and len(row.cells) == 1 and self.pair[0] >= 0
        self._break(Break.NONE if has_figures or self.total_follows else Break.GAP)
        pushed = is_total_label(cells.get(min(self.pair), "")) and max(cells) > max(self.pair)
        given = self._cells(row._replace(cells={at - pushed: cell for at, cell in cells.items()}))
        if has_figures and any(given):
            self.found.append(Figures(row, _score(row, given, 10**9), given, "total", self.about))

    def _words(self, row: GridRow, cells: Pair) -> None:
        """A row without two figures: names, a title, or a slip."""
        said = frozenset().union(*map(bare_words, row.cells.values()))
        alone = next(iter(row.cells.values())) if len(row.cells) == 1 else ""
        after_total = bool(self.found) and self.found[-1].kind == "total"
        labels = words.REMARKS | words.SCORES
        are_names = all(
            cell and is_text(cell) and cell[0] != "=" and not words.says_only(cell, labels) for cell in cells
        )
        if are_names and cells[0] != cells[1] and len(self.name_rows) < 4:
            self.name_rows.append(cells)
        elif _is_title(alone):
            self._title(row)
            self._break(Break.NEW_MATCH if said & words.MATCHES else Break.GAP)
        elif not any(cells):
            for at in self.layout.having("sum"):
                if figure_in(row.cells.get(at, "")) and not says_total(self.layout.listing.header.cells.get(at, "")):
                    raise Refusal(row.fault("csv_stray_figure", cell=row.cells[at]))
            self._columns(row)
            self._break(Break.GAP)
        elif (after_total or (alone and said & words.WINNERS)) and not any(re.match(r"\W*\d", cell) for cell in cells):
            # Words under the totals, such as who won.
            self._break(Break.GAP)
        elif not (alone and len(said) > 1 and self.between):
            _score(row, cells)

    def _columns(self, row: GridRow) -> Names | None:
        """Takes what the row says of its match, and returns the names that it gives. An empty cell is as above."""
        if self.name_rows:
            above = names_in_rows(self.name_rows, GAMES[self.about.game])
            self.about = self.about._replace(names=above if self.found else above.over(self.about.names))
            self.name_rows, self.between = [], Break.NEW_MATCH
        match, table, game, day, clock = (self.layout.cell(row, role) for role in _OF_THE_MATCH)
        if game and not words.game_in(game):
            raise Refusal(row.fault("csv_not_game", cell=shown(game)))
        when, time = read_date(day, self.layout.month_first), read_time(clock) if clock else None
        if not when and any(c.isdecimal() for c in day):
            raise Refusal(row.fault("csv_not_date", cell=shown(day)))
        before = self.about.when
        when = datetime.combine(known.date(), time) if time and (known := when or before) else when
        if when and before and timedelta() < when + _DAY - before <= _LONGEST_HAND and time:
            # The evening has passed midnight, and the sheet keeps the date on which it began.
            when += _DAY
        self.size = team_size(GAMES[words.game_in(game) or self.about.game])
        self._now(match=str(figure_in(match)) if is_figure(match) else match, table=number_in(table), when=when)
        self._now(game=words.game_in(game), names=(names := self._names(row)))
        return names

    def _names(self, row: GridRow) -> Names | None:
        def people(*columns: int) -> tuple[str, ...]:
            size = self.size if len(columns) == 1 else 1
            return tuple(name for at in columns for name in names_in(as_written(row.cells.get(at, "")), size))

        having, seats = self.layout.having, self.layout.having("seat")
        teams: tuple[Role, Role] = ("winner", "loser") if self.by_winner else ("team_a", "team_b")
        if len(having(teams[0])) > 1:
            names = Names(players=(people(*having(teams[0])), people(*having(teams[1]))))
        elif self.has_sides or self.by_winner:
            names = Names(
                players=(people(*having("players_a"), *seats[::2]), people(*having("players_b"), *seats[1::2]))
            )
            cells = self.layout.cell(row, teams[0]), self.layout.cell(row, teams[1])
            names = names._replace(teams=cells) if any(names.players) else sides_named(cells, self.size)
        else:
            return None
        return names.over(Names(self.headed.teams)) if names != Names() else None

    def _now(self, **facts: object) -> None:
        """Another match number, table, game or line-up is another match. So is another day, or a long pause."""
        for name, value in facts.items():
            if value and value != (before := getattr(self.about, name)):
                is_soon = isinstance(value, datetime) and before and abs(value - before) <= _LONGEST_HAND
                self._break(Break.NEW_MATCH if before and not is_soon else Break.NONE)
                self.about = self.about._replace(**{name: value})  # type: ignore[arg-type]


def _is_title(cell: str) -> bool:
    return bool(bare_words(cell) & words.MATCHES or (read_date(cell) and not is_figure(cell)))


def _score(row: GridRow, cells: Pair, most: int = MOST_POINTS) -> Score:
    a, b = map(figure_in, cells)
    if a is None or b is None:
        bad = cells[a is not None]
        raise Refusal(row.fault("csv_formula" if bad.startswith("=") else "csv_not_number", cell=shown(bad)))
    if max(abs(a), abs(b)) > most:
        raise Refusal(row.fault("csv_out_of_range", most=most))
    return Score(a, b)
