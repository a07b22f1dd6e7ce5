"""What each line of an archive holds: a row of its table, less the id of what it belongs to.

A group comes first, then its players, evenings, matches and tournaments. Nothing is forgiven here, as it is in a
record: these are the values that pages will later trust. A field that format 1 lacks is not required.
"""

from collections.abc import Iterator
from datetime import date
from functools import reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter

# pydantic reads the standard library's TypedDict only from Python 3.12.
from typing_extensions import TypedDict, is_typeddict

from referee.record import MOST_HANDS, Stopped
from referee.sides import Side
from scoring.formats.records import MOST_RULINGS
from scoring.formats.tournaments import Phase
from scoring.play.evenings.evening import Guest, Roster
from scoring.play.evenings.queue import MOST_GUESTS
from scoring.play.matches.match import MOST_SEATS, Setup
from scoring.play.standings.periods import Season
from scoring.play.tournaments.hall import Hall
from scoring.storage.matches.earlier import leader_of_release_1
from scoring.storage.matches.writing import MOST_ENTRIES
from scoring.storage.tournaments.earlier import hall_of_release_1, sheet_of_release_1
from scoring.storage.transfer.pair_names import without_pair_names

# Also a hand, a ruling or a tournament's record, which their own readers check.
Item = dict[str, Any]
Id = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Name = Annotated[str, Field(max_length=60, pattern=r"^[^\x00]*$")]
Note = Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")]
Code = Annotated[str, Field(pattern="^[a-z0-9_]{1,60}$")]
Day = Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$"), AfterValidator(date.fromisoformat)]
# Up to the end of 2076, where the Hijri calendar's tables end.
Time = Annotated[float, Field(ge=0, le=3_376_000_000)]
Count = Annotated[int, Field(ge=1, le=10**9)]
Number = Annotated[int, Field(ge=0, le=10**6)]
Figure = Annotated[int, Field(ge=-(10**6), le=10**6)]
Pair = Annotated[list[Figure], Field(min_length=2, max_length=2)]
Points = Annotated[dict[Side, Figure], Field(min_length=2)]
Seat = Annotated[int, Field(ge=1, le=MOST_SEATS)]
Seats = Annotated[list[Id | None], Field(max_length=MOST_SEATS)]
TimesByTable = dict[Annotated[str, Field(pattern="^[0-9]{1,9}$")], Time]
Rules = dict[Code, bool | Figure | Code]
Rulings = Annotated[list[Item], Field(max_length=MOST_RULINGS)]
# JSON has only lists, so a tuple cannot be strict.
_LIST = Field(strict=False)
_Word = bool | Figure | Name | None
_Words = Annotated[list[_Word], Field(max_length=50)]
Step = Annotated[tuple[Code, dict[Code, _Word | _Words], Figure, Figure, Code | None], _LIST]
Steps = Annotated[list[Step], Field(max_length=100)]


def _limited(hint: Any, *, partial: bool = False, **limits: Any) -> Any:
    """One of the program's own shapes, with a limit on every value. `limits` are for fields, however deep."""
    origin, args = get_origin(hint), [_limited(each, **limits) for each in get_args(hint)]
    if is_typeddict(hint):
        fields = {name: limits.get(name) or _limited(each, **limits) for name, each in get_type_hints(hint).items()}
        optional = {name: NotRequired[fields[name]] for name in (fields if partial else hint.__optional_keys__)}
        return TypedDict(hint.__name__, fields | optional)  # type: ignore[operator]
    if origin in (list, dict, tuple):
        return origin[*args]
    return reduce(or_, args) if origin in (Union, UnionType) else {str: Name, int: Number, float: Time}.get(hint, hint)


_Season: Any = _limited(Season, id=Id, first_day=Day, last_day=Day)
_Guest: Any = _limited(Guest, id=Id | None)
_Guests = Annotated[list[_Guest], Field(max_length=MOST_GUESTS)]
_Roster: Any = _limited(
    Roster, guests=_Guests, best_of=Literal[1, 3, 5], series_from=TimesByTable, cleared_at=TimesByTable
)
_Stopped: Any = _limited(Stopped, reason=Note)
# A history holds only the parts that changed.
_Setup: Any = _limited(
    Setup,
    partial=True,
    rules=Rules,
    seats=Seats,
    seat=Seat,
    dealer=Seat | None,
    player=Id | None,
    start=Points,
    rulings=Rulings,
    note=Note,
    reason=Note,
)


class Held(TypedDict):
    id: Id
    created_at: Time
    # The archive of one group has only that group's key, and only that of a whole installation has keepers.
    key: NotRequired[Id]
    keepers: NotRequired[list[Id]]


