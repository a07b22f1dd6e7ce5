"""Undo and redo of a stored match. They read the entry to reverse, which `play` cannot."""

from dataclasses import replace

from referee.rulings import Fault, Refusal
from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Match, named_in
from scoring.play.matches.undoing import next_undo, redone, undone
from scoring.storage.evenings.seating import if_free
from scoring.storage.matches.writing import entries_of
from scoring.storage.players import names_of


def last_deed(match: Match) -> Entry | None:
    """What undo would take back. `match.lines` must end with the last line."""
    latest = _latest(match, match.reversible)
    if not match.bid or latest is None:
        return next_undo(match, latest)
    return next_undo(match, latest, bid_last=any(each.kind == "bid" for each in entries_of(match.id, latest.revision)))


def undone_deed(match: Match) -> Entry | None:
    """What redo would bring back."""
    return _latest(match, match.redoable)


def _latest(match: Match, revisions: list[int]) -> Entry | None:
    return next(iter(entries_of(match.id, revisions[-1] - 1, revisions[-1])), None) if revisions else None


def undo(match: Match) -> tuple[Match, Entry]:
    if (entry := last_deed(match)) is None:
        raise Refusal(Fault("nothing_to_restore"))
    return _reseated(match, *undone(match, entry))


def redo(match: Match) -> tuple[Match, Entry]:
    if (entry := undone_deed(match)) is None:
        raise Refusal(Fault("nothing_to_restore"))
    return _reseated(match, *redone(match, entry))


def _reseated(match: Match, after: Match, entry: Entry) -> tuple[Match, Entry]:
    """Those who come back to the table need their names, and may have sat down at another since."""
    names = names_of(named_in(after.setup) - after.names.keys())
    return if_free(match, replace(after, names={**after.names, **names}), entry)
