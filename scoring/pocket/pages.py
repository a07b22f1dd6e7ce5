"""The routes that only the pocket edition has: a launch, a match begun before Python arrived, and the whole book."""

import io
import time
from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, request, session, url_for
from flask_wtf.csrf import generate_csrf

from referee.rulings import Fault, Refusal
from referee.sheet import fold
from scoring.play.days import DEFAULT_ZONE, moment_of
from scoring.play.evenings.next_match import Terms, next_record
from scoring.storage.database import transaction
from scoring.storage.evenings.starting import open_evening
from scoring.storage.evenings.store import must_find
from scoring.storage.keepers import grant
from scoring.storage.matches.stamps import next_stamp
from scoring.storage.matches.store import create_match, find_head, matches_of_phone
from scoring.storage.tournaments.store import tournaments_of_phone
from scoring.web.errors import refused
from scoring.web.forms import named_game, sent_rules
from scoring.web.visitor import phone, time_zone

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
    """What the shell knows of the book: the page that a launch shows and until when, and what there is to protect."""
    latest = matches_of_phone(phone(), 1)
    changes = [*(each.changed_at for each in latest), *(each.changed_at for each in tournaments_of_phone(phone(), 1))]
    book = {"changed_at": max(changes, default=0), "unsaved": _has_unsaved_results(), "token": generate_csrf()}
    for last in latest:
        if not last.standing.over and time.time() < (until := last.changed_at + IN_PLAY_SECONDS):
            return book | {"url": url_for("table.table", match_id=last.id, _external=True), "until": until}
    return book | {"url": url_for("home.home", _external=True), "until": None}


@pages.post("/begun/<name>/<match_id>")
@transaction()
def begun(name: str, match_id: str) -> str:
    """Stores a match that was begun `at` an earlier time, on a page that the build drew by way of this same route.

    The form is that of a new match. Its hands follow from the table's outbox.
    """
    game = named_game(name)
    if not find_head(match_id):
        evening = must_find(open_evening(phone(), time_zone()))
        terms = Terms(game.presets[game.default_preset], False, None).but(sent_rules(game))
        record = next_record(evening, 1, game, terms, [None] * game.seats(terms.rules), {})
        at = datetime.fromtimestamp(request.args.get("at", time.time(), float), ZoneInfo(time_zone()))
        record = replace(record, played_at=at.isoformat(timespec="seconds"))
        home, stamp = (evening.group_id, evening.id), next_stamp(evening.id)
        create_match(record, fold(record), *home, chosen=False, seats=[], stamp=stamp, match_id=match_id)
        grant(phone(), match_id)
    return match_id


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


def _has_unsaved_results() -> bool:
    """Whether a match has ended, or a tournament moved on, since the last backup."""
    ended = [match.changed_at for match in matches_of_phone(phone(), 20) if match.standing.over]
    moved = [each.changed_at for each in tournaments_of_phone(phone(), 1)]
    return any(at > session.get("backed_up_at", 0) for at in ended + moved)


@pages.app_context_processor
def _remind_of_backup() -> dict[str, bool]:
    """At most weekly. Where the browser may erase the book, the shell asks after every match."""
    if request.endpoint != "home.home":
        return {}
    return {"backup_due": time.time() > session.get("backed_up_at", 0) + BACKUP_SECONDS and _has_unsaved_results()}
