"""Accidents at the table, and what the wronged side may take for each. No remedy here is official."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from referee.answers import Answer
from referee.rulings import Step

Remedy = Literal["foul", "redeal"]


class Accident(NamedTuple):
    # How many public sources give its remedy: 0, 1, or 2 for more than one.
    sources: int
    # What those sources let the wronged side take in place of playing on.
    remedy: Remedy | None = None
    # What only some tables take, or what a table may agree where nothing is published.
    elsewhere: tuple[Remedy, ...] = ()


UNPUBLISHED = Accident(0, elsewhere=("redeal", "foul"))


def judge(name: str, accidents: Mapping[str, Accident], section: str) -> Answer:
    accident = accidents[name]
    steps = [Step(f"accident.{name}"), Step(f"accident.{name}.more"), Step(f"sources.{accident.sources}")]
    facts = {"remedy": accident.remedy, "elsewhere": list(accident.elsewhere)}
    return Answer(facts, steps, section, offender=1 if accident.remedy == "foul" else None)
