"""The evenings and matches that a group has played."""

import time
from typing import NamedTuple

from sqlalchemy import exists, func, select

from scoring.play.days import moment_of
from scoring.play.evenings.evening import LONGEST_PAUSE
from scoring.play.matches.match import Match
from scoring.storage.database import db
from scoring.storage.evenings.store import BEGUN
from scoring.storage.matches.store import heads_from, with_lines
from scoring.storage.models import evenings, matches, results


class PastEvening(NamedTuple):
    id: str
    name: str
    day: str
    matches: int


# Nearly every match has a result, which is quicker to read than its standing.
_BEGUN = results.c.result.is_not(None) | BEGUN


def match_count(group_id: str) -> int:
    return db.session.scalar(select(func.count()).where(matches.c.group_id == group_id, BEGUN)) or 0


def last_game(group_id: str) -> str | None:
    query = select(matches.c.game).where(matches.c.group_id == group_id, BEGUN).order_by(matches.c.created_at.desc())
    game: str | None = db.session.scalar(query.limit(1))
    return game


def past_evenings(group_id: str, most: int, skip: int = 0) -> list[PastEvening]:
    """The last played first, after any that awaits its first hand. An evening's day is that of its first match."""
    ours = evenings.c.group_id == group_id
    unplayed = ~exists().where(matches.c.evening_id == evenings.c.id, BEGUN)
    fresh = select(evenings).where(ours, ~evenings.c.closed, evenings.c.created_at > time.time() - LONGEST_PAUSE)
    awaited = [
        PastEvening(each.id, each.name, moment_of(None, each.created_at, each.zone).date().isoformat(), 0)
        for each in db.session.execute(fresh.where(unplayed).order_by(evenings.c.created_at.desc()))
    ]
    return [*awaited, *_played_evenings(group_id, skip + most)][skip : skip + most]


def _played_evenings(group_id: str, most: int) -> list[PastEvening]:
    played = select(evenings.c.id, evenings.c.name, func.min(results.c.day), func.count())
    played = played.join_from(evenings, matches).join(results).where(evenings.c.group_id == group_id, _BEGUN)
    latest = played.group_by(evenings.c.id).order_by(func.min(results.c.turn).desc()).limit(most)
    return [PastEvening(*each) for each in db.session.execute(latest)]


def past_matches(group_id: str, most: int, skip: int = 0) -> list[tuple[Match, str]]:
    """Heads with their days, the latest first."""
    listed = select(results.c.match_id, results.c.day).join(matches).where(results.c.group_id == group_id, _BEGUN)
    found = db.session.execute(listed.order_by(results.c.turn.desc()).limit(most).offset(skip)).all()
    stored = db.session.execute(select(matches).where(matches.c.id.in_([each.match_id for each in found])))
    heads = {head.id: head for head in heads_from(stored.all())}
    # Only its hands tell who gets the result of a seat that changed.
    heads |= {head.id: with_lines(head) or head for head in heads.values() if head.setup["replaced"]}
    return [(heads[match_id], day) for match_id, day in found if match_id in heads]
