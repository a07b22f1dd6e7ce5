"""Brings the database up to this release's tables on start-up: once, after a copy, and wholly or not at all."""

import logging
import re
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, func, select

from scoring.storage.backups import copy_postgresql, copy_sqlite, dated, read_only
from scoring.storage.database import Unusable

MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK = int.from_bytes(b"qaid")
_LINK = re.compile(r"""^(revision|down_revision)\b.*= *["'](\w+)["']""", re.MULTILINE)
_log = logging.getLogger("qaid")


def migrate(engine: Engine, alone: bool = False) -> None:
    """`alone` says that no other process can have the database."""
    path = Path(engine.url.database or "")
    if engine.dialect.name == "postgresql":
        _migrate_postgresql(engine)
    elif alone:
        _migrate_sqlite(engine, path)
    else:
        from filelock import FileLock

        with FileLock(path.with_name("migrate.lock")):
            _migrate_sqlite(engine, path)


def sqlite_version(path: Path) -> str | None:
    """The last migration that a file has had. The file is only read."""
    if not path.exists():
        return None
    with closing(read_only(path)) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        return next((row[0] for row in connection.execute("SELECT version_num FROM alembic_version")), None)


def is_behind(version: str | None) -> bool:
    """Refuses a version that this release does not know."""
    # Read without Alembic, whose import would slow every start although few have anything to migrate.
    links = [dict(_LINK.findall(path.read_text(encoding="utf-8"))) for path in MIGRATIONS.glob("versions/*.py")]
    known = {link["revision"] for link in links if link}
    (latest,) = known - {link.get("down_revision") for link in links}
    if version is not None and version not in known:
        raise Unusable(
            f"This database was made by a newer release of Qaid (its version is {version}, and this release "
            f"reads up to {latest}). It has not been changed. Upgrade Qaid, or restore an older backup."
        )
    return bool(version != latest)


def _migrate_sqlite(engine: Engine, path: Path) -> None:
    version = sqlite_version(path)
    behind = is_behind(version)
    if not path.exists():
        # It holds every key. SQLite gives its other files the same permissions.
        path.touch(mode=0o600)
    # The first connection turns WAL on, which two processes cannot do at once.
    with engine.connect() as connection:
        if not behind:
            return
        try:
            # Altering a table drops it, and the drop would cascade to the rows that refer to it.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            # The driver opens no transaction for CREATE TABLE, so a crash would leave half a schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            if version:
                copy_sqlite(path, copy := dated(path, f"before-upgrade-from-{version}"))
                _log.warning("Upgrading the database. A copy of it is in %s", copy)
            _upgrade(connection)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Unusable("The upgrade would break the database's references, and has been undone.")
            connection.commit()
        finally:
            # With its checks off, this connection must not go back to the pool.
            connection.invalidate()


def _migrate_postgresql(engine: Engine) -> None:
    from alembic.runtime.migration import MigrationContext

    with engine.begin() as connection:
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
        version = MigrationContext.configure(connection).get_current_revision()
        if is_behind(version):
            if version:
                copy = copy_postgresql(connection, f"before_upgrade_from_{version}")
                _log.warning("Upgrading the database. A copy of it is in the schema %s", copy)
            _upgrade(connection)


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
