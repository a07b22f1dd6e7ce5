"""Teams, players, the starting score and house rules; and rescoring earlier hands."""

from typing import Annotated, Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from referee.record import Name
from referee.rulings import Refusal
from referee.sides import SIDES, Score, Side
from scoring.formats.shapes import Shape, within
from scoring.play.matches.agreements import adopt, rescore, rescored
from scoring.play.matches.entries import HAND_KINDS
from scoring.play.matches.match import Match
from scoring.storage.groups.players import group_names
from scoring.storage.matches.seating import agree_with_names
from scoring.storage.matches.writing import write
from scoring.web import board
from scoring.web.access import kept
from scoring.web.errors import status_of
from scoring.web.forms import asked, sent_rules
from scoring.web.templating import page

pages = Blueprint("setup", __name__, url_prefix="/m/<match_id>")
MOST_SEATS = 6
_TABLE = Shape({"teams": dict[Side, Name], "players": list[Name], "start": dict[Side, Annotated[int, within(0, 1000)]]})


def _form(match: Match, refusal: Refusal | None = None) -> str:
    known = sorted(set(group_names(match.group_id).values()) - {""})
    faults = refusal.faults if refusal else ()
    return page("setup.html", match, known=known, faults=faults, most_seats=MOST_SEATS, differs=_differs(match))


def _differs(match: Match) -> bool:
    """Whether earlier hands would score otherwise under the rules now agreed."""
    try:
        return [line.row.points for line in rescored(match).lines] != [line.row.points for line in match.lines]
    except Refusal:
        return False


@pages.get("/setup")
def setup(match_id: str) -> str:
    return _form(kept(match_id))


def _sent(match: Match) -> dict[str, Any]:
    form, rules = request.form, {**match.agreed.rules, **sent_rules(match.game)}
    given = {
        "teams": {side: form.get(f"team.{side}", "") for side in SIDES},
        "players": [form.get(f"player.{seat + 1}", "") for seat in range(match.game.seats(rules))],
        "start": {side: form.get(f"start.{side}", "").strip() or 0 for side in SIDES},
    }
    fields: dict[str, Any] = _TABLE.read(given)
    # Naming the players is not choosing the rules: that table is still asked when the presets first differ.
    chosen = rules != match.agreed.rules or "preset" in form
    terms = {"teams": fields["teams"], "start": Score.read(fields["start"]), "rules": rules if chosen else None}
    return {"names": fields["players"], **terms}


@pages.post("/setup")
def save(match_id: str) -> Response | tuple[str, int]:
    match = kept(match_id)
    try:
        write(match_id, asked(lambda entry: entry.kind in ("setup", "rules")), agree_with_names(**_sent(match)))
    except Refusal as refusal:
        return _form(kept(match_id), refusal), status_of(refusal)
    after = kept(match_id)
    offer = after.agreed.rules != match.agreed.rules and _differs(after)
    return redirect(url_for("setup.preview" if offer else "table.table", match_id=match_id), 303)


@pages.get("/rescore")
def preview(match_id: str) -> str:
    match = kept(match_id)
    return page("rescore.html", match, after=rescored(match))


@pages.post("/rescore")
def rescore_all(match_id: str) -> Response:
    kept(match_id, lines=False)
    # Only what was previewed may be stored.
    write(match_id, asked(lambda entry: entry.kind in (*HAND_KINDS, "rules", "rescore")), rescore)
    return redirect(url_for("table.table", match_id=match_id), 303)


@pages.post("/preset/<name>/<int(min=1):place>")
def choose(match_id: str, name: str, place: int) -> Response:
    match = kept(match_id, lines=False)
    if name not in match.game.presets:
        abort(404)
    change = adopt(match.game.marks_of(name), place)
    return board.after_write(write(match_id, asked(lambda entry: entry.kind in HAND_KINDS), change))
