"""What a table settles between hands: names, rules, the dealer, a bid."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.record import Hand
from referee.rulings import Fault, Refusal
from referee.sides import Score, Side
from referee.switches import Rules
from scoring.play.matches.changes import index_of, next_row
from scoring.play.matches.entries import UNCHANGED, Change, Entry
from scoring.play.matches.match import Match, with_setup
from scoring.play.matches.refolding import Draft, carried, drafts_of, refold
from scoring.play.matches.undoing import reversibly
from scoring.play.people import Player


def agree(
    *,
    teams: Mapping[Side, str] | None = None,
    seated: Sequence[Player | None] | None = None,
    start: Score | None = None,
    rules: Rules | None = None,
    dealer: int | None = None,
    played_at: str | None = None,
    note: str | None = None,
    friendly: bool | None = None,
) -> Change:
    """Changes whatever is given. Rules and the dealer apply from the next hand; `seated` corrects who sits now."""

    def change(match: Match) -> tuple[Match, Entry]:
        after = match
        if rules is not None:
            after = _with_rules(after, rules)
        if teams is not None:
            after = _with(after, teams={side: name for side, name in teams.items() if name})
        if start is not None:
            after = _with(after, start=start.as_dict())
        if played_at is not None:
            after = _with(after, played_at=played_at)
        if note is not None:
            after = _with(after, note=note)
        if friendly is not None:
            after = _with(after, friendly=friendly)
        if dealer is not None:
            after = _with_dealer(after, dealer)
        after = _with_seats(after, match.seated if seated is None else seated)
        after = replace(refold(match, after.setup, drafts_of(match)), names=after.names)
        after = _judged_again(after) if rules is not None else after
        if (after.setup, after.lines) == (match.setup, match.lines):
            return match, UNCHANGED
        return reversibly(match, after, _entry_for(match, after))

    return change


def _with(match: Match, **changes: Any) -> Match:
    return replace(match, setup=with_setup(match, **changes))


def _without(fields: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {each: value for each, value in fields.items() if each != name}


def _with_rules(match: Match, rules: Rules) -> Match:
    wanted, upcoming = {**match.agreed.rules, **rules}, _without(match.setup["upcoming"], "rules")
    if not match.lines:
        preset = match.game.preset_of(wanted) or match.setup["preset"]
        return _with(match, chosen=True, preset=preset, rules=wanted, upcoming=upcoming)
    moved = _differences(match.standing.rules, wanted)
    if fixed := [switch.name for switch in match.game.switches if switch.fixed and switch.name in moved]:
        raise Refusal(*(Fault("fixed_switch", name, {"name": name}) for name in fixed))
    return _with(match, chosen=True, upcoming=upcoming | ({"rules": moved} if moved else {}))


def _judged_again(match: Match) -> Match:
    """A new rule on when a match ends cannot wait for a next hand if the match is over, or would be.

    It then holds from the last counted hand.
    """
    agreed = match.setup["upcoming"].get("rules", {})
    ending = {each.name: agreed[each.name] for each in match.game.switches if each.ends_match and each.name in agreed}
    counted = sum(line.row.counted for line in match.lines)
    if not ending or not counted:
        return match
    waiting = {name: value for name, value in agreed.items() if name not in ending}
    upcoming = _without(match.setup["upcoming"], "rules") | ({"rules": waiting} if waiting else {})
    after = refold(match, with_setup(match, upcoming=upcoming), _with_rules_from(match, counted - 1, ending))
    return after if match.standing.over or after.standing.over else match


def _with_rules_from(match: Match, index: int, rules: Rules) -> list[Draft]:
    drafts = drafts_of(match)
    if rules:
        hand = drafts[index].hand
        drafts[index] = drafts[index]._replace(hand=carried(hand, {**hand, "rules": rules}))
    return drafts


def _with_dealer(match: Match, dealer: int) -> Match:
    if match.lines:
        return _with(match, upcoming={**match.setup["upcoming"], "dealer": dealer})
    return _with(match, dealer=dealer, upcoming=_without(match.setup["upcoming"], "dealer"))


def _with_seats(match: Match, seated: Sequence[Player | None]) -> Match:
    """Fits the players and the first dealer to the size of the table, which new rules may have changed."""
    size, dealer = match.game.seats(match.setup["rules"]), match.setup["dealer"]
    fitted = [*seated, *[None] * size][:size] if any(seated[:size]) else []
    seats = [player.id if player else None for player in fitted]
    replaced = [each for each in match.setup["replaced"] if each["seat"] <= size]
    match = _with(match, seats=seats, replaced=replaced, dealer=dealer if dealer and dealer <= size else None)
    return replace(match, names={**match.names, **dict(filter(None, fitted))})


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The values of `new` that differ in `old`."""
    return {name: value for name, value in new.items() if old[name] != value}


def _terms(match: Match) -> dict[str, Any]:
    setup: Mapping[str, Any] = match.setup
    named = {name: setup[name] for name in ("teams", "seats", "start", "played_at", "note", "friendly")}
    return named | {"rules": dict(match.agreed.rules), "dealer": match.agreed.dealer}


def _entry_for(match: Match, after: Match) -> Entry:
    """Holds only the terms, and the switches, that changed."""
    old, new = _terms(match), _terms(after)
    was, became = _differences(new, old), _differences(old, new)
    if "rules" in became:
        was["rules"], became["rules"] = (
            _differences(new["rules"], old["rules"]),
            _differences(old["rules"], new["rules"]),
        )
    return Entry("rules" if "rules" in became else "setup", was, became, number=len(match.lines) + 1)


def adopt(rules: Rules, place: int) -> Change:
    """Takes up these switches from the hand at `place` on, that hand included. What was undone can still be redone."""

    def change(match: Match) -> tuple[Match, Entry]:
        index, moved = index_of(match, 0, place), _differences(match.standing.rules, rules)
        after = refold(match, with_setup(match, chosen=True), _with_rules_from(match, index, moved))
        before = {"rules": {name: match.standing.rules[name] for name in moved}}
        after, entry = reversibly(match, after, Entry("rules", before, {"rules": moved}, place, index + 1))
        return replace(after, redoable=match.redoable), entry

    return change


def rescored(match: Match) -> Match:
    """The whole match under the rules now agreed."""
    rules = dict(match.agreed.rules)
    upcoming = _without(match.setup["upcoming"], "rules")
    preset = match.game.preset_of(rules) or match.setup["preset"]
    drafts = [each._replace(hand=_without(each.hand, "rules")) for each in drafts_of(match)]
    return refold(match, with_setup(match, preset=preset, rules=rules, upcoming=upcoming), drafts)


def rescore(match: Match) -> tuple[Match, Entry]:
    after = rescored(match)
    before, became = ({"totals": each.standing.totals.as_dict()} for each in (match, after))
    return reversibly(match, after, Entry("rescore", before, became))


def call_bid(bid: Mapping[str, Any] | None) -> Change:
    """A bid whose result is not yet in; None withdraws it. As after any deed, nothing is left to redo."""

    def change(match: Match) -> tuple[Match, Entry]:
        called = None if match.standing.over else bid
        redoable = match.redoable if called == match.bid else []
        return replace(match, bid=called, redoable=redoable), Entry("bid", match.bid, bid)

    return change


def bid_in(match: Match, hand: Hand) -> dict[str, Any]:
    """The part of a hand that can be announced before it is played. It is sound if a hand could be made of it."""
    bid = {name: value for name, value in hand.items() if name in match.game.announced}
    if match.game.contract_field not in bid:
        raise Refusal(Fault("bad_request"))
    next_row(match, {**bid, "made": True})
    return bid
