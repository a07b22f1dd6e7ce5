"""The table screen, and recording a hand from it."""

import json
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, redirect, request, url_for
from werkzeug import Response as Redirect

from referee.forecast import forecast
from referee.games import GAMES
from referee.rulings import Refusal
from referee.sheet import enter
from scoring.formats.sheets import write_refusal
from scoring.play.matches.changes import amended, index_of
from scoring.play.matches.entries import HAND_KINDS, Entry
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict
from scoring.storage.matches.writing import write
from scoring.web.access import is_scorer, may_delete, require_scorer, watched
from scoring.web.adding import add_once
from scoring.web.errors import refused
from scoring.web.forms import sent_hand
from scoring.web.table import board
from scoring.web.table.clashes import asked_unless, conflict_reply
from scoring.web.templating import page
from scoring.web.visitor import translator_for
from scoring.wording import hands
from scoring.wording.teams import briefly

pages = Blueprint("table", __name__, url_prefix="/m/<match_id>")
pages.add_app_template_global(briefly)


@pages.get("")
def table(match_id: str) -> str | Redirect:
    match = watched(match_id)
    if not is_scorer(match_id):
        return redirect(url_for("watch.watch", match_id=match_id))
    return page("table/screen.html", match, may_delete=may_delete(match), **board.shown(match))


@pages.get("/parts")
def parts(match_id: str) -> str | tuple[str, int]:
    require_scorer(match_id)
    if request.args.get("shown") == str(watched(match_id, lines=False).revision):
        return "", 204
    return board.parts(watched(match_id))


@pages.get("/preview")
def preview(match_id: str) -> dict[str, Any]:
    """What a hand would score: a new one, or with `place` a correction. A refusal is an answer too."""
    place = request.args.get("place", 0, type=int)
    match = watched(match_id, lines=bool(place))
    translator = briefly(translator_for(match))
    try:
        hand = sent_hand(match.game)
        if place:
            index = index_of(match, 0, place)
            row = amended(match, index, hand).lines[index].row
        else:
            row, _ = enter(match.game, match.agreed, hand)
    except Refusal as refusal:
        return write_refusal(refusal, translator)
    return {
        "points": row.points.as_dict(),
        "outcome": hands.outcome(translator, hand, row.ruling),
        "steps": [translator.step(step) for step in row.ruling.steps],
        "warnings": [translator.step(step) for step in row.warnings],
    }


@lru_cache(maxsize=32)
def _lookup(game: str, rules: str) -> str:
    return json.dumps(forecast(GAMES[game], json.loads(rules)), separators=(",", ":"))


@pages.get("/lookup")
def lookup(match_id: str) -> Response:
    """The referee's results under the rules of the next hand, or of the hand at `place`."""
    place = request.args.get("place", 0, type=int)
    match = watched(match_id, lines=bool(place))
    rules = board.rules_at(match, place) if place else match.agreed.rules
    results = _lookup(match.game.name, json.dumps(rules, sort_keys=True))
    return Response(f'{{"rules":"{board.rules_stamp(rules)}","table":{results}}}', mimetype="application/json")


@pages.post("/hands")
def add(match_id: str) -> Response:
    require_scorer(match_id)

    def change(match: Match) -> tuple[Match, Entry]:
        return add_once(sent_hand(match.game))(match)

    try:
        written = write(match_id, asked_unless(lambda entry: entry.kind in HAND_KINDS), change, lines=False)
    except Conflict as conflict:
        return conflict_reply(watched(match_id), conflict)
    except Refusal as refusal:
        return refused(refusal, translator=translator_for(watched(match_id, lines=False)))
    return board.after_write(written, added=True)
