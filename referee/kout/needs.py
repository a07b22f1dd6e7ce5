"""The bids that would end a match. It enters each result on the sheet, and repeats none of the scoring."""

from typing import NotRequired, TypedDict

from referee.answers import Answer, missing, refuse
from referee.game import Standing
from referee.kout import KOUT
from referee.kout.bids import NEEDED, Bid
from referee.rulings import Fault, Step
from referee.sheet import enter
from referee.sides import NOTHING, SIDES, Score, Side, other
from referee.switches import Rules


class NeedAsked(TypedDict):
    totals: dict[Side, int]
    first_hand: NotRequired[bool]


def _ending_bids(standing: Standing, side: Side, made: bool) -> list[Bid]:
    """The side's own bids that win it the match if made, or else the other side's that do so by failing."""
    hand = {"bidder": side if made else other(side), "made": made}
    return [bid for bid in NEEDED if enter(KOUT, standing, hand | {"bid": bid})[1].winner == side]


def judge(asked: NeedAsked, rules: Rules) -> Answer:
    refuse([missing("totals")] if len(asked["totals"]) < len(SIDES) else [])
    totals = Score.read(asked["totals"])
    if totals.ahead and max(totals) >= rules["target"]:
        refuse([Fault("already_won", "totals", {"target": rules["target"]})])

    def endings(first_hand: bool) -> dict[str, dict[Side, list[Bid]]]:
        standing = Standing(rules, totals, dealer=1, dealer_named=False, first_hand=first_hand)
        ways = (("by_making", True), ("by_breaking", False))
        return {way: {side: _ending_bids(standing, side, made) for side in SIDES} for way, made in ways}

    found = endings(asked.get("first_hand", totals == NOTHING))
    making, breaking, steps = found["by_making"], found["by_breaking"], []
    ahead_first = sorted(SIDES, key=totals.of, reverse=True)
    for side in ahead_first:
        steps.append(Step("side_lacks", {"side": side, "points": max(rules["target"] - totals.of(side), 1)}))
        if making[side]:
            steps.append(Step("wins_by_making", {"side": side, "bids": making[side]}))
        if breaking[side]:
            steps.append(Step("wins_by_breaking", {"side": side, "bids": breaking[side]}))
    if near := next((side for side in ahead_first if making[side]), None):
        # Nobody can choose malzoom, and bab is worth the same.
        lowest = next(bid for bid in making[near] if bid != "malzoom")
        verdict = Step("bid_ends_match", {"side": near, "bid": lowest})
    else:
        verdict = Step("no_bid_ends_match")
    return Answer(
        found, [verdict, *steps, Step("played_to", {"target": rules["target"]}, switch="target")], "kout.match"
    )
