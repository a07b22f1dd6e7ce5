"""Tournaments and their histories."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _owner(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("key", sa.String(length=32), nullable=False),
        sa.Column("group_id", sa.String(length=32), nullable=False),
        sa.Column("evening_id", sa.String(length=32), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("record", sa.JSON(), nullable=False),
        sa.Column("hall", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        _owner("tournaments", "group_id", "groups"),
        _owner("tournaments", "evening_id", "evenings"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
        sa.UniqueConstraint("evening_id", name=op.f("uq_tournaments_evening_id")),
    )
    op.create_index(op.f("ix_tournaments_group_id"), "tournaments", ["group_id"], unique=False)
    op.create_table(
        "tournament_notes",
        sa.Column("tournament_id", sa.String(length=32), nullable=False),
        sa.Column("revision", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("request_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("by", sa.Text(), nullable=True),
        sa.Column("made_at", sa.Double(), nullable=False),
        _owner("tournament_notes", "tournament_id", "tournaments"),
        sa.PrimaryKeyConstraint("tournament_id", "revision", name=op.f("pk_tournament_notes")),
        sa.UniqueConstraint("tournament_id", "request_id", name=op.f("uq_tournament_notes_tournament_id_request_id")),
    )
