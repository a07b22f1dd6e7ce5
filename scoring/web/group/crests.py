"""Choosing a player's emblem and colour, and the sheet of emblems that pages draw from."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.play.crests import COLOURS, EMBLEMS, Crest, crest_of
from scoring.storage.groups.people import set_crest
from scoring.web.access import group_to_manage
from scoring.web.assets import version
from scoring.web.group.pages import go_to, group_page
from scoring.wording.symbols import symbols

pages = Blueprint("crests", __name__)
pages.add_app_template_global(symbols)


@pages.app_template_global()
def emblem_url(emblem: str) -> str:
    return f"{request.script_root}/emblems.svg?v={version()}#{emblem}"


@pages.get("/emblems.svg")
def emblems() -> Response:
    drawn = render_template("parts/emblems.svg")
    return Response(drawn, mimetype="image/svg+xml", headers={"Cache-Control": "max-age=2592000"})


@pages.route("/g/<group_id>/players/<player>/emblem", methods=["GET", "POST"])
def choose(group_id: str, player: str) -> Response | str:
    group = group_to_manage(group_id, player)
    if request.method != "POST":
        return group_page("crest", group, player=player, EMBLEMS=EMBLEMS, COLOURS=COLOURS, Crest=Crest)
    crest = None if "remove" in request.form else crest_of(request.form.get("emblem"), request.form.get("colour"))
    if crest is None and "remove" not in request.form:
        raise Refusal(Fault("no_such_emblem"))
    set_crest(group.id, player, crest)
    return go_to("groups.career", group, player=player)
