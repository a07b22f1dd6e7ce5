"""Another player takes a seat from a hand on. The hands before it stay with the one who played them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from referee.rulings import Fault, Refusal
from scoring.play.matches.entries import UNCHANGED, Change, Entry, as_change
from scoring.play.matches.match import Match, Replaced
from scoring.play.matches.undoing import reversibly
from scoring.play.people import Player

Lineup = Sequence[Player | None]


@as_change
def substitute(match: Match, seated: Lineup, place: int | None = None) -> tuple[Match, Entry]:
    """These sit from the hand at `place`, or else from the next. A newcomer stays until his seat changes again."""
    if place is None and match.standing.over:
        raise Refusal(Fault("match_over"))
    at = min(place or match.last_place + 1, match.last_place + 1)
    after = _seated_from(match, at, seated)
    if after.lineups == match.lineups:
        return match, UNCHANGED
    was, now = ({"seats": each.seats_at(at)} for each in (match, after))
    return reversibly(match, after, Entry("substitute", was, now, at, match.number_at(at)))


@as_change
def with_lineup(match: Match, hand_change: Change, seated: Lineup, number: int = 0) -> tuple[Match, Entry]:
    """Adds a hand, or corrects hand `number`, and says who sat at it, as one change that one undo takes back."""
    after, entry = hand_change(match)
    if entry.place is None:
        return substitute(seated, match.lines[number - 1].place)(match)
    return reversibly(match, _seated_from(after, entry.place, seated), entry)


def replacements(lineups: Mapping[int, Sequence[str | None]]) -> list[Replaced]:
    """From the players' ids, by the place from which they sit."""
    return [
        Replaced(place=place, seat=seat, player=old)
        for (_, before), (place, after) in pairwise(sorted(lineups.items()))
        for seat, (old, new) in enumerate(zip(before, after, strict=True), 1)
        if old != new
    ]


def _seated_from(match: Match, place: int, seated: Lineup) -> Match:
    first, lineups = match.number_at(place) - 1, match.lineups
    if len(seated) != (size := len(lineups[first])):
        raise Refusal(Fault("players_count", "players", {"given": len(seated), "seats": size}))
    for seat, (leaves, comes) in enumerate(zip(tuple(lineups[first]), seated, strict=True)):
        for lineup in lineups[first:]:
            if lineup[seat] != leaves:
                break
            lineup[seat] = comes
    for lineup in lineups[first:]:
        if twice := next((player for player in lineup if player and lineup.count(player) > 1), None):
            raise Refusal(Fault("seated_twice", "players", {"name": twice.name}))
    ids = [[player.id if player else None for player in lineup] for lineup in lineups]
    replaced = replacements(dict(zip(match.places, ids, strict=True)))
    after = match.with_setup(seats=ids[-1] if any(ids[-1]) else [], replaced=replaced)
    return replace(after, names={**match.names, **dict(filter(None, seated))})
