"""Where the data lives, and how it is opened."""

import json
import os
import secrets
import sqlite3
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Engine, MetaData, event, make_url

CHECKOUT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (CHECKOUT / "app.py").is_file() and (CHECKOUT / "templates").is_dir()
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


def new_id() -> str:
    """128 random bits: an id is all that a watcher needs, so it must be unguessable."""
    return secrets.token_hex(16)


def data_folder() -> Path:
    if named := os.environ.get("QAID_DATA"):
        return Path(named).expanduser().resolve()
    return CHECKOUT / "instance" if IN_CHECKOUT else platformdirs.user_data_path("qaid", appauthor=False)


def database_url(folder: Path) -> str:
    url = os.environ.get("QAID_DATABASE_URL") or f"sqlite:///{folder / 'qaid.db'}"
    scheme, _, rest = url.partition("://")
    return f"postgresql+psycopg://{rest}" if scheme in ("postgres", "postgresql") else url


def engine_options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = {
        "json_serializer": partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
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


def make_durable(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _sqlite_settings)


def _sqlite_settings(connection: sqlite3.Connection, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")
