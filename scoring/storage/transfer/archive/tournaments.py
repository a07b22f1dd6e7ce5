"""A tournament in an archive: what its line must hold, and bringing a stored one up to date."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, StringConstraints, TypeAdapter
from sqlalchemy import insert, select, update
from typing_extensions import TypedDict

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.formats.rules import rules_shape
from scoring.formats.tournaments import MOST_TEAMS, Phase
from scoring.play.tournaments.hall import MOST_TABLES
from scoring.play.tournaments.progress import progress_of
from scoring.storage.database import db
from scoring.storage.models import evenings, tournament_notes, tournaments
from scoring.storage.tournaments.earlier import hall_of_release_1
from scoring.storage.tournaments.rows import load_record
from scoring.storage.transfer.archive.items import Code, Count, Id, Name, Note, Pair, Rules, Seats, Time
from scoring.storage.transfer.pending import Outdated
from scoring.wording.translator import Translator

Item = dict[str, Any]
_Number = Annotated[int, Field(ge=0, le=10**6)]
_Teams = Annotated[list[Count], Field(max_length=2)]
_Scores = Annotated[list[Pair], Field(max_length=5)]
_Length = Annotated[int, Field(ge=1, le=5)]
_Table = Annotated[int, Field(ge=1, le=MOST_TABLES)]
_Ids = Annotated[list[Id | None], Field(max_length=5)]
_Clocks = Annotated[list[Annotated[int, Field(ge=0, le=10**10)]], Field(max_length=5)]


class _Team(TypedDict):
    name: Name
    seats: Seats
    seed: _Number
    checked_in: bool
    table: NotRequired[Annotated[int, Field(ge=0, le=MOST_TABLES)]]
    token: NotRequired[Annotated[str, StringConstraints(pattern="^[0-9a-f]{8}$")]]


class _Fixture(TypedDict):
    phase: Phase
    teams: Pair


class _Result(_Fixture, total=False):
    scores: _Scores
    absent: _Teams


class _Penalty(_Fixture):
    team: Count
    points: Count
    reason: Note


class _Withdrawal(TypedDict):
    team: Count
    phase: Phase


class _BestOf(TypedDict):
    groups: _Length
    knockout: _Length
    final: _Length


class _Record(TypedDict):
    format: Literal[1]
    name: Name
    game: Code
    preset: Code
    rules: Rules
    teams: Annotated[list[_Team], Field(max_length=MOST_TEAMS)]
    groups: _Number
    advance: _Number
    third_place: bool
    best_of: _BestOf
    results: list[_Result]
    withdrawn: list[_Withdrawal]
    penalties: NotRequired[list[_Penalty]]


class _Call(TypedDict):
    at: Time
    topic: Annotated[str, StringConstraints(pattern="^[a-z_]{0,40}$")]
    query: Annotated[str, StringConstraints(max_length=4000, pattern="^[!-~]*$")]


class _TablesCall(_Call):
    table: _Table


class _Sitting(TypedDict):
    table: _Table
    since: Time
    present: bool
    limit: NotRequired[_Number]


class _EarlierSitting(_Sitting):
    call: _Call | None


class _Signed(TypedDict):
    scores: _Scores
    teams: _Teams
    tries: _Number


class _Aside(TypedDict):
    fixture: Name
    numbering: _Number
    sheets: _Ids
    clocks: _Clocks


class _AnyHall(TypedDict):
    tables: _Table
    hours: _Number
    drawn: bool
    started: bool
    numbering: _Number
    appear: _Number
    limit: _Number
    pauses: Annotated[list[Annotated[list[Time], Field(min_length=1, max_length=2)]], Field(max_length=100)]
    open_round: _Number
    postponed: list[Name]
    sheets: dict[Name, _Ids]


class _EarlierHall(_AnyHall):
    sittings: dict[Name, _EarlierSitting]


class _Hall(_AnyHall):
    sittings: dict[Name, _Sitting]
    calls: dict[Name, _TablesCall]
    signed: dict[Name, _Signed]
    papers: dict[Name, _Ids]
    clocks: dict[Name, _Clocks]
    set_aside: list[_Aside]


class _Facts(TypedDict, total=False):
    phase: Phase
    teams: _Teams
    scores: _Scores
    absent: _Teams
    before: _Result
    reason: Note
    points: _Number
    count: _Number
    numbering: _Number


class NoteRow(TypedDict):
    revision: Count
    request_id: Annotated[Note, Field(min_length=1)]
    kind: Code
    facts: _Facts
    role: Literal["organiser", "referee", "table", "program"]
    by: Code | None
    made_at: Time


_PARTS = TypeAdapter(
    tuple[_Record, _Hall | _EarlierHall, list[NoteRow]], config=ConfigDict(strict=True, extra="forbid")
)


def check_tournament(item: Item) -> None:
    """Raises pydantic's error, or a refusal that names the part at fault."""
    record, hall, notes = item["record"], item["hall"], item["tournament_notes"]
    _PARTS.validate_python((record, hall, notes))
    _need(record["game"] in GAMES and record["preset"] in GAMES[record["game"]].presets, "game")
    # Compared as text, so that 1 is not taken for true.
    _need(
        repr(sorted(rules_shape(record["game"]).read(record["rules"]).items()))
        == repr(sorted(record["rules"].items())),
        "rules",
    )
    tournament = load_record(record, {})
    _need(all(length % 2 for length in tournament.best_of.values()), "best_of")
    _need(all(len(team.players) in (0, tournament.team_size) for team in tournament.teams), "teams")
    fixtures = progress_of(tournament).fixtures
    _need(all(team.table <= hall["tables"] for team in tournament.teams), "teams")
    _need({*hall["sittings"], *hall["sheets"], *hall["postponed"]} <= fixtures.keys(), "hall")
    in_order = [note["revision"] for note in notes] == list(range(1, len(notes) + 1)) and len(notes) == item["revision"]
    _need(in_order and len({note["request_id"] for note in notes}) == len(notes), "tournament_notes")
    _need(all(Translator("en").has(f"tournament.note.{note['kind']}") for note in notes), "tournament_notes")


