"""No source gives a remedy for any accident in Kout, so the table must agree on one."""

from typing import Literal, TypedDict

from referee import accidents
from referee.accidents import UNPUBLISHED
from referee.answers import Answer
from referee.switches import Rules

ACCIDENTS = dict.fromkeys(("mishap", "partner_signal", "doubtful_call"), UNPUBLISHED)


class AccidentAsked(TypedDict):
    accident: Literal[*ACCIDENTS]  # type: ignore[valid-type]


def judge(asked: AccidentAsked, rules: Rules) -> Answer:
    return accidents.judge(asked["accident"], ACCIDENTS, "kout.accidents")
