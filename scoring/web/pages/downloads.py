"""Matches as CSV or a workbook, and a group as an archive."""

import time
from collections.abc import Iterator
from itertools import chain
from tempfile import TemporaryFile

from flask import Blueprint, Response, send_file

from referee.rulings import Fault, Refusal
from scoring.formats.filed import Filed
from scoring.formats.spreadsheets.qaid_csv import write_csv, write_xlsx
from scoring.formats.spreadsheets.workbooks import MEDIA_TYPE
from scoring.play.days import DEFAULT_ZONE, moment_of
from scoring.storage.archive.exporting import export_archive, matches_of
from scoring.storage.groups.store import match_count
from scoring.web.access import kept_group, watched, watched_evening
from scoring.web.long_work import long_work
from scoring.web.visitor import language

pages = Blueprint("downloads", __name__)
_KINDS = {"csv": (write_csv, "text/csv"), "xlsx": (write_xlsx, MEDIA_TYPE)}
# Fewer matches are written sooner than a side process starts.
_MANY = 20


def _file_name(kind: str, at: float, played_at: str | None = None, zone: str = DEFAULT_ZONE) -> str:
    return f"qaid-{kind}-{moment_of(played_at, at, zone):%Y-%m-%d}"


def _spreadsheet(matches: Iterator[Filed], name: str, kind: str) -> Response:
    first = next(matches, None)
    if first is None:
        raise Refusal(Fault("nothing_to_download"))
    write, media_type = _KINDS[kind]
    headers = {"Content-Disposition": f"attachment; filename={name}.{kind}"}
    return Response(write(chain([first], matches), language()), mimetype=media_type, headers=headers)


@pages.get("/m/<match_id>/sheet.xlsx", endpoint="match_xlsx", defaults={"kind": "xlsx"})
@pages.get("/m/<match_id>/sheet.csv", defaults={"kind": "csv"})
def match_csv(match_id: str, kind: str) -> Response:
    match = watched(match_id, lines=False)
    name = _file_name(match.game.name, match.created_at, match.setup["played_at"])
    return _spreadsheet(matches_of(match.group_id, match.evening_id, match.id), name, kind)


@pages.get("/e/<evening_id>/matches.xlsx", endpoint="evening_xlsx", defaults={"kind": "xlsx"})
@pages.get("/e/<evening_id>/matches.csv", defaults={"kind": "csv"})
def evening_csv(evening_id: str, kind: str) -> Response:
    evening = watched_evening(evening_id)
    if len(evening.matches) > _MANY:
        long_work()
    name = _file_name("evening", evening.created_at, zone=evening.zone)
    return _spreadsheet(matches_of(evening.group_id, evening.id), name, kind)


@pages.get("/g/<group_id>/matches.xlsx", endpoint="group_xlsx", defaults={"kind": "xlsx"})
@pages.get("/g/<group_id>/matches.csv", defaults={"kind": "csv"})
def group_csv(group_id: str, kind: str) -> Response:
    return _spreadsheet(matches_of(_exported_group(group_id)), _file_name("matches", time.time()), kind)


def _exported_group(group_id: str) -> str:
    group = kept_group(group_id)
    if match_count(group.id) > _MANY:
        long_work()
    return group.id


@pages.get("/g/<group_id>/export")
def archive(group_id: str) -> Response:
    group_id = _exported_group(group_id)
    # The reply closes it once it has been sent.
    out = TemporaryFile()  # noqa: SIM115
    export_archive(out, group_id)
    size = out.tell()
    out.seek(0)
    name = f"{_file_name('group', time.time())}.qaid"
    response = send_file(out, "application/octet-stream", as_attachment=True, download_name=name)
    response.content_length, response.headers["Cache-Control"] = size, "no-store"
    return response
