"""The referee's verdicts that a match keeps. Each belongs to one hand, and leaves the sheet with it."""

import json
from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from referee.rulings import Fault, Refusal
from scoring.formats.records import MOST_RULINGS
from scoring.play.matches.entries import UNCHANGED, Change, Entry, as_change
from scoring.play.matches.match import Match
from scoring.play.matches.undoing import reversibly
from scoring.play.refusals import NotFound


@as_change
def keep_ruling(match: Match, ruling: Mapping[str, Any], place: int | None = None) -> tuple[Match, Entry]:
    """Keeps a verdict (`question`, `rule`, `steps`) with the hand at `place`, or else the one being played."""
    # Once the match is over, a dispute is about its last hand.
    at = place or (match.lines[-1].place if match.standing.over and match.lines else match.last_place + 1)
    if at != match.last_place + 1 and not match.number_of(at):
        raise NotFound("no_such_hand")
    if not match.standing.over:
        dealt = (each.place for each in match.lines if each.place >= at and "adjust" not in each.hand)
        at = next(dealt, match.last_place + 1)
    after = _ruled(match, ruling, at)
    if after.setup == match.setup:
        return match, UNCHANGED
    return reversibly(match, after, Entry("ruling", None, ruling, at, match.number_at(at)))


@as_change
def with_ruling(match: Match, hand_change: Change, ruling: Mapping[str, Any]) -> tuple[Match, Entry]:
    """Adds or corrects a hand and keeps its verdict, as one change that one undo takes back."""
    after, entry = hand_change(match)
    if entry.place is None:
        return after, entry
    return reversibly(match, _ruled(after, ruling, entry.place), entry)


@as_change
def remove_ruling(match: Match, place: int, index: int) -> tuple[Match, Entry]:
    """`index` is its position in `match.rulings_at(place)`."""
    if not 0 <= index < len(match.rulings_at(place)):
        raise NotFound("no_such_ruling")
    gone = match.rulings_at(place)[index]
    after = match.with_setup(rulings=[each for each in match.setup["rulings"] if each != gone])
    ruling = {name: value for name, value in gone.items() if name != "place"}
    return reversibly(match, after, Entry("withdrawal", ruling, None, place, match.number_at(place)))


def _ruled(match: Match, ruling: Mapping[str, Any], place: int) -> Match:
    # As JSON gives it, so that it equals the same ruling once stored.
    rulings, new = match.setup["rulings"], json.loads(json.dumps({**ruling, "place": place}))
    if new in rulings:
        return match
    if len(rulings) >= MOST_RULINGS:
        raise Refusal(Fault("too_long", "rulings", {"name": "rulings", "most": MOST_RULINGS}))
    return match.with_setup(rulings=sorted([*rulings, new], key=itemgetter("place")))
