"""Every change to a stored match: lock it, apply the change, append its entry and tell its viewers, all or nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from referee.rulings import Fault, Refusal
from referee.sides import Score
from scoring.play.matches.entries import UNCHANGED, Change, Entry
from scoring.play.matches.locking import must_keep_lock
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict, NotFound
from scoring.storage.database import db, in_batches, new_id, transaction
from scoring.storage.keepers import revoke
from scoring.storage.matches.receipts import is_lost
from scoring.storage.matches.stamps import next_stamp
from scoring.storage.matches.store import find_head, heads_from, line_values, match_from, state_of, with_lines
from scoring.storage.models import entries, lines, matches
from scoring.storage.news import announce

MOST_ENTRIES = 5000
# Begins the request id of an entry that is no part of how the match was played. Comparing histories leaves it out.
UNPLAYED = "unplayed:"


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
    # Seconds for which the change waited on its phone.
    waited: float = 0
    # When the entries were made that the change rests on.
    follows: Sequence[float] = ()


@dataclass(frozen=True, slots=True)
class Written:
    match: Match
    # The revision that this request made, now or on an earlier try. 0 if it changed nothing.
    revision: int
    retry: bool = False


_THIS = update(matches).where(matches.c.id == bindparam("match"))
_RAISE_ANY = update(matches).values(revision=matches.c.revision + 1).returning(matches)
_RAISE = _RAISE_ANY.where(matches.c.id == bindparam("match"))
_APPEND = insert(entries)
_ADD_LINE = insert(lines)
_ENTRY_FIELDS = ("kind", "before", "after", "place", "number", "reversal", "revision", "made_at", "by", "request_id")
# Indexed or seldom changed, so they are written only when they differ.
_HOME = ("key", "group_id", "evening_id", "table_number")
_ENTRIES = select(*entries.c[_ENTRY_FIELDS]).where(entries.c.match_id == bindparam("match")).order_by("revision")
_BETWEEN = _ENTRIES.where(entries.c.revision > bindparam("since"), entries.c.revision <= bindparam("until"))


def write(match_id: str, request: Request, change: Change, *, lines: bool = True) -> Written:
    """Without `lines` the change is given only the match's head, and may add lines but not read them."""
    try:
        with transaction():
            head = _lock(match_id, request)
            before = _whole(head) if lines else head
            match, entry = change(before)
            if entry is UNCHANGED:
                db.session.execute(_THIS, {"match": match_id, "revision": before.revision - 1})
                return Written(replace(before, revision=before.revision - 1), 0, retry=True)
            if not request.overrules:
                must_keep_lock(before, match, entry)
            match = replace(match, changed_at=next_stamp(match.evening_id))
            # A tournament's clock judges a hand by when it was played. An evening orders its hands by their arrival.
            made_at = max(match.changed_at - request.waited * bool(before.setup["locked"]), before.created_at)
            entry = replace(entry, made_at=made_at, by=request.by, request_id=request.id)
            _store([(before, match, [entry])])
    except (Refusal, IntegrityError):
        db.session.rollback()
        made = entry_made_by(match_id, request.id)
        if made is None or (found := find_head(match_id)) is None:
            raise
        return Written(found, made.revision, retry=True)
    return Written(match, match.revision)


@transaction()
def revise(
    match_ids: Iterable[str], change: Callable[[Match], tuple[Match, *tuple[Entry, ...]]], *, lines: bool = False
) -> None:
    """Changes these matches however they stand, as merging or importing does. A change may make several entries."""
    for batch in in_batches(match_ids):
        changes = []
        for head in heads_from(db.session.execute(_RAISE_ANY.where(matches.c.id.in_(batch))).all()):
            before = _whole(head) if lines else head
            match, *told = change(before)
            changes.append((before, match, told))
        if changes:
            _store(changes)


def delete_matches(which: ColumnElement[bool]) -> int:
    gone = db.session.execute(delete(matches).where(which).returning(matches.c.id, matches.c.revision)).all()
    revoke(*(each.id for each in gone))
    announce({each.id: each.revision + 1 for each in gone})
    return len(gone)


def _store(changes: Sequence[tuple[Match, Match, Sequence[Entry]]]) -> None:
    """Each is a locked match, what it has become, and an entry for each revision from the one that locking gave it."""
    moved = [name for name in _HOME if any(getattr(old, name) != getattr(new, name) for old, new, _ in changes)]
    states: list[dict[str, Any]] = []
    history = []
    for before, match, told in changes:
        _store_lines(before, match)
        for revision, entry in enumerate(told, before.revision):
            values = {name: getattr(entry, name) for name in _ENTRY_FIELDS}
            history.append(
                values | {"match_id": match.id, "revision": revision, "request_id": entry.request_id or new_id()}
            )
        state = state_of(match) | {name: getattr(match, name) for name in moved}
        states.append(state | {"match": match.id, "revision": before.revision + len(told) - 1})
    db.session.execute(_APPEND, history)
    db.session.execute(_THIS, states)
    announce({state["match"]: state["revision"] for state in states})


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
    stored = db.session.execute(_RAISE, {"match": match_id}).first()
    if stored is None:
        raise NotFound
    if request.clashes:
        _must_not_clash(stored, request, request.clashes)
    elif stored.revision != request.revision + 1:
        raise Conflict
    if stored.revision > MOST_ENTRIES:
        raise Refusal(Fault("too_many_changes", values={"most": MOST_ENTRIES}))
    return match_from(stored)


def _must_not_clash(stored: Any, request: Request, clashes: Callable[[Entry], bool]) -> None:
    lost = [each for each in request.follows if is_lost(stored.id, each)]
    if lost or request.revision >= stored.revision:
        # The asker has seen what is not stored, so the database has gone back to a backup.
        backup = Entry("backup", after={"totals": Score(*stored.standing["totals"]).as_dict()})
        since = [entry for entry in entries_of(stored.id) if lost and entry.made_at > min(lost)]
        raise Conflict([backup, *filter(clashes, since)], "went_back")
    missed = entries_of(stored.id, request.revision) if stored.revision > request.revision + 1 else []
    if unseen := list(filter(clashes, missed)):
        raise Conflict(unseen)


def entry_made_by(match_id: str, request_id: str) -> Entry | None:
    stored = db.session.execute(_ENTRIES.where(entries.c.request_id == request_id), {"match": match_id}).first()
    return Entry(**stored._mapping) if stored else None


def place_added_by(match_id: str, request_id: str) -> int | None:
    entry = entry_made_by(match_id, request_id)
    return entry.place if entry and entry.kind == "add" else None


def entries_of(match_id: str, since: int = 0, until: int = 2**31 - 1) -> list[Entry]:
    """The entries after revision `since`, up to and including `until`, oldest first."""
    stored = db.session.execute(_BETWEEN, {"match": match_id, "since": since, "until": until})
    return [Entry(**each._mapping) for each in stored]
