"""Reads what printouts need: an evening's matches with their stored sheets, and a table's time zone."""

from sqlalchemy import func, select

from scoring.play.evenings.evening import Evening
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.storage.database import db
from scoring.storage.matches.store import find_match, with_lines
from scoring.storage.models import evenings, matches


def zone_of(match: Match) -> str:
    zone = db.session.scalar(select(evenings.c.zone).where(evenings.c.id == match.evening_id))
    if zone is None:
        raise NotFound
    return str(zone)


def hands_in(evening_id: str) -> int:
    """Those that were removed count too."""
    return db.session.scalar(select(func.sum(matches.c.last_place)).where(matches.c.evening_id == evening_id)) or 0


def sheets_of(evening: Evening) -> list[Match]:
    """Its whole matches, without those in which nothing happened."""
    whole = (with_lines(head) or find_match(head.id) for head in evening.matches)
    return [match for match in whole if match and (match.lines or match.setup["rulings"] or match.standing.over)]
