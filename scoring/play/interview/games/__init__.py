"""Each game has a module here, named after it, with its `TOPICS` and its `foul_fields`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from referee.games import GAMES
from scoring.play.interview.screens import Field, Interview
from scoring.play.interview.topics import Topic

_MODULES = {name: import_module(f"{__name__}.{name}") for name in GAMES}
TOPICS: dict[str, dict[str, Topic]] = {name: module.TOPICS for name, module in _MODULES.items()}
# What must be known of a hand before a foul in it can be scored.
FOUL_FIELDS: dict[str, Callable[[Interview, dict[str, Any]], list[Field]]] = {
    name: module.foul_fields for name, module in _MODULES.items()
}
