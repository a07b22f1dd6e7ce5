"""A match as anyone with its link sees it."""

from flask import Blueprint

from scoring.web.access import watched
from scoring.web.templating import page

pages = Blueprint("watch", __name__)


@pages.get("/w/<match_id>")
def watch(match_id: str) -> str:
    return page("watch.html", watched(match_id))
