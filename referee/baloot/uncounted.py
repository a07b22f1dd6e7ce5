"""Whether the facts of a hand settle it, when they include `rounded` or `made`."""

from collections.abc import Iterator

from referee.baloot import hand as entered
from referee.baloot.hand import BalootHand
from referee.baloot.scoring import is_settled, readings
from referee.rulings import Fault
from referee.switches import Rules


def faults(hand: BalootHand, rules: Rules) -> Iterator[Fault]:
    """Every fault of a hand."""
    if plain := list(entered.faults(hand, rules)):
        yield from plain
    elif (hand.get("rounded") or "made" in hand) and not is_settled(hand, rules):
        yield _unsettled(hand, rules)


def _unsettled(hand: BalootHand, rules: Rules) -> Fault:
    if readings(hand, rules):
        return Fault("level_needs_count", "made") if hand.get("rounded") else Fault("made_needs_figure", "rounded")
    without_made = hand.copy()
    without_made.pop("made", None)
    if not readings(without_made, rules):
        return Fault("rounded_against_count", "rounded")
    return Fault("cannot_be_made" if hand["made"] else "cannot_be_lost", "made")
