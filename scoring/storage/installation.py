"""What the processes of one installation share through its database: settings, tasks and counts of requests."""

import json
from importlib import import_module
from typing import Any

from sqlalchemy import Engine, Table, delete, select

from scoring.storage.database import db
from scoring.storage.models import matches, rates, settings


def _insert(engine: Engine, table: Table) -> Any:
    return import_module(f"sqlalchemy.dialects.{engine.dialect.name}").insert(table)


def setting(engine: Engine, name: str, first_value: str) -> str:
    """The stored value. Of processes that start together, the first to store one wins."""
    stored = select(settings.c.value).where(settings.c.name == name)
    with engine.begin() as connection:
        if connection.scalar(stored) is None:
            connection.execute(_insert(engine, settings).values(name=name, value=first_value).on_conflict_do_nothing())
        return str(connection.scalar(stored))


def _task(kind: str, *facts: str | None) -> str:
    return f"unfinished {kind} {json.dumps(facts)}"


def begin_task(kind: str, *facts: str | None) -> None:
    """Notes work that takes several transactions, and commits."""
    db.session.execute(_insert(db.engine, settings).values(name=_task(kind, *facts), value="").on_conflict_do_nothing())
    db.session.commit()


def end_task(kind: str, *facts: str | None) -> None:
    """Belongs in the work's last transaction."""
    db.session.execute(delete(settings).where(settings.c.name == _task(kind, *facts)))


def unfinished_tasks(kind: str) -> list[list[Any]]:
    """The facts of each."""
    start = _task(kind).removesuffix("[]")
    names = db.session.scalars(select(settings.c.name).where(settings.c.name.startswith(start)))
    return [json.loads(name.removeprefix(start)) for name in names]


def add_hits(engine: Engine, key: str, hits: int, expires_at: float) -> int:
    """Adds this process's hits to the others', and returns the sum."""
    adding = _insert(engine, rates).values(key=key, hits=hits, expires_at=expires_at)
    adding = adding.on_conflict_do_update(index_elements=["key"], set_={"hits": rates.c.hits + hits})
    with engine.begin() as connection:
        # A count from the future was made before the clock stepped back. A minute is allowed for others' clocks.
        connection.execute(delete(rates).where(~rates.c.expires_at.between(expires_at - 120, expires_at + 60)))
        return int(connection.execute(adding.returning(rates.c.hits)).scalar_one())


def must_answer() -> None:
    """Fails as a save would if the database is away."""
    db.session.execute(select(matches.c.revision).limit(1))
