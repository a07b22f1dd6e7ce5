"""A tournament keeps its calls, clocks and set-aside sheets, and its sheets no longer store their players' names."""

from copy import deepcopy

import sqlalchemy as sa
from alembic import op

from scoring.storage.tournaments.earlier import hall_of_release_1, sheet_of_release_1

revision = "0010"
down_revision = "0009"

_STATES = ("before", "after", "reversal")
_tournaments = sa.table("tournaments", sa.column("id"), sa.column("hall", sa.JSON))
_matches = sa.table("matches", sa.column("id"), sa.column("setup", sa.JSON), sa.column("standing", sa.JSON))
_entries = sa.table(
    "entries",
    *map(sa.column, ("match_id", "revision", "kind")),
    *(sa.column(name, sa.JSON(none_as_null=True)) for name in _STATES),
)


def upgrade() -> None:
    run = op.get_bind().execute
    for its_id, hall in run(sa.select(_tournaments)).all():
        run(_tournaments.update().where(_tournaments.c.id == its_id).values(hall=hall_of_release_1(hall)))
    locked = sa.select(_entries.c.match_id).where(_entries.c.kind == "lock")
    for stored in run(sa.select(_matches).where(_matches.c.id.in_(locked))).mappings().all():
        its = _entries.c.match_id == stored["id"]
        told = [dict(each) for each in run(sa.select(_entries).where(its)).mappings()]
        match = {**stored, "entries": deepcopy(told)}
        sheet_of_release_1(match)
        run(_matches.update().where(_matches.c.id == stored["id"]).values(setup=match["setup"]))
        for was, entry in zip(told, match["entries"], strict=True):
            if entry != was:
                this = its & (_entries.c.revision == entry["revision"])
                run(_entries.update().where(this).values({name: entry[name] for name in _STATES}))
