"""House rules. Each switch is declared once; forms, validation and the rulebook are built from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Rules = Mapping[str, Any]
Choice = str | int | bool


@dataclass(frozen=True, slots=True)
class Switch:
    name: str
    choices: tuple[Choice, ...]
    # With a span, any whole number in it will do, and the choices are only the usual ones.
    span: tuple[int, int] | None = None
    # Asked when a match is set up, because tables never assume it.
    agreed_first: bool = False
    # It cannot change once the match has begun.
    fixed: bool = False
    # Published accounts disagree on it.
    disputed: bool = False
    # For a switch added after the first release: the choice that plays as Qaid did without it.
    before: Choice | None = None
    # It says when a match is over.
    ends_match: bool = False

    @property
    def default(self) -> Choice:
        return self.choices[0]


def defaults(switches: tuple[Switch, ...]) -> dict[str, Choice]:
    return {switch.name: switch.default for switch in switches}
