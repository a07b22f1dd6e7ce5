"""When a hand may be one that another phone has just recorded, although the scorer's screen already showed it."""

from collections.abc import Sequence

from referee.game import Game
from scoring.play.matches.changes import same_hand
from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Line

# No deal is played in less time than this.
ANY_HAND_SECONDS = 45
SAME_HAND_SECONDS = 180


def just_recorded(game: Game, line: Line, entries: Sequence[Entry], by: str | None, at: float) -> list[Entry]:
    """Of the latest entries, the other phones' hands that `line`, entered by one phone at this time, may repeat."""
    removed = {entry.place for entry in entries if entry.kind == "remove"}
    added = [entry for entry in entries if entry.kind == "add" and entry.place not in removed]

    def may_be(entry: Entry) -> bool:
        same = entry is added[-1] and same_hand(game, line.hand, line.row, entry)
        return at - entry.made_at < (SAME_HAND_SECONDS if same else ANY_HAND_SECONDS)

    return [entry for entry in added if entry.by not in (None, by) and may_be(entry)]
