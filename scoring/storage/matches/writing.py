"""Stores a table's change to a match: lock it, apply the change, and append its entry, all or nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from referee.rulings import Fault, Refusal
from scoring.formats.stored_rows import save_standing
from scoring.play.matches.entries import UNCHANGED, Change, Entry
from scoring.play.matches.locking import must_keep_lock
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict, NotFound
from scoring.storage.database import db
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.matches.stamps import next_stamp
from scoring.storage.matches.store import find_head, line_values, match_from, with_lines
from scoring.storage.models import entries, lines, matches

MOST_ENTRIES = 5000


@dataclass(frozen=True, slots=True)
class Request:
    """Who asks for a change: the revision that they saw, and an id that makes a retry harmless."""

    revision: int
    id: str
    # Picks out the entries made since `revision` that stand in the way. Without it, every one does.
    clashes: Callable[[Entry], bool] | None = None
    # The tag of the phone that asks.
    by: str | None = None
    # Whether the asker stands above the match's lock.
    overrules: bool = False


@dataclass(frozen=True, slots=True)
class Written:
    match: Match
    # The revision that this request made, now or on an earlier try. 0 if it changed nothing.
    revision: int
    retry: bool = False


_THIS = update(matches).where(matches.c.id == bindparam("match"))
_RAISE = _THIS.values(revision=matches.c.revision + 1).returning(matches)
_RAISE_FROM = _RAISE.where(matches.c.revision == bindparam("seen"))
_APPEND = insert(entries)
_ADD_LINE = insert(lines)
_ENTRY_FIELDS = ("kind", "before", "after", "place", "number", "reversal", "revision", "made_at", "by")
_ENTRIES = (
    select(*entries.c[_ENTRY_FIELDS])
    .where(entries.c.match_id == bindparam("match"))
    .where(entries.c.revision > bindparam("since"), entries.c.revision <= bindparam("until"))
    .order_by(entries.c.revision)
)


def write(match_id: str, request: Request, change: Change, *, lines: bool = True) -> Written:
    """Without `lines` the change is given only the match's head, and may add lines but not read them."""
    try:
        before = _lock(match_id, request)
        if lines:
            before = _whole(before)
        match, entry = change(before)
        if entry is UNCHANGED:
            db.session.rollback()
            return Written(replace(before, revision=before.revision - 1), 0, retry=True)
        if not request.overrules:
            must_keep_lock(before, match, entry)
        match = _store(before, match, entry, request)
        commit_and_tell(match_id, match.revision)
    except (Refusal, IntegrityError):
        db.session.rollback()
        asked = (entries.c.match_id == match_id, entries.c.request_id == request.id)
        revision = db.session.scalar(select(entries.c.revision).where(*asked))
        if revision is None or (head := find_head(match_id)) is None:
            raise
        return Written(head, revision, retry=True)
    return Written(match, match.revision)


def write_within(match_id: str, request: Request, change: Change) -> Match:
    """A change that stands above the match's lock, within the caller's transaction. The caller commits, and tells."""
    before = _whole(_lock(match_id, request))
    return _store(before, *change(before), request)


def _store(before: Match, match: Match, entry: Entry, request: Request) -> Match:
    entry = replace(entry, made_at=next_stamp(match.evening_id))
    match = replace(match, changed_at=entry.made_at)
    _store_lines(before, match)
    values = {name: getattr(entry, name) for name in _ENTRY_FIELDS} | {"revision": match.revision, "by": request.by}
    db.session.execute(_APPEND, values | {"match_id": match.id, "request_id": request.id})
    db.session.execute(_THIS, {"match": match.id} | _state(match))
    return match


def _whole(head: Match) -> Match:
    match = with_lines(head)
    assert match, "a locked match cannot move on"
    return match


def _store_lines(match: Match, after: Match) -> None:
    old, new = ({line.place: line for line in each.lines} for each in (match, after))
    if gone := [place for place, line in old.items() if new.get(place) != line]:
        db.session.execute(delete(lines).where(lines.c.match_id == match.id, lines.c.place.in_(gone)))
    if come := [line_values(match.id, line) for place, line in new.items() if old.get(place) != line]:
        db.session.execute(_ADD_LINE, come)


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
    kept = {
        name: getattr(match, name)
        for name in ("key", "setup", "last_place", "bid", "reversible", "redoable", "changed_at")
    }
    return kept | {"standing": save_standing(match.standing)}


def place_added_by(match_id: str, request_id: str) -> int | None:
    asked = (entries.c.match_id == match_id, entries.c.request_id == request_id, entries.c.kind == "add")
    place: int | None = db.session.scalar(select(entries.c.place).where(*asked))
    return place


def entries_of(match_id: str, since: int = 0, until: int = MOST_ENTRIES) -> list[Entry]:
    """The entries after revision `since`, up to and including `until`, oldest first."""
    stored = db.session.execute(_ENTRIES, {"match": match_id, "since": since, "until": until})
    return [Entry(**each._mapping) for each in stored]
