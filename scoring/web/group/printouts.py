"""A diwaniya's standings to pin up or to send. The group's id is enough to have them."""

from typing import Literal

from flask import Blueprint, request
from werkzeug import Response

from referee.games import GAMES
from scoring.formats.shapes import Shape
from scoring.printing.standings.wording import Standings, as_text
from scoring.web.access import watched_group
from scoring.web.group.pages import asked_view, worded
from scoring.web.printouts import asked_options, printout

pages = Blueprint("standings", __name__)
_GAME = Shape({"game": Literal[*GAMES]})


def _asked(group_id: str) -> tuple[str, Standings]:
    """A name for the file, and what it is to say. A page shows another game for one that it does not know."""
    group = watched_group(group_id)
    view = asked_view(group, _GAME.read({"game": request.args.get("game") or None}).get("game"))
    return f"qaid-standings-{view.game.name}", worded(group, view)


@pages.get("/g/<group_id>/standings.pdf")
def pdf(group_id: str) -> Response:
    name, standings = _asked(group_id)
    return printout(f"{name}.pdf", "standings_pdf", standings, asked_options())


@pages.get("/g/<group_id>/standings.png")
def picture(group_id: str) -> Response:
    name, standings = _asked(group_id)
    return printout(f"{name}.png", "standings_picture", standings)


@pages.get("/g/<group_id>/standings.txt")
def text(group_id: str) -> Response:
    return Response(as_text(_asked(group_id)[1]) + "\n", mimetype="text/plain")
