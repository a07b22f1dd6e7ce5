"""A Kout hand as the table enters it, and what cannot have happened in one."""

from collections.abc import Iterator
from typing import Literal

from referee.game import Standing
from referee.kout.bids import NEEDED, TRICKS, Bid, tricks_to_break
from referee.record import AnyHand
from referee.rulings import Fault, Step
from referee.sides import Side, other, side_of
from referee.switches import Rules

PLAY_FIELDS = ("bid", "bidder", "made", "tricks", "foul")


class KoutHand(AnyHand, total=False):
    bid: Bid
    bidder: Side
    made: bool
    tricks: dict[Side, int]
    foul: Side
    redeal: Literal["misdeal"]


def tricks_taken(hand: KoutHand) -> tuple[int, int]:
    """The bidder's and the defenders' tricks. A side that is not given took the rest."""
    rest = TRICKS - sum(hand["tricks"].values())
    return hand["tricks"].get(hand["bidder"], rest), hand["tricks"].get(other(hand["bidder"]), rest)


def faults(hand: KoutHand, rules: Rules) -> Iterator[Fault]:
    missing = [name for name in ("bid", "bidder") if name not in hand]
    yield from (Fault("missing", name, {"name": name}) for name in missing)
    tricks = hand.get("tricks", {})
    decided = "made" in hand or bool(tricks)
    if "foul" in hand and decided:
        yield Fault("result_and_foul", "foul")
    elif "foul" not in hand and not decided:
        yield Fault("needs_result", "made")
    if any(n < 0 for n in tricks.values()) or sum(tricks.values()) > TRICKS:
        yield Fault("tricks_out_of_range", "tricks", {"most": TRICKS})
    elif tricks and not missing:
        yield from _result_faults(hand)


def _result_faults(hand: KoutHand) -> Iterator[Fault]:
    taken, lost = tricks_taken(hand)
    bid = hand["bid"]
    values = {"bid": bid, "taken": taken, "lost": lost, "needed": NEEDED[bid], "breaks": tricks_to_break(bid)}
    made = taken >= NEEDED[bid]
    if not made and lost < tricks_to_break(bid):
        yield Fault("tricks_decide_nothing", "tricks", values)
    elif hand.get("made", made) != made:
        yield Fault("tricks_say_made" if made else "tricks_say_failed", "tricks", values)


def warnings(hand: KoutHand, standing: Standing) -> Iterator[Step]:
    if hand["bid"] == "malzoom" and standing.dealer_named and side_of(standing.dealer) != hand["bidder"]:
        yield Step("malzoom_not_dealer", {"side": side_of(standing.dealer)})
