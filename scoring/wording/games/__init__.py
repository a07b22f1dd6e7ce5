"""Words that only one game needs. Each game has a module here, named after it, that follows `GameWords`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol, cast

from referee.cards import Card
from referee.record import Hand
from referee.switches import Rules
from scoring.wording.translator import Translator

TRUMP, PLAIN = "H", "S"
# Rows of cells, each led by its label.
Grid = Sequence[Sequence[str | int]]
# A section's id, a question and its facts.
AskedExample = tuple[str, str, dict[str, Any]]
# A section's id, a hand, and any `start` or switch that it `needs`.
ScoredExample = tuple[str, Hand, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Pile:
    label: str
    cards: Sequence[Card]
    # Each card's abnat, where they are shown.
    worths: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    head: Sequence[str]
    rows: Grid


def column(translator: Translator, name: str) -> str:
    return translator.say(f"rulebook.column.{name}")


def played_card(table: str, held: str, card: Card, **more: Any) -> dict[str, Any]:
    """The facts of a `play` question."""
    return {"trump": TRUMP, "table": table.split(), "held": held.split(), "card": card, **more}


class GameWords(Protocol):
    # The sections that a newcomer's card has room for.
    ON_THE_CARD: tuple[str, ...]
    # The outcomes that a hand's title does not tell, and a paper sheet would.
    WRITTEN_OUTCOMES: tuple[str, ...]

    def title(self, translator: Translator, hand: Hand) -> str:
        """What was bought or bid in a played hand, by whom, and how it went if the table said so."""

    def details(self, translator: Translator, hand: Hand) -> list[str]:
        """The game's other facts about the hand."""

    def scoring_table(self, translator: Translator, rules: Rules) -> Grid:
        """What each contract is worth, for a printout. The first row is the head."""

    def card_orders(self, section: str, rules: Rules, translator: Translator) -> list[Pile]: ...

    def section_table(self, section: str, rules: Rules, translator: Translator) -> Table | None: ...

    def figures_in(self, section: str, rules: Rules) -> dict[str, Any]:
        """What a section's short answer names, besides the house rules."""

    def asked_examples(self, rules: Rules) -> Iterator[AskedExample]: ...

    def scored_examples(self, rules: Rules) -> Iterator[ScoredExample]: ...


def words_of(game: str | None) -> GameWords:
    return cast("GameWords", import_module(f"{__name__}.{game}"))
