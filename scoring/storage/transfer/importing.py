"""Stores the new matches of a spreadsheet or JSON file that a phone has brought."""

import time
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from sqlalchemy import func, select

from referee.record import Record
from referee.sides import SIDES
from scoring.formats.filed import Filed
from scoring.formats.pairs import names_in
from scoring.play.days import table_time
from scoring.play.evenings.evening import LONGEST_PAUSE
from scoring.play.people import Directory, Player
from scoring.progress import counted
from scoring.storage.database import db, new_id
from scoring.storage.keepers import keeps_evening
from scoring.storage.matches.store import create_match
from scoring.storage.models import evenings, matches
from scoring.storage.players import former_names
from scoring.storage.transfer.growing import correct, play_on
from scoring.storage.transfer.likeness import record_likeness
from scoring.storage.transfer.pairing import Pairing, Recognised
from scoring.storage.transfer.pending import Imported, PendingImport, run_import
from scoring.storage.transfer.recognising import copy_of, groups_of_keeper, stored_in

# What a keeper says of a match that differs from the stored one that it resembles.
Answer = Literal["keep", "correct", "add"]


def kind_of(found: Recognised | None) -> str:
    return "match" if not found else "advanced" if found.grown else "differing" if found.differences else "known"


class Plan(NamedTuple):
    """What storing a file would do."""

    # Where its new matches would go. None for a new group.
    group_id: str | None
    # For each match, the stored one that it is or may be.
    found: list[Recognised | None]
    # See `Bearers.passed_on`.
    passed_on: Mapping[str, str]

    @property
    def counts(self) -> dict[str, int]:
        kinds = Counter(kind_of(each if each and each.likely else None) for each in self.found)
        return {"match": 0} | {kind: kinds[kind] for kind in ("match", "advanced", "differing", "known") if kinds[kind]}


def matches_to_search(phone: str, group_id: str | None) -> int:
    searched = [group_id] if group_id else list(groups_of_keeper(phone))
    return db.session.scalar(select(func.count()).where(matches.c.group_id.in_(searched))) or 0


def plan_for(filed: Sequence[Filed], phone: str, group_id: str | None, zone: str) -> Plan:
    """A file for no diwaniya is sought in all that the phone keeps, and joins an unnamed group that has some of it."""
    names = {} if group_id else groups_of_keeper(phone)
    ids = ([each.id, copy_of(each.id, group_id or "")] * bool(each.id) for each in filed)
    given = [record_likeness(each.record, each.sheet, zone, its) for each, its in zip(filed, ids, strict=True)]
    pairing = Pairing(given, *stored_in([group_id] if group_id else list(names)))
    likely = (each.stored for each in pairing.found if each and each.likely)
    homes = Counter(each.group_id for each in likely if not names.get(each.group_id))
    return Plan(group_id or max(homes, key=homes.__getitem__, default=None), pairing.found, pairing.passed_on)


def bring(
    filed: Sequence[Filed],
    phone: str,
    group_id: str | None,
    zone: str,
    import_id: str | None = None,
    *,
    all_new: bool = False,
    left_out: Collection[int] = (),
    answers: Mapping[int, Answer] | None = None,
) -> Imported:
    """All or nothing. `all_new` is the user's word that none of the matches is one that is stored.

    `left_out` has the places in the file of new ones that he does not want. `answers` are by place too.
    """

    def answer(at: int, known: Recognised | None) -> Answer:
        if not known or all_new:
            return "add"
        return (answers or {}).get(at, "keep" if known.likely else "add") if known.differences else "keep"

    def prepare(pending: PendingImport) -> None:
        plan = plan_for(filed, phone, group_id, zone)
        paired = [None if answer(at, known) == "add" else known for at, known in enumerate(plan.found)]
        wanted = [at for at, known in enumerate(paired) if known or at not in left_out]
        chosen, found = [filed[at] for at in wanted], [paired[at] for at in wanted]
        people = cache(partial(_People, pending, {} if all_new else plan.passed_on))
        if None in found:
            _Adding(people(plan.group_id), phone, zone).add(chosen, found)
        for at, (each, known) in enumerate(zip(filed, paired, strict=True)):
            if known and known.grown:
                running = [each.record.start, *(row.totals for row in each.sheet.rows)]
                play_on(pending, known.stored.id, each.record.hands, running, people(known.stored.group_id).lineup)
            elif known and answer(at, known) == "correct":
                correct(pending, known, _unlabelled(each.record), each.sheet, people(known.stored.group_id).lineup)
        if plan.group_id:
            people(plan.group_id)
        pending.known = len(found) - found.count(None) - len(pending.advanced)

    return run_import(prepare, phone, import_id)


