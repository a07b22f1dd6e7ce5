"""Puts questions as a program would. Cards are written as one string: `"AS KH"`."""

import pytest

from referee.rulings import Refusal
from referee.sections import SECTIONS
from scoring.formats.questions import read_question, reply_to
from scoring.wording.translator import Translator

LISTS = ("cards", "table", "held", "played", "bidder_holds", "calls", "lapsed")


def question(game, ask, **fields):
    fields |= {name: fields[name].split() for name in LISTS if isinstance(fields.get(name), str)}
    for name in ("hands", "tricks"):
        if isinstance(fields.get(name), str):
            fields[name] = [pile.split() for pile in fields[name].split("/")]
    return {"game": game, "ask": ask, **fields}


def answered(game, ask, **fields):
    """Every answer must be sayable in both languages, and cite a section that exists."""
    asked = read_question(question(game, ask, **fields))
    arabic, english = (reply_to(asked, Translator(lang, game)) for lang in ("ar", "en"))
    assert english["rule"] in [section.id for section in SECTIONS[game]]
    assert all(ar["text"] != en["text"] for ar, en in zip(arabic["steps"], english["steps"], strict=True))
    return english


def baloot(ask, **fields):
    return answered("baloot", ask, **fields)


def kout(ask, **fields):
    return answered("kout", ask, **{"trump": "S"} | fields if ask in ("trick", "play", "review") else fields)


def refusal(game, ask, **fields):
    """Each fault's code and field."""
    with pytest.raises(Refusal) as raised:
        game(ask, **fields)
    assert all(Translator(lang).fault(fault) for fault in raised.value.faults for lang in ("ar", "en"))
    return [(fault.code, fault.field) for fault in raised.value.faults]


def codes(reply):
    return [step["code"] for step in reply["steps"]]
