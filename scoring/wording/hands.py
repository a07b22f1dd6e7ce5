"""A hand in a few words, as it stands on a sheet."""

from referee.game import Standing
from referee.hands import kind_of
from referee.record import Hand
from referee.rulings import Ruling
from referee.sides import Score
from referee.switches import Rules
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

QUIET_OUTCOMES = ("points", "adjust", "redeal")


def title(translator: Translator, hand: Hand) -> str:
    """What was bought or bid, and by whom: «صن لنا»."""
    kind = kind_of(hand)
    if kind == "redeal":
        return translator.word(hand["redeal"], "redeal")
    if kind != "played":
        return translator.say(f"kind.{kind}")
    if "bid" in hand:
        return translator.say("hand.bid", bid=hand["bid"], side=hand["bidder"])
    if "contract" in hand:
        return translator.say("hand.bought", contract=hand["contract"], side=hand["buyer"])
    return translator.say("hand.before_buying")


def details(translator: Translator, hand: Hand) -> list[str]:
    """The other facts that were entered, without the note."""
    words = [translator.say("hand.count", side=side, count=n) for side, n in hand.get("count", {}).items()]
    words += [translator.say("hand.tricks", side=side, count=n) for side, n in hand.get("tricks", {}).items()]
    words += [translator.word(hand["raised"], "raised")] if "raised" in hand else []
    for side, held in hand.get("projects", {}).items():
        words += [translator.say("hand.projects", side=side, projects=held)] if held else []
    words += [translator.say(f"hand.{name}", side=hand[name]) for name in ("baloot", "kaboot", "foul") if name in hand]
    words += [translator.say("hand.reverse")] if hand.get("reverse") else []
    words += [translator.say("hand.trump", suit=hand["trump"])] if "trump" in hand else []
    words += [translator.say("hand.seat", seat=hand["seat"])] if "seat" in hand else []
    words += [isolated(hand["reason"])] if hand.get("reason") else []
    return words


def outcome(translator: Translator, hand: Hand, ruling: Ruling) -> str:
    """The one word for how it went, or nothing where a sheet would have none."""
    if ruling.outcome in QUIET_OUTCOMES or (ruling.outcome == "made" and "contract" in hand):
        return ""
    return translator.word(ruling.outcome, "outcome")


def rule_changes(translator: Translator, rules: Rules) -> list[str]:
    return [f"{translator.say(f'switch.{name}')}: {translator.choice(name, value)}" for name, value in rules.items()]


def result(translator: Translator, standing: Standing) -> str:
    """Who won and how, or who deals next."""
    if not standing.winner:
        return translator.say("result.dealer", seat=standing.dealer)
    high, low = standing.totals.of(standing.winner), sum(standing.totals) - standing.totals.of(standing.winner)
    return translator.say(f"result.{standing.ending}", side=standing.winner, high=high, low=low)


def points(translator: Translator, score: Score) -> str:
    """Each number with its side: a bare 14-12 can be read from either end in Arabic."""
    return translator.say("hand.points", a=score.a, b=score.b, side_a="a", side_b="b")
