"""Which hand of a match a dispute is about, and what the match knew of it.

What the match knew is written into the question's address when it is first asked, so that the address gives the
same verdict however far the match has moved on.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from referee.game import Game, Standing
from referee.record import Hand
from referee.rulings import Refusal
from referee.sheet import standing_before
from referee.switches import Rules
from scoring.formats.documents import read_document
from scoring.formats.records import read_hand
from scoring.formats.rules import rules_shape
from scoring.formats.shapes import Shape, within
from scoring.play.matches.match import Line, Match

_PLACE = Annotated[int, within(1, 10**6)]
# `at` is the place of the hand in dispute. `place` is that of a saved hand which the verdict may correct.
_NUMBERS = {"at": _PLACE, "place": _PLACE, "at.dealer": _PLACE, "at.a": int, "at.b": int, "at.first": bool}
_PINNED = Shape(_NUMBERS)


@dataclass(frozen=True, slots=True)
class Deal:
    """One hand of a match, as the sheet has it now."""

    place: int
    number: int
    # Where the match stood as it was dealt.
    before: Standing
    # None while it is being played.
    line: Line | None = None


def deal_at(match: Match, place: int) -> Deal | None:
    """None if there is no such hand. One that was undone is being played again, until another is recorded."""
    # An adjustment is no hand of cards, so the dispute is about the hand after it.
    while (number := match.number_of(place)) and "adjust" in match.lines[number - 1].hand:
        place += 1
    if number:
        return Deal(place, number, standing_before(match.record, match.sheet, number), match.lines[number - 1])
    if match.standing.over or any(line.place > place for line in match.lines):
        return None
    return Deal(match.last_place + 1, len(match.lines) + 1, match.agreed)


def pinned(match: Match, args: Mapping[str, str]) -> dict[str, str]:
    """The address, with all that the match can tell about the hand that is in dispute now."""
    if "at" in numbers_in(args):
        return dict(args)
    deal = deal_at(match, _place_in_dispute(match, args)) or Deal(match.last_place + 1, 0, match.agreed)
    facts: dict[str, Any] = {"at": deal.place, "at.a": deal.before.totals.a, "at.b": deal.before.totals.b}
    facts |= {"place": deal.place} if deal.line else {}
    facts |= {"at.dealer": deal.before.dealer} if deal.before.dealer_named else {}
    facts |= {"at.first": "true"} if deal.before.first_hand else {}
    # `for` is the hand for which the draft was tapped. Back can bring up a draft whose hand is long recorded.
    tapped = draft_in(match.game, args) if args.get("for", str(deal.place)) == str(deal.place) else {}
    if known := tapped or _told_of(match.game, deal.line.hand if deal.line else match.bid or {}):
        facts["draft"] = json.dumps(known, ensure_ascii=False, separators=(",", ":"))
    facts |= rules_in_address(unusual(match.game, deal.before.rules))
    return unpinned(args) | {name: str(value) for name, value in facts.items()}


def unpinned(args: Mapping[str, str]) -> dict[str, str]:
    """The address without what a match told it."""
    told = ("at", "place", "draft", "for", "rule", "typed")
    return {name: value for name, value in args.items() if name.partition(".")[0] not in told}


def _place_in_dispute(match: Match, args: Mapping[str, str]) -> int:
    """The hand that is open for correction, or else the one being played, or else the one that ended the match."""
    place = numbers_in(args).get("place", 0)
    if match.number_of(place):
        return int(place)
    played = [line.place for line in match.lines if line.row.counted and "adjust" not in line.hand]
    return played[-1] if match.standing.over and played else match.last_place + 1


def numbers_in(args: Mapping[str, str]) -> dict[str, Any]:
    numbers: dict[str, Any] = _PINNED.read({name: args.get(name) or None for name in _NUMBERS})
    return numbers


def draft_in(game: Game, args: Mapping[str, str]) -> dict[str, Any]:
    """What the scorer had tapped of the hand. It only saves questions, so one that cannot be read is passed over."""
    try:
        sent = read_document(args.get("draft", "{}").encode())
        return read_hand(game.name, _told_of(game, sent)) if isinstance(sent, dict) else {}
    except Refusal:
        return {}


def _told_of(game: Game, hand: Hand) -> dict[str, Any]:
    return {name: value for name, value in hand.items() if name in (*game.play_fields, "seat", "trump", "note")}


def rules_in(game: Game, args: Mapping[str, str]) -> dict[str, Any]:
    """The switches that an address or a form names. A typed number outranks the usual choices."""
    named = {s.name: args.get(f"typed.{s.name}", "").strip() or args.get(f"rule.{s.name}") for s in game.switches}
    rules: dict[str, Any] = rules_shape(game.name).read(named)
    return rules


def rules_in_address(rules: Rules) -> dict[str, str]:
    return {f"rule.{name}": str(value).lower() for name, value in rules.items()}


def unusual(game: Game, rules: Rules) -> Rules:
    """The switches that an address has to name: it stands for the default preset unless it says otherwise."""
    return {name: value for name, value in rules.items() if value != game.presets[game.default_preset][name]}