class _People:
    """The players of a group that a file goes into, by their present and former names. Newcomers are added."""

    def __init__(self, pending: PendingImport, passed_on: Mapping[str, str], group_id: str | None) -> None:
        self.pending, self.group_id = pending, group_id or new_id()
        new = None if group_id else {"id": self.group_id, "key": new_id(), "created_at": time.time()}
        self.known = Directory(pending.into(self.group_id, new))
        self.known.add_former(former_names([self.group_id]))
        self.known.redirect(passed_on)
        pending.keepers += [(pending.phone or "", self.group_id)] * (group_id is None)

    def seats(self, names: Sequence[str], namesakes: Sequence[int] = ()) -> list[str | None]:
        marked = {at: self._namesake(names[at], mark) for at, mark in enumerate(namesakes) if mark and names[at]}
        found = self.known.seat([name * (at not in marked) for at, name in enumerate(names)], marked.values())
        return [
            marked.get(at) or found[at] or (self._newcomer(name) if name else None) for at, name in enumerate(names)
        ]

    def lineup(self, names: Sequence[str]) -> list[Player | None]:
        return [Player(player, name) if player else None for player, name in zip(self.seats(names), names, strict=True)]

    def _namesake(self, name: str, mark: int) -> str:
        alike = self.known.spelt(name)
        alike += [self._newcomer(name) for _ in range(mark - len(alike))]
        return alike[mark - 1]

    def _newcomer(self, name: str) -> str:
        self.known.add(Player(player := new_id(), name))
        self.pending.add("player", self.group_id, {"id": player, "name": name})
        return player


class _Adding:
    """New matches on their way into one group. Their evenings are closed, so that tonight's play never joins one."""

    def __init__(self, people: _People, phone: str, zone: str) -> None:
        self.people, self.pending, self.group_id = people, people.pending, people.group_id
        self.phone, self.zone, self.now = phone, zone, time.time()

    def add(self, filed: Sequence[Filed], found: Sequence[Recognised | None]) -> None:
        for each, evening_id, began in counted("storing", self._placed(filed, found), found.count(None)):
            seats = self.people.seats(each.record.players, each.namesakes)
            given: dict[str, Any] = {"seats": seats, "seating": self.people.seats, "into": self.pending.rows}
            given |= {"table_number": each.table, "stamp": began, "origin": each.id}
            match_id = create_match(_unlabelled(each.record), each.sheet, self.group_id, evening_id, **given)
            self.pending.note("match", match_id)

    def _placed(self, filed: Sequence[Filed], found: Sequence[Recognised | None]) -> Iterator[tuple[Filed, str, float]]:
        """Each new match with its evening's id and its own time."""
        times = [table_time(day, self.zone).timestamp() if (day := one.record.played_at) else None for one in filed]
        for sitting in _sittings(filed, times):
            evening_id = self._stored_evening([found[at] for at in sitting if times[at] is not None])
            for at in (at for at in sitting if not found[at]):
                # Matches of one day keep the file's order.
                began = max(1.0, min(times[at] or self.now, self.now - len(filed) / 1e4)) + at / 1e4
                if evening_id is None:
                    evening_id = new_id()
                    evening = {"id": evening_id, "key": new_id(), "name": filed[at].evening_name, "zone": self.zone}
                    self.pending.add("evening", self.group_id, evening | {"closed": True, "created_at": began})
                    self.pending.keepers.append((self.phone, evening_id))
                yield filed[at], evening_id, began

    def _stored_evening(self, found: Sequence[Recognised | None]) -> str | None:
        """The evening that holds the other matches of a sitting."""
        ids = {each.stored.evening_id for each in found if each and each.stored.group_id == self.group_id}
        if not ids or None not in found:
            return None
        closed = db.session.scalars(select(evenings.c.id).where(evenings.c.id.in_(ids), evenings.c.closed)).all()
        return next((each for each in closed if keeps_evening(self.phone, each)), None)


def _unlabelled(record: Record) -> Record:
    """Without a team's name that only lists its players, which would outlast a change to theirs."""
    sides = {side: set(record.players[at::2]) for at, side in enumerate(SIDES)}
    teams = {side: name for side, name in record.teams.items() if set(names_in(name, len(sides[side]))) != sides[side]}
    return record if teams == record.teams else replace(record, teams=teams)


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
