"""The rulebook's examples. A game gives only their facts: the referee works each out under the table's rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.cards import Card
from referee.games import GAMES
from referee.questions import QUESTIONS, Asked, answer
from referee.record import Hand, Record
from referee.sheet import fold
from referee.sides import NOTHING, Score
from referee.switches import Rules
from scoring.wording import hands
from scoring.wording.games import Pile, words_of
from scoring.wording.translator import Translator

PILES = ("played", "table", "held", "cards")


@dataclass(frozen=True, slots=True)
class Example:
    facts: Sequence[str]
    verdict: str
    reasons: Sequence[str]
    piles: Sequence[Pile] = ()
    marked: Sequence[Card] = ()
    # It needs a house rule that this table does not play.
    supposed: bool = False


def examples(section: str, rules: Rules, translator: Translator) -> list[Example]:
    game = section.partition(".")[0]
    asked, scored = words_of(game).asked_examples(rules), words_of(game).scored_examples(rules)
    return [
        *(_asked(game, ask, facts, rules, translator) for at, ask, facts in asked if at == section),
        *(_scored(game, hand, rules, translator, **more) for at, hand, more in scored if at == section),
    ]


def _asked(game: str, ask: str, facts: dict[str, Any], rules: Rules, translator: Translator) -> Example:
    found = answer(Asked(game, ask, rules, facts))
    told = [translator.say("hand.trump", suit=facts["trump"])] if "trump" in facts else []
    if not told and "trump" in QUESTIONS[game][ask].fields.__annotations__:
        # The question may name trumps, so with none it is played without.
        told = [translator.say("contract.sun")]
    worded = {f"rulebook.fact.{name}": value for name, value in facts.items()}
    told += [translator.say(code, value=value) for code, value in worded.items() if translator.has(code)]
    piles = [Pile(translator.say(f"rulebook.pile.{name}"), facts[name]) for name in PILES if facts.get(name)]
    piles += [Pile(translator.say("rulebook.pile.called"), [facts["card"]])] if ask == "ekka" else []
    piles += [Pile(translator.seat(seat), held) for seat, held in enumerate(facts.get("hands", ()), 1) if held]
    verdict, *reasons = (translator.step(step) for step in found.steps)
    return Example(told, verdict, reasons, piles, found.marked)


def _scored(
    game: str, hand: Hand, rules: Rules, translator: Translator, start: Score | None = None, needs: str | None = None
) -> Example:
    """With a `start`, the example is about the match, and its verdict is who won or who deals."""
    under = {**rules, needs: True} if needs else rules
    sheet = fold(Record(game, GAMES[game].default_preset, under, (hand,), start=start or NOTHING))
    row = sheet.rows[0]
    told = [hands.title(translator, hand), *hands.details(translator, hand)]
    if "dealer" in hand:
        told.insert(0, translator.say("rulebook.fact.dealer", value=hand["dealer"]))
    if start is not None:
        told.insert(0, translator.say("rulebook.before", points=hands.points(translator, start)))
    verdict = hands.points(translator, row.points) if start is None else hands.result(translator, sheet.standing)
    return Example(told, verdict, [translator.step(step) for step in row.ruling.steps], supposed=under != rules)
