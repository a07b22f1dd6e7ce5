"""The questions that Baloot's referee answers."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from referee import tricks
from referee.answers import Answer, Question, refuse
from referee.baloot import accidents, calls, needs, projects, sawa
from referee.baloot.cards import LAST_TRICK, PACK, SEATS, TRICKS, abnat, order_of, winner
from referee.baloot.contracts import HOKUM, SUN
from referee.baloot.play import PLAY_SWITCHES, Terms, duty
from referee.cards import Card, pack_faults, size_faults
from referee.record import Suit
from referee.rulings import Step
from referee.sides import SIDES, side_of
from referee.switches import Rules


class TrickAsked(TypedDict):
    trump: NotRequired[Suit]
    cards: list[Card]


class CountAsked(TrickAsked):
    last_trick: NotRequired[bool]


class PlayAsked(TypedDict):
    trump: NotRequired[Suit]
    table: list[Card]
    held: list[Card]
    card: Card
    ekka: NotRequired[bool]
    locked: NotRequired[bool]


class ReviewAsked(TypedDict):
    trump: NotRequired[Suit]
    tricks: list[list[Card]]
    ekka: NotRequired[list[int]]
    locked: NotRequired[bool]


def trick(asked: TrickAsked, rules: Rules) -> Answer:
    cards, trump = asked["cards"], asked.get("trump")
    refuse(size_faults("cards", cards, 0, SEATS), pack_faults({"cards": cards}, PACK))
    if not cards:
        return Answer({"winner": None, "abnat": 0}, [Step("nothing_winning")], "baloot.trick")
    position, worth = winner(cards, trump), abnat(cards, trump)
    card = cards[position - 1]
    steps = [
        Step("trick_taken" if len(cards) == SEATS else "trick_so_far", {"card": card, "position": position}),
        Step("highest_trump" if card[1] == trump else "highest_of_suit", {"suit": card[1]}),
        Step("suit_order", {"suit": card[1], "ranks": list(order_of(card[1], trump))}),
        Step("trick_abnat", {"abnat": worth}),
    ]
    return Answer({"winner": position, "abnat": worth}, steps, "baloot.trick", [card])


def play(asked: PlayAsked, rules: Rules) -> Answer:
    table, held, card = asked["table"], asked["held"], asked["card"]
    refuse(
        size_faults("table", table, 0, SEATS - 1),
        tricks.holding_faults(held, card, TRICKS),
        pack_faults({"table": table, "held": held}, PACK),
    )
    terms = Terms(rules, asked.get("trump"), asked.get("locked", False))
    return tricks.judge_play(card, duty(held, table, terms, asked.get("ekka", False)))


def review(asked: ReviewAsked, rules: Rules) -> Answer:
    played, trump, ekkas = asked["tricks"], asked.get("trump"), asked.get("ekka", [])
    refuse(
        tricks.trick_faults(played, SEATS, TRICKS),
        tricks.number_faults("ekka", ekkas, TRICKS),
        pack_faults({"tricks": [card for each in played for card in each]}, PACK),
    )
    terms = Terms(rules, trump, asked.get("locked", False))
    found = tricks.review(
        played,
        SEATS,
        lambda number, cards: winner(cards, trump),
        lambda number, table, held: duty(held, table, terms, number in ekkas),
    )
    counts = dict.fromkeys(SIDES, 0)
    for number, seat in enumerate(found.winners, 1):
        counts[side_of(seat)] += abnat(played[number - 1], trump) + LAST_TRICK * (number == TRICKS)
    whole, takers = len(found.winners) == TRICKS, {side_of(seat) for seat in found.winners}
    values = {"side": "a", "count": counts["a"], "other": "b", "rest": counts["b"]}
    steps = [Step("hand_abnat" if whole else "abnat_so_far", values)]
    kaboot = takers.pop() if whole and len(takers) == 1 else None
    steps += [Step("took_every_trick", {"side": kaboot})] if kaboot else []
    answer = tricks.judge_review(found, played, "baloot.follow")
    return replace(answer, facts={**answer.facts, "abnat": counts, "kaboot": kaboot}, steps=[*answer.steps, *steps])


def count(asked: CountAsked, rules: Rules) -> Answer:
    cards, trump, last = asked["cards"], asked.get("trump"), asked.get("last_trick", False)
    refuse(pack_faults({"cards": cards}, PACK))
    total, whole = abnat(cards, trump) + LAST_TRICK * last, (HOKUM if trump else SUN).abnat
    alike: dict[tuple[int, str, bool], list[Card]] = {}
    for card in cards:
        if worth := abnat([card], trump):
            alike.setdefault((worth, card[0], card[1] == trump and card[0] in "J9"), []).append(card)
    steps = [Step("pile_counts", {"abnat": total, "total": whole})]
    for (worth, rank, trumps), same in sorted(alike.items(), reverse=True):
        values = {"rank": rank, "times": len(same), "worth": worth, "abnat": worth * len(same)}
        steps.append(Step("trump_worth" if trumps else "rank_worth", values))
    steps.append(Step("with_last_trick" if last else "without_last_trick", {"abnat": LAST_TRICK}))
    return Answer({"abnat": total}, steps, "baloot.count")


QUESTIONS = {
    "trick": Question(TrickAsked, trick),
    "play": Question(PlayAsked, play, PLAY_SWITCHES),
    "review": Question(ReviewAsked, review, PLAY_SWITCHES, ("fouls",)),
    "count": Question(CountAsked, count),
    "projects": Question(
        projects.ProjectsAsked, projects.judge, ("higher_hundred", "baloot_in_set"), ("scoring", "winner", "baloot")
    ),
    "sawa": Question(sawa.SawaAsked, sawa.judge, PLAY_SWITCHES, ("verdict",)),
    "double": Question(calls.DoubleAsked, calls.double, ("sun_double",)),
    "ashkal": Question(calls.AshkalAsked, calls.ashkal),
    "ekka": Question(calls.EkkaAsked, calls.ekka),
    "kawesh": Question(calls.KaweshAsked, calls.kawesh),
    "accident": Question(accidents.AccidentAsked, accidents.judge),
    "need": Question(needs.NeedAsked, needs.judge, ("counter", "level", "raised_tie"), ("needs",)),
}
