"""The one way in which a match changes: raise its revision, change it, and append an entry, all or nothing."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from referee.rulings import Fault, Refusal
from scoring.formats.stored_rows import save_standing
from scoring.storage.database import db
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.matches.store import Match, find_head, match_from
from scoring.storage.models import entries, matches

MOST_ENTRIES = 5000


@dataclass(frozen=True, slots=True)
class Entry:
    """One change in a match's history."""

    kind: str
    before: Any = None
    after: Any = None
    place: int | None = None
    number: int | None = None
    reversal: Any = None
    revision: int = 0
    made_at: float = field(default_factory=time.time)


@dataclass(frozen=True, slots=True)
class Request:
    """Who asks for a change: the revision that they saw, and an id that makes a retry harmless."""

    revision: int
    id: str
    # Picks out the entries made since `revision` that stand in the way. Without it, every one does.
    clashes: Callable[[Entry], bool] | None = None


@dataclass(frozen=True, slots=True)
class Written:
    match: Match
    # The revision that this request made, now or on an earlier try.
    revision: int
    retry: bool = False


class Conflict(Refusal):
    """The match has moved on. `entries` are what the asker has not seen."""

    def __init__(self, unseen: Sequence[Entry] = ()) -> None:
        super().__init__(Fault("stale_revision", "revision"))
        self.entries = unseen


class NotFound(Refusal):
    def __init__(self, code: str = "no_such_match") -> None:
        super().__init__(Fault(code))


# Takes the locked match, already at its new revision; writes any lines; returns the match as it now stands.
Change = Callable[[Match], tuple[Match, Entry]]

_THIS = update(matches).where(matches.c.id == bindparam("match"))
_RAISE = _THIS.values(revision=matches.c.revision + 1).returning(matches)
_RAISE_FROM = _RAISE.where(matches.c.revision == bindparam("seen"))
_APPEND = insert(entries)
_ENTRY_FIELDS = ("kind", "before", "after", "place", "number", "reversal", "revision", "made_at")


def write(match_id: str, request: Request, change: Change) -> Written:
    try:
        match, entry = change(_lock(match_id, request))
        match = replace(match, changed_at=entry.made_at)
        values = {name: getattr(entry, name) for name in _ENTRY_FIELDS} | {"revision": match.revision}
        db.session.execute(_APPEND, values | {"match_id": match_id, "request_id": request.id})
        db.session.execute(_THIS, {"match": match_id} | _state(match))
        commit_and_tell(match_id, match.revision)
    except (Refusal, IntegrityError):
        db.session.rollback()
        asked = (entries.c.match_id == match_id, entries.c.request_id == request.id)
        revision = db.session.scalar(select(entries.c.revision).where(*asked))
        if revision is None or (head := find_head(match_id)) is None:
            raise
        return Written(head, revision, retry=True)
    return Written(match, match.revision)


def _lock(match_id: str, request: Request) -> Match:
    # Raising the revision first takes the row's lock, so that of two phones only one goes on from each revision.
    stored = db.session.execute(_RAISE_FROM, {"match": match_id, "seen": request.revision}).first()
    if stored is None:
        stored = db.session.execute(_RAISE, {"match": match_id}).first()
        if stored is None:
            raise NotFound
        if request.clashes is None or request.revision >= stored.revision:
            raise Conflict
        if unseen := [entry for entry in entries_of(match_id, request.revision) if request.clashes(entry)]:
            raise Conflict(unseen)
    if stored.revision > MOST_ENTRIES:
        raise Refusal(Fault("too_many_changes", values={"most": MOST_ENTRIES}))
    return match_from(stored)


def _state(match: Match) -> dict[str, Any]:
    kept = {name: getattr(match, name) for name in ("key", "setup", "last_place", "bid", "reversible", "changed_at")}
    return kept | {"standing": save_standing(match.standing)}


def place_added_by(match_id: str, request_id: str) -> int | None:
    asked = (entries.c.match_id == match_id, entries.c.request_id == request_id, entries.c.kind == "add")
    place: int | None = db.session.scalar(select(entries.c.place).where(*asked))
    return place


def entries_of(match_id: str, since: int = 0, until: int = MOST_ENTRIES) -> list[Entry]:
    """The entries after revision `since`, up to and including `until`, oldest first."""
    wanted = (entries.c.match_id == match_id, entries.c.revision > since, entries.c.revision <= until)
    query = select(*(entries.c[name] for name in _ENTRY_FIELDS)).where(*wanted).order_by(entries.c.revision)
    return [Entry(**each._mapping) for each in db.session.execute(query)]
