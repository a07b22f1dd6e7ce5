"""Alembic runs this for `upgrades.migrate` and for `flask db`."""

from alembic import context
from sqlalchemy import Connection

from scoring.storage import models


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=models.matches.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    from scoring.storage.database import db

    with db.engine.begin() as opened:
        run(opened)
