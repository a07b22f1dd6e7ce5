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

PLAY_FIELDS = (
    "contract",
    "buyer",
    "count",
    "rounded",
    "made",
    "kaboot",
    "reverse",
    "foul",
    "projects",
    "baloot",
    "raised",
)


class BalootHand(AnyHand, total=False):
    contract: ContractName
    buyer: Side
    count: dict[Side, int]
    # A side's card points after rounding, before projects.
    rounded: dict[Side, int]
    # Whether the buyer won.
    made: bool
    kaboot: Side
    reverse: bool
    foul: Side
    projects: dict[Side, Annotated[list[Project], Longest(16)]]
    baloot: Side
    raised: Raise
    redeal: Literal["passed", "kawesh", "misdeal"]


def faults(hand: BalootHand, rules: Rules) -> Iterator[Fault]:
    """What is wrong on the face of it. `uncounted.faults` adds what only scoring can show."""
    result = next((name for name in ("count", "rounded") if hand.get(name)), "made" if "made" in hand else None)
    bought = result or any(hand.get(name) for name in PLAY_FIELDS if name not in ("foul", "projects"))
    if "foul" in hand and not bought and not any(hand.get("projects", {}).values()):
        return
    for name in ("contract", "buyer"):
        if name not in hand:
            yield Fault("missing", name, {"name": name})
    if "foul" in hand and "kaboot" in hand:
        yield Fault("kaboot_and_foul", "foul")
    elif "foul" in hand and result:
        yield Fault("result_and_foul" if result == "made" else "count_and_foul", result)
    elif not (result or "kaboot" in hand or "foul" in hand):
        yield Fault("needs_count", "count")
    if "contract" in hand:
        contract = CONTRACTS[hand["contract"]]
        yield from _count_faults(hand, contract)
        yield from _rounded_faults(hand, contract)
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


def _rounded_faults(hand: BalootHand, contract: Contract) -> Iterator[Fault]:
    rounded, base = hand.get("rounded", {}), contract.base
    for points in rounded.values():
        if not 0 <= points <= base:
            yield Fault("rounded_out_of_range", "rounded", {"points": points, "base": base, "contract": contract.name})
    if len(rounded) == 2 and sum(rounded.values()) != base:
        yield Fault("counts_miss_total", "rounded", {"a": rounded["a"], "b": rounded["b"], "total": base})
    if sweeper := hand.get("kaboot"):
        if any(points != (base if side == sweeper else 0) for side, points in rounded.items()):
            yield Fault("kaboot_rounded", "rounded", {"base": base})
        if "made" in hand and "buyer" in hand and hand["made"] != (sweeper == hand["buyer"]):
            yield Fault("made_against_kaboot", "made")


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
        codes = {"never": "sun_never_doubled", "over_100": "sun_doubled_early", "from_100": "sun_doubled_off_line"}
        code = codes[standing.rules["sun_double"]]
        yield Step(code, {"buyer_total": buyer, "doubler_total": doubler}, switch="sun_double")
