"""Judges a claim of all the remaining tricks by searching every lawful line, with all four hands open."""

from collections.abc import Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import groupby
from typing import NotRequired, TypedDict

from referee.answers import Answer, refuse
from referee.baloot.cards import PACK, SEATS, beats, order_of, winner
from referee.baloot.play import PLAY_SWITCHES, Terms, duty
from referee.cards import SUITS, Card, pack_faults, size_faults, suit_cards
from referee.record import Suit
from referee.rulings import Fault, Step
from referee.switches import Choice, Rules

MOST_CARDS = 5
Trick = tuple[Card, ...]


class SawaAsked(TypedDict):
    trump: NotRequired[Suit]
    hands: list[list[Card]]
    locked: NotRequired[bool]


class _Search:
    """Seats count from 0, the claimant's. `left` has a bit for each card that is not yet played."""

    def __init__(self, hands: Sequence[Sequence[Card]], terms: Terms) -> None:
        self.hands, self.terms = hands, terms
        self.bit = {card: 1 << at for at, card in enumerate(card for hand in hands for card in hand)}
        self.own = [sum(self.bit[card] for card in hand) for hand in hands]
        self.likeness = _likeness(hands, terms.trump)
        # For each card, those in the other hands that could take a trick from it.
        self.threats = {
            card: sum(bit for rival, bit in self.bit.items() if rival not in hand and beats(rival, card, terms.trump))
            for hand in hands
            for card in hand
        }
        self.choices: dict[tuple[int, Trick], list[tuple[Card, Trick]]] = {}
        self.known: dict[tuple[int, int, Trick, int, bool], bool] = {}

    def moves(self, left: int, seat: int, table: Trick) -> list[tuple[Card, Trick]]:
        """One lawful card of each likeness, with the table that it leaves."""
        key = (left & self.own[seat], table)
        if key not in self.choices:
            held = [card for card in self.hands[seat] if left & self.bit[card]]
            unlike = {self.likeness[card]: card for card in reversed(duty(held, table, self.terms).allowed)}
            self.choices[key] = [(card, self._onto(table, card)) for card in unlike.values()]
        return self.choices[key]

    def _onto(self, table: Trick, card: Card) -> Trick:
        # A card that loses matters to nobody after it. Repeating the lead in its place merges those lines.
        if table and not beats(card, table[winner(table, self.terms.trump) - 1], self.terms.trump):
            return (*table, table[0])
        return (*table, card)

    def holds(self, left: int, leader: int, table: Trick, until: int, skilled: bool) -> bool:
        """Whether the side takes every trick until so many cards are left: by his best play, or else by any."""
        key = (left, leader, table, until, skilled)
        found = self.known.get(key)
        if found is None:
            found = self.known[key] = self._holds(left, leader, table, until, skilled)
        return found

    def _holds(self, left: int, leader: int, table: Trick, until: int, skilled: bool) -> bool:
        if len(table) == SEATS:
            taker = self.taker(leader, table)
            return taker % 2 == 0 and (left.bit_count() <= until or self.holds(left, taker, (), until, skilled))
        seat = (leader + len(table)) % SEATS
        seeks = skilled and seat == 0
        if not table:
            # No search is needed while the leader can, or must, lead cards that nothing beats.
            masters = sum(bool(left & self.bit[card]) and not left & self.threats[card] for card in self.hands[leader])
            spare = until if seeks and not self.terms.locked else 0
            if masters * SEATS >= left.bit_count() - spare:
                return True
        for card, after in self.moves(left, seat, table):
            if self.holds(left ^ self.bit[card], leader, after, until, skilled) == seeks:
                return seeks
        return not seeks

    def taker(self, leader: int, trick: Trick) -> int:
        return (leader + winner(trick, self.terms.trump) - 1) % SEATS

    def sound(self, until: int, skilled: bool) -> bool:
        return self.holds(sum(self.own), 0, (), until, skilled)

    def line(self, until: int, skilled: bool) -> list[list[Card]]:
        """Play that bears out `sound`, as far as the first trick lost. A claimant who must fail resists longest."""
        left, leader, tricks = sum(self.own), 0, []
        while left and leader % 2 == 0:
            table: Trick = ()
            trick = []
            for turn in range(SEATS):
                seat = (leader + turn) % SEATS
                card, table = self._best(left, leader, table, until, skilled, seat)
                left ^= self.bit[card]
                trick.append(card)
            tricks.append(trick)
            leader = self.taker(leader, table)
        return tricks

    def _best(self, left: int, leader: int, table: Trick, until: int, skilled: bool, seat: int) -> tuple[Card, Trick]:
        moves, seeks = self.moves(left, seat, table), skilled and seat == 0
        goal = until + SEATS if seeks and not self.holds(left, leader, table, until, skilled) else until
        fit = (move for move in moves if self.holds(left ^ self.bit[move[0]], leader, move[1], goal, skilled) == seeks)
        return next(fit, moves[0])


