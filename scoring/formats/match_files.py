"""A file of matches, in whichever form it comes: JSON, Qaid's own spreadsheet, or one kept by hand."""

import re
from collections.abc import Iterator, Sequence
from typing import IO

from referee.rulings import Fault, Refusal
from scoring.formats.archives import is_archive
from scoring.formats.documents import MOST_BYTES, decode, read_documents, shown
from scoring.formats.filed import Filed
from scoring.formats.many_records import read_one_of_many
from scoring.formats.spreadsheets import words
from scoring.formats.spreadsheets.grids import BOTH_FIGURES, Grid, is_figure, read_grids
from scoring.formats.spreadsheets.layouts import Choices, Layout, Listing, RowKind
from scoring.formats.spreadsheets.listings import listings_in
from scoring.formats.spreadsheets.proposing import layouts_of
from scoring.formats.spreadsheets.qaid_csv import is_export, read_export
from scoring.formats.spreadsheets.reading import Reading
from scoring.formats.spreadsheets.workbooks import is_workbook
from scoring.progress import counted, report
from scoring.wording.spellings import plain

_OBJECT = re.compile(r'^[ \t\ufeff]*+\[?[ \t]*+\{\s*+["}]', re.MULTILINE)
_ARRAY = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*\[[\s\0]*\{")
_LIKE_A_SHEET = re.compile(r"[,;\t،؛|]|\d[ :/\-]+\d")


def refuse_endless_line(file: IO[bytes]) -> None:
    """Before a file is read whole. Only an array of records may run on for longer than one record can."""
    opening = file.read(1024)
    # Every record names its game, and the first's may be two records' length from the second's.
    size, breaks = (2 * MOST_BYTES, (b'"game"',)) if _ARRAY.match(opening) else (MOST_BYTES, ())
    while not (is_archive(opening) or is_workbook(opening)) and len(piece := file.read(size)) == size:
        # The nulls are UTF-16's.
        if not any(each in piece.replace(b"\0", b"") for each in (b"\n", b"\r", *breaks)):
            raise Refusal(Fault("line_too_long"))
    file.seek(0)


class MatchFile:
    """Gives each match in turn, or the refusal that stands in its place, and then tells how it was read."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self.data, self.choices = data, choices
        self.tabs: list[str] = []
        # Of the listings that were kept by hand, the one whose layout the user is shown.
        self.layout: Layout | None = None
        self.rows: RowKind | None = None
        # The rows that say so, and were left out.
        self.cancelled: list[str] = []

    def __iter__(self) -> Iterator[Filed | Refusal]:
        try:
            yield from _from_json(self.data) if self._is_json() else self._from_grids(read_grids(self.data))
        except Refusal as refusal:
            yield refusal

    def _is_json(self) -> bool:
        if self.data.startswith(b"SQLite format 3\0"):
            raise Refusal(Fault("pocket_database"))
        if is_workbook(self.data):
            return False
        text = decode(self.data).strip()
        unlike_a_sheet = text.startswith(("{", "[")) or not _LIKE_A_SHEET.search(text)
        return not text or bool(_OBJECT.search(text)) or (not self.choices.game and unlike_a_sheet)

    def _from_grids(self, grids: Sequence[Grid]) -> Iterator[Filed | Refusal]:
        self.tabs = [grid.name for grid in grids]
        listings: list[Listing] = []
        for grid in self._chosen(grids):
            if is_export(grid.rows):
                yield from read_export(grid.rows)
            else:
                game = next(filter(None, map(words.game_in, (grid.name, *grid.name.split()))), None)
                listings += [each._replace(game=game) for each in listings_in(grid.rows, self.choices)]
        layouts = list(layouts_of(listings, self.choices))
        if not all(self.choices.game or each.listing.game or each.having("game") for each in layouts):
            raise Refusal(Fault("csv_needs_game", "game"))
        self.layout = next((each for each in layouts if each.is_asked), None)
        done, total = 0, sum(len(listing.body) for listing in listings)
        for layout in layouts:
            reading = Reading(layout, self.choices)
            try:
                for read in reading:
                    self.rows = reading.kind if layout.is_asked else self.rows
                    done += 1 if isinstance(read, Refusal) else len(read.record.hands) or 1
                    report("reading", done, total)
                    yield read
            except Refusal as refusal:
                yield refusal
            self.cancelled += [row.place or str(row.number) for row in reading.cancelled]

    def _chosen(self, grids: Sequence[Grid]) -> Sequence[Grid]:
        """The tab that was named, or else all that hold matches."""
        tab = self.choices.tab
        if tab is None:
            return [grid for grid in grids if len(grids) > 1 and _holds_matches(grid)] or grids[:1]
        named = [grid for grid in grids if grid.name == tab] or [g for g in grids if plain(g.name) == plain(tab)]
        named = named or [grid for number, grid in enumerate(grids, 1) if plain(tab) == str(number)]
        if not named:
            raise Refusal(
                Fault("csv_no_tab", values={"name": shown(tab), "names": [shown(each) for each in self.tabs]})
            )
        return named


def _holds_matches(grid: Grid) -> bool:
    """Not standings, which are worked out from matches, nor a list of names, which has figures in one column only."""
    cells = [(at, cell) for row in grid.rows[:200] for at, cell in row.cells.items()]
    figures = {at for at, cell in cells if is_figure(cell) or cell.startswith("=")}
    top = [(at, cell) for row in grid.rows[:5] for at, cell in row.cells.items()]
    tallies = [at for at, cell in top if at in figures and words.says_only(cell, words.RECORDS, words.COUNTS)]
    has_sides = any(words.side_said(cell) for at, cell in top if at not in tallies)
    if not has_sides and (words.words_of(grid.name) & words.STANDINGS or len(tallies) > 1):
        return False
    return has_sides or len(figures) > 1 or any(BOTH_FIGURES.fullmatch(cell) for _, cell in cells)


def _from_json(data: bytes) -> Iterator[Filed | Refusal]:
    for document in counted("reading", read_documents(data)):
        try:
            yield document if isinstance(document, Refusal) else Filed(*read_one_of_many(document))
        except Refusal as refusal:
            yield refusal
