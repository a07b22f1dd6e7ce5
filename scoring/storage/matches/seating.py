"""Agrees a match's set-up when its players are given by name."""

from collections.abc import Sequence
from typing import Any

from scoring.play.evenings.queue import must_be_free
from scoring.play.matches.agreements import agree
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match
from scoring.play.people import Player
from scoring.storage.evenings.store import must_find
from scoring.storage.groups.players import names_of, seat_players


def agree_with_names(names: Sequence[str], **terms: Any) -> Change:
    """As `agree`. Under the match's lock, it finds each player in the group or adds him."""

    def change(match: Match) -> tuple[Match, Entry]:
        evening = must_find(match.evening_id)
        sitting = {player.id: player.name for player in match.seated if player}
        seats = seat_players(match.group_id, names, sitting, evening.names)
        known = names_of(seats)
        after, entry = agree(seated=[Player(seat, known[seat]) if seat else None for seat in seats], **terms)(match)
        on_its_table = any(current.id == match.id for current in evening.tables.values())
        if after.setup["seats"] != match.setup["seats"] and on_its_table and not match.standing.over:
            must_be_free(evening, match.table_number, seats)
        return after, entry

    return change
