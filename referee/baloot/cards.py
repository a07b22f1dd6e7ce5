"""Baloot's pack: the order of its cards, their abnat, and who takes a trick."""

from collections.abc import Iterable, Sequence

from referee.cards import Card, suit_cards

SEATS = 4
TRICKS = 8
LAST_TRICK = 10
# High to low.
PLAIN_ORDER = "ATKQJ987"
TRUMP_ORDER = "J9ATKQ87"
RUN_ORDER = "AKQJT987"
PLAIN_ABNAT = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
TRUMP_ABNAT = PLAIN_ABNAT | {"J": 20, "9": 14}
PACK = suit_cards(RUN_ORDER)


def order_of(suit: str, trump: str | None) -> str:
    return TRUMP_ORDER if suit == trump else PLAIN_ORDER


def beats(card: Card, best: Card, trump: str | None) -> bool:
    """Whether the card takes the trick from the one that is winning it."""
    if card[1] != best[1]:
        return card[1] == trump
    order = order_of(card[1], trump)
    return order.index(card[0]) < order.index(best[0])


def winner(trick: Sequence[Card], trump: str | None) -> int:
    """The position, from 1, of the card that is winning."""
    best = 0
    for at in range(1, len(trick)):
        if beats(trick[at], trick[best], trump):
            best = at
    return best + 1


def abnat(cards: Iterable[Card], trump: str | None) -> int:
    return sum((TRUMP_ABNAT if card[1] == trump else PLAIN_ABNAT).get(card[0], 0) for card in cards)
