"""Who is here, who is playing and who is next, worked out from the roster and the matches."""

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from referee.rulings import Fault, Refusal
from referee.sides import side_of
from scoring.play.evenings.evening import Evening, Guest, Presence
from scoring.play.matches.match import Match

# How long winners keep their seats from other tables while they decide what to play next.
WINNERS_HOLD = 10 * 60
MOST_GUESTS = 500
# Someone who is marked as gone and back within this time keeps his turn: it was a slip of the thumb.
SLIP_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    presence: Presence
    arrived_at: float
    marked_at: float
    # When he arrived or last got up from a table.
    waiting_since: float
    sat: int = 0
    # The match at which he is sitting, finished or not.
    at: Match | None = None
    won: bool = False

    @property
    def playing(self) -> bool:
        return self.at is not None and not self.at.standing.over

    @property
    def guest(self) -> Guest:
        return Guest(id=self.id, arrived_at=self.arrived_at, presence=self.presence, marked_at=self.marked_at)


def people(evening: Evening) -> list[Person]:
    """Everyone on the roster or in a match, the longest wait first; at equal waits, whoever has played less."""
    found: dict[str, Person] = {}
    for guest in evening.roster.get("guests", ()):
        if guest["id"] in evening.names and guest["id"] not in found:
            found[guest["id"]] = Person(**guest, name=evening.names[guest["id"]], waiting_since=guest["arrived_at"])
    for match, got_up in _sittings(evening):
        began = match.created_at
        # One who gave up his seat waits behind those who never had one.
        left = [(each["seat"], each["player"], began) for each in match.setup["replaced"]]
        sitting = [(seat, player, got_up) for seat, player in enumerate(evening.seats_of(match), 1)]
        for player, (seat, until) in {player: (seat, until) for seat, player, until in (*left, *sitting)}.items():
            if player and player in evening.names:
                person = found.get(player) or Person(player, evening.names[player], "here", began, began, began)
                found[player] = _after_sitting(person, match, seat, until)
    return sorted(found.values(), key=lambda person: (person.waiting_since, person.sat, _tie(evening, person)))


def _sittings(evening: Evening) -> list[tuple[Match, float | None]]:
    """Each match, oldest first, with the time its players got up. A later correction does not move that time."""
    sittings = []
    following: dict[int, float] = {}
    for match in reversed(evening.matches):
        times = (following.get(match.table_number), evening.cleared_at(match))
        sittings.append((match, min(filter(None, times), default=None)))
        following[match.table_number] = match.created_at
    return sittings[::-1]


def _after_sitting(person: Person, match: Match, seat: int, got_up: float | None) -> Person:
    # Whoever was marked away and then sat down to a later match is back.
    presence = "here" if match.created_at > person.marked_at else person.presence
    person = replace(person, sat=person.sat + 1, presence=presence)
    if got_up is not None:
        return replace(
            person, at=person.at if person.playing else None, waiting_since=max(person.waiting_since, got_up)
        )
    since = max(person.waiting_since, match.changed_at) if match.standing.over else math.inf
    if person.playing and match.standing.over:
        return person
    return replace(person, at=match, won=match.standing.winner == side_of(seat), waiting_since=since)


def _tie(evening: Evening, person: Person) -> bytes:
    """Orders people with equal claims at random, but the same way each time that the queue is shown."""
    return sha256(f"{evening.id} {person.id} {person.sat}".encode()).digest()


def available(evening: Evening, table: int) -> list[Person]:
    """Those who could sit at this table, in the order of their claim to a seat."""

    def claim(person: Person) -> int:
        if person.at is None:
            return 0
        if person.at.table_number == table:
            return 1
        return 2 if person.won and time.time() - person.at.changed_at < WINNERS_HOLD else 0

    here = (person for person in people(evening) if person.presence == "here")
    return sorted((person for person in here if not busy_elsewhere(person, table)), key=claim)


def busy_elsewhere(person: Person, table: int) -> bool:
    return person.playing and person.at is not None and person.at.table_number != table


def must_be_free(evening: Evening, table: int, seats: Sequence[str | None]) -> None:
    for person in people(evening):
        if person.id in seats and person.at and busy_elsewhere(person, table):
            raise Refusal(Fault("at_other_table", "seats", {"name": person.name, "table": person.at.table_number}))


def marked(evening: Evening, players: Collection[str | None], presence: Presence) -> list[Guest]:
    """Everyone, with these people marked. Newcomers, and those who had left, join the back of the queue."""
    guests, now = {person.id: person.guest for person in people(evening)}, evening.now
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
