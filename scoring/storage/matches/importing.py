"""Stores the new matches of a spreadsheet or JSON file that a phone has brought."""

import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import func, select

from scoring.formats.filed import Filed
from scoring.play.days import table_time
from scoring.play.evenings.evening import LONGEST_PAUSE
from scoring.play.matches.likeness import Recognised, record_likeness
from scoring.play.people import find_seated
from scoring.progress import counted
from scoring.storage.database import db, new_id
from scoring.storage.groups.players import group_names
from scoring.storage.imports.growing import play_on
from scoring.storage.imports.recognising import pool_of
from scoring.storage.imports.staging import Stage, staging
from scoring.storage.keepers import keeps_evening
from scoring.storage.matches.store import create_match
from scoring.storage.models import evenings, groups, keepers, matches


class Plan(NamedTuple):
    """What storing a file would do."""

    # Where its new matches would go. None for a new group.
    group_id: str | None
    # For each match, the stored one that it is.
    found: list[Recognised | None]

    @property
    def counts(self) -> dict[str, int]:
        kinds = Counter("match" if not each else "advanced" if each.grown else "known" for each in self.found)
        return {"match": 0} | {kind: kinds[kind] for kind in ("match", "advanced", "known") if kinds[kind]}


class Brought(NamedTuple):
    # None if nothing changed.
    import_id: str | None
    group_id: str | None
    match_ids: list[str]
    counts: dict[str, int]


def _searched(phone: str, group_id: str | None) -> Sequence[str]:
    kept = select(groups.c.id).join(keepers, keepers.c.kept_id == groups.c.id).where(keepers.c.phone == phone)
    return [group_id] if group_id else db.session.scalars(kept.where(~groups.c.invented)).all()


def matches_to_search(phone: str, group_id: str | None) -> int:
    return db.session.scalar(select(func.count()).where(matches.c.group_id.in_(_searched(phone, group_id)))) or 0


def plan_for(filed: Sequence[Filed], phone: str, group_id: str | None, zone: str) -> Plan:
    """With no group named, all that the phone keeps are searched, and the file goes where its known matches are."""
    pool = pool_of(_searched(phone, group_id))
    found = pool.claim([record_likeness(each.record, each.sheet, zone) for each in filed])
    homes = Counter(each.stored.group_id for each in found if each)
    return Plan(group_id or max(homes, key=homes.__getitem__, default=None), found)


def bring(
    filed: Sequence[Filed],
    phone: str,
    group_id: str | None,
    zone: str,
    import_id: str | None = None,
    *,
    all_new: bool = False,
    left_out: Collection[int] = (),
) -> Brought:
    """All or nothing. `all_new` is the user's word that none of the matches is one that is stored.

    `left_out` has the places in the file of new ones that he does not want.
    """
    with staging(phone, import_id) as stage:
        plan = plan_for(filed, phone, group_id, zone)
        plan = plan._replace(found=[None] * len(filed)) if all_new else plan
        wanted = [at for at, known in enumerate(plan.found) if known or at not in left_out]
        filed, found = [filed[at] for at in wanted], [plan.found[at] for at in wanted]
        for each, known in zip(filed, found, strict=True):
            if known and known.grown:
                running = [each.record.start, *(row.totals for row in each.sheet.rows)]
                play_on(stage, known.stored.id, each.record.hands, running)
        adding = _Adding(stage, phone, plan.group_id, zone)
        if None in found or stage.advanced:
            adding.add(filed, found)
    counts = {"advanced": len(stage.advanced), "known": len(filed) - len(adding.match_ids) - len(stage.advanced)}
    counts = {"match": len(adding.match_ids)} | {kind: count for kind, count in counts.items() if count}
    if not stage.changed_anything:
        return Brought(None, plan.group_id, [], counts)
    return Brought(stage.id, adding.group_id, adding.match_ids, counts)


