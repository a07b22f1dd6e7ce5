"""Teams, players, the starting score and house rules; and rescoring earlier hands."""

from datetime import datetime
from typing import Annotated, Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from referee.answers import refuse
from referee.game import Standing
from referee.record import Name, Note
from referee.rulings import Fault, Refusal
from referee.sides import SIDES, Score, Side
from scoring.formats.records import Time
from scoring.formats.shapes import Shape, within
from scoring.play.days import moment_of
from scoring.play.matches.agreements import adopt, rescore, rescored
from scoring.play.matches.entries import HAND_KINDS, Change, Entry
from scoring.play.matches.match import Match
from scoring.storage.diwaniyas import holding
from scoring.storage.evenings.carried import settle_carried
from scoring.storage.evenings.seating import agree_with_names
from scoring.storage.evenings.summaries import zone_of
from scoring.storage.matches.writing import write
from scoring.storage.players import group_names
from scoring.storage.transfer.spellings import Retyped, correct, retyped
from scoring.web.access import keeps_group, match_to_score, may_move, watched_evening
from scoring.web.errors import status_of
from scoring.web.forms import asked, sent_rules
from scoring.web.table import board
from scoring.web.templating import page

pages = Blueprint("setup", __name__, url_prefix="/m/<match_id>")
MOST_SEATS = 6
_TABLE = Shape(
    {
        "teams": dict[Side, Name],
        "players": list[Name],
        "start": dict[Side, Annotated[int, within(0, 1000)]],
        "played_at": Time,
        "note": Note,
    }
)


class _Surprise(Refusal):
    """The form would end or reopen the match, or change its result, and the table has not said that it should."""

    def __init__(self, after: Standing) -> None:
        super().__init__(Fault("changes_result"))
        self.after = after


def _form(match: Match, refusal: Refusal | None = None) -> str:
    # A guest is offered only those who came tonight.
    names = group_names(match.group_id) if keeps_group(match.group_id) else watched_evening(match.evening_id).names
    known = sorted(set(names.values()) - {""})
    after = refusal.after if isinstance(refusal, _Surprise) else None
    faults = refusal.faults if refusal and not after else ()
    asking: dict[str, Any] = {
        "after": after,
        "sure": after and _result(after),
        "movable": may_move(match.evening_id, match.group_id) and not match.setup["locked"],
        "day": _moment(match).date().isoformat(),
    }
    return page(
        "table/setup.html", match, known=known, faults=faults, most_seats=MOST_SEATS, differs=_differs(match), **asking
    )


def _differs(match: Match) -> bool:
    """Whether earlier hands would score otherwise under the rules now agreed."""
    try:
        return [line.row.points for line in rescored(match).lines] != [line.row.points for line in match.lines]
    except Refusal:
        return False


@pages.get("/setup")
def setup(match_id: str) -> str:
    return _form(match_to_score(match_id))


def _moment(match: Match) -> datetime:
    return moment_of(match.setup["played_at"], match.created_at, zone_of(match))


def _sent(match: Match) -> dict[str, Any]:
    """The terms that the form gives, or a refusal with all its faults."""
    form, faults, rules = request.form, list[Fault](), dict(match.agreed.rules)
    try:
        rules |= sent_rules(match.game)
    except Refusal as refusal:
        faults += refusal.faults
    given = {
        "teams": {side: form.get(f"team.{side}", "") for side in SIDES},
        "players": [form.get(f"player.{seat + 1}", "") for seat in range(match.game.seats(rules))],
        "start": {side: form.get(f"start.{side}", "").strip() or 0 for side in SIDES},
        "played_at": form.get("day") or None,
        "note": form.get("note"),
    }
    try:
        fields = _TABLE.read(given)
    except Refusal as refusal:
        raise Refusal(*refusal.faults, *faults) from None
    refuse(faults)
    # Naming the players is not choosing the rules: that table is still asked when the presets first differ.
    chosen = rules != match.agreed.rules or "preset" in form
    terms = {"teams": fields["teams"], "start": Score.read(fields["start"]), "rules": rules if chosen else None}
    dated = {"played_at": _on_day(_moment(match), fields.get("played_at")), "note": fields.get("note")}
    return {"names": fields["players"], **terms, **dated}


def _on_day(moment: datetime, day: str | None) -> str | None:
    """The match's own time of day on another date, or None if the date stands."""
    date = datetime.fromisoformat(day).date() if day else moment.date()
    return None if date == moment.date() else datetime.combine(date, moment.timetz()).isoformat(timespec="seconds")


def _result(standing: Standing) -> str:
    return f"{standing.winner} {standing.totals.a} {standing.totals.b}" if standing.over else "in play"


def _unless_surprising(agreeing: Change) -> Change:
    def change(match: Match) -> tuple[Match, Entry]:
        after, entry = agreeing(match)
        if _result(after.standing) not in (_result(match.standing), request.form.get("sure")):
            raise _Surprise(after.standing)
        return after, entry

    return change


def _answered(answer: str, doubt: Retyped) -> bool:
    """An answer holds only for the name that it was given about."""
    return doubt.name in request.form.getlist(f"{answer}.{doubt.old.id}")


@pages.post("/setup")
def save(match_id: str) -> Response | tuple[str, int]:
    match = match_to_score(match_id)
    try:
        terms = _sent(match)
        doubts = retyped(match, terms["names"], keeps_group=keeps_group(match.group_id))
        spellings = [each for each in doubts if each.is_certain or _answered("same", each)]
        if unasked := [each for each in doubts if each not in spellings and not _answered("other", each)]:
            return page("evening/spelling.html", match, doubt=unasked[0]), 409
        for each in spellings:
            # He keeps his seat, and is given the name once the rest of the form has been taken.
            terms["names"][each.seat] = each.old.name
        change = _unless_surprising(agree_with_names(**terms))
        with holding(match.group_id):
            write(match_id, asked(lambda entry: entry.kind in ("setup", "rules")), change)
            for each in spellings:
                correct(match.group_id, each)
            settle_carried(match.evening_id)
    except Refusal as refusal:
        return _form(match_to_score(match_id), refusal), status_of(refusal)
    after = match_to_score(match_id)
    offer = after.agreed.rules != match.agreed.rules and _differs(after)
    return redirect(url_for("setup.preview" if offer else "table.table", match_id=match_id), 303)


@pages.get("/rescore")
def preview(match_id: str) -> str:
    match = match_to_score(match_id)
    return page("table/rescore.html", match, after=rescored(match))


@pages.post("/rescore")
def rescore_all(match_id: str) -> Response:
    match_to_score(match_id, lines=False)
    # Only what was previewed may be stored.
    write(match_id, asked(lambda entry: entry.kind in (*HAND_KINDS, "rules", "rescore")), rescore)
    return redirect(url_for("table.table", match_id=match_id), 303)


@pages.post("/preset/<name>/<int(min=1):place>")
def choose(match_id: str, name: str, place: int) -> Response:
    match = match_to_score(match_id, lines=False)
    if name not in match.game.presets:
        abort(404)
    change = adopt(match.game.marks_of(name), place)
    return board.after_write(write(match_id, asked(lambda entry: entry.kind in HAND_KINDS), change))
