"""Each game has a module here, named after it, that follows `GameTopics`."""

from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from referee.cards import Card
from referee.games import GAMES
from referee.sides import Side
from scoring.play.interview.screens import Interview
from scoring.play.interview.topics import Case, Topic


class GameTopics(Protocol):
    TOPICS: dict[str, Topic]
    # Whether a hand may have no trumps.
    PLAYS_SUN: bool

    def deck(self, talk: Interview) -> Sequence[Card]: ...

    def fouled_hand(self, talk: Interview, case: Case, side: Side) -> dict[str, Any]:
        """Asks what must be known of a hand before a side's foul in it can be scored."""

    def drill_hand(self, random: Random) -> dict[str, Any]:
        """An everyday hand for a newcomer to score."""


GAME_TOPICS = {name: cast("GameTopics", import_module(f"{__name__}.{name}")) for name in GAMES}
TOPICS = {name: module.TOPICS for name, module in GAME_TOPICS.items()}
