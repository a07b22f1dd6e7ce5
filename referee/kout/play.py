"""Which cards a Kout player may play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NotRequired, TypedDict, get_args

from referee.answers import Answer, settle
from referee.cards import JOKERS, Card, of_suit, suit_of
from referee.kout import jokers
from referee.kout.bids import Bid
from referee.kout.cards import SHORT_SIXES, living
from referee.record import Suit
from referee.rulings import Step
from referee.switches import Rules
from referee.tricks import Duty, judge_play


class PlayAsked(TypedDict):
    trump: NotRequired[Suit]
    table: list[Card]
    held: list[Card]
    card: Card
    dead_lead: NotRequired[bool]
    bid: NotRequired[Bid]
    leader: NotRequired[jokers.Leader]
    bidder_holds: NotRequired[list[Card]]
    played: NotRequired[list[Card]]


def duty(held: Sequence[Card], table: Sequence[Card], trump: str, dead_lead: bool, rules: Rules) -> Duty:
    """For a player who is not leading."""
    alive = living(table, dead_lead)
    if not alive:
        return Duty(held, Step("no_suit_yet"), "kout.dead_joker")
    suit = suit_of(alive[0])
    if suit:
        reason, rule = Step("must_follow", {"suit": suit}), "kout.follow"
    else:
        reason, rule = Step(f"after_joker_{rules['after_joker_lead']}", switch="after_joker_lead"), "kout.after_joker"
        if rules["after_joker_lead"] == "any":
            return Duty(held, reason, rule)
    following = of_suit(held, suit or trump)
    if not following:
        return Duty(held, Step("cannot_follow", {"suit": suit or trump}), rule)
    return Duty([card for card in held if card in following or card in JOKERS], reason, rule)


def judge_follow(asked: PlayAsked, rules: Rules) -> Answer:
    owed = duty(asked["held"], asked["table"], asked["trump"], asked.get("dead_lead", False), rules)
    if asked["card"] in JOKERS and living(asked["table"], asked.get("dead_lead", False)):
        owed = Duty(owed.allowed, Step("joker_any_trick"), "kout.jokers")
    return judge_play(asked["card"], owed)


def judge_lead(asked: PlayAsked, rules: Rules) -> Answer:
    held, card = asked["held"], asked["card"]

    def free(bid: str, leader: str, guess: bool) -> list[Card]:
        met = _condition_met(asked, leader, rules)
        met = guess if met is None else met
        return [each for each in held if each not in JOKERS or jokers.may_lead(each, bid, leader, met, rules)]

    unseen = "played" if rules["joker_watch"] == "table" else "bidder_holds"
    possible = jokers.possible_leads(asked)
    possible["leader"] = leaders = _leaders(asked)
    possible[unseen] = (False, True)
    allowed = settle(possible, lambda *facts: free(*facts) or held)
    if card not in JOKERS:
        return judge_play(card, Duty(allowed, Step("leads_ordinary"), "kout.follow"))
    # A last joker may be led whatever the facts, but whether it is dead may still depend on them.
    alive = {card in free(*facts) for facts in product(*possible.values())}
    if len(alive) > 1:
        return judge_play(card, Duty(allowed, Step("only_jokers_left"), "kout.dead_joker"))
    # Where only the bidder may lead one, it is reason enough that this is someone else.
    told = len(leaders) == 1 or (rules["joker_leaders"] == "bidder" and "bidder" not in leaders)
    reasons, rule = jokers.reasons(card, True in alive, {**asked, "leader": leaders[0] if told else None}, rules)
    if card not in allowed:
        reasons += jokers.after_unlawful_lead(rules)
    elif False in alive:
        reasons, rule = [Step("only_jokers_left"), *reasons, Step("joker_dead")], "kout.dead_joker"
    answer = judge_play(card, Duty(allowed, reasons[0], rule))
    verdict, _, *owed = answer.steps
    if card not in allowed and rules["joker_foul"] == "play_on":
        verdict, answer = Step("joker_forfeited", {"card": card}), replace(answer, offender=None)
    return replace(answer, steps=[verdict, *reasons, *owed])


def _leaders(asked: PlayAsked) -> Sequence[str]:
    """Who he may be. The bidder's cards, when they are named, show whether he is the bidder."""
    if "leader" in asked:
        return [asked["leader"]]
    his = {card in asked["held"] for card in asked.get("bidder_holds", ())}
    return [each for each in get_args(jokers.Leader) if len(his) != 1 or (each == "bidder") in his]


def _condition_met(asked: PlayAsked, leader: str, rules: Rules) -> bool | None:
    """None when the cards that were named do not tell."""
    watched, held = jokers.watched_cards(asked["trump"], rules), asked["held"]
    if rules["joker_watch"] == "table":
        if "played" in asked:
            return watched <= set(asked["played"])
        return None if watched.isdisjoint([*held, *asked.get("bidder_holds", ())]) else False
    if leader == "bidder":
        return watched.isdisjoint(held)
    if "bidder_holds" in asked:
        return watched.isdisjoint(asked["bidder_holds"])
    seen = {*held, *asked.get("played", ())}
    if rules["players"] == 4 and sum(card[0] == "6" for card in seen) == SHORT_SIXES:
        # Both of the pack's sixes are accounted for.
        watched.discard("6" + asked["trump"])
    return True if watched <= seen else None
