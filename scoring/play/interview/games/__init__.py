"""Each game has a module here, named after it, with its `TOPICS` and its `fouled_hand`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from referee.games import GAMES
from referee.sides import Side
from scoring.play.interview.screens import Interview
from scoring.play.interview.topics import Case, Topic

_MODULES = {name: import_module(f"{__name__}.{name}") for name in GAMES}
TOPICS: dict[str, dict[str, Topic]] = {name: module.TOPICS for name, module in _MODULES.items()}
# Asks what must be known of a hand before a side's foul in it can be scored.
FOULED_HAND: dict[str, Callable[[Interview, Case, Side], dict[str, Any]]] = {
    name: module.fouled_hand for name, module in _MODULES.items()
}
