"""The table screen's question about names carried over from the last evening."""

from typing import Literal

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from scoring.formats.shapes import Shape
from scoring.storage.evenings.carried import clear_carried, settle_carried
from scoring.web.access import is_evening_keeper, kept, kept_evening, watched_evening
from scoring.web.templating import page

pages = Blueprint("carried", __name__, url_prefix="/m/<match_id>/carried")
_ANSWER = Shape({"answer": Literal["confirm", "clear"]}, required=("answer",))


@pages.get("")
def ask(match_id: str) -> str:
    match = kept(match_id, lines=False)
    evening = watched_evening(match.evening_id)
    names = [player.name for player in match.seated if player and player.id in evening.carried]
    return page("evening/carried.html", match, names=names) if names and is_evening_keeper(evening.id) else ""


@pages.post("")
def answer(match_id: str) -> Response | str:
    evening = kept_evening(kept(match_id, lines=False).evening_id)
    if _ANSWER.read({"answer": request.form.get("answer")})["answer"] == "clear":
        clear_carried(evening)
    else:
        settle_carried(evening.id)
    return "" if "HX-Request" in request.headers else redirect(url_for("table.table", match_id=match_id), 303)
