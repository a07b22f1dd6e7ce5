"""What the table screen shows of a match, as a whole page or as the parts that a change replaces."""

import hashlib
import json
from typing import Any

from flask import Response, make_response, request

from referee.rulings import Step
from referee.sides import Score
from referee.switches import Rules
from scoring.play.evenings.evening import Evening
from scoring.play.evenings.offers import offers_after
from scoring.play.evenings.tally import tally
from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Line, Match
from scoring.play.tournaments.sheets import final_totals
from scoring.storage.evenings.store import find_evening
from scoring.storage.evenings.undoing import last_deed, undone_deed
from scoring.storage.keepers import Rung
from scoring.storage.matches.history import deed_text
from scoring.storage.matches.receipts import latest_requests, mark_of
from scoring.storage.matches.writing import Written
from scoring.web.access import rung_in, watched
from scoring.web.assets import version
from scoring.web.templating import page
from scoring.web.visitor import language, our_side, translator_for

_TERMS = {"teams", "seats", "start", "rules", "totals"}


def _stamp(*values: Any) -> str:
    return hashlib.sha256(json.dumps([version(), *values], sort_keys=True).encode()).hexdigest()[:8]


def rules_stamp(rules: Rules) -> str:
    return _stamp(rules)


def rules_at(match: Match, place: int) -> Rules:
    """The rules under which the hand at this place is scored."""
    rules = dict(match.setup["rules"])
    for line in match.lines:
        if line.place <= place:
            rules |= line.hand.get("rules", {})
    return rules


def form_rules(match: Match, rules: Rules) -> dict[str, Any]:
    """What the entry form needs in order to score under these rules."""
    return {"rules": rules_stamp(rules), "entry": match.game.prompts(rules)}


def shown(match: Match, *, appended: bool = False) -> dict[str, Any]:
    """Where only the last line is `appended` to the phone's sheet, `match.lines` need not hold the others."""
    last = match.lines[-1] if match.lines else None
    evening = _evening_of(match) if match.standing.over or not appended else None
    return {
        "appended": appended,
        "last": last,
        "rival": _rival(match, last),
        "state": _state(match, last),
        "next": offers_after(match, evening) if match.standing.over else None,
        "tally": evening and tally(evening, match),
    }


def _evening_of(match: Match) -> Evening | None:
    """It is shown only to those who score this table. Whoever locked a match decides what follows it."""
    scores = not match.setup["locked"] and rung_in(match.evening_id, match.table_number) >= Rung.SCORER
    return find_evening(match.evening_id) if scores else None


def _state(match: Match, last: Line | None) -> dict[str, Any]:
    """What the page's scripts know of the match."""
    standing, setup = match.agreed, match.setup
    seats = match.game.seats(standing.rules)
    marks = setup["locked"], setup["friendly"]
    return {
        "revision": match.revision,
        "received": latest_requests(match.id, match.revision),
        "follows": mark_of(match),
        "totals": standing.totals.as_dict(),
        # What the board shows once the match is over.
        "final": None if standing.scoreless else final_totals(match).as_dict(),
        "target": match.rules["target"],
        "over": standing.over,
        "winner": standing.winner,
        "hands": standing.hands,
        "first_hand": standing.first_hand,
        "dealer": standing.dealer,
        "seats": seats,
        "outcome": last.row.ruling.outcome if last else None,
        "bid": None if standing.over else match.bid,
        "undo": _undo(match, last),
        "redo": _redo(match),
        "reader": _stamp(language(), our_side()),
        # All that the form and the menu show of the match. The page is loaded again when it changes.
        "form": _stamp(match.teams, match.players, marks, seats, standing.rules.get("reverse_kaboot")),
        **form_rules(match, standing.rules),
    }


def _undo(match: Match, last: Line | None) -> dict[str, Any] | None:
    entry = last_deed(match)
    if entry is None or _is_locked(match, entry):
        return None
    deed = _deed(match, entry, entry.before, entry.after)
    if entry.deed == "add" and last and last.place == entry.place:
        deed |= {"dealt": last.row.dealer, "dealer": match.agreed.dealer}
    return deed


def _redo(match: Match) -> dict[str, Any] | None:
    entry = undone_deed(match)
    return None if entry is None or _is_locked(match, entry) else _deed(match, entry, entry.after, entry.before)


def _is_locked(match: Match, entry: Entry) -> bool:
    locked = match.setup["locked"]
    return locked == "sheet" or (locked == "terms" and bool(_TERMS & (entry.after or {}).keys()))


def _deed(match: Match, entry: Entry, before: Any, after: Any) -> dict[str, Any]:
    """Something that the table did, and what it added to the totals: a phone may undo it with no connection."""
    return {
        "kind": entry.deed,
        "name": deed_text(entry, translator_for(match)),
        "gain": _worth(after).minus(_worth(before)).as_dict(),
        "place": entry.place,
        "bid": after if entry.deed == "bid" else None,
    }


def _worth(state: Any) -> Score:
    return Score.read(next((state[name] for name in ("points", "totals", "start") if name in (state or {})), {}))


def _rival(match: Match, last: Line | None) -> Step | None:
    """How another preset would have scored the last hand, if this table has never chosen one.

    It is not asked while there is something to redo, which its answer would end.
    """
    if match.setup["chosen"] or match.setup["locked"] or match.redoable or last is None or not last.row.counted:
        return None
    return next((step for step in last.row.ruling.steps if step.code == "other_preset"), None)


def parts(match: Match, *, appended: bool = False) -> str:
    return page("table/parts.html", match, **shown(match, appended=appended))


def after_write(written: Written, *, added: bool = False) -> Response:
    """A phone that has the sheet up to the hand it added is sent that row alone."""
    in_step = added and not written.retry and request.form.get("shown") == str(written.revision - 1)
    # A win's story is told from the whole sheet, and so is who sat at each hand.
    in_step = in_step and not (written.match.standing.winner or written.match.setup["replaced"])
    response = make_response(parts(written.match if in_step else watched(written.match.id), appended=in_step))
    response.headers["Qaid-Written"] = str(written.revision)
    return response
