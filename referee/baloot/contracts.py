"""What sun and hokum are worth, and how a count becomes points."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from referee.sides import Score

ContractName = Literal["sun", "hokum", "ashkal"]
Project = Literal["sira", "fifty", "hundred", "four_hundred"]
Raise = Literal["double", "three", "four", "gahwa"]

BALOOT_POINTS = 2
REVERSE_KABOOT = 88
FOUL_BEFORE_BUYING = 16
MOST_PROJECTS = 4
MULTIPLIERS: dict[Raise | None, int] = {None: 1, "double": 2, "three": 3, "four": 4}


@dataclass(frozen=True, slots=True)
class Contract:
    name: Literal["sun", "hokum"]
    abnat: int
    base: int
    kaboot: int
    abnat_per_point: int
    projects: Mapping[Project, int]

    def possible_counts(self) -> list[Score]:
        """No card is worth 1, so no side counts 1."""
        return [Score(count, self.abnat - count) for count in range(self.abnat + 1) if count not in (1, self.abnat - 1)]

    def rounded(self, count: int) -> int:
        units = count % 10
        if units == 5 and self.name == "sun":
            return count
        return count - units + (10 if units > 5 else 0)


SUN = Contract("sun", 130, 26, 44, 5, {"sira": 4, "fifty": 10, "hundred": 20, "four_hundred": 40})
HOKUM = Contract("hokum", 162, 16, 25, 10, {"sira": 2, "fifty": 5, "hundred": 10})
CONTRACTS: dict[ContractName, Contract] = {"sun": SUN, "hokum": HOKUM, "ashkal": SUN}
