import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from scoring.cli import main
from scoring.web.factory import create_app
from tests.support.server import Server
from tests.support.wire import Wire, eventually

pytestmark = [pytest.mark.sqlite, pytest.mark.own_app]


def qaid(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_a_backup_taken_during_play_is_whole_and_restores_after_a_crash(tmp_path):
    server = Server(tmp_path / "data")
    with server, Wire(server.port) as wire, Wire(server.port) as reader, ThreadPoolExecutor(1) as pool:
        wire.keep(match := wire.create())
        playing = pool.submit(lambda: [wire.save(match, revision, str(revision)).status for revision in range(1, 81)])
        saved_before = eventually(lambda: len(reader.read(match)["record"]["hands"]))
        assert qaid("backup", "-o", tmp_path / "copy.db").exit_code == 0
        assert playing.result() == [200] * 80
        later = wire.create()
        assert "Stop Qaid" in qaid("restore", tmp_path / "copy.db").stderr
        server.stop(kill=True)

        assert qaid("restore", tmp_path / "copy.db").exit_code == 0
        server.start()
        wire.connection.close()
        restored = wire.read(match)
        hands = len(restored["record"]["hands"])
        assert hands >= saved_before
        assert (restored["sheet"]["totals"]["a"], restored["revision"]) == (hands, hands + 1)
        assert wire.get(f"/api/v1/matches/{later['id']}").status == 404
        # The phone's cookie and token still count.
        assert wire.save(match, hands + 1, "after").status == 200

    (replaced,) = (tmp_path / "data/backups").glob("replaced-*.db")
    with closing(sqlite3.connect(replaced)) as connection:
        assert connection.execute("SELECT count(*) FROM lines").fetchone() == (80,)


@pytest.mark.parametrize("damaged", [False, True])
def test_a_backup_restores_on_a_new_machine_or_over_a_damaged_file(client, tmp_path, monkeypatch, damaged):
    match = client.post("/api/v1/matches", json={"game": "baloot", "hands": [{"points": {"b": 26}}]}).json
    copy = Path(qaid("backup").stdout.strip())
    assert list((tmp_path / "data/backups").iterdir()) == [copy]
    monkeypatch.setenv("QAID_DATA", str(tmp_path / "new"))
    if damaged:
        (tmp_path / "new").mkdir()
        (tmp_path / "new/qaid.db").write_bytes(b"noise" * 999)
    assert qaid("restore", copy).exit_code == 0
    assert create_app().test_client().get(f"/api/v1/matches/{match['id']}").json["sheet"]["totals"] == {"a": 0, "b": 26}


def test_what_cannot_be_restored_leaves_the_database_alone(app, tmp_path):
    good = Path(qaid("backup").stdout.strip())
    whole = good.read_bytes()
    with closing(sqlite3.connect(good)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    (tmp_path / "data/qaid.db").rename(tmp_path / "data/in-use.db")
    (tmp_path / "data/qaid.db").write_bytes(whole)
    for data, said in [
        (b"", "not a backup"),
        (b"text " * 99, "not a database"),
        (whole[: len(whole) // 2], "malformed"),
        (good.read_bytes(), "newer release"),
    ]:
        (tmp_path / "given.db").write_bytes(data)
        result = qaid("restore", tmp_path / "given.db")
        assert result.exit_code == 1
        assert said in result.stderr
        assert (tmp_path / "data/qaid.db").read_bytes() == whole


def test_a_backup_overwrites_nothing_and_invents_nothing(tmp_path):
    assert "no database" in qaid("backup").stderr
    create_app()
    assert "already exists" in qaid("backup", "-o", tmp_path / "data/qaid.db").stderr
    assert "no folder" in qaid("backup", "-o", tmp_path / "missing/copy.db").stderr
