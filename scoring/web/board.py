"""What the table screen shows of a match, as a whole page or as the parts that a change replaces."""

import hashlib
import json
from typing import Any

from flask import Response, make_response, request

from referee.rulings import Step
from scoring.play.evenings.offers import Next, offers_after
from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Line, Match
from scoring.storage.evenings.store import find_evening
from scoring.storage.matches.undoing import last_deed
from scoring.storage.matches.writing import Written
from scoring.web.access import is_evening_keeper, watched
from scoring.web.templating import page


def rules_stamp(match: Match) -> str:
    return hashlib.sha256(json.dumps(match.agreed.rules, sort_keys=True).encode()).hexdigest()[:8]


def shown(match: Match) -> dict[str, Any]:
    """`match.lines` must end with the last line; it need not hold the others."""
    last = match.lines[-1] if match.lines else None
    return {
        "last": last,
        "undone": _undone(match),
        "rival": _rival(match, last),
        "state": _state(match),
        "next": what_follows(match),
    }


def _state(match: Match) -> dict[str, Any]:
    """What the page's scripts know of the match."""
    standing = match.agreed
    return {
        "revision": match.revision,
        "totals": standing.totals.as_dict(),
        "target": standing.rules["target"],
        "winner": standing.winner,
        "hands": standing.hands,
        "bid": match.bid,
        "rules": rules_stamp(match),
        "entry": match.game.prompts(standing.rules),
    }


def _undone(match: Match) -> Entry | None:
    """The latest change, if it is a correction."""
    entry = last_deed(match)
    return entry if entry and entry.kind in ("amend", "remove", "rescore") else None


def _rival(match: Match, last: Line | None) -> Step | None:
    """How another preset would have scored the last hand, if this table has never chosen one."""
    if match.setup["chosen"] or last is None:
        return None
    return next((step for step in last.row.ruling.steps if step.code == "other_preset"), None)


def parts(match: Match, **values: Any) -> str:
    return page("table/parts.html", match, **shown(match), **values)


def after_write(written: Written, *, added: bool = False) -> Response:
    """A phone that has the sheet up to the hand it added is sent that row alone."""
    in_step = added and not written.retry and request.form.get("shown") == str(written.revision - 1)
    response = make_response(parts(written.match if in_step else watched(written.match.id), appended=in_step))
    response.headers["Qaid-Written"] = str(written.revision)
    return response


def what_follows(match: Match) -> Next | None:
    """The win panel's offers. They show the evening only to its keeper."""
    if not match.standing.over:
        return None
    return offers_after(match, find_evening(match.evening_id) if is_evening_keeper(match.evening_id) else None)
