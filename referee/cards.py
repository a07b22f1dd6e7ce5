"""Cards as both games write them: a rank then a suit, such as `TH`, or a joker's name."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from referee.record import Suit
from referee.rulings import Fault

# The mark tells the readers to accept every spelling of a card.
Card = Annotated[str, "card"]
SUITS: tuple[Suit, ...] = ("S", "H", "C", "D")
RANKS = "AKQJT98765432"
JEKER, MEKER = JOKERS = ("jeker", "meker")


def suit_of(card: Card) -> str | None:
    return None if card in JOKERS else card[1]


def of_suit(cards: Iterable[Card], suit: str | None) -> list[Card]:
    """A joker belongs to no suit."""
    return [card for card in cards if card not in JOKERS and card[1] == suit]


def suit_cards(ranks: str, suits: Iterable[str] = SUITS) -> tuple[Card, ...]:
    return tuple(rank + suit for suit in suits for rank in ranks)


def pack_faults(piles: Mapping[str, Sequence[Card]], pack: Collection[Card]) -> Iterator[Fault]:
    """Cards that are named twice, or that this game is played without. `piles` are by field."""
    seen: Counter[Card] = Counter()
    for name, cards in piles.items():
        for card in cards:
            seen[card] += 1
            if card not in pack and seen[card] == 1:
                yield Fault("not_in_pack", name, {"card": card})
            elif seen[card] == 2:
                yield Fault("card_twice", name, {"card": card})


def size_faults(name: str, cards: Sequence[object], least: int, most: int) -> Iterator[Fault]:
    if not least <= len(cards) <= most:
        code = "needs_exactly" if least == most else "too_few" if len(cards) < least else "too_many"
        yield Fault(code, name, {"name": name, "given": len(cards), "least": least, "most": most})
