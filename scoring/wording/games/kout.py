"""Kout on a sheet and in the rulebook. Every figure is read from the referee."""

from collections.abc import Iterator
from typing import Any, cast

from referee.cards import JOKERS, suit_cards
from referee.kout.bids import NEEDED, failed_points, made_points, tricks_to_break
from referee.kout.cards import ranks_of, winner
from referee.kout.hand import KoutHand, tricks_taken
from referee.record import Hand
from referee.sides import NOTHING, Score
from referee.switches import Rules
from scoring.wording.games import PLAIN, TRUMP, AskedExample, Grid, Pile, ScoredExample, Table, column, played_card
from scoring.wording.translator import Translator

_ON_JOKERS = ("jokers", "joker_lead", "joker_bids", "after_joker")
ON_THE_CARD = ("bidding", "malzoom", "follow", *_ON_JOKERS, "bawn", "foul", "match")
WRITTEN_OUTCOMES = ()


def title(translator: Translator, hand: Hand) -> str:
    """«ستة لنا» while the bid is being played, and then how it went: «طاحت علينا الستة»."""
    bid, side = hand["bid"], hand["bidder"]
    if "foul" in hand:
        return translator.say("hand.bid_fouled", bid=bid, side=side, foul=hand["foul"])
    made = tricks_taken(cast("KoutHand", hand))[0] >= NEEDED[bid] if hand.get("tricks") else hand.get("made")
    if made is None:
        return translator.say("hand.bid", bid=bid, side=side)
    return translator.say("hand.bid_made" if made else "hand.bid_failed", bid=bid, side=side)


def details(translator: Translator, hand: Hand) -> list[str]:
    return [translator.say("hand.tricks", side=side, count=n) for side, n in hand.get("tricks", {}).items()]


def scoring_table(translator: Translator, rules: Rules) -> Grid:
    return [
        ["", *(translator.word(bid, "bid") for bid in NEEDED)],
        [translator.say("print.tricks"), *NEEDED.values()],
        [translator.say("print.made"), *(made_points(bid, rules) for bid in NEEDED)],
        [translator.say("print.failed"), *(failed_points(bid, rules) for bid in NEEDED)],
    ]


def card_orders(section: str, rules: Rules, translator: Translator) -> list[Pile]:
    if section != "kout.cards":
        return []
    trumps = [*suit_cards(ranks_of(rules), TRUMP), *JOKERS]
    by_defeats = sorted(trumps, key=lambda card: sum(winner([card, rival], TRUMP) == 2 for rival in trumps))
    return [
        Pile(translator.say("rulebook.order.kout_trumps", suit=TRUMP), by_defeats),
        Pile(translator.say("rulebook.order.kout_led", suit=PLAIN), suit_cards(ranks_of(rules), PLAIN)),
    ]


def section_table(section: str, rules: Rules, translator: Translator) -> Table | None:
    if section != "kout.scoring":
        return None
    rows = [
        (translator.word(bid, "bid"), needed, tricks_to_break(bid), made_points(bid, rules), failed_points(bid, rules))
        for bid, needed in NEEDED.items()
    ]
    head = [column(translator, name) for name in ("bid", "needed", "breaks", "made", "failed")]
    return Table(translator.say("rulebook.table.bids"), head, rows)


def figures_in(section: str, rules: Rules) -> dict[str, Any]:
    return {}


def asked_examples(rules: Rules) -> Iterator[AskedExample]:
    seats = rules["players"]

    def trick(cards: str, **more: Any) -> dict[str, Any]:
        return {"trump": "H", "cards": cards.split()[:seats], **more}

    yield "kout.trick", "trick", trick("AS KH meker 9S QS 7D")
    yield "kout.trick", "trick", trick("KH meker AH 9H 8H 7D")
    yield "kout.bidding", "auction", {"calls": ["bab", "pass", "seven", "six"]}
    yield "kout.malzoom", "auction", {"calls": ["pass"] * (seats - 1) + ["malzoom"]}
    yield "kout.follow", "play", played_card("AS", "QS KH 8D", "KH")
    yield "kout.jokers", "play", played_card("AS", "QS meker 8D", "meker")
    lead = {"bid": "six", "leader": "bidder", "played": ["AH", "KH", "QH"]}
    yield "kout.joker_lead", "play", played_card("", "jeker 9H AS", "jeker", **lead)
    yield "kout.joker_bids", "play", played_card("", "meker AH KH", "meker", bid="eight", leader="bidder", played=[])
    yield "kout.after_joker", "play", played_card("jeker", "AH 9S 8D", "8D")
    yield "kout.dead_joker", "trick", trick("meker 9S KS AD 7S QS", dead_lead=True)


def scored_examples(rules: Rules) -> Iterator[ScoredExample]:
    target = rules["target"]
    yield "kout.scoring", {"bid": "seven", "bidder": "a", "made": False}, {}
    yield "kout.tricks", {"bid": "six", "bidder": "a", "tricks": {"a": 8}}, {}
    yield "kout.bawn", {"bid": "bawn", "bidder": "a", "made": True}, {"start": NOTHING}
    yield "kout.foul", {"bid": "six", "bidder": "a", "foul": "b"}, {}
    halfway = Score(target // 2 - 2, 0)
    yield "kout.shutout", {"bid": "bab", "bidder": "a", "made": True}, {"start": halfway, "needs": "shutout"}
    yield "kout.dealer", {"bid": "bab", "bidder": "a", "made": True, "dealer": 2}, {"start": NOTHING}
