"""What the two games' topics share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.answers import Answer
from referee.cards import SUITS, Card
from referee.questions import ACCIDENTS, Asked
from referee.sides import SIDES, Side, seat_after, side_of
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
    # What the verdict puts into the entry form.
    fill: Mapping[str, Any] = field(default_factory=dict)
    # A pile's count, which goes there too once the scorer says whose it is.
    counted: int | None = None
    # What is known of the hand, should a foul be recorded. None where no foul can follow.
    hand: Mapping[str, Any] | None = None
    # The seat or the side of the player in question, where the facts tell it.
    player: int | Side | None = None
    # False for sums that settle no dispute, and so are not kept with the match.
    dispute: bool = True
    # What the wronged side may take for an accident.
    remedies: Sequence[str] = ()
    # The rest of the hand, if the scorer has tapped enough of it for the verdict to complete it.
    tapped: Mapping[str, Any] | None = None


class Topic(NamedTuple):
    gather: Callable[[Interview], Case]
    # The cards on its button.
    emblem: tuple[Card, ...] = ()
    # The house rules that must be asked for when there is no match to tell them.
    agreed: tuple[str, ...] = ()
    # The rulebook's subjects that it settles on the actual cards.
    settles: tuple[str, ...] = ()
    # The field of its address that takes the cards which a question in words named.
    named_cards: str = ""


def seat_options(talk: Interview) -> list[Option]:
    return [Option(str(seat), talk.translator.seat(seat), side_of(seat)) for seat in range(1, talk.seats + 1)]


def word_options(talk: Interview, form: str, values: Iterable[str]) -> list[Option]:
    return [Option(value, talk.translator.say(f"{form}.{value}")) for value in values]


def ask_trump(talk: Interview, sun: bool = False, known: str | None = None) -> str | None:
    options = [Option(suit, talk.say("trump.is", suit=suit), suit=suit) for suit in SUITS]
    options += [Option("sun", talk.translator.say("contract.sun"))] * sun
    trump = talk.choice("trump", talk.say("trump.or_sun" if sun else "trump"), options, known)
    return None if trump == "sun" else trump


def ask_first(talk: Interview, code: str, known: int | Side | None = None) -> None:
    """Who the question's first player is. `known` is his seat, or only his side. Without a match he is seat 1."""
    if talk.match is None:
        return
    told = "" if talk.args.get("edit") == "first" else talk.args.get("first", "")
    # Where nobody has a name or a seat number, the side is all that can be asked.
    numbered = any(talk.match.players) or talk.dealer or isinstance(known, int)
    talk.seat_known = told.isdecimal() or (told not in SIDES and bool(numbered))
    options = seat_options(talk) if talk.seat_known else talk.sides(who=True)
    options = [option for option in options if known not in SIDES or option.side == known]
    chosen = talk.choice("first", talk.say(code), options, known, talk.say(f"{code}.told"))
    talk.first = int(chosen) if talk.seat_known else SIDES.index(chosen) + 1


def after_dealer(talk: Interview) -> int | None:
    return talk.dealer and seat_after(talk.dealer, talk.seats)


def ask_hands(talk: Interview, prompt: str, size: int, deck: Sequence[Card], least: int) -> list[list[Card]]:
    """Each player's cards, from the first player on. The address keeps them by seat, so they stay if he changes."""
    first = (talk.first or 1) - 1
    piles = [Pile(option.label, size, option.side) for option in seat_options(talk)]
    by_seat = talk.cards("seats", prompt, piles, deck, least=least, opens=first)
    return by_seat[first:] + by_seat[:first]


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


def accident(talk: Interview, stages: Mapping[str, Sequence[str]] | None = None) -> Case:
    """`stages` sorts a long list by when its accidents happen."""
    options = [
        option._replace(heading=stage and talk.say(f"stage.{stage}"))
        for stage, names in (stages or {"": list(ACCIDENTS[talk.game.name])}).items()
        for option in word_options(talk, "accident", names)
    ]
    name = talk.choice("accident", talk.say("accident"), options)
    known = ACCIDENTS[talk.game.name][name]
    remedies = [*filter(None, [known.remedy]), *known.elsewhere]
    return Case(talk.asked("accident", accident=name), hand={} if "foul" in remedies else None, remedies=remedies)


def ask_totals(talk: Interview) -> dict[str, str]:
    """The match's own totals, unless the asker changes them."""
    totals = talk.standing.totals._asdict() if talk.match else {}
    fields = [Field(each.value, each.label, value=str(totals.get(each.value, ""))) for each in talk.sides()]
    return talk.form("totals", fields, known=bool(totals))
