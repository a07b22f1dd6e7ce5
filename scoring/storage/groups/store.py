"""A diwaniya: its name, keepers and house rules, and what it has played."""

import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Select, exists, func, select, update

from referee.game import Game
from referee.switches import Rules
from scoring.play.days import moment_of
from scoring.play.evenings.evening import LONGEST_PAUSE
from scoring.play.matches.match import Match
from scoring.storage.database import db
from scoring.storage.evenings.store import BEGUN, create_group
from scoring.storage.groups.players import group_names
from scoring.storage.keepers import grant
from scoring.storage.matches.store import match_from
from scoring.storage.models import evenings, groups, keepers, matches, results


class Group(NamedTuple):
    id: str
    key: str
    name: str
    rules: Mapping[str, Rules]
    invented: bool

    def rules_for(self, game: Game) -> Rules:
        return game.completed(self.rules[game.name]) if self.rules.get(game.name) else game.presets[game.default_preset]


class PastEvening(NamedTuple):
    id: str
    name: str
    day: str
    matches: int


_GROUPS = select(*(groups.c[name] for name in Group._fields))
# Nearly every match has a result, which is quicker to read than its standing.
_BEGUN = results.c.result.is_not(None) | BEGUN
# In matches.
_LONG_EVENING = 15


def find_group(group_id: str) -> Group | None:
    stored = db.session.execute(_GROUPS.where(groups.c.id == group_id)).first()
    return Group(*stored) if stored else None


def _kept_by(phone: str) -> Select[*tuple[Any, ...]]:
    return _GROUPS.join(keepers, keepers.c.kept_id == groups.c.id).where(keepers.c.phone == phone)


def diwaniyas_of(phone: str) -> list[Group]:
    query = _kept_by(phone).where(groups.c.name != "").order_by(groups.c.created_at.desc())
    return [Group(*each) for each in db.session.execute(query)]


def unnamed_of(phone: str, most: int) -> list[Group]:
    """The groups that this phone has played in but not named, the one last played in first."""
    theirs = matches.c.group_id == groups.c.id
    latest = select(func.max(matches.c.changed_at)).where(theirs).scalar_subquery()
    query = _kept_by(phone).where(groups.c.name == "", exists().where(theirs)).order_by(latest.desc()).limit(most)
    return [Group(*each) for each in db.session.execute(query)]


def name_group(group_id: str, name: str) -> None:
    db.session.execute(update(groups).where(groups.c.id == group_id).values(name=name))
    db.session.commit()


def set_rules(group_id: str, game: Game, rules: Rules) -> None:
    this = update(groups).where(groups.c.id == group_id)
    # Writing first takes the row's lock, or the other game's rules, saved at the same moment, would be lost.
    held = db.session.scalar(this.values(name=groups.c.name).returning(groups.c.rules)) or {}
    db.session.execute(this.values(rules={**held, game.name: dict(rules)}))
    db.session.commit()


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
    first, ours = func.min(results.c.turn), results.c.group_id == group_id
    played = select(evenings.c.id, evenings.c.name, func.min(results.c.day), func.count())
    played = played.join_from(evenings, matches).join(results).where(_BEGUN)
    played = played.group_by(evenings.c.id).order_by(first.desc()).limit(most)
    # The latest matches nearly always hold enough whole evenings, and then the rest of the past is not read.
    turns = select(results.c.turn).where(ours).order_by(results.c.turn.desc())
    if since := db.session.scalar(turns.offset(most * _LONG_EVENING).limit(1)):
        latest = select(matches.c.evening_id).join(results).where(ours, results.c.turn >= since).correlate(None)
        found = db.session.execute(played.where(evenings.c.id.in_(latest)).having(first >= since)).all()
        if len(found) == most:
            return [PastEvening(*each) for each in found]
    return [PastEvening(*each) for each in db.session.execute(played.where(evenings.c.group_id == group_id))]


def past_matches(group_id: str, most: int, skip: int = 0) -> list[tuple[Match, str]]:
    """Heads with their days, the latest first."""
    listed = select(results.c.match_id, results.c.day).join(matches).where(results.c.group_id == group_id, _BEGUN)
    found = db.session.execute(listed.order_by(results.c.turn.desc()).limit(most).offset(skip)).all()
    names = group_names(group_id)
    stored = db.session.execute(select(matches).where(matches.c.id.in_([each.match_id for each in found])))
    heads = {each.id: match_from(each, names) for each in stored}
    return [(heads[match_id], day) for match_id, day in found if match_id in heads]


def create_diwaniya(phone: str, name: str) -> str:
    group_id = create_group()
    grant(phone, group_id)
    name_group(group_id, name)
    return group_id