class Group(Held):
    name: Name
    rules: dict[Code, Rules]
    invented: bool
    seasons: NotRequired[Annotated[list[_Season], Field(max_length=500)]]


class Player(TypedDict):
    id: Id
    name: Name
    emblem: NotRequired[Code | None]
    colour: NotRequired[Code | None]
    former_names: NotRequired[list[Name]]


class Evening(Held):
    name: Name
    zone: Name
    closed: bool
    roster: _Roster
    revision: Count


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
    hand: Item
    scored: Scored
    changed: bool


class State(_Setup, total=False):  # type: ignore[call-arg,misc]
    """What stood before or after a change, unless that was a bid or a ruling."""

    hand: Item
    points: Points
    hands: Annotated[list[Item], Field(max_length=MOST_HANDS)]
    totals: Points
    dealer: Seat
    stopped: _Stopped


class Reversal(TypedDict, total=False):
    lines: Annotated[list[Annotated[tuple[Count, Item, Scored, bool], _LIST]], Field(max_length=MOST_HANDS)]
    added: list[Count]
    setup: _Setup
    rulings: Rulings
    ruled: Rulings
    bid: Item | None
    rules: Rules
    of: Code


class Change(TypedDict):
    revision: Count
    request_id: Annotated[Note, Field(min_length=1)]
    kind: Code
    made_at: Time
    by: Code | None


class Entry(Change):
    place: Count | None
    number: Count | None
    before: Item | None
    after: Item | None
    reversal: Reversal | None


class Played(Held):
    evening_id: Id
    revision: Count
    changed_at: Time


class Match(Played):
    table_number: Count
    game: Code
    setup: _Setup
    standing: Standing
    last_place: Annotated[int, Field(ge=0, le=MOST_HANDS + MOST_ENTRIES)]
    bid: Item | None
    reversible: list[Count]
    redoable: list[Count]
    lines: list[Line]
    entries: Annotated[list[Entry], Field(min_length=1)]


class Team(TypedDict):
    name: Name
    seats: Seats
    seed: Number
    checked_in: bool
    table: NotRequired[Number]
    token: NotRequired[Annotated[str, Field(pattern="^[0-9a-f]{8}$")]]


class Facts(TypedDict, total=False):
    phase: Phase
    teams: Annotated[list[Count], Field(max_length=2)]
    scores: Annotated[list[Pair], Field(max_length=5)]
    absent: list[Count]
    before: "Facts"
    reason: Note
    points: Number
    count: Number
    numbering: Number


class TournamentNote(Change):
    facts: Facts
    role: Literal["organiser", "referee", "table", "program"]


class Tournament(Played):
    record: Item
    hall: Hall
    tournament_notes: list[TournamentNote]


def _strictly(shape: Any) -> TypeAdapter[Any]:
    # A TypedDict takes its configuration only from what holds it.
    return TypeAdapter(shape | None, config=ConfigDict(strict=True, extra="forbid"))


KINDS = {"group": Group, "player": Player, "evening": Evening, "match": Match, "tournament": Tournament}
SHAPES = {kind: _strictly(shape) for kind, shape in KINDS.items()}
STATE, TEAMS = _strictly(State), _strictly(list[Team])


def seatings(kind: str, item: Item) -> Iterator[tuple[Any, Any]]:
    """Each place in an item that names a player, as a list or dict with its index or key."""
    if kind == "evening":
        yield from ((guest, "id") for guest in item["roster"].get("guests", ()) if guest["id"])
    elif kind == "tournament":
        for seats in (team["seats"] for team in item["record"]["teams"]):
            yield from ((seats, at) for at, player in enumerate(seats) if player)
    elif kind == "match":
        states = [entry[when] for entry in item["entries"] for when in ("before", "after")]
        former = [entry["reversal"].get("setup") for entry in item["entries"] if entry["reversal"]]
        for state in filter(None, (item["setup"], *states, *former)):
            yield from ((state["seats"], at) for at, player in enumerate(state.get("seats", ())) if player)
            yield from ((each, "player") for each in state.get("replaced", ()) if each["player"])


def bring_up_to_date(kind: str, item: Item) -> None:
    """Gives an item of an earlier format today's shape, as the migrations do in a database."""
    if kind == "tournament":
        item["hall"] = hall_of_release_1(item["hall"])
    elif kind == "match":
        item.setdefault("redoable", [])
        for entry in item["entries"]:
            entry.setdefault("by", None)
        # Every set-up that was stored after release 1.1.0 says whether it is a friendly.
        if "friendly" not in item["setup"]:
            item["setup"] = without_pair_names(item["setup"], item["entries"][0]["after"])
            leader_of_release_1(item)
            sheet_of_release_1(item)
