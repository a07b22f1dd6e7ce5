"""What anyone with a tournament's watch link sees, on a phone or on the hall's TV."""

from flask import Blueprint, request
from markupsafe import Markup
from werkzeug import Response

from scoring.web.tournament.access import REFEREE, rung_of, watched_run
from scoring.web.tournament.pages import Board, board, is_large, run_page
from scoring.web.visitor import language

pages = Blueprint("tournament_hall", __name__, url_prefix="/t/<tournament_id>")

# A hall of 256 tables changes several times a second, so the relay shares a board for a time and not for a revision.
SHARED_SECONDS = 4
# In a large hall these boards cost the most to draw, and send nobody to a table.
RESULTS_SECONDS = 12


@pages.get("")
def watch(tournament_id: str) -> str:
    run = watched_run(tournament_id)
    has = {"now": True, "groups": run.progress.groups, "bracket": run.progress.bracket, "fixtures": True}
    views = [view for view, shown in has.items() if shown] if run.hall["drawn"] else ["now"]
    view = asked if (asked := request.args.get("view", "")) in views else "now"
    official = rung_of(run) >= REFEREE
    # A page that comes with no board fetches the one that all share.
    shown = Board(Markup(), "") if is_large(run) else board(run, view, language())
    return run_page("watch", run, views=views, view=view, board=shown, official=official)


@pages.get("/board/<any(ar, en):lang>/<any(now, groups, bracket, fixtures, mine, tv):view>")
def shared_board(tournament_id: str, lang: str, view: str) -> Response:
    run = watched_run(tournament_id)
    reply = board(run, view, lang).reply()
    slow = is_large(run) and view in ("groups", "bracket", "fixtures")
    reply.headers["Qaid-Shared"] = str(RESULTS_SECONDS if slow else SHARED_SECONDS)
    return reply


@pages.get("/tv")
def tv(tournament_id: str) -> str:
    """`show` keeps a screen to some kinds of slide. With `slide` it needs no script: each load names the next."""
    run, slide = watched_run(tournament_id), request.args.get("slide", type=int)
    return run_page("tv", run, board=board(run, "tv", language()), slide=slide)
