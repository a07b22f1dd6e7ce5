"""What the two games' topics share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.answers import Answer
from referee.cards import SUITS, Card
from referee.questions import Asked
from referee.sides import SIDES, side_of
from scoring.play.interview.screens import Field, Interview, Option, Pile


class Row(NamedTuple):
    """Cards as a verdict shows them."""

    label: str
    cards: Sequence[Card]
    # The seat that played each card, and the card that took the trick.
    seats: Sequence[int] = ()
    taker: Card = ""


@dataclass(frozen=True, slots=True)
class Case:
    asked: Asked
    rows: Sequence[Row] = ()
    # What the verdict puts into the entry form, and the choices that the scorer must still make for it.
    fill: Mapping[str, Any] = field(default_factory=dict)
    choices: Sequence[Field] = ()
    # What is known of the hand, should a foul be recorded. None where no foul can follow.
    hand: Mapping[str, Any] | None = None
    # False for sums that settle no dispute, and so are not kept with the match.
    dispute: bool = True


class Topic(NamedTuple):
    gather: Callable[[Interview], Case]
    # The cards on its button.
    emblem: tuple[Card, ...] = ()


def side_options(talk: Interview, who: bool = False) -> list[Option]:
    # In Arabic, لنا answers "whose?" but not "who?".
    form = "We" if who and talk.translator.rtl else "side"
    return [
        Option(side, talk.translator.side(side, form), side)
        for side in sorted(SIDES, key=lambda s: s != talk.translator.us)
    ]


def seat_options(talk: Interview) -> list[Option]:
    return [Option(str(seat), talk.translator.seat(seat), side_of(seat)) for seat in range(1, talk.seats + 1)]


def word_options(talk: Interview, form: str, values: Iterable[str]) -> list[Option]:
    return [Option(value, talk.translator.say(f"{form}.{value}")) for value in values]


def ask_trump(talk: Interview, sun: bool = False, known: str | None = None) -> str | None:
    options = [Option(suit, talk.say("trump.is", suit=suit), suit=suit) for suit in SUITS]
    options += [Option("sun", talk.translator.say("contract.sun"))] * sun
    trump = talk.choice("trump", talk.say("trump.or_sun" if sun else "trump"), options, known)
    return None if trump == "sun" else trump


def ask_first(talk: Interview, code: str, known: int | None = None) -> None:
    """Who the question's first player is. Without a match he is simply seat 1."""
    if talk.match is None:
        return
    options = seat_options(talk)
    if not any(talk.match.players) and not talk.match.agreed.dealer_named and (known or 0) <= len(SIDES):
        # Nobody at this table has a seat number, so the side is all that can be asked.
        options = [option._replace(value=str(SIDES.index(option.value) + 1)) for option in side_options(talk, who=True)]
    talk.first = int(talk.choice("first", talk.say(code), options, known, talk.say(f"{code}.told")))


def after_dealer(talk: Interview) -> int | None:
    named = talk.match and talk.match.agreed.dealer_named
    return talk.match.agreed.dealer % talk.seats + 1 if talk.match and named else None


def ask_trick(talk: Interview, deck: Sequence[Card], least: int = 1) -> list[Card]:
    return talk.cards("cards", "pick.trick", [Pile("", talk.seats)], deck, ordered=True, least=least)[0]


def ask_disputed(talk: Interview, deck: Sequence[Card], skip: int = 0) -> tuple[dict[str, Any], list[Row]]:
    """A trick, the card in dispute, and what its player is known to have held. `skip` leaves out the lead."""
    trick = ask_trick(talk, deck, 1 + skip)
    options = [Option(card, talk.translator.word(card, "card"), card=card) for card in trick[skip:]]
    card = talk.choice("card", talk.say("disputed"), options)
    later = talk.cards("later", "pick.later", [Pile("", 7 + skip)], deck, taken=trick, least=1)[0]
    rows = [Row(talk.say("pick.trick.told"), trick), Row(talk.say("pick.later.told"), later)]
    return {"table": trick[: trick.index(card)], "held": [card, *later], "card": card}, rows


def ask_tricks(talk: Interview, deck: Sequence[Card], count: int) -> list[list[Card]]:
    piles = [Pile(talk.say("trick_number", number=number), talk.seats) for number in range(1, count + 1)]
    tricks = talk.cards("tricks", "pick.tricks", piles, deck, ordered=True, least=1)
    while not tricks[-1]:
        tricks.pop()
    return tricks


def trick_rows(talk: Interview, tricks: Sequence[Sequence[Card]], given: Answer) -> list[Row]:
    winners, rows = given.facts["winners"], []
    for number, (trick, leader) in enumerate(zip(tricks, [1, *winners], strict=False), 1):
        seats = [talk.seat(leader + at) for at in range(len(trick))]
        taker = trick[seats.index(talk.seat(winners[number - 1]))] if number <= len(winners) else ""
        rows.append(Row(talk.say("trick_number", number=number), trick, seats, taker))
    return rows


def ask_totals(talk: Interview) -> dict[str, str]:
    """The match's own totals, unless the asker changes them."""
    totals = talk.match.standing.totals._asdict() if talk.match else {}
    fields = [Field(each.value, each.label, value=str(totals.get(each.value, ""))) for each in side_options(talk)]
    return talk.form("totals", fields, known=bool(totals))
