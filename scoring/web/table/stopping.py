"""Ending a match early, and taking that back."""

from collections.abc import Sequence

from flask import Blueprint, request
from werkzeug import Response

from referee.record import Note, Winner
from referee.rulings import Fault
from scoring.formats.shapes import Shape
from scoring.play.matches.entries import HAND_KINDS, Entry
from scoring.play.matches.stopping import resume, stop
from scoring.storage.matches.writing import write
from scoring.web.access import match_to_score, require_scorer
from scoring.web.forms import asked
from scoring.web.replies import refusals_on, to_table
from scoring.web.templating import page

pages = Blueprint("stopping", __name__, url_prefix="/m/<match_id>")
_STOPPING = Shape({"winner": Winner, "reason": Note})


def _changes_the_score(entry: Entry) -> bool:
    return entry.kind in (*HAND_KINDS, "rescore", "stop", "resume")


@pages.get("/stop")
def choose(match_id: str, faults: Sequence[Fault] = ()) -> str:
    return page("table/stop.html", match_to_score(match_id, lines=False), faults=faults)


@pages.post("/stop")
def stop_early(match_id: str) -> Response:
    require_scorer(match_id)
    sent = _STOPPING.read({name: request.form.get(name) or None for name in ("winner", "reason")})
    # If the score that the choice was made on no longer stands, the page shows the one that does.
    with refusals_on(choose, match_id):
        write(match_id, asked(_changes_the_score), stop(sent.get("winner"), sent.get("reason", "")))
    return to_table(match_id)


@pages.post("/resume")
def play_on(match_id: str) -> Response:
    require_scorer(match_id)
    write(match_id, asked(_changes_the_score), resume)
    return to_table(match_id)
