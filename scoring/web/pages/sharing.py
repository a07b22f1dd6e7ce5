"""Sharing a match: the links that watch it, the link that makes a phone its scorer, and revoking that."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from scoring.storage.matches.handover import take_back, take_over
from scoring.web import links
from scoring.web.access import WrongKey, is_evening_keeper, is_keeper, kept, same_key, watched
from scoring.web.forms import asked
from scoring.web.templating import page
from scoring.web.visitor import phone

pages = Blueprint("sharing", __name__, url_prefix="/m/<match_id>")
pages.record_once(lambda state: links.install(state.app))


@pages.get("/share")
def share(match_id: str) -> str:
    match, scores = watched(match_id, lines=False), is_keeper(match_id)
    evening = match.evening_id if scores else None
    return page(
        "live/share.html",
        match,
        links=links,
        scores=scores,
        evening=evening,
        revoked=scores and "revoked" in request.args,
    )


@pages.get("/handover")
def handover(match_id: str) -> str:
    """A page of its own, so that nobody who scans the watch code can catch this one too."""
    return page("live/handover.html", kept(match_id, lines=False), links=links)


@pages.post("/revoke")
def revoke(match_id: str) -> Response:
    match = kept(match_id, lines=False)
    whole_evening = "table_only" not in request.form and is_evening_keeper(match.evening_id)
    if not take_back(phone(), match, asked(), whole_evening=whole_evening):
        raise WrongKey
    return redirect(url_for(".share", match_id=match_id, revoked=""), 303)


@pages.get("/keep/<key>")
def keep(match_id: str, key: str) -> Response:
    match = watched(match_id, lines=False)
    if not (same_key(key, match.key) and take_over(phone(), match)):
        raise WrongKey
    # The redirect takes the key out of the address bar.
    return redirect(url_for("table.table", match_id=match.id), 303)
