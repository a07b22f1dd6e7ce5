"""A name is unique in its group, and no change is left half done.

Release 1.1.0 noted a long deletion before it began, and kept an unfinished import's rows in hidden groups.
No such deletion is carried out here: its note goes, hidden rows become a diwaniya of their own, and the host is told.
"""

import json
import logging
import re
import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

from scoring.play.people import name_key

revision = "0007"
down_revision = "0006"

RECOVERED = "مسترجَع Recovered"
_ID = re.compile(r'(?<=")[0-9a-z]{32}(?=")')
_UNFINISHED = {"deleting": "Deleting the diwaniya", "replacing": "Merging or erasing a player of"}
# A scoring link of release 1.0.0 gave the whole evening with the match. That release did not note who made an entry.
_NARROW_SCORING_LINKS = """
    DELETE FROM keepers WHERE kept_id IN (
        SELECT evenings.id FROM evenings
        WHERE evenings.group_id IN (SELECT kept_id FROM keepers)
        AND evenings.id NOT IN (SELECT evening_id FROM tournaments)
        AND evenings.id NOT IN (SELECT evening_id FROM matches JOIN entries ON match_id = id WHERE "by" IS NOT NULL)
    ) AND EXISTS (
        SELECT 1 FROM matches JOIN keepers AS his ON his.kept_id = matches.id AND his.phone = keepers.phone
        WHERE matches.evening_id = keepers.kept_id AND NOT EXISTS (
            SELECT 1 FROM keepers AS above WHERE above.phone = his.phone AND above.kept_id = matches.group_id
        )
    )
"""
_log = logging.getLogger("qaid")


def upgrade() -> None:
    schema = sa.MetaData()
    schema.reflect(op.get_bind())
    tables = schema.tables
    _disarm(tables)
    for hidden in _rows(tables["groups"], tables["groups"].c.id.startswith("z")):
        _recover(tables, hidden["id"])
    imports, imported = tables["imports"], tables["imported_matches"]
    op.execute(imported.delete().where(imported.c.import_id.in_(sa.select(imports.c.id).where(~imports.c.published))))
    op.execute(imports.delete().where(~imports.c.published))
    with op.batch_alter_table("imports") as altering:
        altering.drop_column("published")
        altering.alter_column("group_id", existing_type=sa.String(32), nullable=False)
    _key_names(tables["players"])
    op.execute(_NARROW_SCORING_LINKS)


def _rows(table: sa.Table, *which: Any) -> list[dict[str, Any]]:
    return [dict(row) for row in op.get_bind().execute(table.select().where(*which)).mappings()]


def _disarm(tables: Any) -> None:
    settings, groups = tables["settings"], tables["groups"]
    armed = settings.c.name.startswith("unfinished ")
    for task in _rows(settings, armed):
        _, kind, facts = task["name"].split(" ", 2)
        for group in _rows(groups, groups.c.id == json.loads(facts)[0]):
            told = '%s "%s" was cut off, and was not finished. What is left has been kept: repeat it if you wish.'
            _log.warning(told, _UNFINISHED[kind], group["name"])
    op.execute(settings.delete().where(armed))


def _recover(tables: Any, hidden: str) -> None:
    """Everything gets a new id, so that the file which it came from can still be imported."""
    which = {name: tables[name].c.group_id == hidden for name in ("players", "evenings", "matches", "tournaments")}
    for name, column, owner in (
        ("lines", "match_id", "matches"),
        ("entries", "match_id", "matches"),
        ("tournament_notes", "tournament_id", "tournaments"),
    ):
        which[name] = tables[name].c[column].in_(sa.select(tables[owner].c.id).where(which[owner]))
    which = {"groups": tables["groups"].c.id == hidden, **which}
    found = {name: _rows(tables[name], picked) for name, picked in which.items()}
    # Its matches may seat the players of a diwaniya that they were on their way into.
    mentioned = set(_ID.findall(json.dumps(found)))
    found["players"] = [each | {"group_id": hidden} for each in _rows(tables["players"]) if each["id"] in mentioned]
    found["groups"][0]["name"] = RECOVERED
    ids = {row["id"]: secrets.token_hex(16) for rows in found.values() for row in rows if "id" in row}
    copies = json.loads(_ID.sub(lambda each: ids.get(each[0], each[0]), json.dumps(found)))
    for name in ("results", "imported_matches"):
        theirs = sa.select(tables["matches"].c.id).where(which["matches"])
        op.execute(tables[name].delete().where(tables[name].c.match_id.in_(theirs)))
    for name in ("evenings", "matches", "tournaments"):
        gone = sa.select(tables[name].c.id).where(which[name])
        op.execute(tables["keepers"].delete().where(tables["keepers"].c.kept_id.in_(gone)))
    for name in reversed(which):
        op.execute(tables[name].delete().where(which[name]))
    if not found["matches"]:
        return
    for name, rows in copies.items():
        for row in rows:
            fresh = {"key": secrets.token_hex(16)} if "key" in row else {}
            op.execute(tables[name].insert().values({k: v for k, v in row.items() if v is not None} | fresh))
    told = (
        'An import, or its undoing, was cut off. Its %d matches are in the diwaniya "%s": see `qaid links Recovered`.'
    )
    _log.warning(told, len(found["matches"]), RECOVERED)


def _key_names(players: sa.Table) -> None:
    """Of those who share a name, the first has its key and the others stay as namesakes."""
    first = {(each["group_id"], name_key(each["name"])): each["id"] for each in reversed(_rows(players))}
    op.add_column("players", sa.Column("name_key", sa.Text(), nullable=True))
    if first:
        keying = sa.text("UPDATE players SET name_key = :key WHERE id = :id")
        op.get_bind().execute(keying, [{"key": key, "id": player} for (_, key), player in first.items()])
    op.drop_index("ix_players_group_id", "players")
    op.create_index("ix_players_group_id_name_key", "players", ["group_id", "name_key"], unique=True)
