"""Who would play next at a table: the same again, the winners with the queue, or a fresh draw."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count, zip_longest

from referee.sides import SIDES, Side, side_of
from scoring.play.evenings.evening import Evening
from scoring.play.evenings.queue import available

Seats = list[str | None]
WAYS = ("rematch", "winners", "draw")


def side_in(seats: Sequence[str | None], side: Side) -> frozenset[str]:
    return frozenset(player for seat, player in enumerate(seats, 1) if player and side_of(seat) == side)


def partnerships(seats: Sequence[str | None]) -> frozenset[frozenset[str]]:
    return frozenset(side_in(seats, side) for side in SIDES)


def lineups(evening: Evening, table: int, size: int, draws: int = 0) -> dict[str, Seats]:
    """The line-up for each way that makes sense here. `draws` counts how often the draw was asked for again."""
    last = evening.tables.get(table)
    free = [person.id for person in available(evening, table)]
    before = evening.seats_of(last) if last else []
    # Seeded, so that every phone shows the same draw before anyone taps; by the key, so that nobody foresees it.
    seed = f"{evening.key} {table} {last and last.id} {draws}"
    ways: dict[str, Seats] = {}
    if last:
        ways["rematch"] = _rematch(before, free, size)
        winner = last.standing.winner
        if winner and side_in(before, winner):
            staying = _winners_stay(before, winner, free, size)
            if set(staying) != set(ways["rematch"]):
                ways["winners"] = staying
    if len(free) >= size or not last:
        ways["draw"] = _draw(free[:size], size, seed, before)
    return ways


def _resized(before: Seats, free: list[str], size: int) -> Seats:
    """Those still free keep their sides. At a smaller table, each side keeps those with the best claim."""
    seats = [player if player in free else None for player in before]
    if size >= len(seats):
        return [*seats, *[None] * (size - len(seats))]
    sides = []
    for side in (seats[0::2], seats[1::2]):
        staying = [player for player in free if player in side][: size // 2]
        sides.append([player for player in side if player in staying])
    paired = [player for pair in zip_longest(*sides) for player in pair]
    return [*paired, *[None] * (size - len(paired))]


def _rematch(before: Seats, free: list[str], size: int) -> Seats:
    # A seat that had no name still has its player in it.
    unnamed = {index for index, player in enumerate(before) if player is None}
    seats = _resized(before, free, size)
    if not any(before):
        return seats
    others = iter(sorted((player for player in free if player not in seats), key=lambda player: player not in before))
    return [player or (None if index in unnamed else next(others, None)) for index, player in enumerate(seats)]


def _winners_stay(before: Seats, winner: Side, free: list[str], size: int) -> Seats:
    winners = side_in(before, winner)
    seats = _resized([player if player in winners else None for player in before], free, size)
    unnamed = {index for index, player in enumerate(before) if player is None and side_of(index + 1) == winner}
    others = iter(player for player in free if player not in seats)
    # The challengers sit down first: the head of the queue plays against the winners, not with them.
    for index in sorted(range(size), key=lambda index: side_of(index + 1) == winner):
        if seats[index] is None and index not in unnamed:
            seats[index] = next(others, None)
    return seats


def _draw(players: list[str], size: int, seed: str, before: Seats) -> Seats:
    """A draw that gives the same partners again is drawn again."""
    shuffles = (_shuffled(players, f"{seed} {attempt}") for attempt in count())
    drawn = next(each for each in shuffles if len(players) < size or partnerships(each) != partnerships(before))
    return [*drawn, *[None] * (size - len(drawn))]


def _shuffled(players: list[str], seed: str) -> list[str]:
    return sorted(players, key=lambda player: sha256(f"{seed} {player}".encode()).digest())
