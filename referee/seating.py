"""Who sat where, in a match whose players may change between hands."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import TypeVar

from referee.record import Record
from referee.sheet import Sheet

Who = TypeVar("Who", bound=Hashable)


def lineups(record: Record) -> list[tuple[str, ...]]:
    """Who sat at each hand, and then who sits for the next."""
    hands = (*record.hands, record.upcoming)
    return list(accumulate(hands, lambda names, hand: tuple(hand.get("players", names)), initial=record.players))[1:]


def players_at(record: Record, number: int) -> tuple[str, ...]:
    """Hands count from 1. Past the last, it is those who sit now."""
    return lineups(record)[min(number - 1, len(record.hands))]


def credited(sat: Sequence[Sequence[Who | None]], sheet: Sheet) -> list[Who | None]:
    """Who gets each seat's result: whoever sat in it for the most counted hands, and of equals the later.

    `sat` is laid out as `lineups` gives it.
    """
    counted = [lineup for lineup, row in zip(sat, sheet.rows, strict=False) if row.counted] or sat[-1:]
    # Of equals, `most_common` gives the one that it met first.
    return once_each([Counter(reversed(seat)).most_common(1)[0][0] for seat in zip(*counted, strict=True)])


def once_each(seats: Sequence[Who | None]) -> list[Who | None]:
    """Nobody gets two results from one match, though he changed seats or two spellings of him were merged."""
    return [None if who in seats[:seat] else who for seat, who in enumerate(seats)]
