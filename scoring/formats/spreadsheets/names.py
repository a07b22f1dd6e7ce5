"""Teams' and players' names, from the cells that stand for each side."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.game import Game
from referee.sides import SIDES, Side
from referee.switches import Rules
from scoring.formats.pairs import names_in
from scoring.formats.rules import size_for
from scoring.wording.spellings import plain

Pair = tuple[str, str]


class Names(NamedTuple):
    teams: Pair = ("", "")
    # Each side's.
    players: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())

    def over(self, earlier: "Names") -> "Names":
        """With whatever it lacks taken from `earlier`."""
        return Names(
            self.teams if any(self.teams) else earlier.teams, self.players if any(self.players) else earlier.players
        )

    def side_of(self, cell: str) -> Side | None:
        """The side whose name this is, or whose players these are."""
        people = set(map(plain, names_in(cell, 3)))
        sides = zip(SIDES, self.teams, self.players, strict=True)
        found = [side for side, team, its in sides if plain(team) == plain(cell) or people <= set(map(plain, its))]
        return found[0] if len(found) == 1 else None

    def fields(self, game: Game, rules: Rules) -> tuple[dict[Side, str], list[str], Rules]:
        """A record's teams, its players in seat order, and the size of table that seats them."""
        teams = {side: name for side, name in zip(SIDES, self.teams, strict=True) if name}
        most = max(map(len, self.players))
        size = size_for(game, rules, 2 * most)
        half = game.seats({**rules, **size}) // 2
        if most > half:
            joined = {side: " · ".join(names)[:60] for side, names in zip(SIDES, self.players, strict=True)}
            return joined | teams, [], {}
        seats = [(*names, *[""] * half)[at] for at in range(half) for names in self.players]
        return teams, seats if most else [], size


def as_written(cell: str) -> str:
    # An apostrophe is how a spreadsheet keeps such a name from being a formula.
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell


def team_size(game: Game) -> int:
    """At its largest table."""
    return max(_halves(game))


def _halves(game: Game) -> set[int]:
    return {game.seats({**game.presets[game.default_preset], **size}) // 2 for size in game.sizes}


def sides_named(cells: Pair, size: int) -> Names:
    """A side that is called by its players, as in سعد وفهد, has those and no name of its own."""
    cells = as_written(cells[0]), as_written(cells[1])
    a, b = (names if 1 < len(names) <= size else () for names in (names_in(cell, size) for cell in cells))
    ours, theirs = (cell if names_in(cell) and not its else "" for cell, its in zip(cells, (a, b), strict=True))
    return Names((ours, theirs), (a, b))


def team_names(headings: Pair, size: int) -> Names:
    """Headings may be any words, so they are players only if both are."""
    a, b = (names := sides_named(headings, size)).players
    return names if a and len(a) == len(b) else Names((as_written(headings[0]), as_written(headings[1])))


def names_in_rows(rows: Sequence[Pair], game: Game) -> Names:
    """Rows of names above the figures: teams, players together or one to a row, or teams and then players."""
    top = team_names(rows[0], size := team_size(game))
    for first in (0, 1):
        a, b = (tuple(name for row in rows[first:] for name in names_in(as_written(row[at]), size)) for at in (0, 1))
        if len(a) == len(b) and len(a) in _halves(game) and len(rows[first:]) in (1, len(a)):
            return Names(top.teams if first else ("", ""), (a, b))
    return top
