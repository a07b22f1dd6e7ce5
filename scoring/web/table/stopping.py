"""Ending a match early, and taking that back."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from referee.record import Note, Winner
from referee.rulings import Refusal
from scoring.formats.shapes import Shape
from scoring.play.matches.entries import HAND_KINDS, Entry
from scoring.play.matches.stopping import resume, stop
from scoring.storage.matches.writing import write
from scoring.web.access import match_to_score, require_scorer
from scoring.web.errors import status_of
from scoring.web.forms import asked
from scoring.web.templating import page

pages = Blueprint("stopping", __name__, url_prefix="/m/<match_id>")
_STOPPING = Shape({"winner": Winner, "reason": Note})


def _to_table(match_id: str) -> Response:
    return redirect(url_for("table.table", match_id=match_id), 303)


def _changes_the_score(entry: Entry) -> bool:
    return entry.kind in (*HAND_KINDS, "rescore", "stop", "resume")


@pages.get("/stop")
def choose(match_id: str) -> str:
    return page("table/stop.html", match_to_score(match_id, lines=False))


@pages.post("/stop")
def stop_early(match_id: str) -> Response | tuple[str, int]:
    require_scorer(match_id)
    sent = _STOPPING.read({name: request.form.get(name) or None for name in ("winner", "reason")})
    try:
        write(match_id, asked(_changes_the_score), stop(sent.get("winner"), sent.get("reason", "")))
    except Refusal as refusal:
        # The score that the choice was made on no longer stands, so the page shows the one that does.
        return page("table/stop.html", match_to_score(match_id, lines=False), faults=refusal.faults), status_of(refusal)
    return _to_table(match_id)


@pages.post("/resume")
def play_on(match_id: str) -> Response:
    require_scorer(match_id)
    write(match_id, asked(_changes_the_score), resume)
    return _to_table(match_id)
