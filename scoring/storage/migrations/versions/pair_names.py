"""Imported teams that were named only for their players lose that name, which no rename or erasure reached."""

import sqlalchemy as sa
from alembic import op

from scoring.storage.transfer.pair_names import without_pair_names

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    matches = sa.table("matches", sa.column("id"), sa.column("setup", sa.JSON))
    entries = sa.table("entries", sa.column("match_id"), sa.column("revision"), sa.column("after", sa.JSON))
    first = (entries.c.match_id == matches.c.id) & (entries.c.revision == 1)
    named = sa.select(matches, entries.c.after).join_from(matches, entries, first)
    named = named.where(matches.c.setup["teams"]["a"].as_string().is_not(None))
    connection = op.get_bind()
    for match_id, setup, arrived in connection.execute(named).all():
        if (mended := without_pair_names(setup, arrived)) != setup:
            connection.execute(sa.update(matches).where(matches.c.id == match_id).values(setup=mended))
