"""What a table settles between hands: names, rules, the dealer, a bid."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.record import Hand
from referee.rulings import Fault, Refusal
from referee.sides import Score, Side
from referee.switches import Rules
from scoring.play.matches.changes import index_of, next_row
from scoring.play.matches.entries import UNCHANGED, Entry, as_change
from scoring.play.matches.match import Match
from scoring.play.matches.refolding import differences, refold, rules_in_force, under_rules
from scoring.play.matches.undoing import reversibly
from scoring.play.people import Player


@as_change
def agree(
    match: Match,
    *,
    teams: Mapping[Side, str] | None = None,
    seated: Sequence[Player | None] | None = None,
    start: Score | None = None,
    rules: Rules | None = None,
    dealer: int | None = None,
    played_at: str | None = None,
    note: str | None = None,
    friendly: bool | None = None,
) -> tuple[Match, Entry]:
    """Changes whatever is given. Rules and the dealer apply from the next hand; `seated` corrects who sits now."""
    given = {
        "teams": teams and {side: name for side, name in teams.items() if name},
        "start": start and start.as_dict(),
        "played_at": played_at,
        "note": note,
        "friendly": friendly,
    }
    wanted = {**match.agreed.rules, **(rules or {})}
    after = match.with_setup(**{name: value for name, value in given.items() if value is not None})
    after = _with_dealer(after, dealer) if dealer else after
    after = _with_seats(after, match.seated if seated is None else seated, match.game.seats(wanted))
    after = refold(after) if rules is None else _with_rules(after, wanted)
    if (after.setup, after.lines) == (match.setup, match.lines):
        return match, UNCHANGED
    return reversibly(match, after, _entry_for(match, after))


def _with_rules(match: Match, wanted: Rules) -> Match:
    """They hold from the next hand.

    A rule on when a match ends cannot wait for one if the match is over, or would be. It holds from the last counted.
    """
    moved = [switch for switch in match.game.switches if wanted[switch.name] != match.standing.rules[switch.name]]
    if match.lines and (fixed := [switch.name for switch in moved if switch.fixed]):
        raise Refusal(*(Fault("fixed_switch", name, {"name": name}) for name in fixed))
    later = under_rules(match.with_setup(chosen=True), [*rules_in_force(match)[:-1], wanted])
    ending = {switch.name: wanted[switch.name] for switch in moved if switch.ends_match}
    counted = sum(line.row.counted for line in later.lines)
    if not ending or not counted:
        return later
    sooner = _with_rules_from(later, counted - 1, ending)
    return sooner if later.standing.over or sooner.standing.over else later


def _with_rules_from(match: Match, index: int, rules: Rules) -> Match:
    return under_rules(
        match, [{**old, **rules} if at >= index else old for at, old in enumerate(rules_in_force(match))]
    )


def _with_dealer(match: Match, dealer: int) -> Match:
    if match.lines:
        return match.with_setup(upcoming={**match.setup["upcoming"], "dealer": dealer})
    upcoming = {name: value for name, value in match.setup["upcoming"].items() if name != "dealer"}
    return match.with_setup(dealer=dealer, upcoming=upcoming)


def _with_seats(match: Match, seated: Sequence[Player | None], size: int) -> Match:
    """Fits the players and the first dealer to the size of the table, which new rules may have changed."""
    dealer = match.setup["dealer"]
    fitted = [*seated, *[None] * size][:size] if any(seated[:size]) else []
    seats = [player.id if player else None for player in fitted]
    replaced = [each for each in match.setup["replaced"] if each["seat"] <= size]
    match = match.with_setup(seats=seats, replaced=replaced, dealer=dealer if dealer and dealer <= size else None)
    return replace(match, names={**match.names, **dict(filter(None, fitted))})


def _terms(match: Match) -> dict[str, Any]:
    setup: Mapping[str, Any] = match.setup
    named = {name: setup[name] for name in ("teams", "seats", "start", "played_at", "note", "friendly")}
    return named | {"rules": dict(match.agreed.rules), "dealer": match.agreed.dealer}


def _entry_for(match: Match, after: Match) -> Entry:
    """Holds only the terms, and the switches, that changed."""
    old, new = _terms(match), _terms(after)
    was, became = differences(new, old), differences(old, new)
    if "rules" in became:
        was["rules"], became["rules"] = differences(new["rules"], old["rules"]), differences(old["rules"], new["rules"])
    return Entry("rules" if "rules" in became else "setup", was, became, number=len(match.lines) + 1)


@as_change
def adopt(match: Match, rules: Rules, place: int) -> tuple[Match, Entry]:
    """Takes up these switches from the hand at `place` on, that hand included."""
    index, moved = index_of(match, 0, place), differences(match.standing.rules, rules)
    after = _with_rules_from(match.with_setup(chosen=True), index, moved)
    before = {"rules": {name: match.standing.rules[name] for name in moved}}
    return reversibly(match, after, Entry("rules", before, {"rules": moved}, place, index + 1))


def rescored(match: Match) -> Match:
    """The whole match under the rules now agreed."""
    return under_rules(match, [match.agreed.rules] * (len(match.lines) + 1))


def rescore(match: Match) -> tuple[Match, Entry]:
    after = rescored(match)
    before, became = ({"totals": each.standing.totals.as_dict()} for each in (match, after))
    return reversibly(match, after, Entry("rescore", before, became))


@as_change
def call_bid(match: Match, bid: Mapping[str, Any] | None) -> tuple[Match, Entry]:
    """A bid whose result is not yet in; None withdraws it. As after any deed, nothing is left to redo."""
    called = None if match.standing.over else bid
    redoable = match.redoable if called == match.bid else []
    return replace(match, bid=called, redoable=redoable), Entry("bid", match.bid, bid)


def bid_in(match: Match, hand: Hand) -> dict[str, Any]:
    """The part of a hand that can be announced before it is played. It is sound if a hand could be made of it."""
    bid = {name: value for name, value in hand.items() if name in match.game.announced}
    if match.game.contract_field not in bid:
        raise Refusal(Fault("bad_request"))
    next_row(match, {**bid, "made": True})
    return bid
