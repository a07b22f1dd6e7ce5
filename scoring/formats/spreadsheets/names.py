"""Teams' and players' names, from the cells that stand for each side."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.game import Game
from referee.sides import SIDES, Side
from referee.switches import Rules
from scoring.formats.pairs import names_in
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
        sizes = [size for size in game.sizes if game.seats({**rules, **size}) == 2 * most]
        half = game.seats({**rules, **(sizes[0] if sizes else {})}) // 2
        if most > half:
            return (
                {side: " · ".join(names)[:60] for side, names in zip(SIDES, self.players, strict=True)} | teams,
                [],
                {},
            )
        seats = [(*names, *[""] * half)[at] for at in range(half) for names in self.players]
        return teams, seats if most else [], sizes[0] if sizes else {}


def as_written(cell: str) -> str:
    # An apostrophe is how a spreadsheet keeps such a name from being a formula.
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell


def team_size(game: Game) -> int:
    """At its largest table."""
    return max(_halves(game))


def _halves(game: Game) -> set[int]:
    return {game.seats({**game.presets[game.default_preset], **size}) // 2 for size in game.sizes}


def team_names(teams: Pair, size: int) -> Names:
    """Two teams that are both called by their players, as in سعد وفهد, have those and no name of their own."""
    teams = as_written(teams[0]), as_written(teams[1])
    a, b = (names_in(team, size) for team in teams)
    return Names(players=(a, b)) if 1 < len(a) == len(b) <= 3 else Names(teams)


def sides_named(cells: Pair, size: int) -> Names:
    """In a list of matches, a side keeps its players even if the other's are unknown, or go by one name."""
    a, b = (names_in(as_written(cell), size) for cell in cells)
    teams = [as_written(cell) if len(names) == 1 else "" for cell, names in zip(cells, (a, b), strict=True)]
    return Names((teams[0], teams[1]), (a if len(a) > 1 else (), b if len(b) > 1 else ()))


def names_in_rows(rows: Sequence[Pair], game: Game) -> Names:
    """Rows of names above the figures: teams, players together or one to a row, or teams and then players."""
    top = team_names(rows[0], size := team_size(game))
    for first in (0, 1):
        a, b = (tuple(name for row in rows[first:] for name in names_in(as_written(row[at]), size)) for at in (0, 1))
        if len(a) == len(b) and len(a) in _halves(game) and len(rows[first:]) in (1, len(a)):
            return Names(top.teams if first else ("", ""), (a, b))
    return top
