"""The rulebook's card orders and tables, read from the referee so that the book cannot disagree with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.baloot import BALOOT
from referee.baloot.cards import PLAIN_ORDER, RUN_ORDER, TRUMP_ORDER, abnat
from referee.baloot.contracts import HOKUM, SUN
from referee.cards import JOKERS, Card, suit_cards
from referee.kout.bids import NEEDED, failed_points, made_points, tricks_to_break
from referee.kout.cards import ranks_of, winner
from referee.switches import Rules
from scoring.wording.translator import Translator

TRUMP, PLAIN = "H", "S"


@dataclass(frozen=True, slots=True)
class Pile:
    label: str
    cards: Sequence[Card]
    # Each card's abnat, where they are shown.
    worths: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    head: Sequence[str]
    # Each row begins with its heading.
    rows: Sequence[Sequence[str | int]]


def orders(section: str, rules: Rules, translator: Translator) -> list[Pile]:
    if section == "baloot.cards":
        suits = {"sun": suit_cards(PLAIN_ORDER, PLAIN), "trumps": suit_cards(TRUMP_ORDER, TRUMP)}
        return [
            Pile(translator.say(f"rulebook.order.{name}"), cards, [abnat([card], TRUMP) for card in cards])
            for name, cards in suits.items()
        ]
    if section == "baloot.projects":
        return [Pile(translator.say("rulebook.order.runs"), suit_cards(RUN_ORDER, PLAIN))]
    if section == "kout.cards":
        trumps = [*suit_cards(ranks_of(rules), TRUMP), *JOKERS]
        by_defeats = sorted(trumps, key=lambda card: sum(winner([card, rival], TRUMP) == 2 for rival in trumps))
        return [
            Pile(translator.say("rulebook.order.kout_trumps", suit=TRUMP), by_defeats),
            Pile(translator.say("rulebook.order.kout_led", suit=PLAIN), suit_cards(ranks_of(rules), PLAIN)),
        ]
    return []


def table(section: str, rules: Rules, translator: Translator) -> Table | None:
    def column(name: str) -> str:
        return translator.say(f"rulebook.column.{name}")

    contracts = [translator.word(contract.name, "contract") for contract in (SUN, HOKUM)]
    rows: list[Sequence[str | int]]
    if section == "baloot.count":
        rows = [(column(name), getattr(SUN, name), getattr(HOKUM, name)) for name in ("abnat", "base", "kaboot")]
        return Table(translator.say("rulebook.table.worth"), [column("contract"), *contracts], rows)
    if section == "baloot.projects":
        rows = [
            (translator.word(name, "project"), n, HOKUM.projects.get(name, "–")) for name, n in SUN.projects.items()
        ]
        return Table(translator.say("rulebook.table.projects"), [column("project"), *contracts], rows)
    if section == "baloot.presets":
        rows = [
            (
                translator.say(f"switch.{name}"),
                *(translator.choice(name, preset[name]) for preset in BALOOT.presets.values()),
            )
            for name in BALOOT.marks_of(BALOOT.default_preset)
        ]
        presets = [translator.word(preset, "preset") for preset in BALOOT.presets]
        return Table(translator.say("rulebook.table.presets"), [column("rule"), *presets], rows)
    if section == "kout.scoring":
        rows = [
            (
                translator.word(bid, "bid"),
                needed,
                tricks_to_break(bid),
                made_points(bid, rules),
                failed_points(bid, rules),
            )
            for bid, needed in NEEDED.items()
        ]
        head = [column(name) for name in ("bid", "needed", "breaks", "made", "failed")]
        return Table(translator.say("rulebook.table.bids"), head, rows)
    return None
