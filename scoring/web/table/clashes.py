"""What other phones did that stands in the way of this phone's change, and how the scorer is told."""

from collections.abc import Callable
from typing import Any

from flask import Response, jsonify

from scoring.formats.sheets import write_refusal
from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Match
from scoring.play.refusals import Conflict
from scoring.storage.matches.history import entry_text
from scoring.storage.matches.writing import Request
from scoring.web.forms import asked, phone_tag
from scoring.web.visitor import translator_for
from scoring.wording import hands
from scoring.wording.teams import briefly


def asked_unless(clashes: Callable[[Entry], bool]) -> Request:
    """The form's request. This phone's own changes never stand in its way."""
    return asked(lambda entry: entry.by != phone_tag() and clashes(entry))


def conflict_reply(match: Match, conflict: Conflict, **more: Any) -> Response:
    """`missed` has each entry in words, and for a hand that is still on the sheet its facts and points."""
    translator = briefly(translator_for(match))
    lines = {line.place: line for line in match.lines}
    missed: list[dict[str, Any]] = []
    for entry in conflict.entries:
        if entry.deed == "add" and entry.before is None and (line := lines.pop(entry.place or 0, None)):
            words = [hands.title(translator, line.hand), *hands.details(translator, line.hand)]
            text = " · ".join(filter(None, words))
            missed.append({"label": text, "hand": line.hand, "points": line.row.points.as_dict()})
        else:
            missed.append({"label": entry_text(entry, translator), "kind": entry.kind})
    response = jsonify(write_refusal(conflict, translator) | {"missed": missed, "revision": match.revision} | more)
    response.status_code = 409
    return response
