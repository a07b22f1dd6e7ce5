"""Copies of the whole database: backups, and the one taken before a migration."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, inspect

from scoring.storage.database import BUSY_SECONDS, Unusable, new_id


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)


def dated(database: Path, label: str) -> Path:
    """A free name in the `backups` folder beside the database."""
    folder = database.parent / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}-{new_id()[:4]}.db"


def copy_sqlite(source: Path, target: Path) -> None:
    """One moment of a database that may be in use. The target appears whole and checked, or not at all."""
    draft = target.with_name(f".{target.name}.{new_id()[:8]}")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        with closing(read_only(source)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            # Out of WAL mode the copy is one file, and can be read from a read-only disk.
            copy.execute("PRAGMA journal_mode=DELETE")
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise Unusable(f"{source} is damaged.")
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def copy_postgresql(connection: Connection, label: str) -> str:
    """Copies every table into a new schema, and returns its name. It needs no pg_dump and no shared disk."""
    schema = f"{label}_{datetime.now(UTC):%Y%m%d_%H%M%S}"
    quote = connection.dialect.identifier_preparer.quote
    tables = [quote(name) for name in inspect(connection).get_table_names()]
    # Processes of the old release may still be writing.
    connection.exec_driver_sql(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
    connection.exec_driver_sql(f"CREATE SCHEMA {quote(schema)}")
    for table in tables:
        connection.exec_driver_sql(f"CREATE TABLE {quote(schema)}.{table} AS TABLE {table}")
    return schema


def restore_sqlite(backup: Path, database: Path) -> Path | None:
    """Puts the backup in the database's place. Returns where the database that stood there has gone."""
    if database.exists() and _in_use(database):
        raise Unusable("The database is in use. Stop Qaid, then restore.")
    ready = database.with_name(f"{database.name}.restoring")
    copy_sqlite(backup, ready)
    replaced = dated(database, "replaced") if database.exists() else None
    # A write-ahead log left behind would be replayed over the backup.
    for ending in ("-shm", "-wal", ""):
        if (old := Path(f"{database}{ending}")).exists():
            old.replace(f"{replaced}{ending}") if replaced else old.unlink()
    ready.replace(database)
    return replaced


def _in_use(database: Path) -> bool:
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
