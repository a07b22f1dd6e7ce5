"""The emblem and colour that a player has chosen."""

from typing import NamedTuple

EMBLEMS = (
    *("falcon", "camel", "horse", "palm", "dhow", "anchor", "swords", "tent", "crescent"),
    *("star", "fire", "bolt", "spade", "heart", "diamond", "club", "rocket", "plain"),
)
_LIGHT, _DARK = "#ffffff", "#1f2623"
# Each with the ink of its emblem. Green and red mean the two sides, so nothing near them is offered.
COLOURS = {
    "blue": ("#1f5fd0", _LIGHT),
    "navy": ("#1d2a78", _LIGHT),
    "sky": ("#8cc4ff", _DARK),
    "violet": ("#7436c9", _LIGHT),
    "lilac": ("#d0b4fa", _DARK),
    "fuchsia": ("#c020b0", _LIGHT),
    "yellow": ("#f7d31e", _DARK),
    "white": ("#ffffff", _DARK),
    "black": ("#161419", _LIGHT),
}


class Crest(NamedTuple):
    emblem: str
    colour: str

    @property
    def fill(self) -> str:
        return COLOURS[self.colour][0]

    @property
    def ink(self) -> str:
        return COLOURS[self.colour][1]


def crest_of(emblem: str | None, colour: str | None) -> Crest | None:
    """None unless both are among those offered."""
    return Crest(str(emblem), str(colour)) if emblem in EMBLEMS and colour in COLOURS else None
