"""Up to release 1.1.0, a sheet's «سعد وفهد» was stored as two players and also as their team's name."""

from collections.abc import Mapping
from typing import Any

from referee.sides import SIDES
from scoring.formats.pairs import names_in


def without_pair_names(setup: dict[str, Any], arrived: Mapping[str, Any]) -> dict[str, Any]:
    """`arrived` is the state after the match's first entry. Its players may all have been renamed or erased since."""
    from_a_sheet = any(arrived["totals"].values()) and all({"points", "adjust"} & set(h) for h in arrived["hands"])
    size = len(setup["seats"]) // 2
    are_pairs = size and all(len(names_in(setup["teams"].get(side, ""), size)) == size for side in SIDES)
    # Both sides may begin a short match at 52, and that is no sheet's result.
    is_short = not arrived["hands"] and len(set(arrived["totals"].values())) == 1
    return setup | {"teams": {}} if from_a_sheet and are_pairs and not (is_short or setup.get("locked")) else setup
