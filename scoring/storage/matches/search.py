"""Finds matches for the host, who has the database but may have no link left."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scoring.play.matches.match import Match
from scoring.storage.database import db
from scoring.storage.matches.store import match_from
from scoring.storage.models import evenings, groups, matches


@dataclass(frozen=True, slots=True)
class Keyed:
    """An evening or a group."""

    id: str
    key: str
    name: str

    @classmethod
    def of(cls, stored: Any) -> "Keyed":
        return cls(stored.id, stored.key, stored.name)

    def answers_to(self, word: str) -> bool:
        return _fits(word, self.id, self.name)


@dataclass(frozen=True, slots=True)
class Found:
    match: Match
    evening: Keyed
    group: Keyed
    started: datetime

    def answers_to(self, word: str) -> bool:
        match = self.match
        texts = (
            *match.names.values(),
            *match.setup["teams"].values(),
            match.game.name,
            self.started.date().isoformat(),
        )
        return _fits(word, match.id, *texts) or self.evening.answers_to(word) or self.group.answers_to(word)


def _fits(word: str, its_id: str, *texts: str) -> bool:
    """A word may be part of a name or a date, the start of an id, or a link that holds one."""
    word = word.casefold()
    return its_id in word or (len(word) >= 6 and its_id.startswith(word)) or any(word in t.casefold() for t in texts)


def groups_without_matches() -> list[Keyed]:
    idle = select(groups).where(groups.c.name != "", groups.c.id.not_in(select(matches.c.group_id)))
    return [Keyed.of(each) for each in db.session.execute(idle.order_by(groups.c.created_at.desc()))]


def latest_first() -> Iterator[Found]:
    nights = {each.id: each for each in db.session.execute(select(*evenings.c["id", "key", "name", "zone"]))}
    shown = select(*groups.c["id", "key", "name"])
    circles = {each.id: Keyed.of(each) for each in db.session.execute(shown)}
    known = select(matches).order_by(matches.c.changed_at.desc())
    for stored in db.session.execute(known).all():
        # One that began between these reads is left for the next run.
        if stored.evening_id in nights and stored.group_id in circles:
            night = nights[stored.evening_id]
            started = datetime.fromtimestamp(stored.created_at, ZoneInfo(night.zone))
            yield Found(match_from(stored), Keyed.of(night), circles[stored.group_id], started)
