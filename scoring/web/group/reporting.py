"""Adding the result of a match that was played without Qaid."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from flask import Blueprint, request
from werkzeug import Response

from referee.record import MOST_POINTS
from referee.rulings import Fault, Refusal
from referee.sides import Score
from scoring.formats.shapes import Shape, within
from scoring.play.standings.reports import Report
from scoring.storage.diwaniyas import Group
from scoring.storage.groups.reporting import add_result
from scoring.storage.matches.store import find_head
from scoring.web.access import group_to_manage, is_id
from scoring.web.forms import named_game, read_request_id
from scoring.web.group.pages import game_of, go_to, group_page, read_day, read_name, today
from scoring.web.replies import refusals_on
from scoring.web.visitor import time_zone
from scoring.wording.spellings import plain

pages = Blueprint("reporting", __name__)
# A match is stored with its time, and times begin in 1970.
_EARLIEST = "1970-01-02"
_TOTALS = Shape(dict.fromkeys(("winners_total", "losers_total"), Annotated[int, within(0, MOST_POINTS)]))


@pages.route("/g/<group_id>/result", methods=["GET", "POST"])
def add(group_id: str) -> Response | str:
    group = group_to_manage(group_id)
    if request.method != "POST":
        return _form(group)
    with refusals_on(_form, group):
        report = _sent()
        match_id = add_result(group, report, read_request_id(request.form.get("request_id")))
    return go_to(".add", group, game=report.game, day=report.day, added=match_id)


def _form(group: Group, faults: tuple[Fault, ...] = ()) -> str:
    given, added_id = request.form or request.args, request.args.get("added", "")
    game = game_of(group, given.get("game"))
    found = find_head(added_id) if is_id(added_id) else None
    added = found if found and found.group_id == group.id else None
    return group_page("result", group, game, day=given.get("day", today().isoformat()), added=added, faults=faults)


def _sent() -> Report:
    form, zone = request.form, time_zone()
    day = read_day(form.get("day", ""), "day")
    if not _EARLIEST <= day <= datetime.now(ZoneInfo(zone)).date().isoformat():
        raise Refusal(Fault("not_a_past_day", "day"))
    totals = _TOTALS.read({name: form.get(name, "").strip() or None for name in ("winners_total", "losers_total")})
    if len(totals) == 1:
        raise Refusal(Fault("needs_both_totals", "totals"))

    def newcomers(side: str) -> tuple[str, ...]:
        return tuple(filter(plain, map(read_name, form.getlist(f"new_{side}"))))

    return Report(
        named_game(form.get("game", "")).name,
        day,
        zone,
        players=(tuple(form.getlist("winners")), tuple(form.getlist("losers"))),
        names=(newcomers("winners"), newcomers("losers")),
        totals=Score(totals["winners_total"], totals["losers_total"]) if totals else None,
    )
