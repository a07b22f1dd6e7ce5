"""Judges one lap of bidding."""

from collections.abc import Sequence
from typing import Literal, TypedDict, get_args

from referee.answers import Answer
from referee.kout.bids import Bid
from referee.rulings import Step
from referee.switches import Rules

Call = Literal["pass", Bid]
LOWEST_FIRST = get_args(Bid)


class AuctionAsked(TypedDict):
    calls: list[Call]


def _objection(call: Call, before: Sequence[Call], seats: int) -> Step | None:
    bids = [each for each in before if each != "pass"]
    forced = len(before) == seats - 1 and not bids
    if len(before) >= seats:
        return Step("one_lap_only")
    if call == "pass":
        return Step("dealer_may_not_pass") if forced else None
    if call == "malzoom":
        return None if forced else Step("malzoom_out_of_place")
    if bids and LOWEST_FIRST.index(call) <= LOWEST_FIRST.index(bids[-1]):
        return Step("bid_not_higher", {"bid": call, "last": bids[-1]})
    return None


def judge(asked: AuctionAsked, rules: Rules) -> Answer:
    calls, seats = asked["calls"], rules["players"]
    facts = {"legal": True, "fault_at": None, "winner": None, "bid": None}
    for position, call in enumerate(calls, 1):
        if objection := _objection(call, calls[: position - 1], seats):
            steps = [Step("call_unlawful", {"bid": call, "seat": (position - 1) % seats + 1}), objection]
            rule = "kout.malzoom" if call in ("pass", "malzoom") and position <= seats else "kout.bidding"
            return Answer(facts | {"legal": False, "fault_at": position}, steps, rule)
    if len(calls) < seats:
        steps = [Step("lawful_so_far"), Step("next_to_call", {"seat": len(calls) + 1})]
        return Answer(facts, steps, "kout.bidding")
    winner, bid = [(position, call) for position, call in enumerate(calls, 1) if call != "pass"][-1]
    steps = [Step("auction_won", {"seat": winner, "bid": bid}), Step("bidder_leads")]
    return Answer(facts | {"winner": winner, "bid": bid}, steps, "kout.malzoom" if bid == "malzoom" else "kout.bidding")
