"""Matches as CSV, and a group as an archive."""

import time
from collections.abc import Iterable
from tempfile import TemporaryFile

from flask import Blueprint, Response, send_file

from referee.record import Record
from referee.rulings import Fault, Refusal
from referee.sheet import Sheet
from scoring.formats.spreadsheets.qaid_csv import write_csv
from scoring.play.days import DEFAULT_ZONE, moment_of
from scoring.storage.archive.exporting import export_archive, sheets_of
from scoring.web.access import kept_group, watched, watched_evening
from scoring.web.visitor import language

pages = Blueprint("downloads", __name__)


def _file_name(kind: str, at: float, played_at: str | None = None, zone: str = DEFAULT_ZONE) -> str:
    return f"qaid-{kind}-{moment_of(played_at, at, zone):%Y-%m-%d}"


def _csv(matches: Iterable[tuple[Record, Sheet]], name: str) -> Response:
    data = write_csv(matches, language())
    if b"\n" not in data:
        raise Refusal(Fault("nothing_to_download"))
    return Response(data, mimetype="text/csv", headers={"Content-Disposition": f"attachment; filename={name}.csv"})


@pages.get("/m/<match_id>/sheet.csv")
def match_csv(match_id: str) -> Response:
    match = watched(match_id)
    return _csv([(match.record, match.sheet)], _file_name(match.game.name, match.created_at, match.setup["played_at"]))


@pages.get("/e/<evening_id>/matches.csv")
def evening_csv(evening_id: str) -> Response:
    evening = watched_evening(evening_id)
    return _csv(sheets_of(evening.group_id, evening.id), _file_name("evening", evening.created_at, zone=evening.zone))


@pages.get("/g/<group_id>/matches.csv")
def group_csv(group_id: str) -> Response:
    return _csv(sheets_of(kept_group(group_id).id), _file_name("matches", time.time()))


@pages.get("/g/<group_id>/export")
def archive(group_id: str) -> Response:
    group = kept_group(group_id)
    # The reply closes it once it has been sent.
    out = TemporaryFile()  # noqa: SIM115
    export_archive(out, group.id)
    size = out.tell()
    out.seek(0)
    name = f"{_file_name('group', time.time())}.qaid"
    response = send_file(out, "application/octet-stream", as_attachment=True, download_name=name)
    response.content_length, response.headers["Cache-Control"] = size, "no-store"
    return response
