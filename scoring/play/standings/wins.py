"""Counts wins and gives places, for an evening, its summary and a group alike."""

from collections.abc import Hashable, Mapping
from typing import Any, TypedDict, TypeVar

Who = TypeVar("Who", bound=Hashable)


class Tally(TypedDict):
    played: int
    won: int
    # Wins in a row up to now; negative for losses.
    run: int
    best_run: int


def count(tallies: dict[Who, Tally], name: Who, won: bool) -> Tally:
    tally = tallies.get(name) or tallies.setdefault(name, Tally(played=0, won=0, run=0, best_run=0))
    tally["played"] += 1
    tally["won"] += won
    tally["run"] = max(tally["run"], 0) + 1 if won else min(tally["run"], 0) - 1
    tally["best_run"] = max(tally["best_run"], tally["run"])
    return tally


def percent(part: int, whole: int) -> int:
    """A half goes up."""
    return (200 * part + whole) // (2 * whole)


def by_wins(tally: Tally) -> tuple[int, int]:
    """Sorts the most wins first, then the fewest losses."""
    return -tally["won"], tally["played"]


def ranked(figures: Mapping[Who, Any]) -> list[tuple[int, Who]]:
    """Everyone with his place, the least figure first. Those who are level share a place."""
    first: dict[Any, int] = {}
    ordered = sorted(figures, key=figures.__getitem__)
    return [(first.setdefault(figures[who], place), who) for place, who in enumerate(ordered, 1)]
