"""What a game's card orders, tables and examples are made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.cards import Card
from referee.record import Hand
from scoring.wording.translator import Translator

TRUMP, PLAIN = "H", "S"
# Rows of cells, each led by its label. The first row is the head.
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
    # Each row begins with its heading.
    rows: Sequence[Sequence[str | int]]


def column(translator: Translator, name: str) -> str:
    return translator.say(f"rulebook.column.{name}")


def played_card(table: str, held: str, card: Card, **more: Any) -> dict[str, Any]:
    """The facts of a `play` question."""
    return {"trump": TRUMP, "table": table.split(), "held": held.split(), "card": card, **more}
