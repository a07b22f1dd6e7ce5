import sqlite3
import subprocess
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Event, Thread

import pytest
from sqlalchemy import create_engine, event, text

from scoring.storage import news as notifications
from scoring.storage.database import Unusable, db, with_driver
from scoring.web.factory import create_app
from tests.support.postgresql import free_port, programs
from tests.support.wire import eventually

pytestmark = pytest.mark.own_app


@pytest.mark.sqlite
def test_every_commit_is_synced_to_disk(app):
    """Killing the server cannot show this: only a power cut loses what the system has not yet written."""
    with app.app_context():
        set_to = [db.session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "fullfsync")]
    assert set_to == ["wal", 2, 1]


@pytest.mark.sqlite
def test_an_sqlite_that_could_not_save_is_refused_before_anything_is_made(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(Unusable, match=r"SQLite 3\.35 or later.*3\.34\.1"):
        create_app({"DATA_FOLDER": tmp_path})
    assert not (tmp_path / "qaid.db").exists()


@contextmanager
def listening(engine):
    heard, stopped = SimpleQueue(), Event()
    given = (engine, lambda *news: heard.put(news), lambda: heard.put("connected"), stopped)
    (thread := Thread(target=notifications.listen, args=given)).start()
    try:
        yield heard
    finally:
        stopped.set()
        thread.join()


@pytest.mark.postgresql
@pytest.mark.parametrize(
    "address",
    [
        "spaced:two%20words@127.0.0.1:{port}/postgres",
        "qaid:{password}@127.0.0.1:{port}/postgres?options=-c%20statement_timeout%3D9000",
        "qaid:{password}@/postgres?host=127.0.0.1:{closed}&host=127.0.0.1:{port}",
    ],
    ids=["a space in the password", "options", "several hosts"],
)
def test_news_is_heard_at_any_address_that_the_engine_can_use(cluster, address):
    cluster.execute("DROP ROLE IF EXISTS spaced; CREATE ROLE spaced LOGIN PASSWORD 'two words'")
    address = address.format(port=cluster.port, password=cluster.password, closed=free_port())
    with listening(create_engine(with_driver(f"postgresql://{address}"))) as heard:
        assert heard.get(timeout=20) == "connected"
        cluster.execute("NOTIFY qaid_news, 'match 7'")
        assert heard.get(timeout=20) == ("match", 7)


@pytest.mark.postgresql
def test_only_the_first_failure_to_listen_is_logged(cluster, caplog):
    engine, tries = create_engine(with_driver(cluster.url("missing"))), []
    event.listen(engine, "do_connect", lambda *_: tries.append(1))
    with listening(engine):
        eventually(lambda: len(tries) > 2)
    (logged,) = caplog.messages
    assert '"missing" does not exist' in logged


@pytest.mark.postgresql
def test_a_dump_restores_into_an_empty_database_with_its_phones_still_scoring(client, cluster, tmp_path):
    match = client.post("/api/v1/matches", json={"game": "baloot", "hands": [{"points": {"b": 26}}]}).json
    client.get(match["keep_url"])
    dump = subprocess.check_output([programs() / "pg_dump", "--format", "custom", cluster.url_for(tmp_path / "data")])
    subprocess.run([programs() / "pg_restore", "--dbname", cluster.url_for(tmp_path / "new")], input=dump, check=True)
    phone = create_app({"DATA_FOLDER": tmp_path / "new"}).test_client()
    phone.set_cookie("qaid", client.get_cookie("qaid").value)
    assert phone.get(f"/api/v1/matches/{match['id']}").json["sheet"]["totals"] == {"a": 0, "b": 26}
    assert phone.get(f"/m/{match['id']}/parts").status_code == 200
