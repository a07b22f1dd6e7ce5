"""When a hand may be one that has just been recorded, although nothing stands in the way of saving it."""

from collections.abc import Sequence

from referee.game import Game
from scoring.play.matches.entries import HAND_KINDS, Entry
from scoring.play.matches.match import Line

# No deal is played in less time than this.
ANY_HAND_SECONDS = 45
SAME_HAND_SECONDS = 180


def just_recorded(game: Game, line: Line, entries: Sequence[Entry], by: str | None, at: float) -> list[Entry]:
    """Of the latest entries, the other phones' hands that `line`, entered by one phone at this time, may repeat."""
    removed = {entry.place for entry in entries if entry.kind == "remove"}
    added = [entry for entry in entries if entry.kind == "add" and entry.place not in removed]

    def may_be(entry: Entry) -> bool:
        return at - entry.made_at < ANY_HAND_SECONDS or (entry is added[-1] and _repeats(game, line, entry, at))

    return [entry for entry in added if entry.by not in (None, by) and may_be(entry)]


def repeated(game: Game, line: Line, entries: Sequence[Entry], at: float) -> list[Entry]:
    """The last change to the hands, whoever made it, if it has just added this same hand."""
    last = [entry for entry in entries if entry.kind in HAND_KINDS][-1:]
    return [entry for entry in last if _repeats(game, line, entry, at)]


def _repeats(game: Game, line: Line, entry: Entry, at: float) -> bool:
    """Either scorer may have typed the other side's count, or just points."""
    if entry.kind != "add" or at - entry.made_at >= SAME_HAND_SECONDS:
        return False
    ours, theirs = line.hand, entry.after["hand"]
    typed = "points" in ours or "points" in theirs
    compared = ("redeal", "adjust", *(() if typed else (game.contract_field, game.declarer)))
    same_points = entry.after["points"] == line.row.points.as_dict()
    return same_points and all(ours.get(name) == theirs.get(name) for name in compared)
