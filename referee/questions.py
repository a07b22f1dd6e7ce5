"""Puts a question to a game's referee, and finds the house rules under which the verdict would differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from referee.accidents import Accident
from referee.answers import Answer, Question
from referee.games import GAMES
from referee.rulings import Refusal, Step
from referee.switches import Choice, Rules

# A game's questions may fold hands into a sheet, so they are found after the registry and not through it.
QUESTIONS: dict[str, Mapping[str, Question]] = {
    name: import_module(f"referee.{name}.questions").QUESTIONS for name in GAMES
}
ACCIDENTS: dict[str, Mapping[str, Accident]] = {
    name: import_module(f"referee.{name}.accidents").ACCIDENTS for name in GAMES
}


@dataclass(frozen=True, slots=True)
class Asked:
    game: str
    ask: str
    rules: Rules
    facts: Mapping[str, Any]


class Otherwise(NamedTuple):
    switch: str
    value: Choice
    # What the referee would say under that value, and does not say now.
    step: Step


def answer(asked: Asked) -> Answer:
    return QUESTIONS[asked.game][asked.ask].answer(asked.facts, asked.rules)


def otherwise(asked: Asked, given: Answer) -> Iterator[Otherwise]:
    question = QUESTIONS[asked.game][asked.ask]
    for switch in GAMES[asked.game].switches:
        if switch.name not in question.switches:
            continue
        facts = {name: value for name, value in asked.facts.items() if (switch.name, name) not in question.tied_facts}
        for value in (choice for choice in switch.choices if choice != asked.rules[switch.name]):
            try:
                theirs = question.answer(facts, {**asked.rules, switch.name: value})
            except Refusal:
                continue
            differs = any(theirs.facts.get(name) != given.facts.get(name) for name in question.verdict)
            if differs or theirs.offender != given.offender:
                news = next((step for step in theirs.steps if step not in given.steps), theirs.steps[0])
                yield Otherwise(switch.name, value, news)
