"""Makes an import all or nothing without holding up any table.

Its rows are written in short transactions into hidden groups, which no page shows. One last transaction moves
them into the real ones. A hidden group's or evening's `key` is the id of the real one that it stands for.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypedDict, TypeVar

from sqlalchemy import ColumnElement, Table, bindparam, delete, insert, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError

from referee.rulings import Fault, Refusal
from scoring.storage.archive.exporting import TABLES
from scoring.storage.database import db, new_id
from scoring.storage.imports.models import STAGED, imported_matches, imports
from scoring.storage.keepers import hold
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.models import entries, evenings, groups, keepers, lines, matches
from scoring.storage.steps import among, in_steps

T = TypeVar("T")
Item = dict[str, Any]
# An import that has written nothing for this long has crashed.
_SILENT_SECONDS = 600
_PREFIX = 20


class Raced(Refusal):
    def __init__(self) -> None:
        super().__init__(Fault("import_raced"))


class Effects(TypedDict):
    """What an import did, apart from its matches."""

    groups: list[str]
    # Ids by kind.
    added: dict[str, list[str]]
    # By evening: the revision that the import left it at, and the values that it replaced.
    evenings: dict[str, tuple[int, Item]]


def hidden_id(import_id: str, number: int) -> str:
    return f"{STAGED}{import_id[: _PREFIX - 1]}{number:012}"


class Stage:
    """One import on its way in. `phone` is None for the host."""

    def __init__(self, phone: str | None, import_id: str) -> None:
        self.id, self.phone = import_id, phone
        self.effects = Effects(groups=[], added={}, evenings={})
        self.added: Counter[str] = Counter()
        # Stored matches that it brings up to date, with their new revisions.
        self.advanced: dict[str, int] = {}
        # Phones, each with something new that it is to keep.
        self.keepers: list[tuple[str, str]] = []
        self._hidden: dict[str, str] = {}
        self._new_evenings: set[str] = set()
        self._new_groups: list[Item] = []
        self._last_steps: list[Callable[[], object]] = []
        self._earlier = set(db.session.scalars(select(imports.c.id).where(imports.c.published)))

    def into(self, group_id: str, new: Item | None = None) -> None:
        """Names a group that the import goes into. `new` is its row, if it is not stored yet."""
        if group_id not in self.effects["groups"][-1:]:
            self.effects["groups"].append(group_id)
        if new:
            self._new_groups.append(new)
            self._count("group", [group_id])

    def steps(self, items: Iterable[T]) -> Iterator[list[T]]:
        """Batches to write, each in its own transaction."""
        for batch in in_steps(items):
            self._still_going()
            yield batch

    def group_for(self, group_id: str) -> str:
        return self._stand_in(groups, group_id)

    def evening_for(self, group_id: str, evening_id: str) -> str:
        if evening_id in self._new_evenings:
            return evening_id
        return self._stand_in(evenings, evening_id, group_id=self.group_for(group_id), zone="UTC", closed=True)

    def _stand_in(self, table: Table, real: str, **row: Any) -> str:
        if real not in self._hidden:
            self._hidden[real] = hidden_id(self.id, len(self._hidden))
            db.session.execute(insert(table), row | {"id": self._hidden[real], "key": real, "created_at": time.time()})
        return self._hidden[real]

    def add(self, kind: str, group_id: str, rows: Sequence[Item]) -> None:
        """Writes rows that belong to a group. Call it within `steps`."""
        db.session.execute(insert(TABLES[kind]), [row | {"group_id": self.group_for(group_id)} for row in rows])
        if kind == "match":
            self.note_matches({row["id"]: row["revision"] for row in rows})
        else:
            self._count(kind, [row["id"] for row in rows])

    def note_matches(self, revisions: dict[str, int]) -> None:
        noted = [{"import_id": self.id, "match_id": each, "revision": number} for each, number in revisions.items()]
        db.session.execute(insert(imported_matches), noted)
        self.added["match"] += len(noted)

    def _count(self, kind: str, ids: list[str]) -> None:
        self.effects["added"].setdefault(kind, []).extend(ids)
        self.added[kind] += len(ids)
        self._new_evenings.update(ids if kind == "evening" else ())

    def on_publishing(self, step: Callable[[], object]) -> None:
        """For a small change that would be seen at once."""
        self._last_steps.append(step)

    def advance(self, stored: Any, state: Item, sheet: Sequence[Item], told: Sequence[Item]) -> None:
        """Gives a stored match, on publishing, this state and these lines, and appends these entries."""
        match_id, its_lines = stored.id, lines.c.match_id == stored.id
        former_lines = [dict(each) for each in db.session.execute(select(lines).where(its_lines)).mappings()]
        former = {"state": {name: stored._mapping[name] for name in state}, "lines": former_lines}
        self.advanced[match_id] = state["revision"]

        def step() -> None:
            if not replace_sheet(match_id, stored.revision, state, sheet):
                raise Raced
            db.session.execute(insert(entries), [entry | {"match_id": match_id} for entry in told])
            noted = {"import_id": self.id, "match_id": match_id, "revision": state["revision"], "former": former}
            db.session.execute(insert(imported_matches), noted)

        self.on_publishing(step)

    def advance_evening(self, stored: Any, state: Item) -> None:
        self.effects["evenings"][stored.id] = state["revision"], {name: stored._mapping[name] for name in state}
        behind = update(evenings).where(evenings.c.id == stored.id, evenings.c.revision < state["revision"])
        self.on_publishing(lambda: db.session.execute(behind, state))

    def _still_going(self) -> None:
        """Locks the import's row, so that nobody sweeps it away during this transaction."""
        this = update(imports).where(imports.c.id == self.id).values(made_at=time.time())
        if not db.session.execute(this.returning(imports.c.id)).first():
            raise Raced

    def publish(self) -> None:
        self._still_going()
        self._must_be_first()
        if new_ids := [{"id": each["id"]} for each in self._new_groups]:
            db.session.execute(insert(groups), self._new_groups)
            db.session.execute(delete(keepers).where(keepers.c.kept_id == bindparam("id")), new_ids)
        self._reveal()
        if self.keepers:
            db.session.execute(insert(keepers), [{"phone": phone, "kept_id": kept} for phone, kept in self.keepers])
        for step in self._last_steps:
            step()
        this = imports.c.id == self.id
        if self.changed_anything:
            done = {"published": True, "group_id": self.effects["groups"][0], "effects": self.effects}
            db.session.execute(update(imports).where(this).values(done))
        else:
            db.session.execute(delete(imports).where(this))
        db.session.commit()
        for match_id, revision in self.advanced.items():
            commit_and_tell(match_id, revision)

    @property
    def changed_anything(self) -> bool:
        return bool(self.added or self.advanced or self.effects["evenings"])

    def _must_be_first(self) -> None:
        """An import that was published meanwhile may have brought the same matches."""
        stored = sorted(set(self.effects["groups"]) - set(self.effects["added"].get("group", ())))
        for group_id in [*stored, None]:
            hold(self.phone or "", group_id)
        kept = imports.c.group_id.in_(select(keepers.c.kept_id).where(keepers.c.phone == self.phone))
        rivals = select(imports.c.id).where(imports.c.published, imports.c.group_id.in_(stored) | kept)
        if not self._earlier.issuperset(db.session.scalars(rivals)):
            raise Raced

    def _reveal(self) -> None:
        prefix = hidden_id(self.id, 0)[:_PREFIX]
        ours = groups.c.id.startswith(prefix)
        hidden = select(groups.c.id).where(ours)
        stand_ins = (evenings.c.group_id.in_(hidden), evenings.c.id.startswith(prefix))
        real_evening = select(evenings.c.key).where(evenings.c.id == matches.c.evening_id).scalar_subquery()
        in_stand_ins = matches.c.evening_id.in_(select(evenings.c.id).where(*stand_ins))
        db.session.execute(update(matches).where(in_stand_ins).values(evening_id=real_evening))
        db.session.execute(delete(evenings).where(*stand_ins))
        for table in _held_tables():
            real_group = select(groups.c.key).where(groups.c.id == table.c.group_id).scalar_subquery()
            db.session.execute(update(table).where(table.c.group_id.in_(hidden)).values(group_id=real_group))
        db.session.execute(delete(groups).where(ours))


