"""Scores one Kout hand that has no faults."""

from typing import Any

from referee.kout.bids import NEEDED, TRICKS, failed_points, made_points
from referee.kout.hand import KoutHand, tricks_taken
from referee.rulings import Ruling, Step
from referee.sides import SIDES, Score, other
from referee.switches import Rules


def score(hand: KoutHand, rules: Rules) -> Ruling:
    bid, bidder = hand["bid"], hand["bidder"]
    if "foul" in hand:
        fouled = Step("fouled", {"side": hand["foul"]})
        if bid == "bawn" and hand["foul"] != bidder:
            return _made(hand, rules, fouled, Step("foul_against_bawn"))
        taker, points = other(hand["foul"]), 2 * NEEDED[bid]
        values = {"side": taker, "bid": bid, "needed": NEEDED[bid], "points": points}
        return Ruling("foul", (fouled, Step("foul_twice_the_bid", values, Score.to(taker, points))), taker)
    if not hand.get("tricks"):
        return _made(hand, rules) if hand["made"] else _failed(hand, rules)
    taken, lost = tricks_taken(hand)
    steps = [Step("tricks_taken", {"taken": taken, "lost": lost, "needed": NEEDED[bid]})]
    if taken > NEEDED[bid]:
        steps.append(Step("extra_tricks"))
    return _made(hand, rules, *steps) if taken >= NEEDED[bid] else _failed(hand, rules, *steps)


def _made(hand: KoutHand, rules: Rules, *before: Step) -> Ruling:
    bid, side = hand["bid"], hand["bidder"]
    points = made_points(bid, rules)
    switch = "made_bawn" if bid == "bawn" else None
    step = Step("bid_made", {"side": side, "bid": bid, "points": points}, Score.to(side, points), switch)
    return Ruling("bawn" if bid == "bawn" else "made", (*before, step), side)


def _failed(hand: KoutHand, rules: Rules, *before: Step) -> Ruling:
    bid, side = hand["bid"], other(hand["bidder"])
    points = failed_points(bid, rules)
    code, switch = ("malzoom_failed", "failed_malzoom") if bid == "malzoom" else ("bid_failed", None)
    step = Step(code, {"side": side, "bid": bid, "points": points}, Score.to(side, points), switch)
    return Ruling("failed", (*before, step), side)


def lookup(rules: Rules) -> dict[str, Any]:
    """Every result of every bid as `[bidder's points, defenders' points]`: side a is the bidder."""

    def points(hand: KoutHand) -> list[int]:
        return list(score(hand, rules).points)

    bids: dict[str, dict[str, Any]] = {
        bid: {
            "made": points({"bid": bid, "bidder": "a", "made": True}),
            "failed": points({"bid": bid, "bidder": "a", "made": False}),
            "tricks": [points({"bid": bid, "bidder": "a", "tricks": {"a": taken}}) for taken in range(TRICKS + 1)],
            "foul": {side: points({"bid": bid, "bidder": "a", "foul": side}) for side in SIDES},
        }
        for bid in NEEDED
    }
    results = (each for bid in bids.values() for each in (bid["made"], bid["failed"], *bid["foul"].values()))
    return {"bids": bids, "pairs": {f"0-{max(each)}": 0 for each in results}, "decisive": ["bawn"]}


def prompts(rules: Rules) -> dict[str, Any]:
    """What each bid pays, made and failed, and how many tricks there are."""
    pays = {bid: {"made": made_points(bid, rules), "failed": failed_points(bid, rules)} for bid in NEEDED}
    return {"pays": pays, "tricks": TRICKS}


def gives(points: Score, rules: Rules) -> bool:
    results = (n for bid in NEEDED for n in (made_points(bid, rules), failed_points(bid, rules), 2 * NEEDED[bid]))
    return min(points) == 0 and max(points) in results
