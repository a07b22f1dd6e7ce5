"""Tells whoever listens, in this process or another, that a match has a new revision."""

import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from threading import Event
from typing import Any

from sqlalchemy import Engine, bindparam, select, text
from sqlalchemy.exc import SQLAlchemyError

from scoring.storage.database import after_commit, db, first_line
from scoring.storage.models import matches

Listener = Callable[[str, int], None]
listeners: list[Listener] = []

_CHANNEL = "qaid_news"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', each) FROM unnest(CAST(:news AS text[])) AS each")
_REVISIONS = select(matches.c.id, matches.c.revision).where(matches.c.id.in_(bindparam("ids", expanding=True)))
_log = logging.getLogger("qaid")


def announce(revisions: Mapping[str, int]) -> None:
    """The new revisions of these matches are heard of when the transaction commits, or not at all."""
    if revisions and db.engine.dialect.name == "postgresql":
        db.session.execute(_NOTIFY, {"news": [f"{match_id} {number}" for match_id, number in revisions.items()]})

    def tell() -> None:
        for listener in listeners:
            for match_id, revision in revisions.items():
                listener(match_id, revision)

    after_commit(tell)


def revisions(engine: Engine, match_ids: Collection[str]) -> dict[str, int]:
    """Where these matches stand now. One that has been erased is left out."""
    with engine.connect() as connection:
        return {each.id: each.revision for each in connection.execute(_REVISIONS, {"ids": list(match_ids)})}


def listen(engine: Engine, listener: Listener, connected: Callable[[], None], stopped: Event) -> None:
    """Passes on PostgreSQL's news until stopped.

    News sent while there was no connection is gone, so `connected` is called each time there is one again.
    """
    import psycopg

    failing = False
    while not stopped.is_set():
        try:
            pooled = engine.raw_connection()
            connection: Any = pooled.driver_connection
            # It is held for good, so it must not count against the pool.
            pooled.detach()
            with closing(connection):
                connection.autocommit = True
                connection.execute(f"LISTEN {_CHANNEL}")
                failing = False
                connected()
                _pass_on(connection, listener, stopped)
        except (psycopg.Error, SQLAlchemyError) as error:
            if not failing:
                _log.warning("Cannot listen to PostgreSQL for live updates. Trying again: %s", first_line(error))
            failing = True
            stopped.wait(0.5)


def _pass_on(connection: Any, listener: Listener, stopped: Event) -> None:
    while not stopped.is_set():
        for news in connection.notifies(timeout=0.5):
            match_id, _, revision = news.payload.partition(" ")
            if revision.isdecimal():
                listener(match_id, int(revision))
