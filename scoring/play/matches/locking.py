"""A match whose table may not change its `terms` (names, rules and start), or anything on its `sheet`."""

from typing import Literal

from referee.rulings import Fault, Refusal
from scoring.play.matches.entries import UNCHANGED, Entry, as_change
from scoring.play.matches.match import Match


@as_change
def lock(match: Match, what: Literal["terms", "sheet"] | None) -> tuple[Match, Entry]:
    if match.setup["locked"] == what:
        return match, UNCHANGED
    return match.with_setup(locked=what), Entry("lock", {"locked": match.setup["locked"]}, {"locked": what})


def must_keep_lock(match: Match, after: Match, entry: Entry) -> None:
    locked = match.setup["locked"]
    if locked == "sheet" and entry.kind not in ("lock", "new_key"):
        raise Refusal(Fault("sheet_locked"))
    if locked == "terms" and (_terms(match) != _terms(after) or "rules" in (entry.after or {}).get("hand", {})):
        raise Refusal(Fault("terms_locked"))


def _terms(match: Match) -> tuple[object, ...]:
    setup = match.setup
    return setup["teams"], setup["seats"], setup["replaced"], setup["start"], setup["friendly"], match.agreed.rules
