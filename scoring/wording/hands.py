"""A hand in a few words, as it stands on a sheet."""

from collections.abc import Sequence

from referee.game import Standing
from referee.hands import kind_of
from referee.record import REPORTED, Hand, Record, Stopped
from referee.rulings import Ruling
from referee.sheet import is_reported
from referee.sides import Score
from referee.switches import Rules
from scoring.wording.games import words_of
from scoring.wording.translator import Translator

# The reason of an adjustment that takes a sheet to a result typed from paper. It is stored as a code.
FROM_PAPER = "from_paper"


def title(translator: Translator, hand: Hand) -> str:
    """What was bought or bid, and by whom: «صن لنا»."""
    kind = kind_of(hand)
    if kind == "redeal":
        return translator.word(hand["redeal"], "redeal")
    if kind != "played":
        return translator.say(f"kind.{kind}")
    return words_of(translator.game).title(translator, hand)


def row_title(translator: Translator, hand: Hand) -> str:
    """Beside its figures, a row of typed points needs no words."""
    return "" if kind_of(hand) == "points" else title(translator, hand)


def details(translator: Translator, hand: Hand) -> list[str]:
    """The other facts that were entered, without the note."""
    words = words_of(translator.game).details(translator, hand)
    words += [translator.say("hand.trump", suit=hand["trump"])] if "trump" in hand else []
    words += [translator.say("hand.seat", seat=hand["seat"])] if "seat" in hand else []
    words += [translator.word(hand["reason"], "adjusted")] if hand.get("reason") else []
    return words


def outcome(translator: Translator, hand: Hand, ruling: Ruling) -> str:
    """The one word for how it went, or nothing where the title says it or a sheet would not."""
    written = kind_of(hand) == "played" and ruling.outcome in words_of(translator.game).WRITTEN_OUTCOMES
    return translator.word(ruling.outcome, "outcome") if written else ""


def rule_changes(translator: Translator, rules: Rules) -> list[str]:
    return [f"{translator.say(f'switch.{name}')}: {translator.choice(name, value)}" for name, value in rules.items()]


def result(translator: Translator, standing: Standing) -> str:
    """Who won and how, or who deals next."""
    if not standing.winner:
        if standing.over:
            return translator.say("result.abandoned", points=points(translator, standing.totals))
        return translator.say("result.dealer", seat=standing.dealer)
    if standing.scoreless:
        return translator.say("result.scoreless", side=standing.winner)
    high, low = standing.totals.of(standing.winner), sum(standing.totals) - standing.totals.of(standing.winner)
    return translator.say(f"result.{standing.ending}", side=standing.winner, high=high, low=low)


def points(translator: Translator, score: Score) -> str:
    """Each number with its side: a bare 14-12 can be read from either end in Arabic."""
    return translator.say("hand.points", a=score.a, b=score.b, side_a="a", side_b="b")


def remarks(translator: Translator, record: Record, standing: Standing) -> list[str]:
    """What is said beside a result: why it was stopped, that it was played on paper, that it is a friendly."""
    stopped = record.stopped if standing.ending == "stopped" else None
    words = stop_reason(translator, {"reason": REPORTED} if is_reported(stopped, standing) else stopped)
    return words + [translator.say("friendly.is")] * record.friendly


def substitutions(translator: Translator, before: Sequence[str], after: Sequence[str]) -> list[str]:
    """Who took whose seat, given the names in each."""
    old, new = translator.seating(before), translator.seating(after)
    return [
        translator.say("substitute.took", new=new.seat(seat), old=old.seat(seat))
        for seat in range(1, max(len(before), len(after)) + 1)
        if old.seat(seat) != new.seat(seat)
    ]


def stop_reason(translator: Translator, stopped: Stopped | None) -> list[str]:
    """Why a match was stopped, if the table said. The usual reasons are stored as codes."""
    return [translator.word(stopped["reason"], "stopped")] if stopped and stopped.get("reason") else []
