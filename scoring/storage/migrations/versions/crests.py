"""A player's emblem and colour."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("players", sa.Column("emblem", sa.Text(), nullable=True))
    op.add_column("players", sa.Column("colour", sa.Text(), nullable=True))
