"""One row of the sheet: its explanation and history, and correcting or removing it or its rulings."""

from flask import Blueprint, Response, request

from scoring.formats.rulings import steps_of
from scoring.play.matches.changes import amend_hand, index_of, remove_hand
from scoring.play.matches.entries import HAND_KINDS, Entry
from scoring.play.matches.match import Match
from scoring.play.matches.rulings import remove_ruling
from scoring.play.refusals import Conflict, NotFound
from scoring.storage.matches.history import entry_text, history
from scoring.storage.matches.receipts import is_lost
from scoring.storage.matches.writing import Request, entries_of, place_added_by, write
from scoring.web.access import is_scorer, require_scorer, watched
from scoring.web.forms import asked, read_request_id, sent_hand
from scoring.web.table import board
from scoring.web.table.clashes import asked_unless, conflict_reply
from scoring.web.templating import page
from scoring.web.visitor import translator_for

pages = Blueprint("rows", __name__, url_prefix="/m/<match_id>")


@pages.get("/hands/<int(min=1):place>")
def explain(match_id: str, place: int) -> str:
    match = watched(match_id)
    index = index_of(match, 0, place)
    line, translator = match.lines[index], translator_for(match)
    past = [entry for entry in entries_of(match_id) if entry.place == place]
    return page(
        "table/hand.html",
        match,
        line=line,
        number=index + 1,
        past=[entry_text(entry, translator) for entry in past] if line.changed else [],
        added=next((entry.made_at for entry in past if entry.kind == "add"), 0),
        rulings=[[translator.step(step) for step in steps_of(ruling)] for ruling in match.rulings_at(place)],
        form_rules=board.form_rules(match, board.rules_at(match, place)),
        keeper="edit" in request.args and is_scorer(match_id) and match.setup["locked"] != "sheet",
    )


def _asked_of(place: int, kinds: tuple[str, ...] = HAND_KINDS) -> Request:
    return asked_unless(lambda entry: entry.place == place and entry.kind in kinds)


@pages.post("/hands/<int(min=1):place>")
def amend(match_id: str, place: int) -> Response:
    require_scorer(match_id)

    def change(match: Match) -> tuple[Match, Entry]:
        return amend_hand(sent_hand(match.game), place=place)(match)

    try:
        return board.after_write(write(match_id, _asked_of(place), change))
    except Conflict as conflict:
        match, added = watched(match_id), request.form.get("added", type=float)
        if not (number := match.number_of(place)) or (added and is_lost(match_id, added)):
            return conflict_reply(match, conflict, gone=True)
        return conflict_reply(match, conflict, replaces=match.lines[number - 1].row.points.as_dict())


@pages.post("/mend")
def mend(match_id: str) -> Response:
    """Corrects a hand that the phone knows only by the request that added it."""
    require_scorer(match_id)
    place = place_added_by(match_id, read_request_id(request.form.get("of")))
    if place is None:
        raise NotFound("no_such_hand")
    return amend(match_id, place)


@pages.post("/hands/<int(min=1):place>/remove")
def remove(match_id: str, place: int) -> Response:
    require_scorer(match_id)
    return board.after_write(write(match_id, _asked_of(place), remove_hand(place=place)))


@pages.post("/hands/<int(min=1):place>/unrule")
def unrule(match_id: str, place: int) -> Response:
    require_scorer(match_id)
    change = remove_ruling(place, request.form.get("index", -1, type=int))
    return board.after_write(write(match_id, _asked_of(place, ("ruling", "withdrawal")), change))


@pages.post("/withdraw")
def withdraw(match_id: str) -> Response | tuple[str, int]:
    """Removes a hand that the phone knows only by the request that added it."""
    require_scorer(match_id)
    place = place_added_by(match_id, read_request_id(request.form.get("of")))
    if place is None or not watched(match_id).number_of(place):
        return "", 204
    return board.after_write(write(match_id, asked(), remove_hand(place=place)))


@pages.get("/history")
def past(match_id: str) -> str:
    match = watched(match_id, lines=False)
    told = [entry for entry in history(match_id, translator_for(match)) if entry["kind"] != "bid"]
    return page("table/history.html", match, entries=told[::-1])
