"""What each import added, so that it can be taken back. It describes this installation, so no archive holds it."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, Table

from scoring.storage.database import db
from scoring.storage.models import ID

# Begins the id of a group or evening that only holds an import's rows while they are written. No real id does.
STAGED = "z"
LOCAL = {"local": True}

imports = Table(
    "imports",
    db.metadata,
    Column("id", ID, primary_key=True),
    # The first group that it went into. Null until it is published.
    Column("group_id", ID, ForeignKey("groups.id", ondelete="CASCADE")),
    Column("published", Boolean, nullable=False),
    # See `Effects`.
    Column("effects", JSON, nullable=False),
    # Until it is published, when it last wrote.
    Column("made_at", Double, nullable=False),
    Index(None, "group_id"),
    info=LOCAL,
)

imported_matches = Table(
    "imported_matches",
    db.metadata,
    Column("import_id", ID, ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True),
    Column("match_id", ID, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    # As the import left it.
    Column("revision", Integer, nullable=False),
    # The row and lines of a stored match that the import brought up to date. Null for one that it added.
    Column("former", JSON(none_as_null=True)),
    Index(None, "match_id"),
    info=LOCAL,
)
