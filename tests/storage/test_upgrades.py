import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from scoring.storage import upgrades
from scoring.storage.database import Unusable, db
from scoring.web.factory import create_app
from tests.support.server import Server
from tests.support.wire import Wire

pytestmark = pytest.mark.own_app

RECORD = {"game": "kout", "hands": [{"bid": "bab", "bidder": "a", "made": True}]}
NEXT = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{head}"


def upgrade():
    op.create_table("novelty", sa.Column("id", sa.Integer, primary_key=True))
    with op.batch_alter_table("matches") as matches:
        matches.alter_column("table_number", type_=sa.BigInteger)
    {ending}
"""


@pytest.fixture
def match(client):
    return client.post("/api/v1/matches", json=RECORD).json


@pytest.fixture
def next_release(app, tmp_path, monkeypatch):
    """Starts a release that has one migration more."""

    def start(ending=""):
        folder = shutil.copytree(upgrades.MIGRATIONS, tmp_path / "migrations")
        head = ScriptDirectory(str(folder)).get_current_head()
        (folder / "versions/next.py").write_text(NEXT.format(head=head, ending=ending))
        with monkeypatch.context() as patch:
            patch.setattr(upgrades, "MIGRATIONS", folder)
            return create_app()

    return start


def tables(app, in_schema=None):
    with app.app_context():
        return inspect(db.engine).get_table_names(in_schema)


def hands_of(app, match):
    return app.test_client().get(f"/api/v1/matches/{match['id']}").json["record"]["hands"]


def test_the_migrations_make_the_tables_that_the_code_declares(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


def test_an_upgrade_keeps_the_hands_and_first_copies_the_database(match, next_release, tmp_path, cluster):
    upgraded = next_release()
    assert "novelty" in tables(upgraded)
    assert hands_of(upgraded, match) == RECORD["hands"]
    if cluster:
        with upgraded.app_context():
            (copy,) = (name for name in inspect(db.engine).get_schema_names() if name.startswith("before_upgrade"))
            assert db.session.scalars(text(f"SELECT match_id FROM {copy}.lines")).all() == [match["id"]]
        assert "novelty" not in tables(upgraded, copy)
    else:
        (copy,) = (tmp_path / "data/backups").iterdir()
        before = create_app({"SQLALCHEMY_DATABASE_URI": f"sqlite:///{copy}"})
        assert hands_of(before, match) == RECORD["hands"]
        with upgraded.app_context():
            assert db.session.scalar(text("PRAGMA foreign_keys")) == 1


def test_an_upgrade_that_fails_changes_nothing(match, next_release):
    with pytest.raises(ZeroDivisionError):
        next_release("1 / 0")
    again = create_app()
    assert "novelty" not in tables(again)
    assert hands_of(again, match) == RECORD["hands"]


def test_a_database_from_a_newer_release_is_refused(match, next_release):
    newer = next_release()
    with pytest.raises(Unusable, match="newer release"):
        create_app()
    assert hands_of(newer, match) == RECORD["hands"]


@pytest.mark.sqlite
def test_a_newer_file_is_left_byte_for_byte(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "qaid.db")) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = path.read_bytes()
    with pytest.raises(Unusable, match="newer release"):
        create_app({"DATA_FOLDER": tmp_path})
    assert path.read_bytes() == before


@pytest.mark.sqlite
def test_a_file_that_is_no_database_is_refused_in_plain_words(tmp_path):
    (path := tmp_path / "qaid.db").write_text("not a database, but somebody's file\n" * 50)
    with pytest.raises(Unusable, match="Cannot open the database: file is not a database"):
        create_app({"DATA_FOLDER": tmp_path})
    assert path.read_text().startswith("not a database")


@pytest.mark.sqlite
@pytest.mark.parametrize("name", ["ديوانية 100%", "what? #1", "a%20b"])
def test_the_database_is_private_and_in_its_folder_whatever_that_is_called(tmp_path, name):
    for _ in range(2):
        create_app({"DATA_FOLDER": tmp_path / name})
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert stat.S_IMODE((tmp_path / name / "qaid.db").stat().st_mode) == 0o600


def test_processes_that_start_together_migrate_once_and_share_their_secret(tmp_path, cluster):
    # On PostgreSQL they share nothing but the database, as separate machines would.
    shared = {"QAID_DATABASE_URL": cluster.url_for(tmp_path)} if cluster else {}
    servers = [Server(tmp_path / str(number) if cluster else tmp_path, **shared) for number in range(3)]
    try:
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(Server.start, servers))
        with Wire(servers[0].port) as first:
            first.keep(match := first.create())
        for revision, server in enumerate(servers, 1):
            with Wire(server.port) as wire:
                wire.cookie, wire.token = first.cookie, first.token
                assert wire.save(match, revision, str(revision)).headers["Qaid-Written"] == str(revision + 1)
    finally:
        for server in servers:
            server.stop()
