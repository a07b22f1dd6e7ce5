"""A Baloot hand as the table enters it, and what cannot have happened in one."""

from collections.abc import Iterator
from typing import Annotated, Literal

from referee.baloot.contracts import CONTRACTS, HOKUM, MOST_PROJECTS, SUN, Contract, ContractName, Project, Raise
from referee.baloot.house_rules import may_double_sun
from referee.game import Standing
from referee.record import AnyHand, Longest
from referee.rulings import Fault, Step
from referee.sides import Side, other
from referee.switches import Rules

PLAY_FIELDS = ("contract", "buyer", "count", "kaboot", "reverse", "foul", "projects", "baloot", "raised")


class BalootHand(AnyHand, total=False):
    contract: ContractName
    buyer: Side
    count: dict[Side, int]
    kaboot: Side
    reverse: bool
    foul: Side
    projects: dict[Side, Annotated[list[Project], Longest(16)]]
    baloot: Side
    raised: Raise
    redeal: Literal["passed", "kawesh", "misdeal"]


def faults(hand: BalootHand, rules: Rules) -> Iterator[Fault]:
    bought = any(hand.get(name) for name in PLAY_FIELDS if name not in ("foul", "projects"))
    if "foul" in hand and not bought and not any(hand.get("projects", {}).values()):
        return
    for name in ("contract", "buyer"):
        if name not in hand:
            yield Fault("missing", name, {"name": name})
    if "foul" in hand and "kaboot" in hand:
        yield Fault("kaboot_and_foul", "foul")
    elif "foul" in hand and hand.get("count"):
        yield Fault("count_and_foul", "count")
    elif not (hand.get("count") or "kaboot" in hand or "foul" in hand):
        yield Fault("needs_count", "count")
    if "contract" in hand:
        contract = CONTRACTS[hand["contract"]]
        yield from _count_faults(hand, contract)
        yield from _extra_faults(hand, contract)
        yield from _reverse_faults(hand, contract, rules)


def _count_faults(hand: BalootHand, contract: Contract) -> Iterator[Fault]:
    counts, total = hand.get("count", {}), contract.abnat
    for count in counts.values():
        if not 0 <= count <= total:
            yield Fault("count_out_of_range", "count", {"count": count, "total": total, "contract": contract.name})
        elif count in (1, total - 1):
            yield Fault("count_leaves_one", "count", {"count": count})
    if len(counts) == 2 and sum(counts.values()) != total:
        yield Fault("counts_miss_total", "count", {"a": counts["a"], "b": counts["b"], "total": total})
    if "kaboot" in hand and any(n != (total if side == hand["kaboot"] else 0) for side, n in counts.items()):
        yield Fault("kaboot_count", "count", {"total": total})


def _extra_faults(hand: BalootHand, contract: Contract) -> Iterator[Fault]:
    held = [projects for projects in hand.get("projects", {}).values() if projects]
    if len(held) > 1:
        yield Fault("projects_both_sides", "projects")
    if any(len(projects) > MOST_PROJECTS for projects in held):
        yield Fault("too_many_projects", "projects")
    four_hundreds = sum(projects.count("four_hundred") for projects in held)
    if four_hundreds and contract is HOKUM:
        yield Fault("four_hundred_in_hokum", "projects")
    if four_hundreds > 1:
        yield Fault("four_hundred_twice", "projects")
    if contract is SUN and "baloot" in hand:
        yield Fault("baloot_in_sun", "baloot")
    if contract is SUN and hand.get("raised", "double") != "double":
        yield Fault("sun_above_double", "raised")


def _reverse_faults(hand: BalootHand, contract: Contract, rules: Rules) -> Iterator[Fault]:
    if not hand.get("reverse"):
        return
    if not rules["reverse_kaboot"]:
        yield Fault("reverse_not_played", "reverse")
    if contract is not SUN:
        yield Fault("reverse_outside_sun", "reverse")
    if hand.get("kaboot") in (None, hand.get("buyer")):
        yield Fault("reverse_needs_defenders", "reverse")


def warnings(hand: BalootHand, standing: Standing) -> Iterator[Step]:
    if "raised" not in hand or CONTRACTS[hand["contract"]] is not SUN:
        return
    buyer, doubler = standing.totals.of(hand["buyer"]), standing.totals.of(other(hand["buyer"]))
    if not may_double_sun(standing.rules, buyer, doubler):
        code = "sun_never_doubled" if standing.rules["sun_double"] == "never" else "sun_doubled_early"
        yield Step(code, {"buyer_total": buyer, "doubler_total": doubler}, switch="sun_double")