def replace_sheet(match_id: str, seen: int, state: Item, sheet: Sequence[Item]) -> bool:
    """False, and nothing changes, if the match has moved on from the revision that was seen."""
    unmoved = update(matches).where(matches.c.id == match_id, matches.c.revision == seen)
    if not db.session.execute(unmoved.values(state).returning(matches.c.id)).first():
        return False
    db.session.execute(delete(lines).where(lines.c.match_id == match_id))
    if sheet:
        db.session.execute(insert(lines), [line | {"match_id": match_id} for line in sheet])
    return True


def _held_tables() -> list[Table]:
    return [table for table in TABLES.values() if table is not groups]


@contextmanager
def staging(phone: str | None, import_id: str | None = None) -> Iterator[Stage]:
    """What the block writes is published at its end, or else swept away."""
    sweep()
    stage, begun = Stage(phone, import_id or new_id()), False
    try:
        db.session.execute(insert(imports), {"id": stage.id, "published": False, "effects": {}, "made_at": time.time()})
        db.session.commit()
        begun = True
        yield stage
        stage.publish()
    except BaseException as error:
        db.session.rollback()
        # If the database has failed, a later sweep does this.
        with suppress(DBAPIError):
            if begun:
                _give_up(imports.c.id == stage.id)
        if isinstance(error, IntegrityError):
            raise Raced from None
        raise


def evict(hidden_group: str) -> None:
    """Clears away the import that holds this group, so that the same archive can follow a crash at once."""
    _give_up(imports.c.id.startswith(hidden_group[1:_PREFIX]))


def sweep() -> None:
    """Deletes what a crash left behind."""
    _give_up(imports.c.made_at < time.time() - _SILENT_SECONDS)


def _give_up(which: ColumnElement[bool]) -> None:
    if db.session.scalar(select(imports.c.id).where(~imports.c.published, which).limit(1)):
        db.session.execute(delete(imports).where(~imports.c.published, which))
        db.session.commit()
    hidden = db.session.scalars(select(groups.c.id).where(groups.c.id.startswith(STAGED))).all()
    # Read second: an import's row is older than its hidden groups.
    going = {hidden_id(each, 0)[:_PREFIX] for each in db.session.scalars(select(imports.c.id))}
    for group_id in (each for each in hidden if each[:_PREFIX] not in going):
        for table in reversed(_held_tables()):
            held = table.c.group_id == group_id
            for ids in in_steps(db.session.scalars(select(table.c.id).where(held)).all()):
                db.session.execute(delete(table).where(among(table, group_id, ids)))
                db.session.execute(delete(keepers).where(keepers.c.kept_id.in_(ids)))
        db.session.execute(delete(groups).where(groups.c.id == group_id))
        db.session.commit()
