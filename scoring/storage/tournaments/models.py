"""The tournaments' tables. A change here needs a migration."""

from sqlalchemy import JSON, Column, Double, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from scoring.storage.database import db
from scoring.storage.models import ID

tournaments = Table(
    "tournaments",
    db.metadata,
    Column("id", ID, primary_key=True),
    # The organiser's. The head referee's is the evening's.
    Column("key", ID, nullable=False),
    Column("group_id", ID, ForeignKey("groups.id", ondelete="CASCADE"), nullable=False),
    Column("evening_id", ID, ForeignKey("evenings.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("revision", Integer, nullable=False),
    # A tournament record, but with its players named by id. See `rows`.
    Column("record", JSON, nullable=False),
    # See `Hall`.
    Column("hall", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Index(None, "group_id"),
)

# Append-only: who did what.
tournament_notes = Table(
    "tournament_notes",
    db.metadata,
    Column("tournament_id", ID, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("request_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("facts", JSON, nullable=False),
    # `organiser`, `referee`, `table` or `program`, and the tag of the phone.
    Column("role", Text, nullable=False),
    Column("by", Text),
    Column("made_at", Double, nullable=False),
    UniqueConstraint("tournament_id", "request_id"),
)
