"""The pocket's app, called as its worker calls it, with no browser."""

import gzip
import io
import json
import re
import sqlite3
import time
from contextlib import closing

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scoring.pocket.bridge import Bridge
from scoring.storage.matches.store import find_head
from tests.support.server import CHECKOUT

ADDRESS = "https://qaid.test/some/where/app"
FIRST, SECOND = "a" * 32, "b" * 32


class Keeper:
    def __init__(self, folder):
        self.bridge = Bridge(folder, ADDRESS)

    def get(self, path):
        reply = self.bridge.answer("GET", ADDRESS + path)
        assert reply.status == 200
        return reply.body

    def read(self, path):
        return json.loads(self.get(path))

    def post(self, path, **fields):
        boundary, body = encode_multipart({"csrf_token": self.read("/opening")["token"], **fields})
        kind = [("Content-Type", f"multipart/form-data; boundary={boundary}")]
        return self.bridge.answer("POST", ADDRESS + path, kind, body)

    def bring(self, data):
        return self.post("/import", file=FileStorage(io.BytesIO(data), "file"))

    def play(self, match_id, ours):
        """A Baloot match of one hand, begun at a time of its own. Returns its group."""
        self.post(f"/begun/baloot/{match_id}?at={time.time() - ours}")
        hand = json.dumps({"points": {"a": ours, "b": 0}})
        assert self.post(f"/m/{match_id}/hands", hand=hand, revision="1", request_id=match_id).status == 200
        with self.bridge.app.app_context():
            return find_head(match_id).group_id


@pytest.fixture
def keeper(tmp_path, copy_empty_database):
    def make(name="phone"):
        copy_empty_database(tmp_path / name)
        return Keeper(tmp_path / name)

    return make


def test_a_match_begun_before_python_is_stored_once_with_its_rules_and_its_time(keeper):
    phone = keeper()
    for _ in range(2):
        fields = {"rule.target": "51", "rule.players": "4", "zone": "Asia/Kuwait"}
        assert phone.post(f"/begun/kout/{FIRST}?at=86400", **fields).status == 200
    record = phone.read(f"/api/v1/matches/{FIRST}")["record"]
    assert (record["rules"]["target"], record["rules"]["players"]) == (51, 4)
    assert record["played_at"] == "1970-01-02T03:00:00+03:00"
    assert phone.read("/opening")["url"].endswith(FIRST)


def test_a_backup_puts_the_match_in_play_on_a_new_phones_home_page(keeper):
    old, new = keeper("old"), keeper("new")
    old.play(FIRST, 26)
    assert new.bring(old.get("/backup.qaid")).status < 400
    assert FIRST.encode() in new.get("/")
    assert FIRST.encode() in new.get("/opening")


def test_a_finished_match_is_unsaved_until_the_next_backup(keeper):
    phone = keeper()
    phone.play(FIRST, 26)
    assert not phone.read("/opening")["unsaved"]
    phone.play(SECOND, 152)
    assert phone.read("/opening")["unsaved"]
    phone.get("/backup.qaid")
    assert not phone.read("/opening")["unsaved"]


def test_a_book_with_only_a_tournament_is_offered_a_backup_and_sending(keeper):
    phone = keeper()
    assert phone.read("/opening")["changed_at"] == 0
    kind = re.search(rb'name="kind" value="([^"]+)', phone.get("/tournaments/new"))[1].decode()
    made = phone.post("/tournaments/new", name="Cup", kind=kind, teams="Falcons\nOryx", hours="4", request_id=FIRST)
    assert made.status == 303
    assert phone.read("/opening")["changed_at"] > 0
    assert b"backup-due" in phone.get("/")


def test_the_import_page_takes_a_rescued_database(keeper, tmp_path):
    keeper("broken").play(FIRST, 26)
    phone = keeper()
    phone.play(SECOND, 16)
    assert phone.bring((tmp_path / "broken/qaid.db").read_bytes()).status < 400
    hands = [phone.read(f"/api/v1/matches/{each}")["record"]["hands"][0]["points"]["a"] for each in (FIRST, SECOND)]
    assert hands == [26, 16]


def test_the_import_page_takes_an_earlier_releases_database(keeper):
    phone = keeper()
    assert phone.bring(gzip.decompress((CHECKOUT / "tests/releases/1.0.0/qaid.db.gz").read_bytes())).status < 400
    assert phone.read("/api/v1/matches/6f129159f67ad24fbdd24d329e2efadd")["record"]["game"] == "kout"


@pytest.mark.parametrize("fault", ["cut short", "foreign", "newer"])
def test_a_database_that_cannot_be_read_is_refused_in_words(keeper, tmp_path, fault):
    phone = keeper()
    with closing(sqlite3.connect(":memory:")) as database:
        if fault == "newer":
            database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
        else:
            database.execute("CREATE TABLE other (id)")
        data = (tmp_path / "phone/qaid.db").read_bytes()[:9000] if fault == "cut short" else database.serialize()
    phone.get("/?lang=en")
    reply = phone.bring(data)
    assert (reply.status, b"This database is damaged" in reply.body) == (422, True)


def send(pocket, client):
    """As shell/host.js does."""
    client.get("/")
    book = FileStorage(io.BytesIO(pocket.get("/everything.qaid")), "pocket.qaid")
    assert client.post("/import", data={"file": book, "from_pocket": ""}, follow_redirects=True).status_code == 200


@pytest.fixture
def server(app):
    app.config["WTF_CSRF_ENABLED"] = False
    return app


def test_a_cleared_phone_restores_its_backup_and_sends_again(keeper, server):
    before, after = keeper("before"), keeper("after")
    before.play(FIRST, 152)
    send(before, server.test_client())
    after.bring(before.get("/backup.qaid"))
    after.play(SECOND, 26)
    send(after, cleared := server.test_client())
    assert [cleared.get(f"/m/{each}").status_code for each in (FIRST, SECOND)] == [200, 200]


def test_sending_again_carries_a_name_given_since(keeper, server):
    pocket, client = keeper(), server.test_client()
    group = pocket.play(FIRST, 152)
    send(pocket, client)
    assert pocket.post(f"/g/{group}/name", name="Camp Friends").status == 303
    send(pocket, client)
    assert "Camp Friends" in client.get(f"/g/{group}").text


@pytest.mark.parametrize("name", ["", "Camp Friends"])
def test_sending_leaves_the_next_match_in_the_phones_own_diwaniya(keeper, server, name):
    pocket, client = keeper(), server.test_client()
    home = re.search(r"/g/(\w{32})", client.post("/groups", data={"name": "Thursdays"}).location)[1]
    group = pocket.play(FIRST, 152)
    if name:
        pocket.post(f"/g/{group}/name", name=name)
    send(pocket, client)
    match_id = client.post("/new/baloot").location.rpartition("/")[2]
    with server.app_context():
        assert find_head(match_id).group_id == home


def test_a_server_says_what_to_do_with_a_rescued_database(keeper, server, tmp_path):
    keeper()
    rescued = FileStorage(io.BytesIO((tmp_path / "phone/qaid.db").read_bytes()), "qaid.db")
    reply = server.test_client().post("/import?lang=en", data={"file": rescued})
    assert "Import it in the pocket edition" in reply.text


def test_a_server_leads_a_link_to_a_page_of_its_pocket_into_the_shell(client, tmp_path, monkeypatch):
    (tmp_path / "service-worker.js").touch()
    monkeypatch.setenv("QAID_POCKET", str(tmp_path))
    assert client.get("/pocket/app/rules/kout?lang=en").location == "/pocket/#/rules/kout?lang=en"
