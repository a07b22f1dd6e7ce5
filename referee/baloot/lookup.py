"""The usual Baloot hands, scored ahead, for a phone with no connection to look up.

Side a is the buyer throughout; the phone mirrors the table when side b bought. A key is
`contract|raise|projects|baloot`, such as `hokum|double|b:fifty,sira|a`. Its entry has the results of each side's
kaboot, then runs over side a's count. A run is `[last count, a's points, b's points]`.
"""

from collections.abc import Iterator
from itertools import groupby, product
from typing import Any, cast, get_args

from referee.baloot.contracts import CONTRACTS, HOKUM, SUN, Contract, Raise
from referee.baloot.hand import BalootHand, faults
from referee.baloot.scoring import counting_side, score_alone
from referee.sides import SIDES
from referee.switches import Rules

USUAL_PROJECTS = (
    ["sira"],
    ["fifty"],
    ["hundred"],
    ["four_hundred"],
    ["sira", "sira"],
    ["fifty", "sira"],
    ["hundred", "sira"],
    ["fifty", "fifty"],
)


def lookup(rules: Rules) -> dict[str, Any]:
    counts, hands = {}, {}
    for contract in (SUN, HOKUM):
        bought = {"contract": contract.name, "buyer": "a"}
        lawful = [n for n in range(contract.abnat + 1) if not any(faults(_hand(bought, count={"a": n}), rules))]
        refused = sorted(set(range(contract.abnat + 1)) - set(lawful))
        counts[contract.name] = {"total": contract.abnat, "refused": refused}
        for key, extras in _usual_extras(contract):
            hand = bought | extras
            if not any(faults(_hand(hand, kaboot="a"), rules)):
                kaboots = [list(score_alone(_hand(hand, kaboot=side), rules).points) for side in SIDES]
                hands[key] = [*kaboots, *_runs(hand, lawful, rules)]
    return {"counts": counts, "hands": hands}


def prompts(rules: Rules) -> dict[str, Any]:
    """Each contract's abnat, and under each raise whether it is the buyer who counts."""
    raises = {"none": {}, **{name: {"raised": name} for name in get_args(Raise)}}
    return {
        "abnat": {name: contract.abnat for name, contract in CONTRACTS.items()},
        "buyer_counts": {name: counting_side(_hand(each, buyer="a"), rules) == "a" for name, each in raises.items()},
    }


def _hand(hand: dict[str, Any], **more: Any) -> BalootHand:
    return cast("BalootHand", hand | more)


def _runs(hand: dict[str, Any], counts: list[int], rules: Rules) -> Iterator[list[int]]:
    for points, run in groupby(counts, lambda count: score_alone(_hand(hand, count={"a": count}), rules).points):
        yield [max(run), *points]


def _usual_extras(contract: Contract) -> Iterator[tuple[str, dict[str, Any]]]:
    projects = [{}, *({side: held} for side in SIDES for held in USUAL_PROJECTS)]
    for raised, held, baloot in product(("", "double"), projects, ("", *SIDES)):
        shown = "".join(f"{side}:{','.join(names)}" for side, names in held.items())
        extras = {"raised": raised, "projects": held, "baloot": baloot}
        yield f"{contract.name}|{raised}|{shown}|{baloot}", {name: value for name, value in extras.items() if value}
