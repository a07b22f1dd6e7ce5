from types import SimpleNamespace

import pytest
from sqlalchemy import select, text

from scoring.storage import steps
from scoring.storage.database import db
from scoring.storage.models import matches

pytestmark = pytest.mark.sqlite


def step_sizes(app, monkeypatch, fixed, each, waiting=0.0):
    """On a machine where a step costs `fixed` seconds and `each` for an item, after `waiting` for the writer."""
    wall = worked = 0.0
    clocks = SimpleNamespace(monotonic=lambda: wall, thread_time=lambda: worked, sleep=lambda _: None)
    monkeypatch.setattr(steps, "time", clocks)
    sizes = []
    with app.app_context():
        for batch in steps.in_steps(range(1000)):
            worked += fixed + each * len(batch)
            wall += fixed + each * len(batch) + waiting
            sizes.append(len(batch))
    assert sum(sizes) == 1000
    return sizes


@pytest.mark.parametrize("waiting", [0, 0.02])
def test_a_step_fills_its_few_milliseconds_however_long_it_waited_for_the_writer(app, monkeypatch, waiting):
    sizes = step_sizes(app, monkeypatch, 0, steps.STEP_SECONDS / 20, waiting)
    assert max(sizes) == sizes[-2] == 20


def test_on_a_slow_machine_a_step_still_takes_several_items(app, monkeypatch):
    assert 5 <= step_sizes(app, monkeypatch, steps.STEP_SECONDS, steps.STEP_SECONDS / 10)[-2] <= 10


def test_large_items_go_one_at_a_time(app, monkeypatch):
    assert max(step_sizes(app, monkeypatch, 0, 10 * steps.STEP_SECONDS)) == 1


def test_a_step_finds_its_rows_by_their_ids_and_not_by_reading_their_group(app):
    query = select(matches.c.id).where(steps.among(matches, "group", list("abcdefghij")))
    with app.app_context():
        written = query.compile(db.engine, compile_kwargs={"literal_binds": True})
        assert db.session.execute(text(f"EXPLAIN QUERY PLAN {written}")).one().detail.endswith("(id=?)")
