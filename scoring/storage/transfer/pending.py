"""An import on its way in. It is worked out while tables play on, and then stored in one short transaction."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby
from typing import Any, NamedTuple, NotRequired, TypedDict

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from referee.rulings import Fault, Refusal
from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Match
from scoring.play.people import name_key
from scoring.storage.bulk import Bulk
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import Group, find_group, holding
from scoring.storage.keepers import grant, held_by, hold, revoke
from scoring.storage.matches.store import line_values, state_of
from scoring.storage.matches.writing import revise
from scoring.storage.models import evenings, imported_matches, imports
from scoring.storage.players import group_names
from scoring.storage.transfer.archive.exporting import TABLES

Item = dict[str, Any]

_TRIES = 3


class Outdated(Refusal):
    """Something that the import was worked out from has changed."""

    def __init__(self) -> None:
        super().__init__(Fault("import_raced"))


class Effects(TypedDict):
    """What an import did, apart from its matches."""

    groups: list[str]
    # Ids by kind.
    added: dict[str, list[str]]
    # By evening: the revision that the import left it at, and the values that it replaced.
    evenings: dict[str, tuple[int, Item]]
    # The ids of those that it added to each stored group.
    seasons: NotRequired[dict[str, list[str]]]


class Imported(NamedTuple):
    # None if it changed nothing.
    import_id: str | None
    # The groups that it went into.
    groups: list[Group]
    # How many were added of each kind, and how many matches were `advanced` or already `known`.
    counts: dict[str, int]
    new_matches: Sequence[str] = ()
    # Those that went one way here and another in an archive. They are left as stored.
    parted: Sequence[str] = ()


def _contents(group_id: str) -> set[object]:
    """The players and evenings that an import's rows may refer to."""
    return {*group_names(group_id).items(), *db.session.scalars(select(evenings.c.id).filter_by(group_id=group_id))}


class PendingImport:
    """`phone` is None for the host."""

    def __init__(self, phone: str | None, import_id: str) -> None:
        self.id, self.phone, self.rows = import_id, phone, Bulk()
        self.effects = Effects(groups=[], added={}, evenings={})
        self.new_matches: list[str] = []
        self.parted: list[str] = []
        self.known = 0
        # Stored matches that it brings up to date: each as it was read, as it is to be, and its new entries.
        self.advanced: dict[str, tuple[Match, Match, Sequence[Entry]]] = {}
        # Phones, each with something new that it is to keep.
        self.keepers: list[tuple[str, str]] = []
        # Small changes to stored rows, which are made once the new ones are in.
        self.last_steps: list[Callable[[], object]] = []
        self._seen: dict[str, set[object]] = {}
        self._name_keys: set[tuple[str, str]] = set()
        self._earlier = set(db.session.scalars(select(imports.c.id)))

    def into(self, group_id: str, new: Item | None = None) -> dict[str, str]:
        """Names a group that the import goes into, and returns its names by id. `new` is its row, if not stored."""
        self.effects["groups"] += [group_id] * (group_id not in self.effects["groups"])
        if new:
            self.add("group", group_id, new)
            return {}
        self._seen.setdefault(group_id, _contents(group_id))
        names = group_names(group_id)
        self._name_keys |= {(group_id, name_key(name)) for name in names.values()}
        return names

    def add(self, kind: str, group_id: str, row: Item) -> None:
        if kind == "player" and (key := (group_id, name_key(row["name"]))) not in self._name_keys:
            self._name_keys.add(key)
            row = row | {"name_key": key[1]}
        self.rows.add(TABLES[kind], row | {"group_id": group_id})
        self.note(kind, row["id"], row.get("revision", 1))

    def note(self, kind: str, its_id: str, revision: int = 1) -> None:
        """Puts a new row on the import's receipt."""
        if kind == "match":
            self.new_matches.append(its_id)
            self.rows.add(imported_matches, {"import_id": self.id, "match_id": its_id, "revision": revision})
        else:
            self.effects["added"].setdefault(kind, []).append(its_id)

    def advance(self, before: Match, after: Match, told: Sequence[Entry]) -> None:
        self.advanced[before.id] = before, after, told
        state = state_of(before) | {"revision": before.revision}
        former = {"state": state, "lines": [line_values(before.id, line) for line in before.lines]}
        noted = {"import_id": self.id, "match_id": before.id, "revision": before.revision + len(told)}
        self.rows.add(imported_matches, noted | {"former": former})

    def store(self) -> Imported:
        added, effects = self.effects["added"], self.effects
        if changed := bool(self.new_matches or added or self.advanced or effects["evenings"] or effects.get("seasons")):
            receipt = {"id": self.id, "group_id": self.effects["groups"][0], "effects": self.effects}
            self.rows.add(imports, receipt | {"made_at": time.time()})
        with holding(*self._seen):
            hold(self.phone or "", None)
            self._must_be_current()
            # Whoever kept an earlier thing of the same id does not keep this one.
            revoke(*self.new_matches, *chain(*added.values()))
            self.rows.store()
            for phone, held in groupby(sorted(self.keepers), key=lambda each: each[0]):
                grant(phone, *(kept_id for _, kept_id in held))
            revise(self.advanced, self._advanced, lines=True)
            for step in self.last_steps:
                step()
            groups = [group for group in map(find_group, effects["groups"]) if group]
        others = {"advanced": len(self.advanced), "known": self.known}
        others |= {kind: len(added.get(kind, ())) for kind in ("evening", "tournament", "player")}
        counts = {"match": len(self.new_matches)} | {kind: count for kind, count in others.items() if count}
        return Imported(self.id if changed else None, groups, counts, self.new_matches, self.parted)

    def _must_be_current(self) -> None:
        """A player may have been merged, or another import may have brought the same matches."""
        its_phone = imports.c.group_id.in_(held_by(self.phone or ""))
        rivals = db.session.scalars(select(imports.c.id).where(imports.c.group_id.in_(self._seen) | its_phone))
        if not self._earlier.issuperset(rivals) or any(seen - _contents(each) for each, seen in self._seen.items()):
            raise Outdated

    def _advanced(self, locked: Match) -> tuple[Match, *tuple[Entry, ...]]:
        before, after, told = self.advanced[locked.id]
        if locked.revision != before.revision + 1:
            raise Outdated
        return replace(after, key=locked.key), *told


def run_import(prepare: Callable[[PendingImport], None], phone: str | None, import_id: str | None = None) -> Imported:
    """Stores what `prepare` adds, all or nothing. If what it read changes first, it is asked again."""
    for _ in range(_TRIES):
        with suppress(Outdated, IntegrityError):
            prepare(pending := PendingImport(phone, import_id or new_id()))
            return pending.store()
    raise Outdated