def _likeness(hands: Sequence[Sequence[Card]], trump: str | None) -> dict[Card, object]:
    """Cards of one hand that share a likeness can stand in for each other in every line."""
    holder = {card: seat for seat, hand in enumerate(hands) for card in hand}
    likeness: dict[Card, object] = {}
    for suit in SUITS:
        cards = [card for card in suit_cards(order_of(suit, trump), suit) if card in holder]
        if suit != trump and all(holder[card] % 2 for card in cards):
            # The claim is over once an opponent leads, so these can only ever be thrown away.
            likeness |= dict.fromkeys(cards)
            continue
        for seat in range(SEATS):
            # Which of the two opponents holds the higher card never matters.
            seen = [card for card in cards if not (seat % 2 and holder[card] == (seat + 2) % SEATS)]
            # Neighbours in rank are alike, but a led ace excuses the partner where the next card would not.
            for (owner, _), neighbours in groupby(seen, lambda card: (holder[card], card[0] == "A")):
                alike = tuple(neighbours)
                likeness |= dict.fromkeys(alike, alike) if owner == seat else {}
    return likeness


def judge(asked: SawaAsked, rules: Rules) -> Answer:
    hands = asked["hands"]
    refuse(size_faults("hands", hands, SEATS, SEATS), pack_faults({"hands": [c for h in hands for c in h]}, PACK))
    if len({len(hand) for hand in hands}) > 1 or not 1 <= len(hands[0]) <= MOST_CARDS:
        refuse([Fault("sawa_hands", "hands", {"sizes": [len(hand) for hand in hands], "most": MOST_CARDS})])
    trump, deal = asked.get("trump"), tuple(map(tuple, hands))
    if trump is None:
        return deepcopy(_searched(deal, None, False, ()))
    switches = tuple((name, rules[name]) for name in PLAY_SWITCHES)
    return deepcopy(_searched(deal, trump, asked.get("locked", False), switches))


# A page asks about one deal several times over: with the lock, and under other house rules.
@lru_cache(maxsize=64)
def _searched(
    hands: tuple[Trick, ...], trump: str | None, locked: bool, rules: tuple[tuple[str, Choice], ...]
) -> Answer:
    search = _Search(hands, Terms(dict(rules), trump, locked))
    if search.sound(0, skilled=False):
        facts = {"verdict": "any_order", "line": search.line(0, skilled=False), "trap": None}
        return Answer(facts, [Step("sawa_any_order"), Step("sawa_searched")], "baloot.sawa")
    if search.sound(0, skilled=True):
        line, trap = search.line(0, skilled=True), search.line(0, skilled=False)
        steps = [Step("sawa_in_order"), Step("sawa_begins", {"card": line[0][0]})]
        steps += [Step("sawa_trap", _breaker(trap, search)), Step("sawa_searched")]
        return Answer({"verdict": "in_order", "line": line, "trap": trap}, steps, "baloot.sawa", line[0][:1])
    # The soonest that the others can force a trick, counted in the cards then left.
    until = next(n for n in range(SEATS * (len(hands[0]) - 1), -1, -SEATS) if not search.sound(n, skilled=True))
    line = search.line(until, skilled=True)
    breaker = _breaker(line, search)
    steps = [Step("sawa_wrong"), Step("sawa_broken", breaker), Step("sawa_searched")]
    return Answer({"verdict": "wrong", "line": line, "trap": None}, steps, "baloot.sawa", [str(breaker["card"])], 1)


def _breaker(line: Sequence[Sequence[Card]], search: _Search) -> dict[str, object]:
    card = line[-1][winner(line[-1], search.terms.trump) - 1]
    seat = next(seat for seat, hand in enumerate(search.hands, 1) if card in hand)
    return {"seat": seat, "card": card, "trick": len(line)}
