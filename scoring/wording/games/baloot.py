"""Baloot on a sheet and in the rulebook. Every figure is read from the referee."""

from collections.abc import Iterator, Sequence
from typing import Any

from referee.baloot import BALOOT
from referee.baloot.cards import PLAIN_ORDER, RUN_ORDER, TRUMP_ORDER, abnat
from referee.baloot.contracts import BALOOT_POINTS, HOKUM, SUN
from referee.cards import Card, suit_cards
from referee.questions import Asked, answer
from referee.record import Hand
from referee.sides import Score
from referee.switches import Rules
from scoring.wording.games import PLAIN, TRUMP, AskedExample, Grid, Pile, ScoredExample, Table, column, played_card
from scoring.wording.translator import Translator

ON_THE_CARD = ("follow", "higher", "trumping", "partner", "projects", "showing", "baloot", "khasara", "match")
WRITTEN_OUTCOMES = ("khasara", "gahwa")


def title(translator: Translator, hand: Hand) -> str:
    if "contract" not in hand:
        return translator.say("hand.foul_before_buying", foul=hand["foul"])
    bought = {"contract": hand["contract"], "side": hand["buyer"]}
    if "foul" in hand:
        return translator.say("hand.bought_fouled", **bought, foul=hand["foul"])
    if hand.get("kaboot") == hand["buyer"]:
        return translator.say("hand.bought_kaboot", **bought)
    if "kaboot" in hand:
        return translator.say("hand.bought_swept", **bought, kaboot=hand["kaboot"])
    return translator.say("hand.bought", **bought)


def details(translator: Translator, hand: Hand) -> list[str]:
    words = [translator.say("hand.count", side=side, count=n) for side, n in hand.get("count", {}).items()]
    words += [translator.say("hand.rounded", side=side, points=n) for side, n in hand.get("rounded", {}).items()]
    words += [translator.word(hand["raised"], "raised")] if "raised" in hand else []
    for side, held in hand.get("projects", {}).items():
        words += [translator.say("hand.projects", side=side, projects=held)] if held else []
    words += [translator.say("hand.baloot", side=hand["baloot"])] if "baloot" in hand else []
    words += [translator.say("hand.reverse")] if hand.get("reverse") else []
    return words


def scoring_table(translator: Translator, rules: Rules) -> Grid:
    head = ["", *map(translator.say, ("print.count", "print.points", "outcome.kaboot"))]
    rows: list[Sequence[str | int]] = [
        [*head, *(translator.word(name, "project") for name in (*SUN.projects, "baloot"))]
    ]
    for each in (SUN, HOKUM):
        projects = [each.projects.get(name) or "–" for name in SUN.projects]
        values = [each.abnat, each.base, each.kaboot, *projects, BALOOT_POINTS if each is HOKUM else "–"]
        rows.append([translator.word(each.name, "contract"), *map(str, values)])
    return rows


def card_orders(section: str, rules: Rules, translator: Translator) -> list[Pile]:
    if section == "baloot.cards":
        suits = {"sun": suit_cards(PLAIN_ORDER, PLAIN), "trumps": suit_cards(TRUMP_ORDER, TRUMP)}
        return [
            Pile(translator.say(f"rulebook.order.{name}"), cards, [abnat([card], TRUMP) for card in cards])
            for name, cards in suits.items()
        ]
    if section == "baloot.projects":
        return [Pile(translator.say("rulebook.order.runs"), suit_cards(RUN_ORDER, PLAIN))]
    return []


def section_table(section: str, rules: Rules, translator: Translator) -> Table | None:
    contracts = [translator.word(contract.name, "contract") for contract in (SUN, HOKUM)]
    rows: Grid
    if section == "baloot.count":
        rows = [
            (column(translator, name), getattr(SUN, name), getattr(HOKUM, name)) for name in ("abnat", "base", "kaboot")
        ]
        return Table(translator.say("rulebook.table.worth"), [column(translator, "contract"), *contracts], rows)
    if section == "baloot.projects":
        rows = [
            (translator.word(name, "project"), n, HOKUM.projects.get(name, "–")) for name, n in SUN.projects.items()
        ]
        return Table(translator.say("rulebook.table.projects"), [column(translator, "project"), *contracts], rows)
    if section == "baloot.presets":
        rows = [
            (
                translator.say(f"switch.{name}"),
                *(translator.choice(name, preset[name]) for preset in BALOOT.presets.values()),
            )
            for name in BALOOT.marks_of(BALOOT.default_preset)
        ]
        presets = [translator.word(preset, "preset") for preset in BALOOT.presets]
        return Table(translator.say("rulebook.table.presets"), [column(translator, "rule"), *presets], rows)
    return None


