"""Folds a stored match again after a correction, without rescoring the hands that it did not touch."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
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


def refold(match: Match, drafts: Sequence[Draft] | None = None, keep_rulings: bool = False, **changes: Any) -> Match:
    """`changes` are to the set-up. A draft's ruling stands unless the rules in force for it have changed."""
    drafts = drafts_of(match) if drafts is None else drafts
    setup = match.with_setup(**changes).setup
    was, now = _rules_by_place(match.setup, match.lines), _rules_by_place(setup, drafts)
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


def _rules_by_place(setup: Setup, hands: Sequence[Line | Draft]) -> dict[int, Rules]:
    named = (each.hand.get("rules", {}) for each in hands)
    _, *rules = accumulate(named, lambda old, new: {**old, **new}, initial=setup["rules"])
    return dict(zip((each.place for each in hands), rules, strict=True))


def rules_in_force(match: Match) -> list[Rules]:
    """Every switch, for each hand and then for the next."""
    return [*_rules_by_place(match.setup, match.lines).values(), match.agreed.rules]


def under_rules(match: Match, rules: Sequence[Rules], drafts: Sequence[Draft] | None = None) -> Match:
    """`rules` is laid out as `rules_in_force` gives it. Each hand then names only the switches that change at it."""
    drafts = drafts_of(match) if drafts is None else drafts
    *changes, last = (differences(*pair) for pair in pairwise([rules[0], *rules]))
    named = [each._replace(hand=_naming(each.hand, change)) for each, change in zip(drafts, changes, strict=True)]
    upcoming = _naming(match.setup["upcoming"], last)
    preset = match.game.preset_of(rules[0]) or match.setup["preset"]
    return refold(match, named, preset=preset, rules=dict(rules[0]), upcoming=upcoming)


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The values of `new` that differ in `old`."""
    return {name: value for name, value in new.items() if old[name] != value}


def _naming(hand: Hand, rules: Rules) -> dict[str, Any]:
    return {name: value for name, value in hand.items() if name != "rules"} | ({"rules": rules} if rules else {})


def carried(agreed: Hand, hand: Hand) -> dict[str, Any]:
    """The hand, with the rules and dealer that were agreed before it, unless it names its own."""
    dealer = {"dealer": agreed["dealer"]} if "dealer" in agreed else {}
    return _naming({**dealer, **hand}, {**agreed.get("rules", {}), **hand.get("rules", {})})
