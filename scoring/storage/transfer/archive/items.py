"""What each line of an archive holds: a row of its table, less the id of what it belongs to.

A group comes first, then its players, evenings, matches and tournaments. Nothing is forgiven here, as it is in a
record: these are the values that pages will later trust. A field that format 1 lacks is not required.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, StringConstraints, TypeAdapter
from pydantic_core import SchemaValidator

# pydantic reads the standard library's TypedDict only from Python 3.12.
from typing_extensions import TypedDict

from referee.record import MOST_HANDS, Winner
from referee.sides import Side
from scoring.formats.records import MOST_RULINGS
from scoring.play.evenings.evening import Presence
from scoring.play.evenings.queue import MOST_GUESTS
from scoring.play.matches.undoing import MOST_UNDONE
from scoring.storage.matches.earlier import leader_of_release_1
from scoring.storage.matches.writing import MOST_ENTRIES
from scoring.storage.tournaments.earlier import sheet_of_release_1

Id = Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")]
Name = Annotated[str, StringConstraints(max_length=60, pattern=r"^[^\x00]*$")]
Note = Annotated[str, StringConstraints(max_length=500, pattern=r"^[^\x00]*$")]
Code = Annotated[str, StringConstraints(pattern="^[a-z0-9_]{1,60}$")]
# Up to the end of 2076, where the Hijri calendar's tables end.
Time = Annotated[float, Field(ge=0, le=3_376_000_000)]
Day = Annotated[str, StringConstraints(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
Count = Annotated[int, Field(ge=1, le=10**9)]
Figure = Annotated[int, Field(ge=-(10**6), le=10**6)]
Seat = Annotated[int, Field(ge=1, le=6)]
Table = Annotated[str, StringConstraints(pattern="^[0-9]{1,9}$")]
Pair = Annotated[list[Figure], Field(min_length=2, max_length=2)]
Seats = Annotated[list[Id | None], Field(max_length=6)]
Rules = dict[Code, bool | Figure | Code]
# JSON has only lists for these, so the tuple itself cannot be strict.
_LIST = Field(strict=False)
_Word = bool | Figure | Name | None
_Words = Annotated[list[_Word], Field(max_length=50)]
Step = Annotated[tuple[Code, dict[Code, _Word | _Words], Figure, Figure, Code | None], _LIST]
Steps = Annotated[list[Step], Field(max_length=100)]
# Their own readers check these two.
Hand = dict[str, Any]
Ruling = dict[str, Any]


class Points(TypedDict):
    a: Figure
    b: Figure


class Held(TypedDict):
    id: Id
    created_at: Time
    # The phones that keep it. Only an archive of a whole installation has them.
    keepers: NotRequired[list[Id]]


class Season(TypedDict):
    id: Id
    name: Name
    first_day: Day
    last_day: Day


class Group(Held):
    key: Id
    name: Name
    rules: dict[Code, Rules]
    invented: bool
    seasons: NotRequired[Annotated[list[Season], Field(max_length=500)]]


class Player(TypedDict):
    id: Id
    name: Name
    emblem: NotRequired[Code | None]
    colour: NotRequired[Code | None]
    former_names: NotRequired[list[Name]]


class Guest(TypedDict):
    id: Id | None
    arrived_at: Time
    presence: Presence
    marked_at: Time


class Roster(TypedDict, total=False):
    guests: Annotated[list[Guest], Field(max_length=MOST_GUESTS)]
    way: Code
    best_of: Literal[1, 3, 5]
    series_from: dict[Table, Time]
    cleared_at: dict[Table, Time]
    reopened_at: Time
    carried_at: Time
    stamp: Time
    tournament: bool


class Evening(Held):
    # As with a match, it is left out of the archive of one group.
    key: NotRequired[Id]
    name: Name
    zone: Name
    closed: bool
    roster: Roster
    revision: Count


class Stopped(TypedDict, total=False):
    winner: Winner
    reason: Note


class Replaced(TypedDict):
    place: Count
    seat: Seat
    player: Id | None


Locked = Literal["terms", "sheet"] | None
Rulings = Annotated[list[Ruling], Field(max_length=MOST_RULINGS)]
Replacements = Annotated[list[Replaced], Field(max_length=6 * (MOST_HANDS + MOST_ENTRIES))]
Revisions = Annotated[list[Count], Field(max_length=MOST_UNDONE)]


class Setup(TypedDict):
    preset: Code
    chosen: bool
    rules: Rules
    teams: dict[Side, Name]
    seats: Seats
    played_at: Name | None
    dealer: Seat | None
    start: Points
    upcoming: Hand
    rulings: Rulings
    note: NotRequired[Note]
    stopped: NotRequired[Stopped | None]
    locked: NotRequired[Locked]
    friendly: NotRequired[bool]
    replaced: NotRequired[Replacements]


class Standing(TypedDict):
    rules: Rules
    totals: Pair
    dealer: Seat
    dealer_named: bool
    first_hand: bool
    hands: Figure
    winner: Side | None
    ending: Code | None


class Scored(TypedDict):
    outcome: Code
    taker: Side | None
    steps: Steps
    totals: Pair
    dealer: Seat
    counted: bool
    warnings: Steps


class Line(TypedDict):
    place: Count
    hand: Hand
    scored: Scored
    changed: bool


class State(TypedDict, total=False):
    """What stood before or after a change. A ruling has a shape of its own."""

    hand: Hand
    points: Points
    hands: Annotated[list[Hand], Field(max_length=MOST_HANDS)]
    totals: Points
    teams: dict[Side, Name]
    seats: Seats
    start: Points
    rules: Rules
    dealer: Seat
    played_at: Name | None
    note: Note
    stopped: Stopped
    locked: Locked
    friendly: bool


class FormerSetup(TypedDict, total=False):
    preset: Code
    rules: Rules
    upcoming: Hand
    chosen: bool
    teams: dict[Side, Name]
    seats: Seats
    played_at: Name | None
    dealer: Seat | None
    start: Points
    note: Note
    stopped: Stopped | None
    friendly: bool
    replaced: Replacements


class Reversal(TypedDict, total=False):
    lines: Annotated[list[Annotated[tuple[Count, Hand, Scored, bool], _LIST]], Field(max_length=MOST_HANDS)]
    added: Annotated[list[Count], Field(max_length=MOST_HANDS)]
    setup: FormerSetup
    rulings: Rulings
    ruled: Rulings
    bid: Hand | None
    rules: Rules
    of: Code


class Entry(TypedDict):
    revision: Count
    request_id: Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]
    kind: Code
    place: Count | None
    number: Count | None
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    reversal: Reversal | None
    made_at: Time
    by: NotRequired[Code | None]


class Match(Held):
    key: NotRequired[Id]
    evening_id: Id
    table_number: Count
    game: Code
    revision: Count
    setup: Setup
    standing: Standing
    last_place: Annotated[int, Field(ge=0, le=MOST_HANDS + MOST_ENTRIES)]
    bid: Hand | None
    reversible: Revisions
    redoable: NotRequired[Revisions]
    changed_at: Time
    lines: Annotated[list[Line], Field(max_length=MOST_HANDS)]
    entries: Annotated[list[Entry], Field(min_length=1)]


class Tournament(Held):
    key: NotRequired[Id]
    evening_id: Id
    revision: Count
    changed_at: Time
    # `tournaments.archive` checks these three.
    record: dict[str, Any]
    hall: dict[str, Any]
    tournament_notes: list[Any]


def _strictly(shape: Any) -> SchemaValidator:
    # A TypedDict takes its configuration only from what holds it.
    return TypeAdapter(shape | None, config=ConfigDict(strict=True, extra="forbid")).validator  # type: ignore[return-value]


KINDS = {"group": Group, "player": Player, "evening": Evening, "match": Match, "tournament": Tournament}
SHAPES = {kind: _strictly(shape) for kind, shape in KINDS.items()}
STATE = _strictly(State)


def seatings(kind: str, item: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """Each place in an item that names a player, as a list or dict with its index or key."""
    if kind == "evening":
        yield from ((guest, "id") for guest in item["roster"].get("guests", ()) if guest["id"])
    elif kind == "tournament":
        for seats in (team["seats"] for team in item["record"]["teams"]):
            yield from ((seats, at) for at, player in enumerate(seats) if player)
    elif kind == "match":
        states = [entry[when] for entry in item["entries"] for when in ("before", "after")]
        former = [entry["reversal"].get("setup") for entry in item["entries"] if entry["reversal"]]
        for state in (item["setup"], *states, *former):
            seats = (state or {}).get("seats", ())
            yield from ((seats, at) for at, player in enumerate(seats) if player)
            yield from ((each, "player") for each in (state or {}).get("replaced", ()) if each["player"])


def brought_up_to_date(kind: str, item: dict[str, Any]) -> dict[str, Any]:
    """An item with the columns that its format lacked."""
    if kind == "match":
        item.setdefault("redoable", [])
        for entry in item["entries"]:
            entry.setdefault("by", None)
        # Every set-up that was stored after release 1.1.0 says whether it is a friendly.
        if "friendly" not in item["setup"]:
            leader_of_release_1(item)
            sheet_of_release_1(item)
    return item
