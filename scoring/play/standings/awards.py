"""A group's trophies. Each is a record, and passes to whoever equals it."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from referee.games import GAMES
from scoring.play.standings.feats import BIG_HAND, CLOSE, COMEBACK, ROUT
from scoring.play.standings.results import DatedResult

GAME_FEATS = tuple(name for game in GAMES.values() for name in game.feat_names)
# In the order in which they are shown.
AWARDS = (
    *("streak", "duo", "comeback", "upset", "declarer"),
    *GAME_FEATS,
    *("wall", "big_hand", "rout", "whisker", "lightning", "marathon"),
)
_FEWEST_WINS = ("whisker", "lightning")
# What an award takes: at least this many, or at most where the fewest wins. Any other takes one.
_FLOORS = {"streak": 2, "duo": 2, "upset": 50, "declarer": 3, "wall": 2, "lightning": 5, "marathon": 12}
# These are points, so their floors are shares of the match's target.
_SHARES = {"comeback": COMEBACK, "big_hand": BIG_HAND, "rout": ROUT, "whisker": CLOSE}


class Award(TypedDict):
    value: int
    holders: list[str]
    match_id: str
    hand: int | None
    day: str


def latest_won(awards: Mapping[str, Award]) -> list[tuple[str, Award]]:
    """The newest first."""
    held = [(name, awards[name]) for name in AWARDS if name in awards]
    return sorted(held, key=lambda each: each[1]["day"], reverse=True)


def _deserves(name: str, value: int, target: int) -> bool:
    floor = _SHARES[name] * target if name in _SHARES else _FLOORS.get(name, 1)
    return 0 < value <= floor if name in _FEWEST_WINS else value >= floor


def offer(
    awards: dict[str, Award],
    name: str,
    value: int,
    holders: Sequence[str],
    played: DatedResult,
    hand: int | None = None,
) -> None:
    if not holders or not _deserves(name, value, played.result["target"]):
        return
    held = awards.get(name)
    if held and (value > held["value"] if name in _FEWEST_WINS else value < held["value"]):
        return
    if held and (held["value"], held["match_id"]) == (value, played.match_id):
        # Equalled in the same match: it is shared.
        holders = list(dict.fromkeys([*held["holders"], *holders]))
    awards[name] = Award(value=value, holders=list(holders), match_id=played.match_id, hand=hand, day=played.day)
