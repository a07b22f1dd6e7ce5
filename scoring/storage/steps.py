"""Long writes, cut into short transactions. SQLite has one writer at a time, and every table's save waits for it."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar, TypeVarTuple

from flask import current_app
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from scoring.storage.database import BUSY_SECONDS, db

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
STEP_SECONDS = 0.006
# PostgreSQL locks rows, so a step holds up only those who want the same rows.
_UNSHARED_STEP_SECONDS = 0.1
_MOST_ITEMS = 500
# Well under the second after which PostgreSQL looks for a deadlock, and ends whichever side looked.
_SHORT_WAITS = text("SET LOCAL lock_timeout = '100ms'")
_WAITED_OUT = ("55P03", "40P01")


def in_steps(items: Iterable[T]) -> Iterator[list[T]]:
    """Batches that take a few milliseconds to write. Each is committed when the loop comes round.

    Give a generator that does the slow reading and working out: it runs between transactions.
    """
    shared = db.engine.dialect.name == "sqlite" and not current_app.config["ALONE"]
    aim = STEP_SECONDS if shared else _UNSHARED_STEP_SECONDS
    rest, size, free_until = iter(items), 1, 0.0
    while batch := list(islice(rest, size)):
        if (pause := free_until - time.monotonic()) > 0:
            time.sleep(pause)
        began = time.monotonic()
        yield batch
        written = time.monotonic()
        db.session.commit()
        ended = time.monotonic()
        # The commit is left out: on a slow disk smaller steps would not shorten it.
        size = max(1, min(2 * size, _MOST_ITEMS, int(size * aim / max(written - began, 1e-6))))
        if shared:
            # A waiting save asks again after about as long as it has waited, and never later than 0.1 s.
            free_until = ended + min(1.25 * (ended - began) + 0.002, 0.11)


def giving_way(change: Callable[[*Ts], None], *arguments: *Ts) -> None:
    """Runs the whole of a transaction but its commit. If a table holds a row that it needs, it lets go and tries again.

    Erasing locks rows in any order, and so it must be the one to lose where there would be a deadlock.
    """
    until = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            if db.engine.dialect.name == "postgresql":
                db.session.execute(_SHORT_WAITS)
            return change(*arguments)
        except Exception as error:
            db.session.rollback()
            blocked = isinstance(error, DBAPIError) and getattr(error.orig, "sqlstate", None) in _WAITED_OUT
            if not blocked or time.monotonic() > until:
                raise
            time.sleep(0.02)
