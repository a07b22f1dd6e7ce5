"""What the referee says, as data: codes and values. `scoring.wording` turns them into sentences."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from referee.sides import NOTHING, Score, Side


@dataclass(frozen=True, slots=True)
class Step:
    """One sentence of reasoning, with the points it moves and the house rule behind it."""

    code: str
    values: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    points: Score = NOTHING
    switch: str | None = None


@dataclass(frozen=True, slots=True)
class Ruling:
    """One hand's result. `taker` won the hand; `outcome` is the word on the sheet."""

    outcome: str
    steps: tuple[Step, ...]
    taker: Side | None = None

    @property
    def points(self) -> Score:
        return points_of(self.steps)


def points_of(steps: Iterable[Step]) -> Score:
    a = b = 0
    for step in steps:
        a += step.points.a
        b += step.points.b
    return Score(a, b)


@dataclass(frozen=True, slots=True)
class Fault:
    """Why some input cannot be taken. `hand` counts from 1."""

    code: str
    field: str | None = None
    values: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    hand: int | None = None


class Refusal(Exception):
    """Every fault of one input."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can leave a process: a subclass may take other arguments than its faults."""
        return type(self).__new__, (type(self), *self.faults), self.__dict__

    def in_hand(self, number: int) -> "Refusal":
        return Refusal(*(replace(fault, hand=number) for fault in self.faults))
