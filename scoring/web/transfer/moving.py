"""Moving a match or an evening that was played in the wrong diwaniya."""

from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.storage.diwaniyas import diwaniyas_of
from scoring.storage.transfer.moving import move_evening, move_match
from scoring.web.access import group_to_manage, may_move, not_keeper, watched, watched_evening, watched_group
from scoring.web.templating import page
from scoring.web.visitor import phone

pages = Blueprint("moving", __name__)
NO_DIWANIYA = "none"


def _choices(group_id: str) -> dict[str, Any]:
    others = [group for group in diwaniyas_of(phone()) if group.id != group_id and not group.invented]
    return {"group": watched_group(group_id), "others": others, "no_diwaniya": NO_DIWANIYA}


def _sent_target(group_id: str) -> str | None:
    chosen = request.form.get("diwaniya", group_id)
    if chosen == group_id:
        raise Refusal(Fault("same_diwaniya", "diwaniya"))
    return None if chosen == NO_DIWANIYA else group_to_manage(chosen).id


@pages.route("/e/<evening_id>/move", methods=["GET", "POST"])
def evening(evening_id: str) -> str | Response:
    moved, back = watched_evening(evening_id), url_for("evening.show", evening_id=evening_id)
    if not may_move(moved.id, moved.group_id):
        raise not_keeper()
    if request.method != "POST":
        return page("transfer/move.html", what="evening", back=back, **_choices(moved.group_id))
    move_evening(phone(), moved, _sent_target(moved.group_id))
    return redirect(back, 303)


@pages.route("/m/<match_id>/move", methods=["GET", "POST"])
def match(match_id: str) -> str | Response:
    moved, back = watched(match_id, lines=False), url_for("table.table", match_id=match_id)
    if not may_move(moved.evening_id, moved.group_id):
        raise not_keeper()
    if request.method != "POST":
        return page("transfer/move.html", moved, what="match", back=back, **_choices(moved.group_id))
    move_match(phone(), moved, _sent_target(moved.group_id))
    return redirect(back, 303)
