"""What a keeper changes about an evening: who is here, its name, its series and its tables."""

import time
from collections.abc import Collection, Sequence
from dataclasses import replace

from referee.rulings import Fault, Refusal
from scoring.play.evenings.queue import people
from scoring.play.evenings.series import series_at
from scoring.storage.evenings.store import Evening, Guest, Presence, Roster, changing, store
from scoring.storage.groups.players import group_names, seat_players
from scoring.wording.spellings import plain

MOST_GUESTS = 500
# Someone who is marked as gone and back within this time keeps his turn: it was a slip of the thumb.
SLIP_SECONDS = 120


def must_be_going(evening: Evening) -> None:
    if not evening.going:
        raise Refusal(Fault("evening_over"))


def amend(evening: Evening, changes: Roster) -> Evening:
    """For an evening that is held by `changing`."""
    roster = evening.roster | changes
    store(evening.id, roster=roster)
    return replace(evening, roster=roster)


def marked(evening: Evening, players: Collection[str | None], presence: Presence) -> list[Guest]:
    """Everyone, with these people marked. Newcomers, and those who had left, join the back of the queue."""
    guests, now = {person.id: person.guest for person in people(evening)}, time.time()
    for player in filter(None, players):
        guest = guests.get(player)
        if guest is None or guest["presence"] != presence:
            # Names given together queue in the order given.
            now += 1e-6
            gone = guest and guest["presence"] == "left" and now - guest["marked_at"] > SLIP_SECONDS
            arrived_at = guest["arrived_at"] if guest and not gone else now
            guests[player] = Guest(id=player, arrived_at=arrived_at, presence=presence, marked_at=now)
    if len(guests) > MOST_GUESTS:
        raise Refusal(Fault("too_many_guests", "names", {"most": MOST_GUESTS}))
    return list(guests.values())


def arrive(evening_id: str, names: Sequence[str]) -> None:
    """A name that the group knows, however its hamzas are written, is that person."""
    with changing(evening_id) as evening:
        must_be_going(evening)
        # Tonight's people come last, so that they outrank their namesakes.
        known = [*group_names(evening.group_id).items(), *evening.names.items()]
        exact, alike = {name: player for player, name in known}, {plain(name): player for player, name in known}
        players = []
        for name in names:
            player = exact.get(name) or alike.get(plain(name)) or str(seat_players(evening.group_id, [name])[0])
            alike.setdefault(plain(name), player)
            players.append(player)
        amend(evening, {"guests": marked(evening, players, "here")})


def mark(evening_id: str, player: str, presence: Presence) -> None:
    with changing(evening_id) as evening:
        must_be_going(evening)
        if not group_names(evening.group_id).get(player):
            raise Refusal(Fault("unknown_guest", "player"))
        amend(evening, {"guests": marked(evening, [player], presence)})


def rename(evening_id: str, name: str) -> None:
    with changing(evening_id):
        store(evening_id, name=name)


def play_best_of(evening_id: str, best_of: int) -> None:
    """The match on each table counts, finished or not, and so does the series that it is part of."""
    with changing(evening_id) as evening:
        must_be_going(evening)
        since = {}
        for table in {match.table_number for match in evening.matches}:
            series = series_at(evening, table)
            since[str(table)] = series.began_at if series else evening.played_at(table)[-1].created_at
        amend(evening, {"best_of": best_of, "series_from": since})


def clear_table(evening_id: str, match_id: str) -> None:
    """Sends the players of this match back to the queue. The match stays as it is."""
    with changing(evening_id) as evening:
        must_be_going(evening)
        for number, match in evening.tables.items():
            if match.id == match_id:
                amend(evening, {"cleared_at": evening.roster.get("cleared_at", {}) | {str(number): time.time()}})


def close(evening_id: str) -> None:
    with changing(evening_id):
        store(evening_id, closed=True)


def reopen(evening_id: str) -> None:
    with changing(evening_id) as evening:
        store(evening_id, closed=False)
        amend(evening, {"reopened_at": time.time()})
