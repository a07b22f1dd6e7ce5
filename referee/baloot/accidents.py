"""What public sources give when Baloot's deal or play goes wrong."""

from typing import Literal, TypedDict

from referee import accidents
from referee.accidents import UNPUBLISHED, Accident
from referee.answers import Answer
from referee.switches import Rules

ACCIDENTS = {
    "shown_in_deal": Accident(2, "redeal"),
    "shown_in_play": Accident(1, "redeal", ("foul",)),
    "out_of_turn": Accident(2, "foul"),
    "bid_out_of_turn": Accident(1, "redeal"),
    "changed_bid": Accident(2),
    "miscount_in_deal": Accident(2, "redeal"),
    "miscount_in_play": Accident(2, elsewhere=("redeal", "foul")),
    "looked_back": Accident(1, "foul"),
    "gathered": Accident(1, "foul"),
    "signal": Accident(2, "foul", ("redeal",)),
    "project_not_held": Accident(2, "foul"),
    "project_not_shown": Accident(1, elsewhere=("foul",)),
    "false_ekka": Accident(2, "foul"),
    "unproved_call": Accident(2, "foul"),
    "late_call": Accident(1),
    "counts_disagree": Accident(1, elsewhere=("foul",)),
    "unpublished": UNPUBLISHED,
}


class AccidentAsked(TypedDict):
    accident: Literal[*ACCIDENTS]  # type: ignore[valid-type]


def judge(asked: AccidentAsked, rules: Rules) -> Answer:
    return accidents.judge(asked["accident"], ACCIDENTS, "baloot.accidents")
