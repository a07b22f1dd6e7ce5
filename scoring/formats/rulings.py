"""The referee's verdicts, as a record keeps them."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, TypedDict

from referee.record import MOST_HANDS, Longest, Name, Record
from referee.rulings import Fault, Refusal, Step
from referee.seating import players_at
from scoring.formats.shapes import Shape, within
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator


class _Step(TypedDict):
    code: Name
    values: dict[str, Any]


class _Ruling(TypedDict):
    # The hand that was being played.
    hand: Annotated[int, within(1, MOST_HANDS + 1)]
    question: dict[str, Any]
    rule: Name
    # The first step is the verdict; the rest are its reasons.
    steps: Annotated[list[_Step], Longest(100)]
    # The hand's fields that it put into the entry form.
    filled: NotRequired[Annotated[list[Name], Longest(20)]]


_RULING = Shape(_Ruling, "rulings")


def read_ruling(game: str, data: Any) -> dict[str, Any]:
    ruling: dict[str, Any] = _RULING.read(data)
    try:
        # A verdict that cannot be said now could not be printed later.
        json.dumps([ruling, ruling["steps"][0]], ensure_ascii=False, allow_nan=False).encode()
        for lang in LANGUAGES:
            "".join(Translator(lang, game).step(step) for step in steps_of(ruling)).encode()
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Refusal(Fault("bad_value", "rulings", {"name": "rulings", "value": "steps"})) from None
    return ruling


def steps_of(ruling: Mapping[str, Any]) -> list[Step]:
    return [Step(step["code"], step["values"]) for step in ruling["steps"]]


def ruling_words(translator: Translator, record: Record, ruling: Mapping[str, Any]) -> list[str]:
    """The verdict and then its reasons, naming those who sat at the time."""
    then = translator.seating(players_at(record, ruling["hand"]))
    return [then.step(step) for step in steps_of(ruling)]
