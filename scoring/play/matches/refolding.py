"""Folds a stored match again after a correction, without rescoring the hands that it did not touch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from referee.record import Hand
from referee.rulings import Ruling
from referee.sheet import fold
from referee.switches import Rules
from scoring.play.matches.match import Line, Match, Setup, record_of


class Draft(NamedTuple):
    place: int
    hand: Hand
    # None for a hand that is still to be scored.
    ruling: Ruling | None
    changed: bool


def drafts_of(match: Match) -> list[Draft]:
    return [Draft(line.place, line.hand, line.row.ruling, line.changed) for line in match.lines]


def refold(match: Match, setup: Setup, drafts: Sequence[Draft], keep_rulings: bool = False) -> Match:
    """A draft's ruling stands unless the rules in force for it have changed."""
    was, now = dict(_in_force(match.setup, drafts_of(match))), dict(_in_force(setup, drafts))
    settled = {
        number: draft.ruling
        for number, draft in enumerate(drafts, 1)
        if draft.ruling and (keep_rulings or was[draft.place] == now[draft.place])
    }
    sheet = fold(record_of(match.game.name, setup, [draft.hand for draft in drafts]), settled)
    lines = (
        Line(draft.place, draft.hand, row, draft.changed or (draft.ruling or row).points != row.points)
        for draft, row in zip(drafts, sheet.rows, strict=True)
    )
    return replace(match, setup=setup, standing=sheet.standing, lines=tuple(lines))


def _in_force(setup: Setup, drafts: Sequence[Draft]) -> Iterator[tuple[int, Rules]]:
    rules = setup["rules"]
    for draft in drafts:
        rules = {**rules, **draft.hand.get("rules", {})}
        yield draft.place, rules


def carried(agreed: Hand, hand: Hand) -> dict[str, Any]:
    """The hand, with the rules and dealer that were agreed before it, unless it names its own."""
    rules = {**agreed.get("rules", {}), **hand.get("rules", {})}
    dealer = {"dealer": agreed["dealer"]} if "dealer" in agreed else {}
    return {**dealer, **hand, **({"rules": rules} if rules else {})}
