"""One row of the sheet: its explanation and history, correcting it, removing it, and taking that back."""

from flask import Blueprint, Response, request

from scoring.formats.sheets import write_refusal
from scoring.play.matches.changes import amend_hand, index_of, remove_hand
from scoring.play.matches.entries import HAND_KINDS, Entry
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict
from scoring.storage.matches.history import entry_text, history
from scoring.storage.matches.undoing import restore
from scoring.storage.matches.writing import Request, entries_of, place_added_by, write
from scoring.web import board
from scoring.web.access import is_keeper, must_keep, watched
from scoring.web.forms import asked, read_request_id, sent_hand
from scoring.web.templating import page
from scoring.web.visitor import translator_for

pages = Blueprint("rows", __name__, url_prefix="/m/<match_id>")


@pages.get("/hands/<int(min=1):place>")
def explain(match_id: str, place: int) -> str:
    match = watched(match_id)
    index = index_of(match, 0, place)
    line, translator = match.lines[index], translator_for(match)
    past = [entry for entry in entries_of(match_id) if entry.place == place] if line.changed else []
    return page(
        "table/hand.html",
        match,
        line=line,
        number=index + 1,
        past=[entry_text(entry, translator) for entry in past],
        keeper="edit" in request.args and is_keeper(match_id),
    )


def _asked_of(place: int) -> Request:
    return asked(lambda entry: entry.place == place and entry.kind in HAND_KINDS)


@pages.post("/hands/<int(min=1):place>")
def amend(match_id: str, place: int) -> Response | tuple[dict[str, object], int]:
    must_keep(match_id)

    def change(match: Match) -> tuple[Match, Entry]:
        return amend_hand(sent_hand(match.game), place=place)(match)

    try:
        return board.after_write(write(match_id, _asked_of(place), change))
    except Conflict as conflict:
        match = watched(match_id, lines=False)
        translator = translator_for(match)
        theirs = [entry_text(entry, translator) for entry in conflict.entries]
        return write_refusal(conflict, translator) | {"theirs": theirs, "revision": match.revision}, 409


@pages.post("/hands/<int(min=1):place>/remove")
def remove(match_id: str, place: int) -> Response:
    must_keep(match_id)
    return board.after_write(write(match_id, _asked_of(place), remove_hand(place=place)))


@pages.post("/withdraw")
def withdraw(match_id: str) -> Response | tuple[str, int]:
    """Undoes a hand that the phone sent without hearing whether it was saved."""
    must_keep(match_id)
    place = place_added_by(match_id, read_request_id(request.form.get("of")))
    if place is None or not watched(match_id).number_of(place):
        return "", 204
    response = board.after_write(write(match_id, asked(), remove_hand(place=place)))
    # The adding was this phone's write too, although it never heard so.
    added = next(entry for entry in entries_of(match_id) if entry.place == place)
    response.headers["Qaid-Written"] += f",{added.revision}"
    return response


@pages.post("/restore/<int:revision>")
def take_back(match_id: str, revision: int) -> Response:
    must_keep(match_id)
    return board.after_write(write(match_id, asked(), restore(revision)))


@pages.get("/history")
def past(match_id: str) -> str:
    match = watched(match_id, lines=False)
    told = [entry for entry in history(match_id, translator_for(match)) if entry["kind"] != "bid"]
    return page("history.html", match, entries=told[::-1])
