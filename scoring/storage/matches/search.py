"""Finds matches for the host, who has the database but may have no link left."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scoring.play.matches.match import Match
from scoring.storage.database import db
from scoring.storage.matches.store import find_head
from scoring.storage.models import evenings, groups, matches


class Keyed(NamedTuple):
    """An evening or a group."""

    id: str
    key: str
    name: str

    def answers_to(self, word: str) -> bool:
        return _fits(word, self.id, self.name)


class Found(NamedTuple):
    match: Match
    evening: Keyed
    group: Keyed
    started: datetime

    def answers_to(self, word: str) -> bool:
        match, day = self.match, self.started.date().isoformat()
        texts = (*match.names.values(), *match.setup["teams"].values(), match.game.name, day)
        return _fits(word, match.id, *texts) or self.evening.answers_to(word) or self.group.answers_to(word)


def _fits(word: str, its_id: str, *texts: str) -> bool:
    """A word may be part of a name or a date, the start of an id, or a link that holds one."""
    word = word.casefold()
    return its_id in word or (len(word) >= 6 and its_id.startswith(word)) or any(word in t.casefold() for t in texts)


def groups_without_matches() -> list[Keyed]:
    idle = select(*groups.c[Keyed._fields]).where(groups.c.name != "", groups.c.id.not_in(select(matches.c.group_id)))
    return [Keyed(*each) for each in db.session.execute(idle.order_by(groups.c.created_at.desc()))]


def latest_first() -> Iterator[Found]:
    homes = select(matches.c.id, evenings.c.zone, *evenings.c[Keyed._fields], *groups.c[Keyed._fields])
    homes = homes.join_from(matches, evenings).join(groups, groups.c.id == matches.c.group_id)
    for match_id, zone, *keyed in db.session.execute(homes.order_by(matches.c.changed_at.desc())).all():
        if match := find_head(match_id):
            started = datetime.fromtimestamp(match.created_at, ZoneInfo(zone))
            yield Found(match, Keyed(*keyed[:3]), Keyed(*keyed[3:]), started)
