"""The table screen's question about names carried over from the last evening."""

from typing import Literal

from flask import Blueprint, request
from werkzeug import Response

from scoring.formats.shapes import Shape
from scoring.storage.evenings.carried import clear_carried, settle_carried
from scoring.web.access import evening_to_manage, is_evening_keeper, match_to_score, watched_evening
from scoring.web.replies import to_table
from scoring.web.templating import page

pages = Blueprint("carried", __name__, url_prefix="/m/<match_id>/carried")
_ANSWER = Shape({"answer": Literal["confirm", "clear"]}, required=("answer",))


@pages.get("")
def ask(match_id: str) -> str:
    match = match_to_score(match_id, lines=False)
    evening = watched_evening(match.evening_id)
    names = [player.name for player in match.seated if player and player.id in evening.carried]
    return page("evening/carried.html", match, names=names) if names and is_evening_keeper(evening.id) else ""


@pages.post("")
def answer(match_id: str) -> Response | str:
    evening = evening_to_manage(match_to_score(match_id, lines=False).evening_id)
    if _ANSWER.read({"answer": request.form.get("answer")})["answer"] == "clear":
        clear_carried(evening.id)
    else:
        settle_carried(evening.id)
    return "" if "HX-Request" in request.headers else to_table(match_id)