def _need(truth: bool, part: str) -> None:
    if not truth:
        raise Refusal(Fault("bad_request", part))


def with_sheet_ids(hall: Item, ids: Mapping[str, str]) -> Item:
    """The hall in today's shape, with the ids that the import gave its matches."""
    hall = hall_of_release_1(hall)
    placed = {part: {key: [*map(ids.get, its)] for key, its in hall[part].items()} for part in ("sheets", "papers")}
    return (
        hall
        | placed
        | {"set_aside": [each | {"sheets": [*map(ids.get, each["sheets"])]} for each in hall["set_aside"]]}
    )


def has_gone_on(item: Item) -> bool:
    """Whether the stored tournament's history is only the start of the archive's."""
    query = select(tournament_notes.c.request_id).where(tournament_notes.c.tournament_id == item["id"])
    stored = list(db.session.scalars(query.order_by(tournament_notes.c.revision)))
    told = [note["request_id"] for note in item["tournament_notes"]]
    return len(stored) < len(told) and told[: len(stored)] == stored


def advance(item: Item, revision: int) -> None:
    """From `revision` to where the archive has it. Its key stays."""
    state = {name: item[name] for name in ("revision", "record", "hall", "changed_at")}
    unmoved = update(tournaments).where(tournaments.c.id == item["id"], tournaments.c.revision == revision)
    if not db.session.execute(unmoved.values(state).returning(tournaments.c.id)).first():
        raise Outdated
    later = item["tournament_notes"][revision:]
    db.session.execute(insert(tournament_notes), [note | {"tournament_id": item["id"]} for note in later])


def claim_evening(evening_id: str) -> None:
    """A diwaniya keeps the evening of a tournament that was deleted, and the tournament is now back."""
    db.session.execute(
        update(evenings).where(evenings.c.id == evening_id), {"roster": {"tournament": True}, "closed": False}
    )
