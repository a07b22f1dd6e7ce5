"""Long writes, cut into short transactions. SQLite has one writer at a time, and every table's save waits for it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar, TypeVarTuple

from flask import current_app
from sqlalchemy import ColumnElement, Table, text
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
    # Waiting for a table's save to end holds up nobody, and must not count as a step's work.
    clock = time.thread_time if shared else time.monotonic
    rest, size, free_until, least = iter(items), 1, 0.0, aim
    while batch := list(islice(rest, size)):
        if (pause := free_until - time.monotonic()) > 0:
            time.sleep(pause)
        began, before = time.monotonic(), clock()
        yield batch
        # The commit is left out: on a slow disk smaller steps would not shorten it.
        took = max(clock() - before, 1e-6)
        db.session.commit()
        ended = time.monotonic()
        # Even the smallest step has a cost. On a slow machine that alone would use up the aim.
        least = min(least, took)
        size = max(1, min(2 * size, _MOST_ITEMS, round(size * max(aim, 2 * least) / took)))
        if shared:
            # A waiting save asks again after about as long as it has waited, and never later than 0.1 s.
            free_until = ended + min(1.25 * (ended - began) + 0.002, 0.11)


def among(table: Table, group_id: str, ids: Sequence[str]) -> ColumnElement[bool]:
    """These rows, if they are the group's. Given the bare column, SQLite would read the whole group to find them."""
    return table.c.id.in_(ids) & (table.c.group_id.concat("") == group_id)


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
