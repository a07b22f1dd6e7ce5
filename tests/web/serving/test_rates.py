import time

import pytest
from sqlalchemy import event, select

from scoring.storage.database import db
from scoring.storage.models import rates as counts
from scoring.web.factory import create_app
from scoring.web.serving import rates

RECORD = {"game": "kout", "hands": []}


@pytest.fixture
def clock(monkeypatch):
    """Stands at a quarter past a minute."""
    now = [time.time() // 60 * 60 + 15]
    monkeypatch.setattr("time.time", lambda: now[0])
    monkeypatch.delenv("QAID_RATE_LIMIT")
    return now


@pytest.fixture
def forty(clock, monkeypatch):
    for kind in rates.PER_MINUTE:
        monkeypatch.setitem(rates.PER_MINUTE, kind, 40)


def allowed(app, tries, address="192.0.2.1", path="/api/v1/matches/none", method="GET"):
    client = app.test_client()
    replies = (client.open(path, method=method, environ_base={"REMOTE_ADDR": address}) for _ in range(tries))
    return sum(reply.status_code != 429 for reply in replies)


@pytest.mark.usefixtures("forty")
def test_past_the_limit_the_refusal_says_when_to_come_back(clock):
    app = create_app()
    assert allowed(app, 50, "127.0.0.1") == 40
    reply = app.test_client().get("/api/v1/matches/none")
    assert (reply.json["errors"][0]["code"], reply.headers["Retry-After"]) == ("too_fast", "45")
    assert app.test_client().get("/health").status_code == 200
    clock[0] += 45
    assert allowed(app, 50, "127.0.0.1") == 40


@pytest.mark.usefixtures("forty")
def test_reading_and_printing_never_use_up_the_saves():
    app = create_app()
    assert allowed(app, 50) == allowed(app, 50, path="/api/v1/matches/none/sheet.pdf") == 40
    assert allowed(app, 50, path="/api/v1/matches/none/hands", method="POST") == 40


@pytest.mark.usefixtures("forty")
def test_each_household_has_its_own_allowance():
    app = create_app()
    addresses = ["192.0.2.1", "192.0.2.2", "::ffff:192.0.2.2", "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"]
    assert [allowed(app, 30, address) for address in addresses] == [30, 30, 10, 30, 10, 30]


@pytest.mark.usefixtures("forty")
def test_processes_share_the_limit_to_within_a_batch_each_and_store_no_address():
    apps = [create_app() for _ in range(3)]
    assert 40 <= sum(allowed(app, 1) for _ in range(40) for app in apps) <= 40 + 2 * 40 // rates.BATCHES
    with apps[0].app_context():
        (key,) = db.session.scalars(select(counts.c.key))
    assert "192.0.2.1" not in key


@pytest.mark.usefixtures("clock")
def test_a_busy_room_pays_one_commit_for_each_write():
    app, commits = create_app(), []
    with app.app_context():
        event.listen(db.engine, "commit", commits.append)
    for _ in range(50):
        assert app.test_client().post("/api/v1/matches", json=RECORD).status_code == 201
    assert len(commits) == 50


@pytest.mark.usefixtures("forty")
def test_the_limits_can_be_lifted(monkeypatch):
    monkeypatch.setenv("QAID_RATE_LIMIT", "off")
    assert allowed(create_app(), 50) == 50


@pytest.mark.usefixtures("forty")
def test_counts_go_on_resetting_after_the_clock_steps_back(clock):
    app = create_app()
    assert allowed(app, 50) == 40
    # Back an hour, on a minute, and then forward to where it would have been.
    for step in (-3600, 60, 3600):
        clock[0] += step
        assert allowed(app, 50) == 40
