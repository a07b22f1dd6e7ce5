"""What a question to the referee is, and what an answer is. It knows no game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, TypeVar

from referee.cards import Card
from referee.rulings import Fault, Refusal, Step
from referee.sides import other
from referee.switches import Rules

Outcome = TypeVar("Outcome")


@dataclass(frozen=True, slots=True)
class Answer:
    # The answer's public fields.
    facts: Mapping[str, Any]
    # The first step is the verdict; the rest are its reasons.
    steps: Sequence[Step]
    # The rulebook section that it rests on, if any does.
    rule: str | None
    # The cards that decide it.
    marked: Sequence[Card] = ()
    # The position at fault, counted from the first player that the question names.
    offender: int | None = None


@dataclass(frozen=True, slots=True)
class Question:
    # A TypedDict of the question's fields.
    fields: type
    answer: Callable[[Any, Rules], Answer]
    # The house rules that can change the verdict, and the facts in which a change shows.
    switches: tuple[str, ...] = ()
    verdict: tuple[str, ...] = ("legal",)
    # Pairs of a switch and a fact that holds only under the table's own choice of it.
    tied_facts: tuple[tuple[str, str], ...] = ()


def refuse(*faults: Iterable[Fault]) -> None:
    if found := [fault for each in faults for fault in each]:
        raise Refusal(*found)


def missing(name: str) -> Fault:
    return Fault("missing", name, {"name": name})


def settle(possible: Mapping[str, Sequence[Any]], outcome: Callable[..., Outcome]) -> Outcome:
    """The outcome, if it is the same for every possible value of each fact. Otherwise, asks for those that matter."""
    outcomes = {values: outcome(*values) for values in product(*possible.values())}
    refuse(
        missing(name)
        for at, (name, choices) in enumerate(possible.items())
        if any(outcomes[(*values[:at], choices[0], *values[at + 1 :])] != found for values, found in outcomes.items())
    )
    return next(iter(outcomes.values()))


def given_or(asked: Mapping[str, Any], name: str, choices: Sequence[Any]) -> Sequence[Any]:
    return [asked[name]] if name in asked else choices


def seat_at(position: int, first: int, seats: int) -> int:
    return (first + position - 2) % seats + 1


def seated(step: Step, first: int, seats: int) -> Step:
    """A step that counts from the first player, retold in the seats and sides of a real table."""
    values = dict(step.values)
    if "seat" in values:
        values["seat"] = seat_at(values["seat"], first, seats)
    if first % 2 == 0:
        values |= {name: other(values[name]) for name in ("side", "other") if name in values}
    return replace(step, values=values)
