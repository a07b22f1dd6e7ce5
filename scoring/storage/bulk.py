"""Rows that are made ready before a transaction, so that it holds SQLite's one writer only to store them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any

from sqlalchemy import JSON, Table

from scoring.storage.database import as_json, db
from scoring.storage.quota import charge

# What a row costs on disk besides its JSON.
_ROW_BYTES = 150


@cache
def _columns(table: Table) -> list[tuple[str, Any, bool]]:
    """Each one's name and default, and whether it holds JSON."""
    defaults = [getattr(column.default, "arg", None) for column in table.c]
    return [
        (column.name, default(None) if callable(default) else default, isinstance(column.type, JSON))
        for column, default in zip(table.c, defaults, strict=True)
    ]


class Bulk:
    def __init__(self) -> None:
        self._rows: dict[Table, list[tuple[Any, ...]]] = defaultdict(list)
        self._bytes = 0

    def add(self, table: Table, row: Mapping[str, Any]) -> None:
        values = []
        for name, default, is_json in _columns(table):
            value = row.get(name, default)
            if is_json and value is not None:
                value = as_json(value)
                self._bytes += len(value.encode())
            values.append(value)
        self._rows[table].append(tuple(values))
        self._bytes += _ROW_BYTES

    def store(self) -> None:
        """Straight through the driver: SQLAlchemy would spend longer on each row than the database does."""
        charge(self._bytes)
        dialect = db.engine.dialect
        mark = "?" if dialect.paramstyle == "qmark" else "%s"
        for table in filter(self._rows.__contains__, db.metadata.sorted_tables):
            names = ", ".join(dialect.identifier_preparer.quote(column.name) for column in table.c)
            statement = f"INSERT INTO {table.name} ({names}) VALUES ({', '.join([mark] * len(table.c))})"
            # In the order of their keys, rows fill an index page by page.
            rows = sorted(self._rows[table], key=lambda row: row[0])
            db.session.connection().exec_driver_sql(statement, rows)
