"""Agrees a match's set-up when its players are given by name."""

from collections.abc import Sequence
from typing import Any

from scoring.play.evenings.queue import must_be_free
from scoring.play.matches.agreements import agree
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match
from scoring.play.people import Player, find_seated, name_key, numbered
from scoring.storage.evenings.store import must_find
from scoring.storage.players import group_names, names_of, seat_players


def agree_with_names(names: Sequence[str], **terms: Any) -> Change:
    """As `agree`. Under the match's lock, it finds each player in the group or adds him."""

    def change(match: Match) -> tuple[Match, Entry]:
        evening = must_find(match.evening_id)
        sitting = {player.id: player.name for player in match.seated if player}
        apart = _told_apart(names, find_seated(names, sitting, evening.names, group_names(match.group_id)))
        seats = seat_players(match.group_id, apart, sitting, evening.names)
        known = names_of(seats)
        after, entry = agree(seated=[Player(seat, known[seat]) if seat else None for seat in seats], **terms)(match)
        on_its_table = any(current.id == match.id for current in evening.tables.values())
        if after.setup["seats"] != match.setup["seats"] and on_its_table and not match.standing.over:
            must_be_free(evening, match.table_number, seats)
        return after, entry

    return change


def _told_apart(names: Sequence[str], found: Sequence[str | None]) -> list[str]:
    """Two seats with one name are two people. The second gets a number, or no list could show which is which."""
    apart, taken = list(names), {name_key(name) for name, player in zip(names, found, strict=True) if player}
    for seat, name in enumerate(names):
        if name and not found[seat]:
            apart[seat] = numbered(name, apart) if name_key(name) in taken else name
            taken.add(name_key(name))
    return apart
