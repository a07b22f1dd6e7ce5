"""What can be redone, and which phone made each change."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("matches", sa.Column("redoable", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("entries", sa.Column("by", sa.Text(), nullable=True))
