"""Undo and redo, from the table screen."""

from flask import Blueprint, Response, request

from scoring.play.matches.changes import remove_hand
from scoring.play.matches.entries import HOUSEKEEPING, UNCHANGED, Change, Entry
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict
from scoring.storage.evenings.undoing import last_deed, redo, undo, undone_deed
from scoring.storage.matches.writing import entries_of, entry_made_by, place_added_by, write
from scoring.web.access import require_scorer
from scoring.web.forms import asked, read_request_id
from scoring.web.table import board

pages = Blueprint("undoing", __name__, url_prefix="/m/<match_id>")


def _is_as_seen(match: Match, deed: Entry | None) -> bool:
    """Whether this deed is the one that the scorer's button named: no other phone has done anything after it."""
    asking = asked()
    since = entries_of(match.id, asking.revision)
    theirs = [entry.revision for entry in since if entry.by != asking.by and entry.kind not in HOUSEKEEPING]
    return not theirs or (deed is not None and deed.revision > theirs[-1])


def _unless_lost(match_id: str, change: Change) -> Response:
    """`of` names the request that made the deed, if that was still waiting when the button was tapped."""
    require_scorer(match_id)

    def if_stored(match: Match) -> tuple[Match, Entry]:
        lost = request.form.get("of") and not entry_made_by(match_id, read_request_id(request.form["of"]))
        return (match, UNCHANGED) if lost else change(match)

    return board.after_write(write(match_id, asked(), if_stored))


@pages.post("/undo")
def take_back(match_id: str) -> Response:
    def change(match: Match) -> tuple[Match, Entry]:
        if _is_as_seen(match, last_deed(match)):
            return undo(match)
        if request.form.get("of") and (place := place_added_by(match_id, read_request_id(request.form["of"]))):
            return remove_hand(place=place)(match)
        raise Conflict

    return _unless_lost(match_id, change)


@pages.post("/redo")
def bring_back(match_id: str) -> Response:
    def change(match: Match) -> tuple[Match, Entry]:
        if not _is_as_seen(match, undone_deed(match)):
            raise Conflict
        return redo(match)

    return _unless_lost(match_id, change)
