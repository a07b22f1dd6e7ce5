"""The registry of games."""

from referee.baloot import BALOOT
from referee.game import Game
from referee.kout import KOUT

GAMES: dict[str, Game] = {game.name: game for game in (BALOOT, KOUT)}
