"""A match that was stopped for time goes to whoever leads it now."""

from copy import deepcopy

import sqlalchemy as sa
from alembic import op

from scoring.storage.matches.earlier import leader_of_release_1

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    matches, entries = schema.tables["matches"], schema.tables["entries"]
    once_stopped = matches.c.id.in_(sa.select(entries.c.match_id).where(entries.c.kind == "resume"))
    stopped = matches.c.setup["stopped"]["reason"].as_string() == "time"
    for stored in connection.execute(matches.select().where(stopped | once_stopped)).mappings().all():
        its = entries.c.match_id == stored["id"]
        history = connection.execute(sa.select(*entries.c["revision", "kind", "reversal"]).where(its)).mappings()
        before = {**stored, "entries": [dict(entry) for entry in history]}
        leader_of_release_1(match := deepcopy(before))
        state = {"setup": match["setup"], "standing": match["standing"]}
        connection.execute(matches.update().where(matches.c.id == stored["id"]).values(state))
        for old, new in zip(before["entries"], match["entries"], strict=True):
            if old != new:
                this = entries.update().where(its, entries.c.revision == new["revision"])
                connection.execute(this.values(reversal=new["reversal"]))
