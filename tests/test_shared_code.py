"""A game's name stands only in that game's own files, so nothing else can branch on it."""

import re

from referee.games import GAMES
from tests.support.server import CHECKOUT

# The spellings by which a game is recognised, and the game of the demonstration's tournament.
NAMES_A_GAME = {"scoring/wording/spellings.py", "scoring/storage/tournaments/demonstration.py"}
NAME = re.compile(rf"""["']({"|".join(GAMES)})["']""")


def test_no_shared_file_names_a_game():
    paths = (path for top in ("referee", "scoring", "templates", "static/js") for path in (CHECKOUT / top).rglob("*"))
    source = {path.relative_to(CHECKOUT).as_posix(): path for path in paths if path.suffix in (".py", ".html", ".js")}
    shared = (name for name in source if not any(game in name for game in GAMES))
    assert {name for name in shared if NAME.search(source[name].read_text("utf-8"))} == NAMES_A_GAME
