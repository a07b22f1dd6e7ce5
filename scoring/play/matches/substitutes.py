"""Another player takes a seat from a hand on. The hands before it stay with the one who played them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from referee.rulings import Fault, Refusal
from scoring.play.matches.entries import UNCHANGED, Change, Entry
from scoring.play.matches.match import Match, Replaced, with_setup
from scoring.play.matches.undoing import reversibly
from scoring.play.people import Player

Lineup = Sequence[Player | None]


def substitute(seated: Lineup, place: int | None = None) -> Change:
    """These sit from the hand at `place`, or else from the next. A newcomer stays until his seat changes again."""

    def change(match: Match) -> tuple[Match, Entry]:
        if place is None and match.standing.over:
            raise Refusal(Fault("match_over"))
        at = min(place or match.last_place + 1, match.last_place + 1)
        lineups = {at: seated}
        for later in sorted({each["place"] for each in match.setup["replaced"] if each["place"] > at}):
            seats = zip(
                lineups[max(lineups)],
                match.seats_at(later - 1),
                match.seats_at(later),
                match.seated_at(later),
                strict=True,
            )
            lineups[later] = [stays if before == after else comes for stays, before, after, comes in seats]
        return _substituted(match, lineups)

    return change


def _substituted(match: Match, lineups: Mapping[int, Lineup]) -> tuple[Match, Entry]:
    after, place = _seated_from(match, lineups), min(lineups)
    if after.setup == match.setup:
        return match, UNCHANGED
    was, now = ({"seats": each.seats_at(place)} for each in (match, after))
    return reversibly(match, after, Entry("substitute", was, now, place, match.number_at(place)))


def with_lineup(hand_change: Change, seated: Lineup, number: int = 0) -> Change:
    """Adds a hand, or corrects hand `number`, and says who sat at it, as one change that one undo takes back."""

    def change(match: Match) -> tuple[Match, Entry]:
        after, entry = hand_change(match)
        if entry.place is None:
            return _substituted(match, {match.lines[number - 1].place: seated})
        return reversibly(match, _seated_from(after, {entry.place: seated}), entry)

    return change


def replacements(lineups: Mapping[int, Sequence[str | None]]) -> list[Replaced]:
    """From the players' ids, by the place from which they sit."""
    return [
        Replaced(place=place, seat=seat, player=old)
        for (_, before), (place, after) in pairwise(sorted(lineups.items()))
        for seat, (old, new) in enumerate(zip(before, after, strict=True), 1)
        if old != new
    ]


def _seated_from(match: Match, given: Mapping[int, Lineup]) -> Match:
    size, first, names = match.game.seats(match.setup["rules"]), min(given), dict(match.names)
    # A substitution since the hand before is at this same hand, so this one replaces it.
    earlier = max((line.place for line in match.lines if line.place < first), default=0)
    places = {0, *(each["place"] for each in match.setup["replaced"] if not earlier < each["place"] <= first)}
    lineups = {place: match.seats_at(place) for place in places}
    for place, seated in given.items():
        if len(seated) != size:
            raise Refusal(Fault("players_count", "players", {"given": len(seated), "seats": size}))
        if twice := next((player for player in seated if player and seated.count(player) > 1), None):
            raise Refusal(Fault("seated_twice", "players", {"name": twice.name}))
        lineups[place] = [player.id if player else None for player in seated]
        names.update(filter(None, seated))
    seats = lineups[max(lineups)]
    setup = with_setup(match, seats=seats if any(seats) else [], replaced=replacements(lineups))
    return replace(match, setup=setup, names=names)
