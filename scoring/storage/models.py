"""The tables. Times are seconds since 1970, UTC. A change here needs a migration."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, String, Table, Text, UniqueConstraint

from scoring.storage.database import db

ID = String(32)


def _belongs_to(name: str, table: str, primary_key: bool = False) -> Column[str]:
    return Column(name, ID, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, primary_key=primary_key)


groups = Table(
    "groups",
    db.metadata,
    Column("id", ID, primary_key=True),
    Column("key", ID, nullable=False),
    # Empty until its keeper makes it a diwaniya.
    Column("name", Text, nullable=False, default=""),
    # Its house rules, by game.
    Column("rules", JSON, nullable=False, default=dict),
    # The periods that its keeper has named.
    Column("seasons", JSON, nullable=False, default=list, server_default="[]"),
    # The demonstration: nobody in it is real.
    Column("invented", Boolean, nullable=False, default=False),
    Column("created_at", Double, nullable=False),
)

players = Table(
    "players",
    db.metadata,
    Column("id", ID, primary_key=True),
    _belongs_to("group_id", "groups"),
    Column("name", Text, nullable=False),
    # See `play.people.name_key`. Null for a namesake: a second person who has a name that another has already.
    Column("name_key", Text),
    # What he was called before a rename or a merge, so that an old file still finds him.
    Column("former_names", JSON, nullable=False, default=list, server_default="[]"),
    # His crest: both, or neither.
    Column("emblem", Text),
    Column("colour", Text),
    Index(None, "group_id", "name_key", unique=True),
)

evenings = Table(
    "evenings",
    db.metadata,
    Column("id", ID, primary_key=True),
    Column("key", ID, nullable=False),
    _belongs_to("group_id", "groups"),
    Column("name", Text, nullable=False, default=""),
    Column("zone", Text, nullable=False),
    Column("closed", Boolean, nullable=False, default=False),
    # Who is present, the queue, and how the next line-up is chosen. Players are named by id.
    Column("roster", JSON, nullable=False, default=dict),
    Column("revision", Integer, nullable=False, default=1),
    Column("created_at", Double, nullable=False),
    Index(None, "group_id", "created_at"),
)

matches = Table(
    "matches",
    db.metadata,
    Column("id", ID, primary_key=True),
    Column("key", ID, nullable=False),
    _belongs_to("group_id", "groups"),
    _belongs_to("evening_id", "evenings"),
    Column("table_number", Integer, nullable=False, default=1),
    Column("game", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    # See `Setup`.
    Column("setup", JSON, nullable=False),
    Column("standing", JSON, nullable=False),
    # The highest place that any row has had.
    Column("last_place", Integer, nullable=False),
    # A Kout bid whose result is not yet in.
    Column("bid", JSON(none_as_null=True)),
    # The revisions that can still be undone, and redone, oldest first.
    Column("reversible", JSON, nullable=False, default=list),
    Column("redoable", JSON, nullable=False, default=list, server_default="[]"),
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Index(None, "group_id", "created_at"),
    Index(None, "evening_id", "created_at"),
)

# The sheet as it stands. A hand keeps its place when others are removed.
lines = Table(
    "lines",
    db.metadata,
    _belongs_to("match_id", "matches", primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("hand", JSON, nullable=False),
    Column("scored", JSON, nullable=False),
    Column("changed", Boolean, nullable=False),
)

# One for each revision. Only merging, erasing or moving a player, and undoing an import, rewrite one.
entries = Table(
    "entries",
    db.metadata,
    _belongs_to("match_id", "matches", primary_key=True),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("request_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("place", Integer),
    Column("number", Integer),
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
    # What must be put back to reverse it.
    Column("reversal", JSON(none_as_null=True)),
    Column("made_at", Double, nullable=False),
    # The tag of the phone that made it.
    Column("by", Text),
    UniqueConstraint("match_id", "request_id"),
)

# The derived tables hold nothing that cannot be worked out again from the others. See `groups.standings`.
DERIVED = {"derived": True}

# What a group's pages need of each match, as it stood at `revision`.
results = Table(
    "results",
    db.metadata,
    _belongs_to("match_id", "matches", primary_key=True),
    Column("group_id", ID, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("game", Text, nullable=False),
    # Sorts matches in the order of play.
    Column("turn", Text, nullable=False),
    Column("day", Text, nullable=False),
    # The players' ids, joined.
    Column("seats", Text, nullable=False),
    # Null until the match is over.
    Column("result", JSON(none_as_null=True)),
    Index(None, "group_id", "game", "turn", "revision"),
    info=DERIVED,
)

# One row for each group: what its derived rows came to when they were last stored.
countings = Table(
    "countings",
    db.metadata,
    _belongs_to("group_id", "groups", primary_key=True),
    Column("version", Integer, nullable=False),
    Column("results", Integer, nullable=False),
    Column("method", Integer, nullable=False),
    info=DERIVED,
)

# A group's standings in one game and period, up to and including the match at `turn`.
ledgers = Table(
    "ledgers",
    db.metadata,
    _belongs_to("group_id", "groups", primary_key=True),
    Column("game", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("turn", Text, primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("ledger", JSON, nullable=False),
    info=DERIVED,
)

# The matches, evenings and groups whose keys a phone has shown.
keepers = Table(
    "keepers",
    db.metadata,
    Column("phone", ID, primary_key=True),
    Column("kept_id", ID, primary_key=True),
    Index(None, "kept_id"),
)

# What the processes of one installation share, such as the key that signs cookies.
settings = Table(
    "settings",
    db.metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

rates = Table(
    "rates",
    db.metadata,
    Column("key", Text, primary_key=True),
    Column("hits", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
)


tournaments = Table(
    "tournaments",
    db.metadata,
    Column("id", ID, primary_key=True),
    # The organiser's. The head referee's is the evening's.
    Column("key", ID, nullable=False),
    _belongs_to("group_id", "groups"),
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
    _belongs_to("tournament_id", "tournaments", primary_key=True),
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

# What each import added, so that it can be taken back. No archive holds it.
imports = Table(
    "imports",
    db.metadata,
    Column("id", ID, primary_key=True),
    # The first group that it went into.
    _belongs_to("group_id", "groups"),
    # See `Effects`.
    Column("effects", JSON, nullable=False),
    Column("made_at", Double, nullable=False),
    Index(None, "group_id"),
)

imported_matches = Table(
    "imported_matches",
    db.metadata,
    _belongs_to("import_id", "imports", primary_key=True),
    _belongs_to("match_id", "matches", primary_key=True),
    # As the import left it, or 0 once it has been moved to another group.
    Column("revision", Integer, nullable=False),
    # The row and lines of a stored match that the import brought up to date. Null for one that it added.
    Column("former", JSON(none_as_null=True)),
    Index(None, "match_id"),
)

codes = Table(
    "codes",
    db.metadata,
    Column("code", Text, primary_key=True),
    # The TV that shows the code. Null for a link's code.
    Column("screen", ID),
    # Where the code leads. Null while a TV waits for a phone.
    Column("address", Text),
    Column("made_at", Double, nullable=False),
    # Like the derived tables, it is no part of an archive.
    info={"derived": True},
)
