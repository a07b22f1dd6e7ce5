"""The tournament routes of `/api/v1`."""

from functools import partial
from typing import Any

from flask import Blueprint, request, url_for

from scoring.formats.documents import read_document
from scoring.formats.shapes import Shape
from scoring.formats.tournaments import read_result, read_tournament, write_tournament
from scoring.play.tournaments.changes import enter_result
from scoring.play.tournaments.hall import Run, new_hall
from scoring.play.tournaments.progress import write_progress
from scoring.storage.tournaments.store import create_tournament
from scoring.storage.tournaments.writing import Asker, write
from scoring.web.access import require_bearer_key
from scoring.web.forms import WRITE_FIELDS, request_of
from scoring.web.guards import csrf
from scoring.web.long_work import LONG_RECORD, long_work
from scoring.web.tournament.access import watched_run

pages = Blueprint("tournament_api", __name__, url_prefix="/api/v1/tournaments")
csrf.exempt(pages)

_WITH_RESULT = Shape({**WRITE_FIELDS, "result": Any}, required=[*WRITE_FIELDS, "result"])


def _shown(run: Run) -> dict[str, Any]:
    return {
        "id": run.id,
        "revision": run.shown_revision,
        "record": write_tournament(run.tournament),
        "progress": write_progress(run.progress),
        "drawn": run.hall["drawn"],
        "watch_url": url_for("tournament_hall.watch", tournament_id=run.id, _external=True),
    }


def _stored(sent: bytes) -> str:
    tournament = read_tournament(read_document(sent))
    tables = max(len(tournament.teams) // 2, *(team.table for team in tournament.teams), 1)
    return create_tournament(tournament, new_hall(tables, drawn=True))


@pages.post("")
def create() -> tuple[dict[str, Any], int]:
    sent = request.get_data()
    run = watched_run(long_work(partial(_stored, sent), is_long=len(sent) > LONG_RECORD))
    keep_url = url_for("tournament_links.keep", tournament_id=run.id, key=run.key, _external=True)
    return _shown(run) | {"key": run.key, "keep_url": keep_url}, 201


@pages.get("/<tournament_id>")
def read(tournament_id: str) -> dict[str, Any]:
    return _shown(watched_run(tournament_id))


@pages.put("/<tournament_id>/results")
def put_result(tournament_id: str) -> dict[str, Any]:
    require_bearer_key(watched_run(tournament_id).key)
    fields = _WITH_RESULT.read(read_document(request.get_data()))
    asked = request_of(fields)

    asker = Asker("program", request_id=asked.id, revision=asked.revision)
    # The result is read inside the change, so that a retry succeeds whatever it carries.
    return _shown(write(tournament_id, asker, lambda moment: enter_result(moment, read_result(fields["result"]))))
