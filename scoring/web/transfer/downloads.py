"""Matches as CSV or a workbook, and a group as an archive."""

import io
import time
from functools import partial
from itertools import chain

from flask import Blueprint
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.formats.spreadsheets.qaid_csv import write_csv, write_xlsx
from scoring.formats.spreadsheets.workbooks import MEDIA_TYPE
from scoring.play.days import DEFAULT_ZONE, moment_of
from scoring.storage.groups.past import match_count
from scoring.storage.transfer.archive.exporting import export_archive, matches_of
from scoring.web.access import group_to_manage, watched, watched_evening
from scoring.web.long_work import answer_with
from scoring.web.visitor import language

pages = Blueprint("downloads", __name__)
_KINDS = {"csv": (write_csv, "text/csv"), "xlsx": (write_xlsx, MEDIA_TYPE)}
# Fewer matches are written sooner than a worker starts.
_MANY = 20


def _file_name(kind: str, at: float, played_at: str | None = None, zone: str = DEFAULT_ZONE) -> str:
    return f"qaid-{kind}-{moment_of(played_at, at, zone):%Y-%m-%d}"


def _written(kind: str, lang: str, *which: str) -> bytes:
    matches = matches_of(*which)
    if (first := next(matches, None)) is None:
        raise Refusal(Fault("nothing_to_download"))
    return _KINDS[kind][0](chain([first], matches), lang)


def _archived(group_id: str) -> bytes:
    export_archive(out := io.BytesIO(), group_id)
    return out.getvalue()


def _attachment(name: str, media_type: str, data: bytes) -> Response:
    return Response(data, mimetype=media_type, headers={"Content-Disposition": f"attachment; filename={name}"})


def _spreadsheet(name: str, kind: str, size: int, *which: str) -> Response:
    """`which` is a group's id, and then perhaps an evening's and a match's."""
    reply = partial(_attachment, f"{name}.{kind}", _KINDS[kind][1])
    return answer_with(partial(_written, kind, language(), *which), reply, is_long=size > _MANY)


@pages.get("/m/<match_id>/sheet.<any(csv,xlsx):kind>")
def of_match(match_id: str, kind: str) -> Response:
    match = watched(match_id, lines=False)
    name = _file_name(match.game.name, match.created_at, match.setup["played_at"])
    return _spreadsheet(name, kind, 1, match.group_id, match.evening_id, match.id)


@pages.get("/e/<evening_id>/matches.<any(csv,xlsx):kind>")
def of_evening(evening_id: str, kind: str) -> Response:
    evening = watched_evening(evening_id)
    name = _file_name("evening", evening.created_at, zone=evening.zone)
    return _spreadsheet(name, kind, len(evening.matches), evening.group_id, evening.id)


@pages.get("/g/<group_id>/matches.<any(csv,xlsx):kind>")
def of_group(group_id: str, kind: str) -> Response:
    group = group_to_manage(group_id)
    return _spreadsheet(_file_name("matches", time.time()), kind, match_count(group.id), group.id)


@pages.get("/g/<group_id>/export")
def archive(group_id: str) -> Response:
    group = group_to_manage(group_id)
    reply = partial(_attachment, f"{_file_name('group', time.time())}.qaid", "application/octet-stream")
    return answer_with(partial(_archived, group.id), reply, is_long=match_count(group.id) > _MANY)
