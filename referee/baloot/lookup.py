"""Every Baloot hand, scored ahead, for the entry form to look up with or without a connection.

Side a is the buyer throughout; the phone mirrors the table when side b bought. A result is `[a's points, b's points]`,
and the buyer made the hand if he has any. A key is `contract|raise|projects|baloot`, such as
`hokum|double|b:fifty,sira|a`. A hand that cannot happen has no key.

    hands     by key: each side's kaboot, then runs over side a's count, as `[last count, a's points, b's points]`.
              Each run is given as its difference from the one before, which halves the download
    others    in the order of `hands`: each side's foul, then the reverse kaboot where there can be one
    alike     by contract: for each lawful set of projects, the set of the same worth that stands for it in keys
    rounded   by contract and counting side: side a's rounded points, for each of its counts
    pairs     for each `low-high` that some hand gives, the fewest projects, baloots and raises that it takes
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, pairwise, product
from operator import sub
from typing import Any, cast, get_args

from referee.baloot.contracts import BALOOT_POINTS, CONTRACTS, HOKUM, MOST_PROJECTS, SUN, Contract, Raise
from referee.baloot.hand import BalootHand, faults
from referee.baloot.scoring import counting_side, score_alone
from referee.sides import SIDES
from referee.switches import Rules

Facts = dict[str, Any]


def lookup(rules: Rules) -> dict[str, Any]:
    table: dict[str, Any] = {name: {} for name in ("counts", "hands", "alike", "rounded", "pairs")}
    table["others"] = []
    table["foul_before_buying"] = _points({"foul": "a"}, rules)
    for contract in (SUN, HOKUM):
        bought = {"contract": contract.name, "buyer": "a"}
        every = range(contract.abnat + 1)
        lawful = [count for count in every if _can_happen(bought | {"count": {"a": count}}, rules)]
        alike = _alike(contract, rules)
        table["counts"][contract.name] = {"total": contract.abnat, "refused": sorted(set(every) - set(lawful))}
        table["alike"][contract.name] = alike
        table["rounded"][contract.name] = _rounded(contract)
        for key, extras, size in _extras(contract, sorted(set(alike.values()))):
            if _can_happen(bought | extras | {"kaboot": "a"}, rules):
                kaboots, others = _uncounted(bought | extras, rules)
                runs = list(_runs(bought | extras, lawful, rules))
                table["hands"][key] = [*kaboots, *_differences(runs)]
                table["others"].append(others)
                for *_, a, b in (*kaboots, *runs, *others):
                    pair = f"{min(a, b)}-{max(a, b)}"
                    table["pairs"][pair] = min(size, table["pairs"].get(pair, size))
    return table | {"decisive": ["gahwa"]}


def prompts(rules: Rules) -> dict[str, Any]:
    """Each contract's abnat, points and projects, and under each raise whether it is the buyer who counts."""
    raises: dict[str, Facts] = {"none": {}, **{name: {"raised": name} for name in get_args(Raise)}}
    hands = {name: cast("BalootHand", each | {"buyer": "a"}) for name, each in raises.items()}
    return {
        "abnat": {name: contract.abnat for name, contract in CONTRACTS.items()},
        "base": {name: contract.base for name, contract in CONTRACTS.items()},
        "projects": {name: dict(contract.projects) for name, contract in CONTRACTS.items()},
        "baloot": BALOOT_POINTS,
        "scored_as": {name: contract.name for name, contract in CONTRACTS.items()},
        "buyer_counts": {name: counting_side(hand, rules) == "a" for name, hand in hands.items()},
    }


def _can_happen(hand: Facts, rules: Rules) -> bool:
    return not any(faults(cast("BalootHand", hand), rules))


def _points(hand: Facts, rules: Rules) -> list[int]:
    return list(score_alone(cast("BalootHand", hand), rules).points)


def _alike(contract: Contract, rules: Rules) -> dict[str, str]:
    by_worth: dict[int, str] = {}
    alike = {}
    for size in range(1, MOST_PROJECTS + 1):
        for held in combinations_with_replacement(sorted(contract.projects), size):
            if _can_happen({"contract": contract.name, "buyer": "a", "kaboot": "a", "projects": {"a": held}}, rules):
                names = ",".join(held)
                alike[names] = by_worth.setdefault(sum(contract.projects[name] for name in held), names)
    return alike


def _rounded(contract: Contract) -> dict[str, list[int]]:
    own = [contract.rounded(count) // contract.abnat_per_point for count in range(contract.abnat + 1)]
    return {"a": own, "b": [contract.base - theirs for theirs in reversed(own)]}


def _extras(contract: Contract, holdings: list[str]) -> Iterator[tuple[str, Facts, int]]:
    """Each key, with its facts and how many they are."""
    for raised, (side, names), baloot in product(
        ("", *get_args(Raise)), [("", ""), *product(SIDES, holdings)], ("", *SIDES)
    ):
        held = names.split(",") if names else []
        extras = {"raised": raised, "projects": held and {side: held}, "baloot": baloot}
        key = "|".join((contract.name, raised, names and f"{side}:{names}", baloot))
        yield key, {name: fact for name, fact in extras.items() if fact}, len(held) + bool(raised) + bool(baloot)


def _uncounted(hand: Facts, rules: Rules) -> tuple[list[list[int]], list[list[int]]]:
    kaboots = [_points(hand | {"kaboot": side}, rules) for side in SIDES]
    others = [_points(hand | {"foul": side}, rules) for side in SIDES]
    if _can_happen(reverse := hand | {"kaboot": "b", "reverse": True}, rules):
        others.append(_points(reverse, rules))
    return kaboots, others


def _differences(runs: list[list[int]]) -> list[list[int]]:
    return [list(map(sub, run, before)) for before, run in pairwise([[0, 0, 0], *runs])]


def _runs(hand: Facts, counts: list[int], rules: Rules) -> Iterator[list[int]]:
    """A higher count never scores less, so the end of each run is found by halving."""

    @cache
    def points(count: int) -> list[int]:
        return _points(hand | {"count": {"a": count}}, rules)

    def end_of_run(start: int) -> int:
        return bisect_left(counts, True, key=lambda count: count > start and points(count) != points(start))

    end = 0
    while end < len(counts):
        start = counts[end]
        end = end_of_run(start)
        yield [counts[end - 1], *points(start)]
