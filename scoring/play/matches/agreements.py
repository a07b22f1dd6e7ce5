"""What a table settles between hands: names, rules, the dealer, a bid, a ruling."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.record import Hand
from referee.rulings import Fault, Refusal
from referee.sides import Score, Side
from referee.switches import Rules
from scoring.formats.records import MOST_RULINGS
from scoring.play.matches.changes import carried, index_of, next_row, reversibly
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match, with_setup
from scoring.play.matches.refolding import drafts_of, refold
from scoring.play.people import Player


def agree(
    *,
    teams: Mapping[Side, str] | None = None,
    seated: Sequence[Player | None] | None = None,
    start: Score | None = None,
    rules: Rules | None = None,
    dealer: int | None = None,
) -> Change:
    """Changes whatever is given. Rules and the dealer apply from the next hand."""

    def change(match: Match) -> tuple[Match, Entry]:
        after = match
        if rules is not None:
            after = _with_rules(after, rules)
        if teams is not None:
            after = _with(after, teams={side: name for side, name in teams.items() if name})
        if start is not None:
            after = _with(after, start=start.as_dict())
        if dealer is not None:
            after = _with_dealer(after, dealer)
        after = _with_seats(after, match.seated if seated is None else seated)
        after = replace(refold(match, after.setup, drafts_of(match)), players=after.players)
        entry = _entry_for(match, after)
        # What was removed under other rules, or another dealer, cannot be put back as it was.
        reversible = [] if entry.after.keys() & {"rules", "dealer"} else match.reversible
        return replace(after, reversible=reversible), entry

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


def _with_dealer(match: Match, dealer: int) -> Match:
    if match.lines:
        return _with(match, upcoming={**match.setup["upcoming"], "dealer": dealer})
    return _with(match, dealer=dealer, upcoming=_without(match.setup["upcoming"], "dealer"))


def _with_seats(match: Match, seated: Sequence[Player | None]) -> Match:
    """Fits the players and the first dealer to the size of the table, which new rules may have changed."""
    size, dealer = match.game.seats(match.setup["rules"]), match.setup["dealer"]
    fitted = [*seated, *[None] * size][:size] if any(seated[:size]) else []
    seats = [player.id if player else None for player in fitted]
    match = _with(match, seats=seats, dealer=dealer if dealer and dealer <= size else None)
    return replace(match, players=tuple(player.name if player else "" for player in fitted))


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The values of `new` that differ in `old`."""
    return {name: value for name, value in new.items() if old[name] != value}


def _terms(match: Match) -> dict[str, Any]:
    named = {"teams": match.setup["teams"], "seats": match.setup["seats"], "start": match.setup["start"]}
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
    """Takes up these switches from the hand at `place` on, that hand included."""

    def change(match: Match) -> tuple[Match, Entry]:
        index, drafts = index_of(match, 0, place), drafts_of(match)
        moved = _differences(match.standing.rules, rules)
        if moved:
            drafts[index] = drafts[index]._replace(
                hand=carried(drafts[index].hand, {**drafts[index].hand, "rules": moved})
            )
        after = refold(match, with_setup(match, chosen=True), drafts)
        before = {"rules": {name: match.standing.rules[name] for name in moved}}
        return replace(after, reversible=[]), Entry("rules", before, {"rules": moved}, place, index + 1)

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
    """A bid whose result is not yet in; None withdraws it."""
    return lambda match: (replace(match, bid=None if match.standing.over else bid), Entry("bid", match.bid, bid))


def keep_ruling(ruling: Mapping[str, Any]) -> Change:
    """Keeps a verdict (`question`, `rule`, `steps`) with the hand that is being played."""

    def change(match: Match) -> tuple[Match, Entry]:
        if len(match.setup["rulings"]) >= MOST_RULINGS:
            raise Refusal(Fault("too_long", "rulings", {"name": "rulings", "most": MOST_RULINGS}))
        place = match.last_place + 1
        setup = with_setup(match, rulings=[*match.setup["rulings"], {**ruling, "place": place}])
        return replace(match, setup=setup), Entry("ruling", None, ruling, number=match.standing.hands + 1)

    return change


def bid_in(match: Match, hand: Hand) -> dict[str, Any]:
    """The part of a hand that can be announced before it is played. It is sound if a hand could be made of it."""
    bid = {name: value for name, value in hand.items() if name in match.game.announced}
    if match.game.contract_field not in bid:
        raise Refusal(Fault("bad_request"))
    next_row(match, {**bid, "made": True})
    return bid
