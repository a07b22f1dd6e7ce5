"""The disk under the data: whether it has room, and that nothing erased stays in SQLite's log."""

import errno
import shutil
import sqlite3
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from flask import current_app
from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError

from scoring.storage.database import BUSY_SECONDS, after_commit, db

# Room for some hundreds of saves in SQLite's log.
LEAST_FREE_BYTES = 8 * 1024 * 1024
_FULL = (errno.ENOSPC, getattr(errno, "EDQUOT", errno.ENOSPC))
_POSTGRESQL_FULL = "53100"
_TRIES_AT_ONCE, _PAUSE_SECONDS = 10, 0.01
# The files whose logs a thread is waiting to clear.
_awaited: set[Path] = set()
_lock = threading.Lock()


def is_full(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)
    return (
        getattr(cause, "errno", None) in _FULL
        or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == _POSTGRESQL_FULL
    )


def has_room(folder: str) -> bool:
    return shutil.disk_usage(folder).free >= LEAST_FREE_BYTES


def clear_log(engine: Engine) -> None:
    """SQLite's write-ahead log keeps what was erased until it is emptied, which no reader's snapshot may span.

    Waiting for a long reader would hold the writer, so it is left to a thread that tries until the reader is done.
    """
    if engine.dialect.name != "sqlite":
        return
    path = Path(engine.url.database or "")
    for _ in range(_TRIES_AT_ONCE):
        if _cleared(engine):
            return
        time.sleep(_PAUSE_SECONDS)
    with _lock:
        if path not in _awaited:
            _awaited.add(path)
            threading.Thread(target=_keep_trying, args=(engine, path), name="clearing", daemon=True).start()


def _keep_trying(engine: Engine, path: Path) -> None:
    while True:
        time.sleep(20 * _PAUSE_SECONDS)
        # Under the lock, or an erasure just after the last try would find this thread still listed.
        with _lock:
            if not path.exists() or _cleared(engine):
                _awaited.remove(path)
                return


def _cleared(engine: Engine) -> bool:
    with engine.connect() as connection, suppress(OperationalError):
        # The copying is done first, by the kind of checkpoint that leaves the writer free.
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
        connection.exec_driver_sql("PRAGMA busy_timeout=0").all()
        try:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000}").all()
    return False


def leave_no_trace() -> None:
    """For a transaction that erases. Alone, there is no log to keep it."""
    if not current_app.config["ALONE"]:
        after_commit(partial(clear_log, db.engine))
