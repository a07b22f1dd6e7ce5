"""A match's terms: teams, players and substitutes, the start, house rules and rescoring, and whether it counts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from typing import Annotated, Any

from flask import Blueprint, abort, request
from werkzeug import Response

from referee.answers import refuse
from referee.game import Standing
from referee.record import Name, Note
from referee.rulings import Fault, Refusal
from referee.sides import SIDES, Score, Side
from scoring.formats.records import Time
from scoring.formats.rules import rules_shape
from scoring.formats.shapes import Shape, within
from scoring.play.days import moment_of
from scoring.play.evenings.queue import available
from scoring.play.matches.agreements import adopt, agree, rescore, rescored
from scoring.play.matches.entries import HAND_KINDS, HOUSEKEEPING
from scoring.play.matches.match import MOST_SEATS, Match
from scoring.play.people import name_key
from scoring.storage.diwaniyas import holding
from scoring.storage.evenings.carried import settle_carried
from scoring.storage.evenings.seating import agree_with_names, substitute_by_name
from scoring.storage.evenings.store import zone_of
from scoring.storage.matches.writing import write
from scoring.storage.players import group_names
from scoring.storage.transfer.spellings import Retyped, correct, retyped
from scoring.web.access import keeps_group, match_to_score, may_move, require_scorer, watched_evening
from scoring.web.forms import asked
from scoring.web.replies import refusals_on, see_other, to_table
from scoring.web.table import board
from scoring.web.templating import page
from scoring.web.visitor import translator_for
from scoring.wording import hands
from scoring.wording.isolation import isolated

pages = Blueprint("setup", __name__, url_prefix="/m/<match_id>")
# The form's text, by the names of its inputs. Two phones may each change different ones.
Fields = dict[str, str]
_SEATS = range(1, MOST_SEATS + 1)
_TABLE = Shape(
    {
        "teams": dict[Side, Name],
        "players": list[Name],
        "start": dict[Side, Annotated[int, within(0, 1000)]],
        "played_at": Time,
        "note": Note,
    }
)
_FRIENDLY = Shape({"friendly": bool}, required=["friendly"])
_SUBSTITUTION = Shape(
    {"seat": Annotated[int, within(1, MOST_SEATS)], "name": Name, "place": Annotated[int, within(1, 10**6)]},
    required=["seat"],
)


def _known_names(match: Match) -> list[str]:
    """A guest is offered only those who came tonight."""
    names = group_names(match.group_id) if keeps_group(match.group_id) else watched_evening(match.evening_id).names
    return sorted(set(names.values()) - {""})


def _form(match: Match, shown: Fields, faults: Sequence[Fault] = (), after: Standing | None = None) -> str:
    """`after` is how the form would end or reopen the match, or change its result, which the table must agree to."""
    return page(
        "table/setup.html",
        match,
        shown=shown,
        typed=shown | request.form.to_dict(),
        seats=_SEATS,
        known=_known_names(match),
        faults=faults,
        after=after,
        sure=after and _result(after),
        differs=_differs(match),
        movable=may_move(match.evening_id, match.group_id) and not match.setup["locked"],
    )


def _differs(match: Match) -> bool:
    """Whether earlier hands would score otherwise under the rules now agreed."""
    try:
        return [line.row.points for line in rescored(match).lines] != [line.row.points for line in match.lines]
    except Refusal:
        return False


@pages.get("/setup")
def setup(match_id: str) -> str:
    match = match_to_score(match_id)
    return _form(match, _stored(match))


def _moment(match: Match) -> datetime:
    return moment_of(match.setup["played_at"], match.created_at, zone_of(match))


def _stored(match: Match) -> Fields:
    return {
        **{f"team.{side}": match.setup["teams"].get(side, "") for side in SIDES},
        **{f"player.{seat}": name for seat, name in zip_longest(_SEATS, match.players, fillvalue="")},
        **{f"start.{side}": str(total) for side, total in match.setup["start"].items()},
        "day": _moment(match).date().isoformat(),
        "note": match.setup["note"],
        **{f"rule.{name}": str(value).lower() for name, value in match.agreed.rules.items()},
    }


def _terms(match: Match, changed: Fields) -> dict[str, Any]:
    """For `agree_with_names`: the stored terms with these changed. Or a refusal with all the form's faults."""
    fields, read, faults = _stored(match) | changed, dict[str, Any](), list[Fault]()
    given = {
        "teams": {side: fields[f"team.{side}"] for side in SIDES},
        "players": [fields[f"player.{seat}"] for seat in _SEATS],
        "start": {side: fields[f"start.{side}"].strip() or 0 for side in SIDES},
        "played_at": changed.get("day") or None,
        "note": fields["note"],
    }
    switches = {name: fields[f"rule.{name}"] for name in match.agreed.rules}
    for part, shape, texts in (("table", _TABLE, given), ("rules", rules_shape(match.game.name), switches)):
        try:
            read[part] = shape.read(texts)
        except Refusal as refusal:
            faults += refusal.faults
    ours, theirs = (name_key(name.strip()) for name in (fields["team.a"], fields["team.b"]))
    if ours and ours == theirs and changed.keys() & {"team.a", "team.b"}:
        faults.append(Fault("same_team_names", "teams"))
    refuse(faults)
    table, rules = read["table"], read["rules"]
    day = table.get("played_at")
    return {
        "names": table["players"][: match.game.seats(rules)],
        "teams": table["teams"],
        "start": Score.read(table["start"]),
        # Naming the players is not choosing the rules: that table is still asked when the presets first differ.
        "rules": rules if rules != match.agreed.rules or "preset" in request.form else None,
        "played_at": day and f"{day[:10]}T{_moment(match).timetz().isoformat('seconds')}",
        "note": table["note"],
    }


