"""Whether any Baloot hand gives a pair of typed points. It tries hands; it repeats none of the scoring."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, cast

from referee.baloot.contracts import BALOOT_POINTS, HOKUM, MOST_PROJECTS, SUN, Contract, Project
from referee.baloot.hand import BalootHand, faults
from referee.baloot.house_rules import PRESETS
from referee.baloot.scoring import COUNTING_SWITCHES, score_alone
from referee.sides import SIDES, Score
from referee.switches import Rules

# The switches that change what one side can take while the other takes nothing.
SWEEP_SWITCHES = ("raised_projects", "raised_kaboot", "swept_projects", "reverse_kaboot", "foul_projects", "sun_double")


def gives(points: Score, rules: Rules) -> bool:
    low, high = sorted(points)
    if low:
        return (low, high) in _shared(low + high, *(rules[name] for name in COUNTING_SWITCHES))
    gahwa = rules["target"]
    return high == gahwa or high in _all_to_one_side(*(rules[name] for name in SWEEP_SWITCHES))


@lru_cache(maxsize=1024)
def _shared(together: int, *switches: Any) -> frozenset[tuple[int, int]]:
    """The ways in which both sides can score and share these points. Only a plain counted hand does that."""
    rules = {**PRESETS["majlis"], **dict(zip(COUNTING_SWITCHES, switches, strict=True))}
    hands = (
        {**bought, "count": {"a": count}}
        for contract in (SUN, HOKUM)
        for worth, bought in _purchases(contract.name)
        if contract.base + worth == together
        for count in range(contract.abnat + 1)
    )
    return frozenset((min(points), max(points)) for points in _results(hands, rules))


@cache
def _all_to_one_side(*switches: Any) -> frozenset[int]:
    rules = {**PRESETS["majlis"], **dict(zip(SWEEP_SWITCHES, switches, strict=True))}
    return frozenset(max(points) for points in _results(_lopsided_hands(rules), rules) if not min(points))


def _lopsided_hands(rules: Rules) -> Iterator[dict[str, Any]]:
    yield {"foul": "a"}
    for contract in (SUN, HOKUM):
        raises = ["double", "three", "four"] if contract is HOKUM else ["double"] * (rules["sun_double"] != "never")
        ends: list[dict[str, Any]] = [{"count": {"a": 0}}, {"count": {"b": 0}}, {"kaboot": "b", "reverse": True}]
        ends += [{how: side} for how in ("kaboot", "foul") for side in SIDES]
        for (_, bought), end in product(_purchases(contract.name), ends):
            yield bought | end
            yield from (bought | end | {"raised": raised} for raised in raises)


def _results(hands: Iterator[dict[str, Any]], rules: Rules) -> Iterator[Score]:
    for hand in cast("Iterator[BalootHand]", hands):
        if not any(faults(hand, rules)):
            yield score_alone(hand, rules).points


@cache
def _purchases(name: str) -> list[tuple[int, dict[str, Any]]]:
    """Side a's purchase with each distinct worth of projects and baloot. Side b's would only mirror them."""
    contract = SUN if name == "sun" else HOKUM
    baloots: list[dict[str, Any]] = [{}] if contract is SUN else [{}, {"baloot": "a"}, {"baloot": "b"}]
    return [
        (worth + BALOOT_POINTS * len(baloot), {"contract": name, "buyer": "a", "projects": {side: held}, **baloot})
        for (worth, held), side, baloot in product(_project_worths(contract).items(), SIDES, baloots)
    ]


def _project_worths(contract: Contract) -> dict[int, list[Project]]:
    worths: dict[int, list[Project]] = {}
    for size in range(MOST_PROJECTS + 1):
        for held in combinations_with_replacement(contract.projects, size):
            if held.count("four_hundred") < 2:
                worths.setdefault(sum(contract.projects[name] for name in held), list(held))
    return worths
