"""Undo and redo, from the table screen."""

from flask import Blueprint, Response, request

from scoring.play.matches.changes import remove_hand
from scoring.play.matches.entries import HOUSEKEEPING, UNCHANGED, Entry
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict
from scoring.storage.evenings.undoing import last_deed, redo, restore, undo, undone_deed
from scoring.storage.matches.receipts import is_stored
from scoring.storage.matches.writing import Request, entries_of, place_added_by, write
from scoring.web.access import require_scorer
from scoring.web.forms import asked, read_request_id
from scoring.web.table import board

pages = Blueprint("undoing", __name__, url_prefix="/m/<match_id>")


def _is_as_seen(match: Match, deed: Entry | None, asking: Request) -> bool:
    """Whether this deed is the one that the scorer's button named: no other phone has done anything after it."""
    since = entries_of(match.id, asking.revision)
    theirs = [entry.revision for entry in since if entry.by != asking.by and entry.kind not in HOUSEKEEPING]
    return not theirs or (deed is not None and deed.revision > theirs[-1])


def _named_request() -> str | None:
    """`of` names the request that made the deed, if that was still waiting when the button was tapped."""
    return read_request_id(request.form["of"]) if request.form.get("of") else None


@pages.post("/undo")
def take_back(match_id: str) -> Response:
    require_scorer(match_id)
    asking, named = asked(), _named_request()

    def change(match: Match) -> tuple[Match, Entry]:
        if named and not is_stored(match_id, named):
            return match, UNCHANGED
        if _is_as_seen(match, last_deed(match), asking):
            return undo(match)
        if named and (place := place_added_by(match_id, named)):
            return remove_hand(place=place)(match)
        raise Conflict

    return board.after_write(write(match_id, asking, change))


@pages.post("/redo")
def bring_back(match_id: str) -> Response:
    require_scorer(match_id)
    asking, named = asked(), _named_request()

    def change(match: Match) -> tuple[Match, Entry]:
        if named and not is_stored(match_id, named):
            return match, UNCHANGED
        if not _is_as_seen(match, undone_deed(match), asking):
            raise Conflict
        return redo(match)

    return board.after_write(write(match_id, asking, change))


@pages.post("/restore/<int:revision>")
def take_back_revision(match_id: str, revision: int) -> Response:
    require_scorer(match_id)
    return board.after_write(write(match_id, asked(), restore(revision)))
