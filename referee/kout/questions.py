"""The questions that Kout's referee answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NotRequired, TypedDict, cast

from referee import tricks
from referee.answers import Answer, Question, missing, refuse
from referee.cards import JEKER, JOKERS, MEKER, SUITS, Card, size_faults
from referee.kout import accidents, auction, jokers, needs
from referee.kout.bids import TRICKS
from referee.kout.cards import card_faults, living, winner
from referee.kout.play import PlayAsked, duty, judge_follow, judge_lead
from referee.record import Suit
from referee.rulings import Fault, Refusal, Step
from referee.switches import Rules

LEAD_SWITCHES = ("joker_lead", "joker_watch", "joker_leaders", "joker_foul")


class TrickAsked(TypedDict):
    trump: NotRequired[Suit]
    cards: list[Card]
    dead_lead: NotRequired[bool]


class ReviewAsked(TypedDict):
    trump: NotRequired[Suit]
    tricks: list[list[Card]]
    dead_leads: NotRequired[list[int]]


def _under_any_trump(judge: Callable[[Any, Rules], Answer]) -> Callable[[Any, Rules], Answer]:
    """Asks for trumps only when the four suits would not all give one answer."""

    def ask(asked: Any, rules: Rules) -> Answer:
        if "trump" in asked:
            return judge(asked, rules)
        answers, refusals = [], []
        for suit in SUITS:
            try:
                answers.append(judge({**asked, "trump": suit}, rules))
            except Refusal as refusal:
                refusals.append(refusal.faults)
        if not answers:
            shared = [fault for fault in refusals[0] if all(fault in each for each in refusals)]
            # Cards that are asked for tell nothing until trumps are known.
            for_cards = missing("bidder_holds") in shared or missing("played") in shared
            refuse([missing("trump")] if for_cards or any([*each] != shared for each in refusals) else [], shared)
        if refusals or any(each.facts != answers[0].facts for each in answers):
            refuse([missing("trump")])
        steps = [step for step in answers[0].steps if all(step in each.steps for each in answers)]
        return replace(answers[0], steps=[*steps, Step("whatever_trumps")])

    return ask


def _dead_faults(name: str, cards: Sequence[Card], dead: bool) -> Iterator[Fault]:
    if dead and cards and cards[0] not in JOKERS:
        yield Fault("only_jokers_die", name, {"card": cards[0]})


def trick(asked: TrickAsked, rules: Rules) -> Answer:
    cards, trump, dead = asked["cards"], asked["trump"], asked.get("dead_lead", False)
    refuse(
        size_faults("cards", cards, 0, rules["players"]),
        card_faults({"cards": cards}, rules),
        _dead_faults("dead_lead", cards, dead),
    )
    position, alive = winner(cards, trump, dead), living(cards, dead)
    deaths = [Step(code) for code in ("joker_dead", "second_joker_dead")[: len(cards) - len(alive)]]
    rule = "kout.dead_joker" if deaths else "kout.trick"
    if position is None:
        return Answer({"winner": None}, [Step("nothing_winning"), *deaths], rule)
    card = cards[position - 1]
    if card in JOKERS:
        reason = Step("jeker_beats_all" if card == JEKER else "meker_beats_rest")
    elif MEKER in alive:
        reason = Step("ace_beats_meker")
    else:
        reason = Step("highest_trump" if card[1] == trump else "highest_of_suit", {"suit": card[1]})
    code = "trick_taken" if len(cards) == rules["players"] else "trick_so_far"
    return Answer(
        {"winner": position}, [Step(code, {"card": card, "position": position}), *deaths, reason], rule, [card]
    )


def play(asked: PlayAsked, rules: Rules) -> Answer:
    table, held, bidders = asked["table"], asked["held"], asked.get("bidder_holds", [])
    piles = {"table": table, "held": held, "played": asked.get("played", [])}
    # The bidder's cards may be the player's own, unless we are told that he is someone else.
    elsewhere = asked.get("leader") in ("partner", "opponent") and not table
    refuse(
        size_faults("table", table, 0, rules["players"] - 1),
        tricks.holding_faults(held, asked["card"], TRICKS),
        size_faults("bidder_holds", bidders, 0, TRICKS),
        card_faults(piles | {"bidder_holds": [card for card in bidders if elsewhere or card not in held]}, rules),
        _dead_faults("dead_lead", table, asked.get("dead_lead", False)),
    )
    return judge_follow(asked, rules) if table else judge_lead(asked, rules)


def review(asked: ReviewAsked, rules: Rules) -> Answer:
    played, trump, dead = asked["tricks"], asked["trump"], asked.get("dead_leads", [])
    refuse(
        tricks.trick_faults(played, rules["players"], TRICKS),
        tricks.number_faults("dead_leads", dead, TRICKS),
        card_faults({"tricks": [card for each in played for card in each]}, rules),
        *(_dead_faults("dead_leads", cards, number in dead) for number, cards in enumerate(played, 1)),
    )
    found = tricks.review(
        played,
        rules["players"],
        # A finished trick always holds an ordinary card.
        lambda number, cards: cast("int", winner(cards, trump, number in dead)),
        lambda number, table, held: duty(held, table, trump, number in dead, rules) if table else None,
    )
    taken = sum(seat % 2 for seat in found.winners)
    tally = Step("tricks_so_far", {"taken": taken, "lost": len(found.winners) - taken})
    answer = tricks.judge_review(found, played, "kout.follow")
    return replace(answer, steps=[*answer.steps, tally])


# That one condition was met says nothing about another.
_CONDITION = (("joker_lead", "condition_met"), ("joker_watch", "condition_met"))

QUESTIONS = {
    "trick": Question(TrickAsked, _under_any_trump(trick)),
    "play": Question(PlayAsked, _under_any_trump(play), (*LEAD_SWITCHES, "after_joker_lead"), tied_facts=_CONDITION),
    "joker": Question(jokers.JokerAsked, jokers.judge, LEAD_SWITCHES, ("legal", "dead"), _CONDITION),
    "review": Question(ReviewAsked, _under_any_trump(review), ("after_joker_lead",), ("fouls",)),
    "auction": Question(auction.AuctionAsked, auction.judge),
    "accident": Question(accidents.AccidentAsked, accidents.judge),
    "need": Question(needs.NeedAsked, needs.judge),
}
