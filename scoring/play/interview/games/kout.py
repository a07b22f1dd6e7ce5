"""Kout's topics."""

from collections.abc import Sequence
from random import Random
from typing import Any, get_args

from referee.cards import JOKERS, Card, suit_cards
from referee.kout.auction import Call
from referee.kout.bids import TRICKS, Bid
from referee.kout.cards import ranks_of
from referee.kout.jokers import Leader, OtherCards
from referee.rulings import Refusal
from referee.sides import SIDES, Side, other, side_of
from scoring.play.interview import topics
from scoring.play.interview.screens import Interview, Option
from scoring.play.interview.topics import Case, Row, Topic, ask_first, word_options


def deck(talk: Interview) -> tuple[Card, ...]:
    return (*suit_cards(ranks_of(talk.rules)), *JOKERS)


def _trump(talk: Interview) -> str | None:
    return topics.ask_trump(talk, known=talk.draft.get("trump"))


def _dead(talk: Interview, trick: Sequence[Card]) -> bool:
    return bool(trick) and trick[0] in JOKERS and not talk.whether(f"live_{trick[0]}", "live", card=trick[0])


def _bid(talk: Interview) -> str:
    return talk.choice("bid", talk.say("bid"), word_options(talk, "bid", get_args(Bid)), talk.draft.get("bid"))


def fouled_hand(talk: Interview, case: Case, side: Side) -> dict[str, Any]:
    hand = dict(case.hand or {})
    if "bid" not in hand:
        hand["bid"] = _bid(talk)
    if leader := case.asked.facts.get("leader"):
        hand["bidder"] = other(side) if leader == "opponent" else side
    elif "bidder" not in hand and talk.match:
        hand["bidder"] = talk.side("bidder", "bidder", talk.draft.get("bidder"), who=False)
    elif "bidder" not in hand:
        # Whose bid it is changes the price only at bawn.
        hand["bidder"] = side if hand["bid"] != "bawn" or talk.whether("by_bidders", "by_bidders") else other(side)
    trump = case.asked.facts.get("trump") or talk.draft.get("trump")
    return hand | ({"trump": trump} if trump else {})


def drill_hand(random: Random) -> dict[str, Any]:
    bidder = random.choice(SIDES)
    return {"bid": random.choice(get_args(Bid)), "bidder": bidder, "tricks": {bidder: random.randint(4, TRICKS)}}


def trick(talk: Interview) -> Case:
    trump, cards = _trump(talk), topics.ask_trick(talk, deck(talk))
    return Case(talk.asked("trick", trump=trump, cards=cards, dead_lead=_dead(talk, cards)), [Row("", cards)])


def play(talk: Interview) -> Case:
    facts, rows = topics.ask_disputed(talk, deck(talk), skip=1)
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
        return _bid(talk)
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
    draft, leader = talk.draft, facts.get("leader")
    player = draft.get("seat") if leader == "bidder" else None
    if leader and "bidder" in draft and not player:
        player = other(draft["bidder"]) if leader == "opponent" else draft["bidder"]
    hand = {"bid": facts["bid"]} if "bid" in facts else {}
    return Case(talk.asked("joker", **facts), [Row("", [facts["card"]])], hand=hand, player=player)


def review(talk: Interview) -> Case:
    trump = _trump(talk)
    corrected = "first" in (*talk.args, talk.args.get("edit"))
    ask_first(talk, "first_bidder", None if corrected else talk.draft.get("seat") or talk.draft.get("bidder"))
    tricks = topics.ask_tricks(talk, deck(talk), TRICKS)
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
    first_hand = talk.standing.first_hand if talk.match and "a" not in talk.args else None
    return Case(talk.asked("need", totals=totals, first_hand=first_hand), dispute=False)


PLAYS_SUN = False
TOPICS = {
    "joker": Topic(
        joker,
        ("meker", "jeker"),
        ("joker_lead",),
        settles=("joker_lead", "joker_bids", "dead_joker"),
        named_cards="card",
    ),
    "trick": Topic(trick, ("meker", "AH"), settles=("trick", "cards"), named_cards="cards"),
    "play": Topic(play, ("KD", "7C"), settles=("follow", "jokers", "after_joker"), named_cards="cards"),
    "review": Topic(review, ("8D", "QS", "KH"), settles=("foul",), named_cards="tricks"),
    "accident": Topic(topics.accident, settles=("accidents",)),
    "auction": Topic(auction, settles=("bidding", "malzoom")),
    "need": Topic(need, agreed=("target",), settles=("match",)),
}
