"""Answers a question in a player's own words, from the rulebook and under his table's rules."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, TypedDict

from referee.answers import Answer
from referee.questions import Otherwise
from referee.record import Longest
from referee.rulings import Step
from referee.sections import SECTIONS, Section
from referee.switches import Choice, Rules, Switch
from scoring.wording.games import words_of
from scoring.wording.rulebook.passages import accidents_of, switches_of
from scoring.wording.rulebook.ranking import ranked

LONGEST_QUESTION = 500
MOST_SECTIONS = 3


class RuleAsked(TypedDict):
    text: Annotated[str, Longest(LONGEST_QUESTION)]


class Found(NamedTuple):
    section: Section
    # Which accident, in a section that has them.
    accident: str = ""


def find(game: str, text: str) -> list[Found]:
    """The likeliest sections, the best first. None if no rule answers."""
    sections, found = {section.id: section for section in SECTIONS[game]}, dict[Section, Found]()
    for subject in ranked(game, text):
        name, _, accident = subject.removeprefix(f"{game}.").partition(".")
        section = sections[f"{game}.{name}"]
        found.setdefault(section, Found(section, accident))
    return list(found.values())[:MOST_SECTIONS]


def answer_from(found: Sequence[Found], rules: Rules) -> Answer:
    facts = {"sections": [each.section.id for each in found]}
    if not found:
        return Answer(facts, [Step("no_rule"), Step("no_rule.more")], None)
    section, accident = found[0]
    if accident:
        return Answer(facts, accidents_of(section)[accident], section.id)
    differ = [Step("tables_differ")] if section.disputed or section.switches else []
    return Answer(facts, [*in_short(section, rules), *differ], section.id)


def in_short(section: Section, rules: Rules) -> list[Step]:
    """The rule in a sentence or two, and then this table's choice of each house rule in it."""
    figures = words_of(section.id.partition(".")[0]).figures_in(section.id, rules)
    chosen = [_house_rule(switch, rules[switch.name]) for switch in switches_of(section) if not switch.span]
    return [Step(f"rule.{section.id}", {**rules, **figures}), *chosen]


def at_other_tables(found: Sequence[Found], rules: Rules) -> Iterator[Otherwise]:
    for switch in switches_of(found[0].section) if found else ():
        for choice in () if switch.span else switch.choices:
            if choice != rules[switch.name]:
                yield Otherwise(switch.name, choice, Step("other_rule", _house_rule(switch, choice).values))


def _house_rule(switch: Switch, choice: Choice) -> Step:
    values = {"switch": switch.name, "choice": f"{switch.name}.{str(choice).lower()}"}
    return Step("house_rule", values, switch=switch.name)
