"""Writes an archive from one moment of the database, while tables go on playing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

from sqlalchemy import Connection, Table, func, select

from scoring.formats.archives import write_archive
from scoring.formats.filed import Filed
from scoring.formats.stored_rows import load_row
from scoring.play.days import moment_of
from scoring.play.matches.match import Line, Match, is_empty
from scoring.play.people import namesakes
from scoring.progress import counted
from scoring.storage.database import db, in_batches
from scoring.storage.matches.store import match_from
from scoring.storage.models import (
    entries,
    evenings,
    groups,
    keepers,
    lines,
    matches,
    players,
    tournament_notes,
    tournaments,
)

TABLES = {"group": groups, "player": players, "evening": evenings, "match": matches, "tournament": tournaments}
# The tables whose rows go within an item of each kind.
PARTS = {"match": (lines, entries), "tournament": (tournament_notes,)}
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
        write_archive(out, counted("exporting", items(connection)))
    return written


def _batches(connection: Connection, table: Table, *which: Any) -> Iterator[Sequence[Any]]:
    order = [table.c[name] for name in ("created_at", "id") if name in table.c]
    ids = connection.scalars(select(table.c.id).where(*which).order_by(*order)).all()
    for batch in in_batches(ids, BATCH):
        yield connection.execute(select(table).where(table.c.id.in_(batch)).order_by(*order)).all()


def _parts(connection: Connection, table: Table, owner: str, rows: Sequence[Any]) -> dict[str, list[Item]]:
    found = defaultdict(list)
    query = select(table).where(table.c[owner].in_([row.id for row in rows])).order_by(*table.primary_key)
    for part in map(dict, connection.execute(query).mappings()):
        found[part.pop(owner)].append(part)
    return found


def _items(connection: Connection, kind: str, group_id: str, for_host: bool) -> Iterator[Item]:
    table = TABLES[kind]
    # A group's keeper may have been shut out of one of its evenings, and must not learn the new keys here.
    left_out = ("group_id", "name_key", *(() if for_host or kind == "group" else ("key",)))
    for rows in _batches(connection, table, table.c["id" if kind == "group" else "group_id"] == group_id):
        phones = _parts(connection, keepers, "kept_id", rows) if for_host and kind != "player" else {}
        parts = {each.name: _parts(connection, each, f"{kind}_id", rows) for each in PARTS.get(kind, ())}
        for row in rows:
            item = {name: value for name, value in row._mapping.items() if name not in left_out}
            item |= {name: found[row.id] for name, found in parts.items()}
            yield item | ({"keepers": [each["phone"] for each in phones[row.id]]} if row.id in phones else {})


def matches_of(group_id: str, evening_id: str | None = None, match_id: str | None = None) -> Iterator[Filed]:
    """A group's or an evening's matches that are not empty, oldest first, or one match. Their sheets are as stored.

    Each record is dated, so that it falls on the same day and can be recognised wherever it is imported.
    """
    given = {"group_id": group_id, "evening_id": evening_id, "id": match_id}
    which = [matches.c[name] == value for name, value in given.items() if value]
    with _snapshot() as connection:
        named = connection.execute(select(players).where(players.c.group_id == group_id).order_by(players.c.id))
        names = {each.id: each.name for each in named}
        marks = _namesake_marks(names)
        held = select(*evenings.c["id", "name", "zone"]).where(evenings.c.group_id == group_id)
        nights = {each.id: each for each in connection.execute(held)}
        numbers: dict[str, int] = {}
        total = connection.scalar(select(func.count()).where(*which)) or 0
        for match in counted("exporting", _whole_matches(connection, which, names), total):
            if is_empty(match) and not match_id:
                continue
            night = nights[match.evening_id]
            when = match.setup["played_at"] or moment_of(None, match.created_at, night.zone).isoformat()
            seats = tuple(marks.get(player or "", 0) for player in match.seats_at(0))
            evening = numbers.setdefault(night.id, len(numbers) + 1)
            record = replace(match.record, played_at=when)
            yield Filed(
                record, match.sheet, match.table_number, evening, night.name, seats if any(seats) else (), match.id
            )


def _whole_matches(connection: Connection, which: Sequence[Any], names: dict[str, str]) -> Iterator[Match]:
    for rows in _batches(connection, matches, *which):
        stored = _parts(connection, lines, "match_id", rows)
        for row in rows:
            sheet = tuple(Line(each["place"], each["hand"], load_row(each["scored"])) for each in stored[row.id])
            yield replace(match_from(row, names), lines=sheet)


def _namesake_marks(names: dict[str, str]) -> dict[str, int]:
    """Numbers the players whom their names do not tell apart, counting each spelling from 1."""
    alike = {player for pair in namesakes(names) for player in pair}
    seen: Counter[str] = Counter()
    marks = {}
    for player in (player for player in names if player in alike):
        seen[names[player]] += 1
        marks[player] = seen[names[player]]
    return marks
