"""The facts that a table entered. Hands stay plain mappings, shaped as in a match record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypedDict

from referee.sides import NOTHING, Score, Side
from referee.switches import Rules

Hand = Mapping[str, Any]
Suit = Literal["S", "H", "D", "C"]
MOST_POINTS = 1000
MOST_HANDS = 500
# The reason for stopping a match that was played without Qaid, and of which only the winner is known.
REPORTED = "reported"


@dataclass(frozen=True, slots=True)
class Longest:
    """Marks how many characters or items a field may hold."""

    size: int


Name = Annotated[str, Longest(60)]
Note = Annotated[str, Longest(500)]


class AnyHand(TypedDict, total=False):
    """The fields that a hand of any game may have, apart from `rules` and `redeal`, which its game shapes."""

    points: dict[Side, int]
    adjust: dict[Side, int]
    reason: Note
    dealer: int
    # Who sits in each seat from this hand on.
    players: list[Name | None]
    seat: int
    trump: Suit
    note: Note


# The leader is whoever is ahead on the hands as they now stand.
Winner = Literal["a", "b", "leader"]


class Stopped(TypedDict, total=False):
    # With no winner the match counts for nobody.
    winner: Winner
    reason: Note


@dataclass(frozen=True, slots=True)
class Record:
    game: str
    preset: str
    # Every switch, as it stood at the first hand.
    rules: Rules
    hands: tuple[Hand, ...] = ()
    teams: Mapping[Side, str] = field(default_factory=dict)
    # Those who began, in seat order, or empty. An unnamed seat is "".
    players: tuple[str, ...] = ()
    played_at: str | None = None
    dealer: int | None = None
    start: Score = NOTHING
    # The `rules`, `dealer` and `players` agreed for the hand that is not yet entered.
    upcoming: Hand = field(default_factory=dict)
    # The referee's verdicts on disputes; they change no points.
    rulings: tuple[Mapping[str, Any], ...] = ()
    # Given for a match that was ended before its target.
    stopped: Stopped | None = None
    note: str = ""
    # It is listed and printed, but counts in no standings, rating or award.
    friendly: bool = False
