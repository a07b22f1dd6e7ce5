"""What a table settles between hands: names, rules, the dealer, a bid, a ruling."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.rulings import Fault, Refusal
from referee.sides import Score, Side
from referee.switches import Rules
from scoring.formats.records import MOST_RULINGS
from scoring.play.evenings.queue import must_be_free
from scoring.play.matches.changes import carried, index_of, reversibly, store_lines, whole, with_setup
from scoring.play.matches.refolding import drafts_of, refold
from scoring.storage.evenings.store import must_find
from scoring.storage.groups.players import names_of, seat_players
from scoring.storage.matches.store import Match, Setup
from scoring.storage.matches.writing import Change, Entry


def agree(
    *,
    teams: Mapping[Side, str] | None = None,
    players: Sequence[str] | None = None,
    seats: Sequence[str | None] | None = None,
    start: Score | None = None,
    rules: Rules | None = None,
    dealer: int | None = None,
) -> Change:
    """Changes whatever is given. Rules and the dealer apply from the next hand; players come by name or by id."""

    def change(head: Match) -> tuple[Match, Entry]:
        match = whole(head)
        setup = with_setup(match) if rules is None else _with_rules(match, rules)
        if teams is not None:
            setup["teams"] = {side: name for side, name in teams.items() if name}
        if players is not None:
            setup["seats"] = _seated(match, players)
        if seats is not None:
            setup["seats"] = list(seats)
        if start is not None:
            setup["start"] = start.as_dict()
        if dealer is not None and match.lines:
            setup["upcoming"] = {**setup["upcoming"], "dealer": dealer}
        elif dealer is not None:
            setup["dealer"], setup["upcoming"] = dealer, {k: v for k, v in setup["upcoming"].items() if k != "dealer"}
        _fit_seats(setup, match.game.seats(setup["rules"]))
        if players is not None and setup["seats"] != match.setup["seats"] and not match.standing.winner:
            _must_not_sit_elsewhere(match, setup["seats"])
        after = refold(match, setup, drafts_of(match))
        store_lines(match, after)
        names = names_of(setup["seats"])
        after = replace(after, players=tuple(names.get(player or "", "") for player in setup["seats"]))
        was, now = _agreed(match), _agreed(after)
        moved = [name for name in was if was[name] != now[name]]
        if "rules" in moved:
            switches = [name for name in was["rules"] if was["rules"][name] != now["rules"][name]]
            was["rules"], now["rules"] = ({name: each["rules"][name] for name in switches} for each in (was, now))
        if {"rules", "dealer"} & set(moved):
            after = replace(after, reversible=[])
        before, became = ({name: each[name] for name in moved} for each in (was, now))
        return after, Entry("rules" if "rules" in moved else "setup", before, became, number=len(match.lines) + 1)

    return change


def _must_not_sit_elsewhere(match: Match, seats: Sequence[str | None]) -> None:
    evening = must_find(match.evening_id)
    if any(current.id == match.id for current in evening.tables.values()):
        must_be_free(evening, match.table_number, seats)


def _agreed(match: Match) -> dict[str, Any]:
    named = {"teams": match.setup["teams"], "seats": match.setup["seats"], "start": match.setup["start"]}
    return named | {"rules": dict(match.agreed.rules), "dealer": match.agreed.dealer}


def _seated(match: Match, names: Sequence[str]) -> list[str | None]:
    """Those who stay at the table stay the same people, even if the group has others of their name."""
    sitting = list(zip(match.players, match.setup["seats"], strict=True))
    seats: list[str | None] = []
    for name in names:
        stays = next((each for each in sitting if name and each[0] == name), None)
        seats.append(sitting.pop(sitting.index(stays))[1] if stays else None)
    found = seat_players(match.group_id, ["" if seat else name for name, seat in zip(names, seats, strict=True)], seats)
    return [seat or new for seat, new in zip(seats, found, strict=True)]


def _with_rules(match: Match, rules: Rules) -> Setup:
    wanted = {**match.agreed.rules, **rules}
    upcoming = {name: value for name, value in match.setup["upcoming"].items() if name != "rules"}
    if not match.lines:
        preset = match.game.preset_of(wanted) or match.setup["preset"]
        return with_setup(match, chosen=True, preset=preset, rules=wanted, upcoming=upcoming)
    moved = {name: value for name, value in wanted.items() if match.standing.rules[name] != value}
    if fixed := [switch.name for switch in match.game.switches if switch.fixed and switch.name in moved]:
        raise Refusal(*(Fault("fixed_switch", name, {"name": name}) for name in fixed))
    return with_setup(match, chosen=True, upcoming=upcoming | ({"rules": moved} if moved else {}))


def _fit_seats(setup: Setup, seats: int) -> None:
    setup["seats"] = [*setup["seats"], *[None] * seats][:seats] if any(setup["seats"][:seats]) else []
    if (setup["dealer"] or 0) > seats:
        setup["dealer"] = None


def adopt(rules: Rules, place: int) -> Change:
    """Takes up these switches from the hand at `place` on, that hand included."""

    def change(head: Match) -> tuple[Match, Entry]:
        match = whole(head)
        index, drafts = index_of(match, 0, place), drafts_of(match)
        moved = {name: value for name, value in rules.items() if match.standing.rules[name] != value}
        if moved:
            drafts[index] = drafts[index]._replace(
                hand=carried(drafts[index].hand, {**drafts[index].hand, "rules": moved})
            )
        after = refold(match, with_setup(match, chosen=True), drafts)
        store_lines(match, after)
        before = {"rules": {name: match.standing.rules[name] for name in moved}}
        return replace(after, reversible=[]), Entry("rules", before, {"rules": moved}, place, index + 1)

    return change


def rescored(match: Match) -> Match:
    """The whole match under the rules now agreed. Nothing is stored."""
    rules = dict(match.agreed.rules)
    upcoming = {name: value for name, value in match.setup["upcoming"].items() if name != "rules"}
    preset = match.game.preset_of(rules) or match.setup["preset"]
    drafts = [each._replace(hand={k: v for k, v in each.hand.items() if k != "rules"}) for each in drafts_of(match)]
    return refold(match, with_setup(match, preset=preset, rules=rules, upcoming=upcoming), drafts)


def rescore(head: Match) -> tuple[Match, Entry]:
    match = whole(head)
    after = rescored(match)
    before, became = ({"totals": each.standing.totals.as_dict()} for each in (match, after))
    return reversibly(match, after, Entry("rescore", before, became))


def call_bid(bid: Mapping[str, Any] | None) -> Change:
    """A bid whose result is not yet in; None withdraws it."""
    return lambda match: (replace(match, bid=None if match.standing.winner else bid), Entry("bid", match.bid, bid))


def keep_ruling(ruling: Mapping[str, Any]) -> Change:
    """Keeps a verdict (`question`, `rule`, `steps`) with the hand that is being played."""

    def change(match: Match) -> tuple[Match, Entry]:
        if len(match.setup["rulings"]) >= MOST_RULINGS:
            raise Refusal(Fault("too_long", "rulings", {"name": "rulings", "most": MOST_RULINGS}))
        place = match.last_place + 1
        setup = with_setup(match, rulings=[*match.setup["rulings"], {**ruling, "place": place}])
        return replace(match, setup=setup), Entry("ruling", None, ruling, number=match.standing.hands + 1)

    return change
