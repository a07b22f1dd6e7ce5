import subprocess

import pytest
from sqlalchemy import text

from scoring.storage.database import db
from scoring.web.factory import create_app
from tests.support.postgresql import programs


@pytest.mark.sqlite
def test_every_commit_is_synced_to_disk(app):
    """Killing the server cannot show this: only a power cut loses what the system has not yet written."""
    with app.app_context():
        assert [db.session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")] == ["wal", 2]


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
