"""Proposes what each column of a listing means, from its heading and from what is written under it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from referee.rulings import Fault
from referee.sides import SIDES, Side, other
from scoring.formats.documents import shown
from scoring.formats.spreadsheets import words
from scoring.formats.spreadsheets.dates import are_month_first, read_date, read_time
from scoring.formats.spreadsheets.grids import GridRow, is_figure, is_ruled
from scoring.formats.spreadsheets.layouts import Choices, Layout, Listing, Role
from scoring.formats.spreadsheets.words import bare_words, is_text, number_in, says_only, says_total, side_in
from scoring.wording.spellings import plain

BOTH_FIGURES = re.compile(r"(\d{1,4})\s*[-–—:/]\s*(\d{1,4})")
_SAMPLE = 400
_ANY_SIDE = words.SIDE_WORDS["a"] | words.SIDE_WORDS["b"]
_OF_A_SIDE = _ANY_SIDE | words.TEAMS | words.ORDINALS | words.WINNERS | words.LOSERS
_TEAM_ROLES: dict[Side, Role] = {"a": "team_a", "b": "team_b"}
_PLAYER_ROLES: dict[Side, Role] = {"a": "players_a", "b": "players_b"}


class _Column(NamedTuple):
    at: int
    heading: str
    # Those of the first rows that are not empty, without rows of totals.
    cells: list[str]

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells) > len(self.cells)

    @property
    def has_figures(self) -> bool:
        return any(map(is_figure, self.cells))

    @property
    def has_only_words(self) -> bool:
        return any(map(is_text, self.cells)) and not self.has_figures

    @property
    def numbers(self) -> list[int]:
        return [number for number in map(number_in, self.cells) if number is not None]

    @property
    def counts_up(self) -> bool:
        """1, 2, 3, and from 1 again for each match."""
        steps = zip([0, *self.numbers], self.numbers, strict=False)
        rises = all(now == before + 1 or (now == 1 and before > 2) for before, now in steps)
        return bool(self.numbers) and rises

    @property
    def counts_in_runs(self) -> bool:
        """1, 1, 1, 2, 2."""
        runs = [number for number, _ in groupby(self.numbers)]
        return runs == list(range(1, len(runs) + 1)) and 0 < 2 * len(runs) <= len(self.numbers)


def layouts_of(listings: Sequence[Listing], choices: Choices) -> Iterator[Layout]:
    """Columns that the user chose hold for the first listing, and for each one that is laid out like it."""
    first = None
    for listing in listings:
        layout = _proposed(listing)
        first = first or layout
        alike = listing.header.cells == first.listing.header.cells or layout.columns == first.columns
        if choices.columns is not None and alike:
            skipped: dict[int, Role] = dict.fromkeys(layout.columns, "skip")
            layout = Layout(listing, skipped | dict(enumerate(choices.columns)))
        dates = (row.cells[at] for at in layout.having("date") for row in listing.body if at in row.cells)
        yield replace(
            layout, month_first=are_month_first(dates) if choices.month_first is None else choices.month_first
        )


def _proposed(listing: Listing) -> Layout:
    sample = [row for row in listing.body[:_SAMPLE] if not _sums_up(row)]
    used = sorted({at for row in (listing.header, *listing.body) for at in row.cells})
    columns = [
        _Column(
            at,
            listing.header.cells.get(at, ""),
            [cell for row in sample if not is_ruled(cell := row.cells.get(at, ""))],
        )
        for at in used
    ]
    roles = {column.at: role for column in columns if (role := _by_heading(column) or _by_cells(column))}
    rest = [column for column in columns if column.at not in roles]
    in_one_cell = "score" in roles.values()
    sides = _points_columns([each for each in rest if each.heading and (each.has_figures or not in_one_cell)])
    doubt = None
    if not sides and not in_one_cell:
        doubt = _doubt(listing)
        guess = [column.at for column in rest if column.has_figures and not (len(rest) > 2 and column.counts_up)]
        sides = dict(zip(guess, SIDES, strict=False))
    roles |= sides
    roles |= _counters([column for column in columns if column.at not in sides], roles, len(sample))
    roles |= _name_columns([column for column in columns if column.has_only_words and column.at not in sides], roles)
    if sum(set(cell) <= set("? \ufffd") for cell in listing.header.cells.values()) > 1:
        doubt = listing.header.fault("csv_lost_arabic")
    others: dict[int, Role] = {column.at: "note" if column.has_only_words else "sum" for column in columns}
    return Layout(listing, others | roles, doubt=doubt)


def _sums_up(row: GridRow) -> bool:
    return any(map(words.is_total_label, row.cells.values())) or words.is_statistic(row.cells[min(row.cells)])


def _doubt(listing: Listing) -> Fault:
    if listing.header.cells:
        return listing.header.fault(
            "csv_which_columns", names=[shown(each) for each in listing.header.cells.values()][:8]
        )
    figures = (row for row in listing.body if sum(map(is_figure, row.cells.values())) > 1)
    return next(figures, listing.body[0]).fault("csv_no_header")


def _by_heading(column: _Column) -> Role | None:
    heading = column.heading
    if says_only(heading, words.DATES | words.TIMES, words.MATCHES) and column.mostly(_is_date):
        return "date"
    if says_only(heading, words.TIMES) and column.mostly(read_time):
        return "time"
    if says_only(heading, words.TABLES, words.NUMBERS):
        return "table" if column.mostly(number_in) else "note"
    if bare_words(heading) & words.COUNTS and len(bare_words(heading)) <= 3:
        return "skip"
    if says_only(heading, words.CARDS, _ANY_SIDE | words.SCORES) and column.has_figures:
        return "skip"
    if says_only(heading, words.MATCHES, words.NUMBERS) and not column.mostly(words.game_in):
        # In English "game" may head what was bought.
        return "match" if column.numbers or not says_only(heading, frozenset({"game", "لعبه", "اللعبه"})) else "note"
    if says_only(heading, words.NUMBERS | words.HANDS):
        # A column headed "hand" may describe the hands rather than number them.
        return "note" if column.has_only_words and not column.numbers else "match" if column.counts_in_runs else "hand"
    return "note" if says_only(heading, words.ASIDES) and not column.mostly(_is_date) else None


def _is_date(cell: str) -> bool:
    return bool(read_date(cell) or read_date(cell, True))


def _by_cells(column: _Column) -> Role | None:
    if column.mostly(lambda cell: not is_figure(cell) and _is_date(cell)):
        return "date"
    if column.mostly(words.game_in):
        return "game"
    is_score = says_only(column.heading, words.SCORES | words.TOTALS, _ANY_SIDE)
    return "score" if is_score and column.mostly(BOTH_FIGURES.fullmatch) else None


def _points_columns(wanted: list[_Column]) -> dict[int, Role]:
    """Narrows the columns down until two are left. Nothing if that cannot be done."""
    if len(figures := [each for each in wanted if not each.has_only_words]) >= 2:
        wanted = figures
    named = [each for each in wanted if side_in(each.heading)]
    if len({_side(each) for each in named}) == 2:
        wanted = named
    if len(points := [each for each in wanted if not says_total(each.heading)]) >= 2:
        wanted = points
    if len(wanted) > 2:
        wanted = [each for each in wanted if each in named or each.has_figures]
    if len(wanted) > 2 or all(len(each.cells) > 2 for each in wanted):
        wanted = [each for each in wanted if each in named or not (each.counts_up or _numbers_matches(each, wanted))]
    if len(wanted) > 2 and [_side(each) for each in wanted] in (
        ["a", "b"] * (len(wanted) // 2),
        ["b", "a"] * (len(wanted) // 2),
    ):
        # Pairs with a gap between them are matches side by side. Others must prove to be running totals.
        if wanted[2].at > wanted[1].at + 1:
            return {each.at: _side(each) or "a" for each in wanted}
        wanted = wanted[:2]
    return _two_sides(*wanted) if len(wanted) == 2 else {}


def _numbers_matches(column: _Column, among: Sequence[_Column]) -> bool:
    return len(among) > 2 and column.counts_in_runs


def _side(column: _Column) -> Side | None:
    named = side_in(column.heading)
    return named[0] if named else None


def _two_sides(one: _Column, another: _Column) -> dict[int, Role]:
    same = plain(one.heading) == plain(another.heading) and not is_nameless(one.heading)
    if same or (_side(one) and _side(one) == _side(another)):
        return {}
    # Between two teams' names, one may happen to have a word such as "final".
    is_total = says_total if _side(one) or _side(another) else words.is_total_label
    if is_total(one.heading) != is_total(another.heading):
        return {}
    first = _side(one) or other(_side(another) or "b")
    return {one.at: first, another.at: other(first)}


def is_nameless(heading: str) -> bool:
    """Such as "Score 1", which heads points and names no team."""
    return says_only(heading, words.SCORES | words.TOTALS, _OF_A_SIDE)


def _counters(columns: Sequence[_Column], roles: dict[int, Role], rows: int) -> dict[int, Role]:
    """The columns that number the hands and the matches, where headings have not settled it."""
    found: dict[int, Role] = {}
    free = [each for each in columns if each.at not in roles and not says_total(each.heading)]
    if "hand" not in roles.values():
        # "Game" above 1, 2, 3 numbers the rows, whatever they are.
        each_row = [each for each in columns if roles.get(each.at) == "match" and len(set(each.numbers)) == rows]
        found |= {each.at: "hand" for each in [*each_row, *(each for each in free if each.counts_up)][:1]}
    if "match" not in roles.values():
        found |= {each.at: "match" for each in free if each.counts_in_runs and each.at not in found}
    # Of two columns of numbers, the one that starts again is the hands', or else the later.
    numbering = sorted(
        (each for each in columns if roles.get(each.at) == "hand"), key=lambda each: each.numbers.count(1)
    )
    return found | {each.at: "note" for each in numbering[:-1]}


def _name_columns(columns: Sequence[_Column], roles: dict[int, Role]) -> dict[int, Role]:
    columns = [each for each in columns if roles.get(each.at, "note") == "note"]
    found: dict[int, Role] = {
        each.at: "seat" for each in columns if says_only(each.heading, words.SEATS, words.PLAYERS)
    }
    players = [each for each in columns if each.at not in found and says_only(each.heading, words.PLAYERS, _OF_A_SIDE)]
    teams = [each for each in columns if says_only(each.heading, _OF_A_SIDE)]
    # A1, A2, B1 and B2 are players.
    players, teams = (players + teams, []) if len(teams) > 3 and not players else (players, teams)
    if len(teams) > 2:
        teams = [each for each in teams if not says_only(each.heading, words.WINNERS | words.LOSERS)]
    for alike, by_side in ((players, _PLAYER_ROLES), (teams, _TEAM_ROLES)):
        if len(alike) % 2 == 0:
            found |= {each.at: by_side[_side_of_names(each, alike, roles)] for each in alike}
    return found


def _side_of_names(column: _Column, alike: Sequence[_Column], roles: dict[int, Role]) -> Side:
    """The one that its heading gives. Otherwise the first half of the columns go with the first column of points."""
    said = [side for side in SIDES if bare_words(column.heading) & words.SIDE_WORDS[side]]
    first: Side = next((side for at in sorted(roles) for side in SIDES if roles[at] == side), "a")
    return said[0] if said else first if 2 * alike.index(column) < len(alike) else other(first)
