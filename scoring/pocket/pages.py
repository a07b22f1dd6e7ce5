"""The routes that only the pocket edition has: where a launch opens, and the whole book as an archive."""

import io
import time
from typing import Any

from flask import Blueprint, Response, request, session, url_for

from referee.rulings import Fault, Refusal
from scoring.play.days import DEFAULT_ZONE, moment_of
from scoring.storage.matches.store import matches_of_phone
from scoring.web.errors import refused
from scoring.web.visitor import phone

pages = Blueprint("alone", __name__)
IN_PLAY_SECONDS = 12 * 3600
BACKUP_SECONDS = 7 * 24 * 3600


class StillDownloading(Refusal):
    def __init__(self) -> None:
        super().__init__(Fault("pocket_not_whole"))


@pages.app_errorhandler(StillDownloading)
def _wait(refusal: StillDownloading) -> Response:
    return refused(refusal, 503)


@pages.get("/opening")
def opening() -> dict[str, Any]:
    """The page that a launch shows and until when, and when a match last changed."""
    home: dict[str, Any] = {"url": url_for("home.home"), "until": None, "changed_at": 0}
    for last in matches_of_phone(phone(), 1):
        home["changed_at"], until = last.changed_at, last.changed_at + IN_PLAY_SECONDS
        if not last.standing.over and time.time() < until:
            return home | {"url": url_for("table.table", match_id=last.id), "until": until}
    return home


@pages.get("/everything.qaid")
def everything() -> Response:
    from scoring.storage.transfer.archive.exporting import export_archive

    export_archive(out := io.BytesIO())
    name = f"qaid-backup-{moment_of(None, time.time(), DEFAULT_ZONE):%Y-%m-%d}.qaid"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(out.getvalue(), mimetype="application/octet-stream", headers=headers)


@pages.get("/backup.qaid")
def backup() -> Response:
    response = everything()
    session["backed_up_at"] = time.time()
    return response


@pages.app_context_processor
def _remind_of_backup() -> dict[str, bool]:
    """It is due once a match has ended since the last backup, and then at most weekly."""
    if request.endpoint != "home.home":
        return {}
    last = session.get("backed_up_at", 0)
    unsaved = (match for match in matches_of_phone(phone(), 20) if match.changed_at > last and match.standing.over)
    return {"backup_due": time.time() > last + BACKUP_SECONDS and any(unsaved)}
