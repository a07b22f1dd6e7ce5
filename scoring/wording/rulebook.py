"""One section of the rulebook, worded for one table.

In the catalogues, `rulebook.<id>` is a section's title and `rulebook.<id>.1`, `.2`… are its paragraphs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from referee.games import GAMES
from referee.sections import Section
from referee.switches import Choice, Rules, Switch
from scoring.wording.rulebook_examples import Example, examples
from scoring.wording.rulebook_figures import Pile, Table, orders, table
from scoring.wording.voice import Voice


@dataclass(frozen=True, slots=True)
class HouseRule:
    name: str
    chosen: str
    others: Sequence[str]


@dataclass(frozen=True, slots=True)
class Passage:
    id: str
    chapter: str
    title: str
    paragraphs: Sequence[str]
    orders: Sequence[Pile]
    table: Table | None
    house_rules: Sequence[HouseRule]
    disputed: bool
    examples: Sequence[Example]


def passage(section: Section, rules: Rules, lang: str) -> Passage:
    # The examples are nobody's real hands, so they never bear the table's names.
    voice = Voice(lang, section.id.partition(".")[0])
    switches = switches_of(section)
    return Passage(
        id=section.id,
        chapter=voice.say(f"rulebook.chapter.{section.chapter}"),
        title=title(section, voice),
        paragraphs=paragraphs(section, voice),
        orders=orders(section.id, rules, voice),
        table=table(section.id, rules, voice),
        house_rules=[_house_rule(switch, rules[switch.name], voice) for switch in switches],
        disputed=section.disputed or any(switch.disputed for switch in switches),
        examples=examples(section.id, rules, voice),
    )


def title(section: Section, voice: Voice) -> str:
    return voice.say(f"rulebook.{section.id}")


def paragraphs(section: Section, voice: Voice) -> list[str]:
    return [voice.say(code) for code in takewhile(voice.has, (f"rulebook.{section.id}.{n}" for n in count(1)))]


def switches_of(section: Section) -> list[Switch]:
    return [switch for switch in GAMES[section.id.partition(".")[0]].switches if switch.name in section.switches]


def explained(switch: Switch, choice: Choice, voice: Voice) -> str:
    code = f"rulebook.choice.{switch.name}"
    return voice.say(code, value=choice) if switch.span else voice.say(f"{code}.{str(choice).lower()}")


def _house_rule(switch: Switch, chosen: Choice, voice: Voice) -> HouseRule:
    others = [explained(switch, choice, voice) for choice in switch.choices if choice != chosen]
    return HouseRule(voice.say(f"switch.{switch.name}"), explained(switch, chosen, voice), others)
