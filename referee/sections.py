"""The sections of each game's rulebook."""

from referee.game import Section
from referee.games import GAMES

__all__ = ["SECTIONS", "Section"]

SECTIONS: dict[str, tuple[Section, ...]] = {name: game.sections for name, game in GAMES.items()}
