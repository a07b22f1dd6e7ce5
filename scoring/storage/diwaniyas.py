"""A group's own row: its name and house rules, and the lock that its changes take first."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import exists, func, insert, select, update

from referee.game import Game
from referee.switches import Rules
from scoring.play.refusals import NotFound
from scoring.storage.database import db, new_id, transaction
from scoring.storage.keepers import grant, held_by
from scoring.storage.models import groups, matches
from scoring.storage.quota import charge

# About what a new group comes to, with its first evening and their keepers.
_NEW_GROUP_BYTES = 2000


class Group(NamedTuple):
    id: str
    key: str
    name: str
    rules: Mapping[str, Rules]
    invented: bool

    def rules_for(self, game: Game) -> Rules:
        return game.completed(self.rules[game.name]) if self.rules.get(game.name) else game.presets[game.default_preset]


_GROUPS = select(*(groups.c[name] for name in Group._fields))


def find_group(group_id: str) -> Group | None:
    stored = db.session.execute(_GROUPS.where(groups.c.id == group_id)).first()
    return Group(*stored) if stored else None


def is_diwaniya(group_id: str) -> bool:
    return bool(db.session.scalar(select(groups.c.name).where(groups.c.id == group_id)))


def diwaniyas_of(phone: str) -> list[Group]:
    query = _GROUPS.where(groups.c.id.in_(held_by(phone)), groups.c.name != "").order_by(groups.c.created_at.desc())
    return [Group(*each) for each in db.session.execute(query)]


def unnamed_of(phone: str, most: int) -> list[Group]:
    """The groups that this phone has played in but not named, the one last played in first."""
    theirs = matches.c.group_id == groups.c.id
    latest = select(func.max(matches.c.changed_at)).where(theirs).scalar_subquery()
    query = _GROUPS.where(groups.c.id.in_(held_by(phone)), groups.c.name == "", exists().where(theirs))
    return [Group(*each) for each in db.session.execute(query.order_by(latest.desc()).limit(most))]


@transaction()
def name_group(group_id: str, name: str) -> None:
    db.session.execute(update(groups).where(groups.c.id == group_id).values(name=name))


def set_rules(group_id: str, game: Game, rules: Rules) -> None:
    this = groups.c.id == group_id
    # Held, or the other game's rules, saved at the same moment, would be lost.
    with holding(group_id):
        stored = db.session.execute(select(groups.c.rules).where(this)).scalar_one()
        db.session.execute(update(groups).where(this).values(rules={**stored, game.name: dict(rules)}))


@transaction()
def create_diwaniya(phone: str, name: str) -> str:
    group_id = create_group(name=name)
    grant(phone, group_id)
    return group_id


def create_group(**values: Any) -> str:
    group_id = new_id()
    db.session.execute(insert(groups), {"id": group_id, "key": new_id(), "created_at": time.time()} | values)
    charge(_NEW_GROUP_BYTES)
    return group_id


@contextmanager
def holding(*group_ids: str) -> Iterator[None]:
    """A transaction that nobody else's seating, merging, importing or counting in these groups can overlap.

    Locks are taken in one order, so none waits on another in a ring: groups, a tournament, evenings, matches.
    A hand takes only its match's.
    """
    with transaction():
        for group_id in sorted(group_ids):
            held = update(groups).where(groups.c.id == group_id).values(created_at=groups.c.created_at)
            if db.session.scalar(held.returning(groups.c.id)) is None:
                raise NotFound("deleted_meanwhile")
        yield
