"""Drills for a newcomer: the referee deals a question from a seed, and marks the reply under the table's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from referee.cards import JOKERS, SUITS, Card
from referee.record import Hand, Record
from referee.rulings import Refusal, Step
from referee.sheet import fold
from referee.sides import SIDES, Side
from scoring.formats.shapes import Shape
from scoring.play.interview.games import GAME_TOPICS
from scoring.play.interview.screens import Interview

KINDS = ("trick", "play", "score")
QUESTIONS_IN_A_ROUND = 5
_HELD = 5
_POINTS = Shape(dict.fromkeys(SIDES, int))


@dataclass(frozen=True, slots=True)
class Drill:
    # The right cards, or each side's right points.
    right: Sequence[Card] | Mapping[Side, int]
    steps: Sequence[Step]
    trump: str | None = None
    table: Sequence[Card] = ()
    held: Sequence[Card] = ()
    hand: Hand | None = None

    def is_answered_by(self, cards: Sequence[Card], typed: Mapping[str, str]) -> bool:
        if not isinstance(self.right, Mapping):
            return set(cards) == set(self.right)
        try:
            return bool(_POINTS.read({side: typed.get(side, "").strip() or 0 for side in SIDES}) == self.right)
        except Refusal:
            return False


def deal(talk: Interview, kind: str, seed: str) -> Drill:
    random, game = Random(f"{kind} {seed}"), GAME_TOPICS[talk.game.name]
    if kind == "score":
        hand = game.drill_hand(random)
        row = fold(Record(talk.game.name, talk.game.default_preset, talk.rules, (hand,))).rows[0]
        return Drill(row.points.as_dict(), row.ruling.steps, hand=hand)
    trump = None if game.PLAYS_SUN and random.random() < 1 / 3 else random.choice(SUITS)
    deck = game.deck(talk)
    cards = random.sample(deck, len(deck))
    hands = [cards[at * _HELD : (at + 1) * _HELD] for at in range(talk.seats)]
    # Whether a joker may be led depends on tricks that a drill does not show.
    table = [next(card for card in hands[0] if card not in JOKERS)]

    def play(held: list[Card], card: Card) -> Any:
        return talk.answer("play", trump=trump, table=table, held=held, card=card)

    played = talk.seats if kind == "trick" else random.randrange(1, talk.seats)
    for held in hands[1:played]:
        table.append(random.choice(sorted(play(held, held[0]).facts["allowed"])))
    if kind == "trick":
        given = talk.answer("trick", trump=trump, cards=table)
        return Drill([table[given.facts["winner"] - 1]], given.steps, trump, table)
    held = sorted(hands[played], key=deck.index)
    allowed = play(held, held[0]).facts["allowed"]
    # The reason why a card may not be played teaches more than the reason why one may.
    example = next((card for card in held if card not in allowed), held[0])
    return Drill(allowed, play(held, example).steps[1:], trump, table, held)
