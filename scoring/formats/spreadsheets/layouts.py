"""How a sheet that people kept by hand is laid out. One is proposed, the user may change it, and it is read by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from referee.game import Game
from referee.rulings import Fault
from referee.switches import Rules
from scoring.formats.documents import shown
from scoring.formats.spreadsheets.grids import GridRow, column_letter

# `score` has both sides' figures, as in 158-96. `seat` columns name the players in seat order. A `note` keeps its
# words. So does a `sum`, whose figures must be running totals of the points. `winner` says which side won;
# with a `loser` and no other names, the two are the sides.
Role = Literal[
    "a", "b", "score", "hand", "match", "date", "time", "table", "game",
    "team_a", "team_b", "players_a", "players_b", "seat", "winner", "loser",
    "cancelled", "counted", "friendly", "note", "sum", "skip",
]  # fmt: skip
# A row is a hand; a hand, or else the sum of those above it; the totals after a hand; or a match's final totals.
RowKind = Literal["hands", "sums", "totals", "matches"]
ROLES: tuple[Role, ...] = get_args(Role)
ROW_KINDS: tuple[RowKind, ...] = get_args(RowKind)


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has said about a file. Whatever is None is proposed."""

    game: str | None = None
    # The rules that each game is played by, where they are not its defaults.
    house: Mapping[str, Rules] = field(default_factory=dict)
    target: int | None = None
    # A workbook's tab, by name or by number from 1.
    tab: str | None = None
    # The hands run along rows. The file is then read as if turned, so that its rows are the columns.
    across: bool | None = None
    # The header's row, or 0 if there is none.
    header: int | None = None
    columns: Sequence[Role] | None = None
    rows: RowKind | None = None
    month_first: bool | None = None

    def rules_for(self, game: Game) -> Rules:
        chosen = {"target": self.target} if self.target else {}
        return {**game.presets[game.default_preset], **self.house.get(game.name, {}), **chosen}


class Listing(NamedTuple):
    """A header and the rows under it, as far as the next header."""

    titles: Sequence[GridRow]
    # With no header, its number is 0 and it has no cells.
    header: GridRow
    body: Sequence[GridRow]
    across: bool = False
    # The game that its tab is named for.
    game: str | None = None


@dataclass(frozen=True)
class Layout:
    listing: Listing
    # Every column that has a cell.
    columns: Mapping[int, Role]
    month_first: bool = False
    # Why the columns are only a guess, which the user must confirm.
    doubt: Fault | None = None
    # Columns that were not understood. Beside hands they are notes, but beside results they may say who won.
    strange: Sequence[int] = ()
    # It is the one of its file whose columns the user is shown.
    is_asked: bool = False
    _by_roles: dict[tuple[Role, ...], list[int]] = field(default_factory=dict, init=False, compare=False)

    def having(self, *roles: Role) -> list[int]:
        if roles not in self._by_roles:
            self._by_roles[roles] = [at for at, role in sorted(self.columns.items()) if role in roles]
        return self._by_roles[roles]

    def heading(self, at: int) -> str:
        """What to call a column when asking about it."""
        return shown(self.listing.header.cells.get(at) or (str(at + 1) if self.listing.across else column_letter(at)))

    def cell(self, row: GridRow, role: Role) -> str:
        for at in self.having(role):
            if at in row.cells:
                return row.cells[at]
        return ""
