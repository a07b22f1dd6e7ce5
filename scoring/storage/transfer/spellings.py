"""A name typed over another on the set-up page: it may correct a spelling, or seat another person."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.play.matches.match import Match
from scoring.play.people import Player, find_player, find_seated, look_alike
from scoring.storage.evenings.store import must_find
from scoring.storage.groups.people import rename_player
from scoring.storage.matches.seats import matches_seating
from scoring.storage.models import matches
from scoring.storage.players import group_names
from scoring.storage.transfer.erasing import merge_players, shared_matches


class Retyped(NamedTuple):
    # Counts from 0.
    seat: int
    old: Player
    name: str
    # Whom the group knows by that name, if anyone.
    known: str | None

    @property
    def is_certain(self) -> bool:
        """Only a hamza, a capital or a space has changed."""
        return self.known == self.old.id


def retyped(match: Match, names: Sequence[str], *, keeps_group: bool) -> list[Retyped]:
    """The seats whose new names could be corrections. A guest cannot rename someone who has played other evenings."""
    if match.setup["locked"]:
        return []
    evening, everyone = must_find(match.evening_id), group_names(match.group_id)
    sitting = {player.id: player.name for player in match.seated if player}
    found = find_seated(names, sitting, evening.names, everyone)

    def could_correct(old: Player, name: str, known: str | None) -> bool:
        others = {player: theirs for player, theirs in everyone.items() if player != old.id}
        if known == old.id:
            return not find_player(name, others)
        if old.id in found or known in sitting:
            return False
        if known:
            return look_alike(old.name, name) and not shared_matches(match.group_id, old.id, known)
        # Last time's players are usually replaced, not corrected.
        return not find_player(name, others) and (look_alike(old.name, name) or old.id not in evening.carried)

    return [
        Retyped(seat, old, name, known)
        for seat, (old, name, known) in enumerate(zip(match.seated, names, found, strict=False))
        if old and name and name != old.name and could_correct(old, name, known)
        if keeps_group or not _has_a_past(match, old.id)
    ]


def _has_a_past(match: Match, player: str) -> bool:
    elsewhere = (matches.c.group_id == match.group_id, matches.c.evening_id != match.evening_id)
    return bool(matches_seating([player], *elsewhere))


def correct(group_id: str, spelling: Retyped) -> None:
    """On every sheet and roster."""
    if spelling.known and not spelling.is_certain:
        merge_players(group_id, spelling.old.id, spelling.known)
    else:
        rename_player(group_id, spelling.old.id, spelling.name)
