"""The table screen, and recording a hand from it."""

import json
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, jsonify, redirect, request, url_for
from werkzeug import Response as Redirect

from referee.games import GAMES
from referee.rulings import Refusal
from scoring.formats.sheets import write_refusal
from scoring.play.matches.changes import add_hand, amended, index_of, next_row, same_hand
from scoring.play.matches.entries import HAND_KINDS, Entry
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict
from scoring.storage.matches.history import entry_text
from scoring.storage.matches.writing import write
from scoring.web import board
from scoring.web.access import is_keeper, must_keep, watched
from scoring.web.errors import refused
from scoring.web.forms import asked, sent_hand
from scoring.web.templating import page
from scoring.web.visitor import translator_for
from scoring.wording import hands

pages = Blueprint("table", __name__, url_prefix="/m/<match_id>")


@pages.get("")
def table(match_id: str) -> str | Redirect:
    match = watched(match_id)
    if not is_keeper(match_id):
        return redirect(url_for("watch.watch", match_id=match_id))
    return page("table.html", match, **board.shown(match))


@pages.get("/parts")
def parts(match_id: str) -> str | tuple[str, int]:
    must_keep(match_id)
    if request.args.get("shown") == str(watched(match_id, lines=False).revision):
        return "", 204
    return board.parts(watched(match_id))


@pages.get("/preview")
def preview(match_id: str) -> dict[str, Any]:
    """What a hand would score: a new one, or with `place` a correction. A refusal is an answer too."""
    place = request.args.get("place", 0, type=int)
    match = watched(match_id, lines=bool(place))
    translator = translator_for(match)
    try:
        hand = sent_hand(match.game)
        if place:
            index = index_of(match, 0, place)
            row = amended(match, index, hand).lines[index].row
        else:
            row = next_row(match, hand)[0].row
    except Refusal as refusal:
        return write_refusal(refusal, translator)
    return {
        "points": row.points.as_dict(),
        "outcome": hands.outcome(translator, hand, row.ruling),
        "steps": [translator.step(step) for step in row.ruling.steps],
        "warnings": [translator.step(step) for step in row.warnings],
    }


@lru_cache(maxsize=64)
def _lookup(game: str, rules: str) -> str:
    return json.dumps(GAMES[game].lookup(json.loads(rules)), separators=(",", ":"))


@pages.get("/lookup")
def lookup(match_id: str) -> Response:
    match = watched(match_id, lines=False)
    # The target changes no hand's points, so all targets share one table.
    rules = json.dumps({**match.agreed.rules, "target": 0}, sort_keys=True)
    body = f'{{"rules":"{board.rules_stamp(match)}","table":{_lookup(match.game.name, rules)}}}'
    return Response(body, mimetype="application/json")


@pages.post("/hands")
def add(match_id: str) -> Response:
    must_keep(match_id)

    def change(match: Match) -> tuple[Match, Entry]:
        return add_hand(sent_hand(match.game))(match)

    try:
        written = write(match_id, asked(lambda entry: entry.kind in HAND_KINDS), change, lines=False)
    except Conflict as conflict:
        return _conflict(watched(match_id), conflict)
    except Refusal as refusal:
        return refused(refusal, translator=translator_for(watched(match_id, lines=False)))
    return board.after_write(written, added=True)


def _conflict(match: Match, conflict: Conflict) -> Response:
    """The other phone's entries, and whether the first of them is this very hand, still on the sheet."""
    translator, hand = translator_for(match), sent_hand(match.game)
    first = conflict.entries[0] if conflict.entries else None
    duplicate = False
    if first and first.kind == "add" and (number := match.number_of(first.place or 0)):
        duplicate = same_hand(match.game, hand, amended(match, number - 1, hand).lines[number - 1].row, first)
    told = {
        "theirs": [entry_text(entry, translator) for entry in conflict.entries],
        "duplicate": first.revision if first and duplicate else None,
        "revision": match.revision,
    }
    response = jsonify(write_refusal(conflict, translator) | told)
    response.status_code = 409
    return response
