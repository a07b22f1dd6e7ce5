"""The start of a match's event stream. Under `qaid serve`, `gateway` keeps the reply open and adds the rest."""

from flask import Blueprint, Response, request

from referee.rulings import Fault, Refusal
from scoring.web.access import watched
from scoring.web.errors import refused
from scoring.web.live.streams import VIEWER, event

pages = Blueprint("events", __name__)
POLL_MILLISECONDS = 2000


@pages.get("/api/v1/matches/<match_id>/events")
def events(match_id: str) -> Response:
    viewer = request.environ.get("asgi.scope", {}).get(VIEWER)
    if viewer and not viewer.admitted:
        response = refused(Refusal(Fault("too_many_streams")), 429)
        response.headers["Retry-After"] = "30"
        return response
    revision = watched(match_id, lines=False).revision
    body = event(revision)
    if viewer:
        viewer.sent = revision
    else:
        # A plain WSGI server cannot spare a thread for each viewer, so the browser asks again.
        body += f"retry: {POLL_MILLISECONDS}\n\n".encode()
    return Response(body, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