def figures_in(section: str, rules: Rules) -> dict[str, Any]:
    needed = ("sun", "hokum") if section == "baloot.khasara" else ()
    asked = {name: Asked("baloot", "need", rules, {"contract": name, "buyer": "a"}) for name in needed}
    return {name: answer(question).facts["needs"] for name, question in asked.items()}


def _dealt(*held: str) -> list[list[Card]]:
    return [cards.split() for cards in held]


def asked_examples(rules: Rules) -> Iterator[AskedExample]:
    yield "baloot.trick", "trick", {"cards": ["KS", "TS", "AD", "7H"]}
    yield "baloot.trick", "trick", {"trump": "H", "cards": ["KS", "TS", "AD", "7H"]}
    yield "baloot.kawesh", "kawesh", {"cards": ["9S", "8H", "7H", "9C", "7D"]}
    yield "baloot.follow", "play", {"table": ["AS"], "held": ["TS", "8D", "7C"], "card": "7C"}
    yield "baloot.higher", "play", played_card("AH", "9H 8H KS", "8H")
    yield "baloot.trumping", "play", played_card("AS KS 9H", "8H QD 7C", "7C")
    yield "baloot.partner", "play", played_card("KS 8S", "QH TD 7C", "TD")
    yield "baloot.ekka", "ekka", {"trump": "H", "played": ["AS", "7S"], "card": "KS"}
    yield "baloot.locked", "play", played_card("", "JH 9H AC", "JH", locked=True)
    yield "baloot.sawa", "sawa", {"trump": "H", "hands": _dealt("JH AS", "8H 7D", "8C 7C", "KS QS")}
    yield "baloot.projects", "projects", {"hands": _dealt("JS TS 9S 8S AD KD QD", "", "", "")}
    yield "baloot.contest", "projects", {"hands": _dealt("KS QS JS", "TH 9H 8H 7H", "AC KC QC", "")}
    yield "baloot.contest", "projects", {"hands": _dealt("KS KH KC KD", "JD TD 9D 8D 7D", "", "")}
    yield "baloot.baloot", "projects", {"trump": "H", "hands": _dealt("KS KC KD KH QH", "", "", "")}
    two_tricks = ["JH", "9H", "8H", "7H", "AC", "TC", "JC", "9C"]
    yield "baloot.count", "count", {"trump": "H", "cards": two_tricks, "last_trick": True}


def scored_examples(rules: Rules) -> Iterator[ScoredExample]:
    sun, hokum = {"contract": "sun", "buyer": "a"}, {"contract": "hokum", "buyer": "a"}
    target = rules["target"]
    yield "baloot.rounding", sun | {"count": {"a": 87}}, {}
    yield "baloot.rounding", hokum | {"count": {"a": 106}}, {}
    yield "baloot.khasara", sun | {"count": {"a": 72}, "projects": {"b": ["sira"]}}, {}
    yield "baloot.khasara", hokum | {"count": {"a": 79}}, {}
    yield "baloot.raised", hokum | {"raised": "three", "count": {"a": 94}, "projects": {"a": ["sira"]}}, {}
    yield "baloot.gahwa", hokum | {"raised": "gahwa", "count": {"a": 70}}, {"start": Score(target - 2, 0)}
    yield "baloot.kaboot", hokum | {"raised": "double", "kaboot": "b", "projects": {"a": ["fifty"]}}, {}
    yield "baloot.reverse_kaboot", sun | {"kaboot": "b", "reverse": True}, {"needs": "reverse_kaboot"}
    yield "baloot.foul", sun | {"foul": "b", "projects": {"b": ["sira"]}}, {}
    yield "baloot.match", sun | {"count": {"a": 70}}, {"start": Score(target - 9, target - 3)}
