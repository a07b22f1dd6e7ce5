"""Guesses each column's role from its heading and its cells. Where the guess is unsure, the layout has a doubt."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from referee.sides import SIDES, Side, other
from scoring.formats.documents import shown
from scoring.formats.spreadsheets import words
from scoring.formats.spreadsheets.dates import are_month_first, read_date, read_time
from scoring.formats.spreadsheets.grids import BOTH_FIGURES, is_figure, is_ruled
from scoring.formats.spreadsheets.layouts import Choices, Layout, Listing, Role
from scoring.formats.spreadsheets.words import is_nameless, is_text, number_in, says_only, says_total, side_said
from scoring.wording.spellings import plain

_SAMPLE = 400
_NONE: frozenset[str] = frozenset()


class _Column(NamedTuple):
    at: int
    heading: str
    # The side that its heading gives.
    side: Side | None
    # Those of the first rows that are not empty, without rows of totals.
    cells: list[str]

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells) > len(self.cells)

    @property
    def has_figures(self) -> bool:
        return any(map(is_figure, self.cells))

    @property
    def has_words(self) -> bool:
        return any(map(is_text, self.cells)) and not self.has_figures

    @property
    def numbers(self) -> list[int]:
        return [number for number in map(number_in, self.cells) if number is not None]

    @property
    def counts_up(self) -> bool:
        """1, 2, 3, and from 1 again for each match."""
        steps = zip([0, *self.numbers], self.numbers, strict=False)
        return bool(self.numbers) and all(now == before + 1 or (now == 1 and before > 2) for before, now in steps)

    @property
    def counts_in_runs(self) -> bool:
        """1, 1, 1, 2, 2."""
        runs = [number for number, _ in groupby(self.numbers)]
        return runs == list(range(1, len(runs) + 1)) and 0 < 2 * len(runs) <= len(self.numbers)


def _is_date(cell: str) -> bool:
    return bool(read_date(cell) or read_date(cell, True))


# The first that fits is the column's role: words of its heading, others that it may have, and a test of its cells.
_ROLES: list[tuple[Role, frozenset[str], frozenset[str], Callable[[_Column], object]]] = [
    ("date", words.DATES | words.TIMES, words.MATCHES, lambda it: it.mostly(_is_date)),
    ("date", _NONE, _NONE, lambda it: it.mostly(lambda cell: not is_figure(cell) and _is_date(cell))),
    ("time", words.TIMES, _NONE, lambda it: it.mostly(read_time)),
    ("game", _NONE, _NONE, lambda it: it.mostly(words.game_in)),
    ("table", words.TABLES, words.NUMBERS, lambda it: it.mostly(number_in)),
    ("cancelled", words.CANCELLED, words.MATCHES | words.REASONS, bool),
    ("counted", words.COUNTED | words.STATUS, words.MATCHES, bool),
    ("friendly", words.FRIENDLY, words.MATCHES, bool),
    ("skip", _NONE, _NONE, lambda it: words.heads_counts(it.heading)),
    ("skip", words.CARDS, words.OF_A_SIDE | words.SCORES, lambda it: it.has_figures),
    # In English "game" may head what was bought, and "hand" may describe the hands rather than number them.
    ("note", words.GAME | words.HANDS | words.NUMBERS, _NONE, lambda it: it.has_words and not it.numbers),
    ("match", words.MATCHES, words.NUMBERS, bool),
    ("match", words.NUMBERS | words.HANDS, _NONE, lambda it: it.counts_in_runs),
    ("hand", words.NUMBERS | words.HANDS, _NONE, bool),
    ("winner", words.WINNERS, words.OF_PEOPLE, lambda it: max(it.numbers, default=0) <= 2 or it.has_words),
    ("loser", words.LOSERS, words.OF_PEOPLE, lambda it: it.has_words),
    ("seat", words.SEATS, words.PLAYERS, lambda it: it.has_words),
    ("players_a", words.PLAYERS, words.OF_A_SIDE, lambda it: it.has_words),
    ("team_a", words.OF_A_SIDE, _NONE, lambda it: it.has_words),
    ("score", words.SCORES | words.TOTALS, words.OF_A_SIDE, lambda it: any(map(BOTH_FIGURES.fullmatch, it.cells))),
    ("note", words.REMARKS - words.WINNERS | words.TABLES, _NONE, bool),
]


def layouts_of(listings: Sequence[Listing], choices: Choices) -> Iterator[Layout]:
    """Columns that the user chose hold for one listing, the first in doubt or else the first, and for those like it."""
    proposed = list(map(_proposed, listings))
    asked = next((each for each in proposed if each.doubt), proposed[0] if proposed else None)
    for layout in proposed:
        listing = layout.listing
        alike = asked and (listing.header.cells == asked.listing.header.cells or layout.columns == asked.columns)
        if choices.columns is not None and alike:
            skipped: dict[int, Role] = dict.fromkeys(layout.columns, "skip")
            layout = Layout(listing, skipped | dict(enumerate(choices.columns)))
        dates = (layout.cell(row, "date") for row in listing.body)
        month_first = are_month_first(dates) if choices.month_first is None else choices.month_first
        yield replace(layout, month_first=month_first, is_asked=asked is not None and listing is asked.listing)


def _proposed(listing: Listing) -> Layout:
    sample = [row for row in listing.body[:_SAMPLE] if not words.sums_up(row)]
    header, columns, roles = listing.header, [], dict[int, Role]()
    for at in sorted({at for row in (header, *listing.body) for at in row.cells}):
        cells = [cell for row in sample if not is_ruled(cell := row.cells.get(at, ""))]
        heading = header.cells.get(at, "")
        side = None if words.names_a_man(heading, header) else side_said(heading)
        columns.append(column := _Column(at, heading, side, cells))
        headed = (each for each in _ROLES if not each[1] or says_only(column.heading, each[1], each[2]))
        roles |= {at: role} if (role := next((role for role, *_, test in headed if test(column)), None)) else {}
        if says_only(column.heading, words.PARTNERS) and roles.get(at - 1) in ("winner", "loser", "players_a"):
            roles[at] = roles[at - 1]
    # Names come in two sides. Words under one side's heading alone are a slip among its points.
    uneven = {role for role in ("team_a", "players_a") if list(roles.values()).count(role) % 2}
    roles = {at: role for at, role in roles.items() if role not in uneven}
    free = [each for each in columns if each.at not in roles]
    has_outcome = "score" in roles.values() or (
        "winner" in roles.values() and not any(each.has_figures for each in free)
    )
    points = _points([each for each in free if each.heading and (each.has_figures or not has_outcome)])
    doubt = None
    if not (points or has_outcome):
        points = [each for each in free if each.has_figures and not (len(free) > 2 and each.counts_up)][:2]
        figures = (row for row in listing.body if sum(map(is_figure, row.cells.values())) > 1)
        doubt = (
            header.fault("csv_which_columns", names=[shown(each) for each in header.cells.values()][:8])
            if header.cells
            else next(figures, listing.body[0]).fault("csv_no_header")
        )
    if sum(set(cell) <= set("? \ufffd") for cell in header.cells.values()) > 1:
        doubt = header.fault("csv_lost_arabic")
    roles |= _with_sides(points, columns, roles)
    roles |= _counters([each for each in columns if each not in points], roles, len(sample))
    others: dict[int, Role] = {each.at: "note" if each.has_words else "sum" for each in columns}
    return Layout(listing, others | roles, doubt=doubt, strange=_strange(columns, roles))


def _strange(columns: Sequence[_Column], roles: dict[int, Role]) -> list[int]:
    """Columns with no role that hold marks, or what may be the names that the sheet otherwise lacks."""
    free = [each for each in columns if each.at not in roles and each.cells]
    marks = [each.at for each in free if all(words.yes_or_no(cell) is not None for cell in each.cells)]
    names = [each for each in free if each.has_words]
    are_names = len(names) > 1 or any(each.side for each in names)
    is_named = {"team_a", "players_a", "seat", "loser"} & set(roles.values())
    return sorted({*marks, *(each.at for each in names if are_names and not is_named)})


def _points(wanted: list[_Column]) -> list[_Column]:
    """Narrows the columns down until two are left. Nothing if that cannot be done."""
    likelier: list[Callable[[_Column], object]] = [
        lambda it: not it.has_words,
        lambda it: it.side,
        lambda it: not says_total(it.heading),
        lambda it: is_nameless(it.heading),
        lambda it: it.has_figures,
        lambda it: not (it.counts_up or it.counts_in_runs),
    ]
    for test in likelier:
        wanted = passing if len(passing := list(filter(test, wanted))) >= 2 else wanted
    said = [each.side for each in wanted]
    if len(said) > 2 and set(said[:2]) == set(SIDES) and said == said[:2] * (len(said) // 2):
        # Pairs with a gap between them are matches side by side. Others must prove to be running totals.
        return wanted if wanted[2].at > wanted[1].at + 1 else wanted[:2]
    # Standings have figures under "Won" and "Lost".
    if all(says_only(each.heading, words.RECORDS) for each in wanted):
        return []
    if len(wanted) != 2 or any(each.counts_up and len(each.cells) > 2 and not any(said) for each in wanted):
        return []
    one, another = (each.heading for each in wanted)
    # Between two teams' names, one may happen to have a word such as "final".
    is_total = says_total if any(said) else words.is_total_label
    are_one = (said[0] and said[0] == said[1]) or (plain(one) == plain(another) and not is_nameless(one))
    return [] if are_one or is_total(one) != is_total(another) else wanted


def _with_sides(points: list[_Column], columns: Sequence[_Column], roles: dict[int, Role]) -> dict[int, Role]:
    """A column's side is the one that its heading gives. Otherwise the first half of each kind go together."""
    players, teams = ([each for each in columns if roles.get(each.at) == role] for role in ("players_a", "team_a"))
    # A1, A2, B1 and B2 are players.
    players, teams = (teams, []) if len(teams) > 3 and not players else (players, teams)
    outcome = [each for each in columns if roles.get(each.at) in ("winner", "loser")]
    halves = [(each, 2 * at < len(kind)) for kind in (points[:2], players, teams) for at, each in enumerate(kind)]
    halves += [(each, True) for each in outcome[:1] if "loser" in roles.values()]
    told = (each.side if early else other(each.side) for each, early in halves if each.side)
    first: Side = next(told, "a")
    found: dict[int, Role] = {}
    named: list[tuple[list[_Column], dict[Side, Role]]] = [
        (points, {"a": "a", "b": "b"}),
        (players, {"a": "players_a", "b": "players_b"}),
        (teams, {"a": "team_a", "b": "team_b"}),
    ]
    for kind, by_side in named:
        for at, each in enumerate(kind):
            found[each.at] = by_side[each.side or (first if 2 * at < len(kind) else other(first))]
    return found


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
    numbering = sorted((each for each in columns if roles.get(each.at) == "hand"), key=lambda it: it.numbers.count(1))
    return found | {each.at: "note" for each in numbering[:-1]}
