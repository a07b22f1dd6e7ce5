"""The options that each phone keeps for itself."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from scoring.play.matches.match import Match
from scoring.storage.matches.store import find_head
from scoring.web.access import is_id, is_scorer, same_key
from scoring.web.templating import page
from scoring.web.visitor import OPTIONS, language, option, save_option

pages = Blueprint("options", __name__)


def _came_from() -> Match | None:
    match_id = request.args.get("match", "")
    return find_head(match_id) if is_id(match_id) else None


def _way_back(match: Match | None) -> str:
    if match is None:
        return url_for("home.home")
    view = request.args.get("view")
    if view not in ("sheet", "tv", "flat"):
        if is_scorer(match.id):
            return url_for("table.table", match_id=match.id)
        view = "sheet"
    evening = match.evening_id if same_key(request.args.get("evening", ""), match.evening_id) else None
    return url_for("watch.watch", match_id=match.id, view=view, evening=evening)


@pages.get("/options")
def options() -> str:
    match = _came_from()
    chosen = {name: option(name) for name in OPTIONS} | {"lang": language()}
    return page("home/options.html", match, choices=OPTIONS, chosen=chosen, back=_way_back(match))


@pages.post("/options")
def choose() -> Response:
    sent = {name: request.form[name] for name in OPTIONS if name in request.form}
    if any(choice not in OPTIONS[name] for name, choice in sent.items()):
        abort(400)
    response = redirect(_way_back(_came_from()), 303)
    for name, choice in sent.items():
        save_option(response, name, choice)
    return response
