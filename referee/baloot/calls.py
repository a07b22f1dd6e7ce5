"""Whether a call was lawful: double, ashkal, ekka and kawesh."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from referee.answers import Answer, given_or, missing, refuse, seat_at, settle
from referee.baloot.cards import PACK, PLAIN_ORDER, SEATS
from referee.baloot.contracts import ContractName
from referee.baloot.house_rules import SUN_DOUBLE_LINE, may_double_sun
from referee.cards import Card, pack_faults, size_faults, suit_cards
from referee.record import Suit
from referee.rulings import Step
from referee.switches import Rules
from referee.tricks import number_faults

KAWESH_CARDS = 5
KAWESH_RANKS = "987"


class DoubleAsked(TypedDict):
    contract: NotRequired[ContractName]
    buyer_total: NotRequired[int]
    doubler_total: NotRequired[int]


class AshkalAsked(TypedDict):
    seat: int
    dealer: int


class EkkaAsked(TypedDict):
    trump: NotRequired[Suit]
    card: Card
    played: NotRequired[list[Card]]
    leading: NotRequired[bool]


class KaweshAsked(TypedDict):
    cards: list[Card]


def _verdict(call: str, legal: bool, reason: Step, *marked: Card) -> Answer:
    verdict = Step(f"{call}_lawful" if legal else f"{call}_unlawful")
    return Answer({"legal": legal}, [verdict, reason], f"baloot.{call}", marked, None if legal else 1)


def double(asked: DoubleAsked, rules: Rules) -> Answer:
    either_side = (SUN_DOUBLE_LINE - 1, SUN_DOUBLE_LINE, SUN_DOUBLE_LINE + 1)
    possible = {"contract": given_or(asked, "contract", ("sun", "hokum"))}
    possible |= {name: given_or(asked, name, either_side) for name in ("buyer_total", "doubler_total")}
    legal = settle(possible, lambda contract, *totals: contract == "hokum" or may_double_sun(rules, *totals))
    if asked.get("contract") == "hokum":
        return _verdict("double", legal, Step("hokum_doubles_freely"))
    values = {"line": SUN_DOUBLE_LINE, **{name: total for name, total in asked.items() if name != "contract"}}
    if rules["sun_double"] == "from_100":
        code = "sun_double_from_line" if legal else "sun_double_not_from_line"
    elif rules["sun_double"] != "over_100":
        code = f"sun_double_{rules['sun_double']}"
    elif legal:
        code = "sun_double_due"
    else:
        code = "buyer_not_over" if asked.get("buyer_total", either_side[-1]) <= SUN_DOUBLE_LINE else "doubler_over"
    return _verdict("double", legal, Step(code, values, switch="sun_double"))


def ashkal(asked: AshkalAsked, rules: Rules) -> Answer:
    seat, dealer = asked["seat"], asked["dealer"]
    refuse(number_faults("seat", [seat], SEATS), number_faults("dealer", [dealer], SEATS))
    before = seat_at(SEATS, dealer, SEATS)
    if seat in (dealer, before):
        code = "ashkal_by_dealer" if seat == dealer else "ashkal_before_dealer"
        return _verdict("ashkal", True, Step(code, {"caller": seat, "partner": seat_at(3, seat, SEATS)}))
    return _verdict("ashkal", False, Step("ashkal_closed", {"dealer": dealer, "before": before}))


def above(card: Card) -> tuple[Card, ...]:
    """The higher cards of a plain card's suit."""
    return suit_cards(PLAIN_ORDER[: PLAIN_ORDER.index(card[0])], card[1])


def ekka(asked: EkkaAsked, rules: Rules) -> Answer:
    card = asked["card"]
    refuse(pack_faults({"card": [card], "played": asked.get("played", ())}, PACK))
    if "trump" not in asked:
        return _verdict("ekka", False, Step("ekka_in_sun"), card)
    if card[1] == asked["trump"]:
        return _verdict("ekka", False, Step("ekka_on_trump"), card)
    if not asked.get("leading", True):
        return _verdict("ekka", False, Step("ekka_not_leading"), card)
    if above(card) and "played" not in asked:
        refuse([missing("played")])
    if out := [higher for higher in above(card) if higher not in asked["played"]]:
        return _verdict("ekka", False, Step("ekka_higher_out", {"cards": out}), *out)
    return _verdict("ekka", True, Step("ekka_highest", {"card": card}), card)


def kawesh(asked: KaweshAsked, rules: Rules) -> Answer:
    cards = asked["cards"]
    refuse(size_faults("cards", cards, KAWESH_CARDS, KAWESH_CARDS), pack_faults({"cards": cards}, PACK))
    if high := [card for card in cards if card[0] not in KAWESH_RANKS]:
        return _verdict("kawesh", False, Step("kawesh_spoilt", {"cards": high}), *high)
    lawful = _verdict("kawesh", True, Step("kawesh_all_low"))
    return replace(lawful, steps=[*lawful.steps, Step(f"kawesh_deal_{rules['kawesh_deal']}", switch="kawesh_deal")])
