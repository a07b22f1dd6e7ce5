"""Breaks a change at a chosen statement, or lets another phone get in just before one."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from scoring.storage.database import db

WRITES = ("INSERT", "UPDATE", "DELETE")


class Killed(BaseException):
    """Stands for SIGKILL: nothing handles it, and no later statement reaches the database."""


def busy():
    return OperationalError("", {}, sqlite3.OperationalError("database is locked"))


def disk_full():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return OperationalError("", {}, error)


@contextmanager
def _before_each_statement(app, act):
    def statement(connection, cursor, text, *_):
        act(text)

    def commit(connection):
        try:
            act("COMMIT")
        except BaseException:
            connection.rollback()
            raise
        connection.commit()

    with app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", statement)
    try:
        with patch.object(engine.dialect, "do_commit", commit):
            yield
    finally:
        event.remove(engine, "before_cursor_execute", statement)


@contextmanager
def failing(app, at, fault):
    """Statement number `at` raises `fault()`. The list that it gives holds that statement, if there was one."""
    numbers, reached = count(), []

    def act(statement):
        if next(numbers) == at or (reached and fault is Killed):
            reached.append(statement)
            raise fault()

    with _before_each_statement(app, act):
        yield reached


def meanwhile(rival):
    """Runs it to its end as another request would, with a connection of its own."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(rival).result(60)


@contextmanager
def overtaken(app, rival):
    """`rival` runs after the block has read what it needs and before it first writes."""
    waiting = [rival]

    def act(statement):
        if waiting and statement.startswith(WRITES):
            meanwhile(waiting.pop())

    with _before_each_statement(app, act):
        yield
    assert not waiting, "the block wrote nothing"
