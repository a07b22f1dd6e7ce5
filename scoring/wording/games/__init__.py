"""Words that only one game needs. Each game has a module here, named after it, that follows `GameWords`."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any, Protocol, cast

from referee.record import Hand
from referee.rulings import Ruling
from referee.switches import Rules
from scoring.wording.rulebook.figures import AskedExample, Grid, Pile, ScoredExample, Table
from scoring.wording.translator import Translator


class GameWords(Protocol):
    # The sections that a newcomer's card has room for.
    ON_THE_CARD: tuple[str, ...]

    def title(self, translator: Translator, hand: Hand) -> str:
        """What was bought or bid in a played hand, by whom, and how it went if the table said so."""

    def details(self, translator: Translator, hand: Hand) -> list[str]:
        """The game's other facts about the hand."""

    def outcome(self, translator: Translator, ruling: Ruling) -> str:
        """How a played hand went, if its title does not say so and a paper sheet would."""

    def scoring_table(self, translator: Translator, rules: Rules) -> Grid:
        """What each contract is worth, for a printout."""

    def card_orders(self, section: str, rules: Rules, translator: Translator) -> list[Pile]: ...

    def section_table(self, section: str, rules: Rules, translator: Translator) -> Table | None: ...

    def figures_in(self, section: str, rules: Rules) -> dict[str, Any]:
        """What a section's short answer names, besides the house rules."""

    def asked_examples(self, rules: Rules) -> Iterator[AskedExample]: ...

    def scored_examples(self, rules: Rules) -> Iterator[ScoredExample]: ...

    def example_setting(self, ask: str, facts: dict[str, Any], translator: Translator) -> list[str]:
        """What an example leaves unsaid and its reader must know."""


def words_of(game: str | None) -> GameWords:
    return cast("GameWords", import_module(f"{__name__}.{game}"))
