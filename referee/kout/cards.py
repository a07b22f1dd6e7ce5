"""Kout's pack, and who takes a trick."""

from collections.abc import Iterator, Mapping, Sequence

from referee.cards import JEKER, JOKERS, MEKER, RANKS, Card, pack_faults, suit_cards, suit_of
from referee.rulings import Fault
from referee.switches import Rules

# Bo 4 is played with these and two of the sixes. Tables differ on which two.
SHORT_RANKS = "AKQJT987"
SHORT_SIXES = 2


def ranks_of(rules: Rules) -> str:
    return SHORT_RANKS + "6" if rules["players"] == 4 else RANKS


def card_faults(piles: Mapping[str, Sequence[Card]], rules: Rules) -> Iterator[Fault]:
    yield from pack_faults(piles, (*JOKERS, *suit_cards(ranks_of(rules))))
    sixes = {card: name for name, cards in piles.items() for card in cards if card[0] == "6"}
    if rules["players"] == 4 and len(sixes) > SHORT_SIXES:
        yield Fault("too_many_sixes", [*sixes.values()][-1])


def living(trick: Sequence[Card], dead_lead: bool) -> Sequence[Card]:
    """The trick without its dead jokers: all those that came before the first ordinary card."""
    if not dead_lead:
        return trick
    return trick[next((at for at, card in enumerate(trick) if card not in JOKERS), len(trick)) :]


def winner(trick: Sequence[Card], trump: str, dead_lead: bool = False) -> int | None:
    """The position, from 1, of the card that is winning. Dead jokers alone win nothing."""
    alive = living(trick, dead_lead)
    if not alive:
        return None
    order = (JEKER, "A" + trump, MEKER, *suit_cards(RANKS, (trump, suit_of(alive[0]) or trump)))
    return trick.index(next(card for card in order if card in alive)) + 1
