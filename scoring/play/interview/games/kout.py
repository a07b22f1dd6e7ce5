"""Kout's topics."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from referee.cards import JOKERS, Card, suit_cards
from referee.kout.auction import Call
from referee.kout.bids import TRICKS, Bid
from referee.kout.cards import ranks_of
from referee.kout.jokers import Leader, OtherCards
from referee.rulings import Refusal
from referee.sides import SIDES, other, side_of
from scoring.play.interview import topics
from scoring.play.interview.screens import Field, Interview, Option
from scoring.play.interview.topics import Case, Row, Topic, ask_first, side_options, word_options


def _called(talk: Interview) -> Mapping[str, Any]:
    """The bid that is being played, if the scorer has entered it."""
    return (talk.match and talk.match.bid) or {}


def _deck(talk: Interview) -> tuple[Card, ...]:
    return (*suit_cards(ranks_of(talk.rules)), *JOKERS)


def _trump(talk: Interview) -> str | None:
    return topics.ask_trump(talk, known=_called(talk).get("trump"))


def _dead(talk: Interview, trick: Sequence[Card]) -> bool:
    return bool(trick) and trick[0] in JOKERS and not talk.whether(f"live_{trick[0]}", "live", card=trick[0])


def foul_fields(talk: Interview, hand: dict[str, Any]) -> list[Field]:
    known = {**_called(talk), **hand}
    return [
        Field("bid", talk.say("bid"), word_options(talk, "bid", get_args(Bid)), known.get("bid", "")),
        Field("bidder", talk.say("bidder"), side_options(talk), known.get("bidder", "")),
    ]


def trick(talk: Interview) -> Case:
    trump, cards = _trump(talk), topics.ask_trick(talk, _deck(talk))
    return Case(talk.asked("trick", trump=trump, cards=cards, dead_lead=_dead(talk, cards)), [Row("", cards)])


def play(talk: Interview) -> Case:
    facts, rows = topics.ask_disputed(talk, _deck(talk), skip=1)
    facts["dead_lead"] = _dead(talk, facts["table"])
    try:
        talk.answer("play", **facts)
    except Refusal as refusal:
        if refusal.faults[0].field != "trump":
            raise
        facts["trump"] = _trump(talk)
    return Case(talk.asked("play", **facts), rows, hand={})


def _joker_fact(talk: Interview, name: str) -> Any:
    if name == "condition_met":
        condition, watch = talk.rules["joker_lead"], talk.rules["joker_watch"]
        # Of the bidder we ask what he still holds; of the table, what is gone.
        return talk.whether(f"{watch}_{condition}", f"condition.{condition}.{watch}") == (watch == "table")
    if name == "bid":
        return talk.choice(name, talk.say(name), word_options(talk, "bid", get_args(Bid)), _called(talk).get("bid"))
    values = get_args(Leader if name == "leader" else OtherCards)
    return talk.choice(name, talk.say(name), word_options(talk, f"ask.{name}", values))


def joker(talk: Interview) -> Case:
    options = [Option(card, talk.translator.word(card, "card"), card=card) for card in JOKERS]
    facts: dict[str, Any] = {"card": talk.choice("card", talk.say("which_joker"), options)}
    while True:
        try:
            talk.answer("joker", **facts)
            break
        except Refusal as refusal:
            # The referee names only the facts that this table's rule needs.
            name = refusal.faults[0].field
            if name is None or refusal.faults[0].code != "missing":
                raise
            facts[name] = _joker_fact(talk, name)
    if (bidder := _called(talk).get("bidder")) and "leader" in facts:
        talk.first = SIDES.index(other(bidder) if facts["leader"] == "opponent" else bidder) + 1
    hand = {"bid": facts["bid"]} if "bid" in facts else {}
    return Case(talk.asked("joker", **facts), [Row("", [facts["card"]])], hand=hand)


def review(talk: Interview) -> Case:
    trump, called = _trump(talk), _called(talk)
    by_side = called and talk.match and not any(talk.match.players) and not talk.match.agreed.dealer_named
    ask_first(talk, "first_bidder", called.get("seat") or (SIDES.index(called["bidder"]) + 1 if by_side else None))
    tricks = topics.ask_tricks(talk, _deck(talk), TRICKS)
    dead = [number for number, cards in enumerate(tricks, 1) if _dead(talk, cards)]
    facts = {"trump": trump, "tricks": tricks, "dead_leads": dead}
    given, bidder = talk.answer("review", **facts), side_of(talk.seat(1))
    return Case(talk.asked("review", **facts), topics.trick_rows(talk, tricks, given), hand={"bidder": bidder})


def auction(talk: Interview) -> Case:
    ask_first(talk, "first_caller", topics.after_dealer(talk))
    calls: list[str] = []
    while len(calls) < talk.seats and talk.answer("auction", calls=calls).facts["legal"]:
        seat = talk.seat(len(calls) + 1)
        options = word_options(talk, "bid", get_args(Call)) + [Option("end", talk.say("no_more_calls"))] * bool(calls)
        prompt = talk.say("dealer_said" if len(calls) == talk.seats - 1 else "said", seat=seat)
        call = talk.choice(f"call{len(calls) + 1}", prompt, options, told=talk.translator.seat(seat))
        if call == "end":
            break
        calls.append(call)
    return Case(talk.asked("auction", calls=calls))


def need(talk: Interview) -> Case:
    totals = topics.ask_totals(talk)
    first_hand = talk.match.standing.first_hand if talk.match and "a" not in talk.args else None
    return Case(talk.asked("need", totals=totals, first_hand=first_hand), dispute=False)


TOPICS = {
    "joker": Topic(joker, ("meker", "jeker")),
    "trick": Topic(trick, ("meker", "AH")),
    "play": Topic(play, ("KD", "7C")),
    "review": Topic(review, ("8D", "QS", "KH")),
    "auction": Topic(auction),
    "need": Topic(need),
}
