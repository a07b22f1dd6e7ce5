"""Reads what printouts need: an evening's matches with their stored sheets, and a table's time zone."""

from collections import defaultdict
from dataclasses import dataclass, replace

from sqlalchemy import func, select

from scoring.formats.stored_rows import load_row
from scoring.play.matches.match import Line, Match, named_in
from scoring.play.refusals import NotFound
from scoring.storage.database import db
from scoring.storage.matches.store import find_match, match_from
from scoring.storage.models import evenings, lines, matches
from scoring.storage.players import people_of


@dataclass(frozen=True, slots=True)
class WholeEvening:
    name: str
    zone: str
    created_at: float
    # In the order that they began, without those in which nothing happened.
    matches: tuple[Match, ...]


def zone_of(match: Match) -> str:
    zone = db.session.scalar(select(evenings.c.zone).where(evenings.c.id == match.evening_id))
    if zone is None:
        raise NotFound
    return str(zone)


def hands_in(evening_id: str) -> int:
    """Those that were removed count too."""
    return db.session.scalar(select(func.sum(matches.c.last_place)).where(matches.c.evening_id == evening_id)) or 0


def whole_evening(evening_id: str) -> WholeEvening:
    named = select(evenings.c.name, evenings.c.zone, evenings.c.created_at).where(evenings.c.id == evening_id)
    evening = db.session.execute(named).first()
    if evening is None:
        raise NotFound("no_such_evening")
    ours = matches.c.evening_id == evening_id
    heads = db.session.execute(select(matches).where(ours).order_by(matches.c.created_at, matches.c.id)).all()
    people = people_of({player for head in heads for player in named_in(head.setup)})
    sheets: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for each in db.session.execute(select(lines, matches.c.revision).join(matches).where(ours).order_by(lines.c.place)):
        sheets[each.match_id, each.revision].append(Line(each.place, each.hand, load_row(each.scored), each.changed))
    found = []
    for head in (match_from(stored, *people) for stored in heads):
        sheet = sheets[head.id, head.revision]
        # A hand saved between the two reads leaves no lines under the head's revision.
        match = replace(head, lines=tuple(sheet)) if sheet or not head.standing.hands else find_match(head.id)
        if match and (match.lines or match.setup["rulings"] or match.standing.over):
            found.append(match)
    return WholeEvening(evening.name, evening.zone, evening.created_at, tuple(found))
