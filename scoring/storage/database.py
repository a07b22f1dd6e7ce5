"""Where the data lives, and how it is opened."""

import json
import os
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Engine, MetaData, Table, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

T = TypeVar("T")

CHECKOUT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (CHECKOUT / "app.py").is_file() and (CHECKOUT / "templates").is_dir()
# The first with RETURNING.
OLDEST_SQLITE = (3, 35)
BUSY_SECONDS = 15
# How many requests a process works on at once. Each may hold a connection.
THREADS = 16
# A server that vanishes without closing its connections is noticed in seconds, not hours.
POSTGRESQL_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 15_000,
    "client_encoding": "utf8",
}

_NAMES = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
db = SQLAlchemy(metadata=MetaData(naming_convention=_NAMES))


as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@contextmanager
def transaction() -> Iterator[None]:
    """All that the block writes is stored, or none of it. Within another transaction, it is a part of that one."""
    steps = db.session.info
    if "before" in steps:
        yield
        return
    before: list[Callable[[], object]] = []
    after: list[Callable[[], object]] = []
    steps.update(before=before, after=after)
    try:
        yield
        for step in before:
            step()
        db.session.commit()
    except BaseException:
        db.session.rollback()
        raise
    finally:
        steps.clear()
    for step in after:
        step()


def before_commit(step: Callable[[], object]) -> None:
    db.session.info["before"].append(step)


def after_commit(step: Callable[[], object]) -> None:
    db.session.info["after"].append(step)


def upsert(table: Table) -> Any:
    """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return import_module(f"sqlalchemy.dialects.{db.engine.dialect.name}").insert(table)


def in_batches(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    """By default, as many as one `IN (…)` can safely list."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Unusable(click.ClickException):
    """The host must put something right. Any command that meets this prints it and stops."""


@contextmanager
def plain_failures(heading: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise Unusable(f"{heading}: {first_line(error)}") from None


def first_line(error: Exception) -> str:
    """The driver's own words. The lines after the first may quote stored values."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def refers_to_deleted(error: Exception) -> bool:
    """A row could not be stored because what it belongs to has gone."""
    cause = getattr(error, "orig", None)
    names = (getattr(cause, "sqlite_errorname", None), getattr(cause, "sqlstate", None))
    return "SQLITE_CONSTRAINT_FOREIGNKEY" in names or "23503" in names


def new_id() -> str:
    """128 random bits: an id is all that a watcher needs, so it must be unguessable."""
    return secrets.token_hex(16)


def data_folder() -> Path:
    if named := os.environ.get("QAID_DATA"):
        return Path(named).expanduser().resolve()
    return CHECKOUT / "instance" if IN_CHECKOUT else platformdirs.user_data_path("qaid", appauthor=False)


def database_url(folder: Path) -> str:
    given = os.environ.get("QAID_DATABASE_URL", "").strip()
    return with_driver(given) if given else URL.create("sqlite", database=str(folder / "qaid.db")).render_as_string()


def with_driver(url: str) -> str:
    try:
        kind = make_url(url).get_backend_name()
    except (ArgumentError, ValueError):
        kind = ""
    if kind == "sqlite":
        return url
    if kind not in ("postgres", "postgresql"):
        raise Unusable("QAID_DATABASE_URL must be like postgresql://user:password@host/database")
    if not find_spec("psycopg"):
        raise Unusable("PostgreSQL needs its driver. Install Qaid with the extra: pip install '.[postgresql]'")
    return f"postgresql+psycopg://{url.partition('://')[2]}"


def must_have_database() -> None:
    """For a command that only reads. Opening a mistyped path would make an empty database there."""
    url = make_url(database_url(data_folder()))
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise Unusable(f"There is no database at {url.database}. QAID_DATA names the data folder.")


def sqlite_file() -> Path:
    url = make_url(database_url(data_folder()))
    if url.get_backend_name() != "sqlite":
        raise Unusable("This command is for SQLite. For PostgreSQL use pg_dump and pg_restore, or `qaid export`.")
    return Path(url.database or "")


def engine_options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = {
        "json_serializer": as_json,
        # They are ids, keys and names, and an error's text may be logged.
        "hide_parameters": True,
        "pool_size": THREADS,
        "pool_timeout": BUSY_SECONDS,
        "pool_use_lifo": True,
    }
    if url.startswith("sqlite"):
        return options | {"connect_args": {"timeout": BUSY_SECONDS}}
    given = make_url(url).query
    connect_args = {name: value for name, value in POSTGRESQL_OPTIONS.items() if name not in given}
    return options | {"pool_pre_ping": True, "max_overflow": 4, "connect_args": connect_args}


def make_durable(engine: Engine, alone: bool = False) -> None:
    """With no other process to read beside a write, the database is kept as one file, with no write-ahead log."""
    if engine.dialect.name == "sqlite":
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise Unusable(
                f"Qaid needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later to save a hand, and this Python has "
                f"{sqlite3.sqlite_version}. Install a newer Python, or use PostgreSQL."
            )
        event.listen(engine, "connect", partial(_sqlite_settings, "MEMORY" if alone else "WAL"))


def _sqlite_settings(journal: str, connection: sqlite3.Connection, _: object) -> None:
    # On macOS only `fullfsync` gets past the drive's own cache. Elsewhere it does nothing.
    durable = (f"journal_mode={journal}", "synchronous=FULL", "fullfsync=ON")
    for setting in (*durable, "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")