class _Adding:
    """New matches on their way into one group. Their evenings are closed, so that tonight's play never joins one."""

    def __init__(self, stage: Stage, phone: str, group_id: str | None, zone: str) -> None:
        self.stage, self.phone, self.zone, self.now = stage, phone, zone, time.time()
        self.group_id, self.is_new = group_id or new_id(), group_id is None
        self.names = group_names(self.group_id)
        self.match_ids: list[str] = []

    def add(self, filed: Sequence[Filed], found: Sequence[Recognised | None]) -> None:
        row = {"id": self.group_id, "key": new_id(), "created_at": self.now}
        self.stage.into(self.group_id, row if self.is_new else None)
        self.stage.keepers += [(self.phone, self.group_id)] * self.is_new
        new = counted("storing", self._placed(filed, found), found.count(None))
        for batch in self.stage.steps(new):
            for each, evening_id, evening, began in batch:
                if evening:
                    self.stage.add("evening", self.group_id, [evening])
                    self.stage.keepers.append((self.phone, evening_id))
                self._store(each, evening_id, began)

    def _placed(
        self, filed: Sequence[Filed], found: Sequence[Recognised | None]
    ) -> Iterator[tuple[Filed, str, dict[str, Any] | None, float]]:
        """Each new match with its evening's id, that evening's row if it opens one, and its own time."""
        times = [table_time(day, self.zone).timestamp() if (day := one.record.played_at) else None for one in filed]
        for sitting in _sittings(filed, times):
            evening_id = self._stored_evening([found[at] for at in sitting if times[at] is not None])
            for at in (at for at in sitting if not found[at]):
                # Matches of one day keep the file's order.
                began = max(1.0, min(times[at] or self.now, self.now - len(filed) / 1e4)) + at / 1e4
                evening: dict[str, Any] | None = None
                if evening_id is None:
                    evening_id = new_id()
                    evening = {"id": evening_id, "key": new_id(), "name": filed[at].evening_name, "zone": self.zone}
                    evening |= {"closed": True, "created_at": began}
                yield filed[at], evening_id, evening, began

    def _stored_evening(self, found: Sequence[Recognised | None]) -> str | None:
        """The evening that holds the other matches of a sitting."""
        ids = {each.stored.evening_id for each in found if each and each.stored.group_id == self.group_id}
        if not ids or None not in found:
            return None
        closed = db.session.scalars(select(evenings.c.id).where(evenings.c.id.in_(ids), evenings.c.closed)).all()
        return next((each for each in closed if keeps_evening(self.phone, each)), None)

    def _store(self, filed: Filed, evening_id: str, began: float) -> None:
        homes = (self.stage.group_for(self.group_id), self.stage.evening_for(self.group_id, evening_id))
        seats = self._seats(filed)
        match_id = create_match(filed.record, filed.sheet, *homes, seats=seats, table_number=filed.table, stamp=began)
        self.stage.note_matches({match_id: 1})
        self.match_ids.append(match_id)

    def _seats(self, filed: Filed) -> list[str | None]:
        names = filed.record.players
        marked = {at: self._namesake(names[at], mark) for at, mark in enumerate(filed.namesakes) if mark and names[at]}
        free = {player: name for player, name in self.names.items() if player not in marked.values()}
        found = find_seated([name * (at not in marked) for at, name in enumerate(names)], free)
        return [
            marked.get(at) or found[at] or (self._newcomer(name) if name else None) for at, name in enumerate(names)
        ]

    def _namesake(self, name: str, mark: int) -> str:
        alike = [player for player, theirs in self.names.items() if theirs == name]
        alike += [self._newcomer(name) for _ in range(mark - len(alike))]
        return alike[mark - 1]

    def _newcomer(self, name: str) -> str:
        self.names[player := new_id()] = name
        self.stage.add("player", self.group_id, [{"id": player, "name": name}])
        return player


def _sittings(filed: Sequence[Filed], times: Sequence[float | None]) -> list[list[int]]:
    """The places in the file of each evening's matches. Where it does not mark its evenings, long pauses do."""
    order = list(range(len(filed)))
    if None not in times:
        order.sort(key=lambda at: times[at] or 0)
    sittings: dict[tuple[int, int], list[int]] = {}
    pauses, last = 0, None
    for at in order:
        when = last if times[at] is None else times[at]
        pauses += last is not None and when is not None and abs(when - last) >= LONGEST_PAUSE
        sittings.setdefault((filed[at].evening, 0 if filed[at].evening else pauses), []).append(at)
        last = when
    return list(sittings.values())