def _changed_elsewhere(match: Match, theirs: Fields) -> Fault:
    translator = translator_for(match)
    rules = {name: value for name, value in match.agreed.rules.items() if f"rule.{name}" in theirs}
    texts = [isolated(text) or translator.say("setup.blank") for name, text in theirs.items() if "rule." not in name]
    now = " · ".join([*texts, *hands.rule_changes(translator, rules)])
    return Fault("changed_elsewhere", values={"now": now})


def _result(standing: Standing) -> str:
    return f"{standing.winner} {standing.totals.a} {standing.totals.b}" if standing.over else "in play"


def _answered(answer: str, doubt: Retyped) -> bool:
    """An answer holds only for the name that it was given about."""
    return doubt.name in request.form.getlist(f"{answer}.{doubt.old.id}")


@pages.post("/setup")
def save(match_id: str) -> Response | tuple[str, int]:
    """Saves only what differs from what the form first showed, so that another phone's changes stand."""
    match, form = match_to_score(match_id), request.form
    stored = _stored(match)
    shown = {name: form.get(f"shown.{name}", text) for name, text in stored.items()}
    # A typed number outranks a switch's usual choices.
    sent = {name: form.get(f"typed.{name.removeprefix('rule.')}", "").strip() or form.get(name) for name in stored}
    changed = {name: text or "" for name, text in sent.items() if text not in (None, shown[name], stored[name])}
    if theirs := {name: stored[name] for name in changed if stored[name] != shown[name]}:
        return _form(match, shown | theirs, [_changed_elsewhere(match, theirs)]), 409
    asking = replace(asked(lambda entry: entry.kind not in HOUSEKEEPING), revision=match.revision)
    with refusals_on(lambda faults: _form(match_to_score(match_id), shown, faults)):
        terms = _terms(match, changed)
        doubts = retyped(match, terms["names"], keeps_group=keeps_group(match.group_id))
        spellings = [each for each in doubts if each.is_certain or _answered("same", each)]
        if unasked := [each for each in doubts if each not in spellings and not _answered("other", each)]:
            return page("evening/spelling.html", match, doubt=unasked[0]), 409
        for each in spellings:
            # He keeps his seat, and is given the name once the rest of the form has been taken.
            terms["names"][each.seat] = each.old.name
        would_be = agree(start=terms["start"], rules=terms["rules"])(match)[0].standing
        if _result(would_be) not in (_result(match.standing), form.get("sure")):
            return _form(match, shown, after=would_be), 422
        with holding(match.group_id):
            write(match_id, asking, agree_with_names(**terms))
            for each in spellings:
                correct(match.group_id, each)
            settle_carried(match.evening_id)
    after = match_to_score(match_id)
    offer = after.agreed.rules != match.agreed.rules and _differs(after)
    return see_other("setup.preview" if offer else "table.table", match_id=match_id)


@pages.get("/rescore")
def preview(match_id: str) -> str:
    match = match_to_score(match_id)
    return page("table/rescore.html", match, after=rescored(match))


@pages.post("/rescore")
def rescore_all(match_id: str) -> Response:
    match_to_score(match_id, lines=False)
    # Only what was previewed may be stored.
    write(match_id, asked(lambda entry: entry.kind in (*HAND_KINDS, "rules", "rescore")), rescore)
    return to_table(match_id)


@pages.post("/preset/<name>/<int(min=1):place>")
def choose(match_id: str, name: str, place: int) -> Response:
    match = match_to_score(match_id, lines=False)
    if name not in match.game.presets:
        abort(404)
    change = adopt(match.game.marks_of(name), place)
    return board.after_write(write(match_id, asked(lambda entry: entry.kind in HAND_KINDS), change))


@pages.post("/friendly")
def friendly(match_id: str) -> Response:
    require_scorer(match_id)
    write(match_id, asked(), agree(**_FRIENDLY.read({"friendly": request.form.get("friendly")})))
    return to_table(match_id)


@pages.get("/substitute")
def substitute(match_id: str, faults: Sequence[Fault] = ()) -> str:
    match = match_to_score(match_id)
    free = available(watched_evening(match.evening_id), match.table_number)
    waiting = [person.name for person in free if person.id not in match.setup["seats"]]
    return page("table/substitute.html", match, waiting=waiting, known=_known_names(match), faults=faults)


@pages.post("/substitute")
def take_seat(match_id: str) -> Response:
    """With `undo`, the seat goes back to whoever had it before that hand."""
    match, form = match_to_score(match_id), request.form
    with refusals_on(substitute, match_id):
        sent = _SUBSTITUTION.read({name: form.get(name) or None for name in ("seat", "name", "place")})
        name = None if "undo" in form else sent.get("name", "")
        change = substitute_by_name(sent["seat"], name, sent.get("place"))
        with holding(match.group_id):
            write(match_id, asked(lambda entry: entry.kind in ("setup", "substitute")), change)
    return to_table(match_id)
