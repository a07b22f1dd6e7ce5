"""Writes an archive from one moment of the database, while tables go on playing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

from sqlalchemy import Connection, Table, select

from referee.record import Record
from referee.sheet import Sheet
from scoring.formats.archives import write_archive
from scoring.formats.stored_rows import load_row
from scoring.play.matches.match import Line
from scoring.storage.database import db
from scoring.storage.matches.store import match_from
from scoring.storage.models import entries, evenings, groups, keepers, lines, matches, players

TABLES = {"group": groups, "player": players, "evening": evenings, "match": matches}
BATCH = 100
Item = dict[str, Any]


@contextmanager
def _snapshot() -> Iterator[Connection]:
    with db.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            # The driver begins a transaction only for writes. Without one, each query sees a later moment.
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def export_archive(out: IO[bytes], group_id: str | None = None) -> Counter[str]:
    """Everything, or one group with no key but its own. Returns how many of each kind it wrote."""
    written: Counter[str] = Counter()

    def items(connection: Connection) -> Iterator[tuple[str, Item]]:
        every = select(groups.c.id).order_by(groups.c.created_at, groups.c.id)
        for each in [group_id] if group_id else connection.scalars(every).all():
            for kind in TABLES:
                for item in _items(connection, kind, each, for_host=not group_id):
                    written[kind] += 1
                    yield kind, item

    with _snapshot() as connection:
        write_archive(out, items(connection))
    return written


def _batches(connection: Connection, table: Table, *which: Any) -> Iterator[Sequence[Any]]:
    order = [table.c[name] for name in ("created_at", "id") if name in table.c]
    ids = connection.scalars(select(table.c.id).where(*which).order_by(*order)).all()
    for first in range(0, len(ids), BATCH):
        yield connection.execute(select(table).where(table.c.id.in_(ids[first : first + BATCH])).order_by(*order)).all()


def _parts(connection: Connection, table: Table, owner: str, rows: Sequence[Any]) -> dict[str, list[Item]]:
    found = defaultdict(list)
    query = select(table).where(table.c[owner].in_([row.id for row in rows])).order_by(*table.primary_key)
    for part in map(dict, connection.execute(query).mappings()):
        found[part.pop(owner)].append(part)
    return found


def _items(connection: Connection, kind: str, group_id: str, for_host: bool) -> Iterator[Item]:
    table = TABLES[kind]
    # A group's keeper may have been shut out of one of its evenings, and must not learn the new keys here.
    left_out = ("group_id",) if for_host or kind == "group" else ("group_id", "key")
    for rows in _batches(connection, table, table.c["id" if kind == "group" else "group_id"] == group_id):
        phones = _parts(connection, keepers, "kept_id", rows) if for_host and kind != "player" else {}
        parts = {each.name: _parts(connection, each, "match_id", rows) for each in (lines, entries) if kind == "match"}
        for row in rows:
            item = {name: value for name, value in row._mapping.items() if name not in left_out}
            item |= {name: found[row.id] for name, found in parts.items()}
            yield item | ({"keepers": [each["phone"] for each in phones[row.id]]} if row.id in phones else {})


def sheets_of(group_id: str, evening_id: str | None = None) -> Iterator[tuple[Record, Sheet]]:
    """A group's or an evening's matches that have hands, oldest first, with their sheets as stored."""
    which = [matches.c.group_id == group_id, *([matches.c.evening_id == evening_id] if evening_id else [])]
    with _snapshot() as connection:
        named = connection.execute(select(players).where(players.c.group_id == group_id))
        names = {each.id: each.name for each in named}
        for rows in _batches(connection, matches, *which):
            stored = _parts(connection, lines, "match_id", rows)
            for row in (row for row in rows if row.id in stored):
                sheet = tuple(Line(each["place"], each["hand"], load_row(each["scored"])) for each in stored[row.id])
                match = replace(match_from(row, names), lines=sheet)
                yield match.record, match.sheet
