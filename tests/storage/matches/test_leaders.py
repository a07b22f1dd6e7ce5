"""Release 1.1.0 stored the side that led when time was up. It becomes whoever leads."""

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import select, update

from scoring.play.matches.changes import amend_hand
from scoring.play.matches.locking import lock
from scoring.play.matches.stopping import resume, stop
from scoring.storage.database import db
from scoring.storage.evenings.undoing import undo
from scoring.storage.matches.store import find_match
from scoring.storage.migrations.versions import leaders
from scoring.storage.models import countings, matches
from tests.support.api import points
from tests.support.stored_group import change, exported, imported

OVERTURNED = amend_hand(points(0, 19), number=1)
# What was done to a match that stood at 20 to 0, its winner after the upgrade, and after one more correction for b.
CASES = [
    ([stop("a", "time")], "a", "b"),
    ([stop("a", "time"), OVERTURNED], "b", "b"),
    ([stop("a", "time"), amend_hand(points(13, 13), number=1)], None, "b"),
    ([stop("a", "time"), OVERTURNED, resume, undo], "b", "b"),
    ([stop("a", "conceded"), OVERTURNED], "a", "a"),
    ([stop("b", "time")], "b", "b"),
]


def upgrade():
    with db.engine.begin() as connection, Operations.context(MigrationContext.configure(connection)):
        leaders.upgrade()


@pytest.mark.parametrize("way", ["database", "archive"])
def test_matches_stopped_for_time_go_to_their_leaders(app, other, diwaniya, way):
    ids = [diwaniya.play([points(20, 0)]) for _ in range(len(CASES) + 2)]
    *cases, resumed, confirmed = ids
    with app.app_context():
        for match_id, (done, _, _) in zip(cases, CASES, strict=True):
            change(match_id, *done)
        change(resumed, stop("a", "time"), OVERTURNED, resume)
        change(confirmed, stop("a", "time"), OVERTURNED, lock("sheet"))
        for match_id, setup in db.session.execute(select(matches.c.id, matches.c.setup)).all():
            del setup["friendly"], setup["replaced"]
            db.session.execute(update(matches).where(matches.c.id == match_id).values(setup=setup))
        db.session.commit()
        assert diwaniya.records()["Ali"] == (6, 7)
        # That release counted by an earlier method, so the upgrade has every result worked out again.
        db.session.execute(update(countings).values(method=4))
        db.session.commit()
        if way == "database":
            upgrade()
            assert diwaniya.records()["Ali"] == (3, 6)
        else:
            imported(other, exported(app))
    with (app if way == "database" else other).app_context():
        change(resumed, undo)
        assert [find_match(each).standing.winner for each in ids] == [*(case[1] for case in CASES), "b", "a"]
        for match_id in cases:
            change(match_id, amend_hand(points(1, 50), number=1))
        assert [find_match(each).standing.winner for each in cases] == [case[2] for case in CASES]
