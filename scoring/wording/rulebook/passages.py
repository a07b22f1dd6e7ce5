"""One section of the rulebook, worded for one table.

In the catalogues, `rulebook.<id>` is a section's title and `rulebook.<id>.1`, `.2`… are its paragraphs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from referee.games import GAMES
from referee.questions import ACCIDENTS, Asked, answer
from referee.rulings import Step
from referee.sections import Section
from referee.switches import Choice, Rules, Switch
from scoring.wording.games import Pile, Table, words_of
from scoring.wording.rulebook.examples import Example, examples
from scoring.wording.translator import Translator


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
    # Each accident's name, title and sentences.
    accidents: Sequence[tuple[str, str, Sequence[str]]]


def passage(section: Section, rules: Rules, lang: str) -> Passage:
    # The examples are nobody's real hands, so they never bear the table's names.
    translator = Translator(lang, section.id.partition(".")[0])
    switches = switches_of(section)
    return Passage(
        id=section.id,
        chapter=translator.say(f"rulebook.chapter.{section.chapter}"),
        title=title(section, translator),
        paragraphs=paragraphs(section, translator),
        orders=words_of(translator.game).card_orders(section.id, rules, translator),
        table=words_of(translator.game).section_table(section.id, rules, translator),
        house_rules=[_house_rule(switch, rules[switch.name], translator) for switch in switches],
        disputed=section.disputed or any(switch.disputed for switch in switches),
        examples=examples(section.id, rules, translator),
        accidents=[
            (name, translator.say(f"accident.{name}"), [translator.step(step) for step in steps])
            for name, steps in accidents_of(section).items()
        ],
    )


def accidents_of(section: Section) -> dict[str, Sequence[Step]]:
    game, _, subject = section.id.partition(".")
    names = ACCIDENTS[game] if subject == "accidents" else ()
    return {name: answer(Asked(game, "accident", {}, {"accident": name})).steps for name in names}


def title(section: Section, translator: Translator) -> str:
    return translator.say(f"rulebook.{section.id}")


def paragraphs(section: Section, translator: Translator) -> list[str]:
    codes = (f"rulebook.{section.id}.{number}" for number in count(1))
    return [translator.say(code) for code in takewhile(translator.has, codes)]


def switches_of(section: Section) -> list[Switch]:
    return [switch for switch in GAMES[section.id.partition(".")[0]].switches if switch.name in section.switches]


def explained(switch: Switch, choice: Choice, translator: Translator) -> str:
    code = f"rulebook.choice.{switch.name}"
    return translator.say(code, value=choice) if switch.span else translator.say(f"{code}.{str(choice).lower()}")


def _house_rule(switch: Switch, chosen: Choice, translator: Translator) -> HouseRule:
    others = [explained(switch, choice, translator) for choice in switch.choices if choice != chosen]
    return HouseRule(translator.say(f"switch.{switch.name}"), explained(switch, chosen, translator), others)


def sentences(section: Section, translator: Translator) -> Iterator[str]:
    """Its title, and then all that it says under any house rules."""
    yield title(section, translator)
    yield from paragraphs(section, translator)
    for switch in switches_of(section):
        yield translator.say(f"switch.{switch.name}")
        yield from (explained(switch, choice, translator) for choice in switch.choices)
    yield from (translator.step(steps[0]) for steps in accidents_of(section).values())
