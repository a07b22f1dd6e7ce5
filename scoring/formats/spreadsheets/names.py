"""Teams' and players' names, from the cells that stand for each side."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.game import Game
from referee.sides import SIDES, Side
from referee.switches import Rules
from scoring.wording.spellings import plain

_BETWEEN = re.compile(r"\s*[&+/\\,،;؛·\n]\s*|\s+(?:and|و|مع|[-–—])\s+", re.IGNORECASE)
# In سعد وفهد the waw means "and". In these it is the name's own first letter.
_OWN_WAW = frozenset(
    map(
        plain,
        ["وليد", "وائل", "وسام", "وسيم", "وسمي", "وهيب", "وافي", "وضاح", "وديع", "وجدي", "وحيد", "وداد", "وفاء", "وعد"],
    )
)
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


def people_in(cell: str) -> tuple[str, ...]:
    people: list[list[str]] = []
    for part in _BETWEEN.split(as_written(cell)):
        for at, word in enumerate(part.split()):
            joined = bool(at or people) and word.startswith("و") and len(word) > 2 and plain(word) not in _OWN_WAW
            if joined or not at:
                people.append([])
            people[-1].append(word[joined:])
    return tuple(" ".join(words) for words in people)


def team_names(teams: Pair) -> Names:
    """Two teams that are both named for their players, as in سعد وفهد, give those too."""
    a, b = map(people_in, teams)
    return Names((as_written(teams[0]), as_written(teams[1])), (a, b) if 1 < len(a) == len(b) <= 3 else ((), ()))


def names_in_rows(rows: Sequence[Pair], game: Game) -> Names:
    """Rows of names above the figures: teams, players together or one to a row, or teams and then players."""
    halves = {game.seats({**game.presets[game.default_preset], **size}) // 2 for size in game.sizes}
    for first in (0, 1):
        a, b = (tuple(name for row in rows[first:] for name in people_in(row[at])) for at in (0, 1))
        whole_rows = len(rows[first:]) in (1, len(a))
        if len(a) == len(b) and len(a) in halves and whole_rows:
            return Names(team_names(rows[0]).teams if first else ("", ""), (a, b))
    return Names(team_names(rows[0]).teams)
