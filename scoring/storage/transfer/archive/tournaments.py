"""A tournament in an archive: what its line must hold, and bringing a stored one up to date."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, StringConstraints, TypeAdapter
from sqlalchemy import insert, select, update
from typing_extensions import TypedDict

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import MOST_TEAMS, Phase, read_fields
from scoring.play.tournaments.hall import MOST_TABLES, Hall, Number
from scoring.play.tournaments.progress import progress_of
from scoring.storage.database import db
from scoring.storage.evenings.store import store
from scoring.storage.models import tournament_notes, tournaments
from scoring.storage.tournaments.earlier import hall_of_release_1
from scoring.storage.tournaments.rows import load_record
from scoring.storage.transfer.archive.items import Code, Count, Name, Note, Pair, Seats, Time
from scoring.storage.transfer.pending import Outdated
from scoring.wording.translator import Translator

Item = dict[str, Any]
_TERMS = {"name", "game", "preset", "rules", "groups", "advance", "third_place", "best_of", "results", "withdrawn"}


class _Team(TypedDict):
    name: Name
    seats: Seats
    seed: Number
    checked_in: bool
    table: NotRequired[Annotated[int, Field(ge=0, le=MOST_TABLES)]]
    token: NotRequired[Annotated[str, StringConstraints(pattern="^[0-9a-f]{8}$")]]


class _Facts(TypedDict, total=False):
    phase: Phase
    teams: Annotated[list[Count], Field(max_length=2)]
    scores: Annotated[list[Pair], Field(max_length=5)]
    absent: Annotated[list[Count], Field(max_length=2)]
    before: "_Facts"
    reason: Note
    points: Number
    count: Number
    numbering: Number


class NoteRow(TypedDict):
    revision: Count
    request_id: Annotated[Note, Field(min_length=1)]
    kind: Code
    facts: _Facts
    role: Literal["organiser", "referee", "table", "program"]
    by: Code | None
    made_at: Time


_Teams = Annotated[list[_Team], Field(max_length=MOST_TEAMS)]
_PARTS = TypeAdapter(tuple[_Teams, Hall, list[NoteRow]], config=ConfigDict(strict=True, extra="forbid"))


def check_tournament(item: Item) -> None:
    """Raises pydantic's error, or a refusal that names the part at fault."""
    record, notes = item["record"], item["tournament_notes"]
    try:
        hall = hall_of_release_1(item["hall"])
    except (AttributeError, KeyError, TypeError):
        raise Refusal(Fault("bad_request", "hall")) from None
    _PARTS.validate_python((record.get("teams"), hall, notes))
    # The reader forgives, so the terms must be just what it makes of them. As text, 1 is not taken for true.
    terms = record | {"teams": []}
    _need(json.dumps(read_fields(terms), sort_keys=True) == json.dumps(terms, sort_keys=True), "record")
    _need(record.keys() >= _TERMS and len(record["best_of"]) == 3, "record")
    tournament = load_record(record, {})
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
    for sheets in (*hall["sheets"].values(), *hall["papers"].values(), *(each["sheets"] for each in hall["set_aside"])):
        sheets[:] = map(ids.get, sheets)
    return hall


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
    store(evening_id, roster={"tournament": True}, closed=False)
