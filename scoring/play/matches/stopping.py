"""Ending a match before its target: time is up, a side concedes, or it is abandoned."""

from referee.record import Stopped, Winner
from referee.rulings import Fault, Refusal
from scoring.play.matches.entries import Entry, as_change
from scoring.play.matches.match import Match
from scoring.play.matches.refolding import refold
from scoring.play.matches.undoing import reversibly


@as_change
def stop(match: Match, winner: Winner | None = None, reason: str = "") -> tuple[Match, Entry]:
    """With no winner the match counts for nobody. A bid that is waiting is kept, in case play goes on."""
    if match.standing.over:
        raise Refusal(Fault("already_over"))
    stopped: Stopped = {"winner": winner} if winner else {}
    if reason:
        stopped["reason"] = reason
    after = refold(match, stopped=stopped)
    return reversibly(match, after, Entry("stop", None, {"stopped": stopped}))


def resume(match: Match) -> tuple[Match, Entry]:
    if match.setup["stopped"] is None:
        raise Refusal(Fault("not_stopped"))
    after = refold(match, stopped=None)
    return reversibly(match, after, Entry("resume", {"stopped": match.setup["stopped"]}, None))
