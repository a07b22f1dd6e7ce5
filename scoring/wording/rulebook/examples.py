"""The rulebook's examples. Only their facts are written here: the referee works each out under the table's rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from referee.cards import Card
from referee.games import GAMES
from referee.questions import Asked, answer
from referee.record import Hand, Record
from referee.sheet import fold
from referee.sides import NOTHING, Score
from referee.switches import Rules
from scoring.wording import hands
from scoring.wording.rulebook.figures import Pile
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
    asked = [_asked(game, ask, facts, rules, translator) for at, ask, facts in _questions(game, rules) if at == section]
    return asked + [_scored(game, hand, rules, translator, **more) for at, hand, more in _hands(rules) if at == section]


def _asked(game: str, ask: str, facts: dict[str, Any], rules: Rules, translator: Translator) -> Example:
    found = answer(Asked(game, ask, rules, facts))
    told = [translator.say("hand.trump", suit=facts["trump"])] if "trump" in facts else []
    if game == "baloot" and not told and ask != "kawesh":
        told.append(translator.word("sun", "contract"))
    told += [
        translator.say(f"rulebook.fact.{name}", value=value) for name, value in facts.items() if _told(name, translator)
    ]
    piles = [Pile(translator.say(f"rulebook.pile.{name}"), facts[name]) for name in PILES if facts.get(name)]
    piles += [Pile(translator.say("rulebook.pile.called"), [facts["card"]])] if ask == "ekka" else []
    piles += [Pile(translator.seat(seat), held) for seat, held in enumerate(facts.get("hands", ()), 1) if held]
    verdict, *reasons = (translator.step(step) for step in found.steps)
    return Example(told, verdict, reasons, piles, found.marked)


def _told(fact: str, translator: Translator) -> bool:
    return translator.has(f"rulebook.fact.{fact}")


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


def _play(table: str, held: str, card: Card, **more: Any) -> dict[str, Any]:
    return {"trump": "H", "table": table.split(), "held": held.split(), "card": card, **more}


def _dealt(*held: str) -> list[list[Card]]:
    return [cards.split() for cards in held]


def _questions(game: str, rules: Rules) -> Iterator[tuple[str, str, dict[str, Any]]]:
    return _kout_questions(rules["players"]) if game == "kout" else _baloot_questions()


def _baloot_questions() -> Iterator[tuple[str, str, dict[str, Any]]]:
    yield "baloot.trick", "trick", {"cards": ["KS", "TS", "AD", "7H"]}
    yield "baloot.trick", "trick", {"trump": "H", "cards": ["KS", "TS", "AD", "7H"]}
    yield "baloot.kawesh", "kawesh", {"cards": ["9S", "8H", "7H", "9C", "7D"]}
    yield "baloot.follow", "play", {"table": ["AS"], "held": ["TS", "8D", "7C"], "card": "7C"}
    yield "baloot.higher", "play", _play("AH", "9H 8H KS", "8H")
    yield "baloot.trumping", "play", _play("AS KS 9H", "8H QD 7C", "7C")
    yield "baloot.partner", "play", _play("KS 8S", "QH TD 7C", "TD")
    yield "baloot.ekka", "ekka", {"trump": "H", "played": ["AS", "7S"], "card": "KS"}
    yield "baloot.locked", "play", _play("", "JH 9H AC", "JH", locked=True)
    yield "baloot.sawa", "sawa", {"trump": "H", "hands": _dealt("JH AS", "8H 7D", "8C 7C", "KS QS")}
    yield "baloot.projects", "projects", {"hands": _dealt("JS TS 9S 8S AD KD QD", "", "", "")}
    yield "baloot.contest", "projects", {"hands": _dealt("KS QS JS", "TH 9H 8H 7H", "AC KC QC", "")}
    yield "baloot.contest", "projects", {"hands": _dealt("KS KH KC KD", "JD TD 9D 8D 7D", "", "")}
    yield "baloot.baloot", "projects", {"trump": "H", "hands": _dealt("KS KC KD KH QH", "", "", "")}
    two_tricks = ["JH", "9H", "8H", "7H", "AC", "TC", "JC", "9C"]
    yield "baloot.count", "count", {"trump": "H", "cards": two_tricks, "last_trick": True}


def _kout_questions(seats: int) -> Iterator[tuple[str, str, dict[str, Any]]]:
    def trick(cards: str, **more: Any) -> dict[str, Any]:
        return {"trump": "H", "cards": cards.split()[:seats], **more}

    yield "kout.trick", "trick", trick("AS KH meker 9S QS 7D")
    yield "kout.trick", "trick", trick("KH meker AH 9H 8H 7D")
    yield "kout.bidding", "auction", {"calls": ["bab", "pass", "seven", "six"]}
    yield "kout.malzoom", "auction", {"calls": ["pass"] * (seats - 1) + ["malzoom"]}
    yield "kout.follow", "play", _play("AS", "QS KH 8D", "KH")
    yield "kout.jokers", "play", _play("AS", "QS meker 8D", "meker")
    lead = {"bid": "six", "leader": "bidder", "played": ["AH", "KH", "QH"]}
    yield "kout.joker_lead", "play", _play("", "jeker 9H AS", "jeker", **lead)
    yield "kout.joker_bids", "play", _play("", "meker AH KH", "meker", bid="eight", leader="bidder", played=[])
    yield "kout.after_joker", "play", _play("jeker", "AH 9S 8D", "8D")
    yield "kout.dead_joker", "trick", trick("meker 9S KS AD 7S QS", dead_lead=True)


def _hands(rules: Rules) -> Iterator[tuple[str, Hand, dict[str, Any]]]:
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
    yield "kout.scoring", {"bid": "seven", "bidder": "a", "made": False}, {}
    yield "kout.tricks", {"bid": "six", "bidder": "a", "tricks": {"a": 8}}, {}
    yield "kout.bawn", {"bid": "bawn", "bidder": "a", "made": True}, {"start": NOTHING}
    yield "kout.foul", {"bid": "six", "bidder": "a", "foul": "b"}, {}
    halfway = Score(target // 2 - 2, 0)
    yield "kout.shutout", {"bid": "bab", "bidder": "a", "made": True}, {"start": halfway, "needs": "shutout"}
    yield "kout.dealer", {"bid": "bab", "bidder": "a", "made": True, "dealer": 2}, {"start": NOTHING}
