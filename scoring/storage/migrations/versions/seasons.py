"""A diwaniya's seasons, and a player's former names."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("groups", sa.Column("seasons", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("players", sa.Column("former_names", sa.JSON(), nullable=False, server_default="[]"))
