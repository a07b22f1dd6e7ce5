"""The table in docs/limits.md is true: what stands at a limit is taken, and one more is refused."""

import gzip
import io
import json
import re

import pytest
from sqlalchemy import update

from scoring.formats.records import MOST_RULINGS
from scoring.formats.spreadsheets import grids, workbooks
from scoring.formats.tournaments import MOST_TEAMS
from scoring.play.evenings.evening import MOST_TABLES
from scoring.play.evenings.queue import MOST_GUESTS
from scoring.play.tournaments import hall, progress
from scoring.storage.database import db
from scoring.storage.models import matches
from scoring.storage.tournaments.writing import MOST_CHANGES
from scoring.web.serving import audience, rates, requests
from scoring.web.serving import workers as aside
from scoring.web.transfer import importing
from scoring.wording.translator import Translator
from tests.support.server import CHECKOUT
from tests.support.wire import token_in

MB = 1024 * 1024
REDEAL = {"redeal": "misdeal"}
ROWS = re.findall(
    r"^\| (.+?) \| ([\d,]+).*? \| (\d+) \| ?`?(\w*)", (CHECKOUT / "docs/limits.md").read_text("utf-8"), re.M
)
STATED = {what: (int(most.replace(",", "")), int(status), code) for what, most, status, code in ROWS}


def record(**fields):
    return json.dumps({"game": "kout", "hands": [], **fields})


def refusal(reply):
    return reply.status_code, reply.json["errors"][0]["code"]


def test_the_stated_numbers_are_those_in_force():
    in_force = {
        "Rulings in a match": MOST_RULINGS,
        "Guests at an evening": MOST_GUESTS,
        "Tables at an evening": MOST_TABLES,
        "Teams in a tournament": MOST_TEAMS,
        "Tables in a tournament": hall.MOST_TABLES,
        "Group fixtures in a tournament": progress.MOST_GROUP_FIXTURES,
        "Changes to a tournament": MOST_CHANGES,
        "Matches in an uploaded spreadsheet or JSON file": importing.MOST_MATCHES,
        "Rows of a spreadsheet": grids.MOST_ROWS,
        "A workbook, unpacked": workbooks.MOST_UNPACKED / MB,
        "An uploaded archive, unpacked": importing.ROOM.whole / MB,
        "Open streams from one address to one process": audience.MOST_STREAMS_OF_ADDRESS,
        "Open streams of one process": audience.MOST_STREAMS,
        "Reads from one address": rates.PER_MINUTE["read"],
        "Writes and API questions from one address": rates.PER_MINUTE["write"],
        "Printouts, pictures, imports and downloads from one address": rates.PER_MINUTE["heavy"],
        "Waiting for a body to arrive": requests.BODY_SECONDS,
        "Uploads of over 1 MB arriving at one process": requests.MOST_UPLOADS,
        "Long work waiting in one process": aside.MOST_QUEUED,
    }
    assert {what: STATED[what][0] for what in in_force} == in_force
    assert all(Translator(lang).has(f"fault.{code}") for *_, code in STATED.values() if code for lang in ("ar", "en"))


@pytest.mark.parametrize(
    ("what", "unit", "made"),
    [
        ("A request's body, or a record", MB, lambda size: record().ljust(size)),
        ("A name", 1, lambda size: record(teams={"a": "ص" * size})),
        ("A note", 1, lambda size: record(hands=[REDEAL | {"note": "ص" * size}])),
        ("Hands in a match", 1, lambda size: record(hands=[REDEAL] * size)),
    ],
)
def test_a_record_at_a_limit_is_taken_and_one_past_it_is_refused(client, what, unit, made):
    most, status, code = STATED[what]
    assert client.post("/api/v1/matches", data=made(most * unit)).status_code == 201
    assert refusal(client.post("/api/v1/matches", data=made(most * unit + 1))) == (status, code)


def test_nesting(client):
    most, status, code = STATED["Nesting in JSON"]
    for path in ("/api/v1/matches", "/api/v1/ask"):
        assert refusal(client.post(path, data="[" * most + "]" * most))[1] != code
        for depth in (most + 1, 400_000):
            assert refusal(client.post(path, data="[" * depth + "]" * depth)) == (status, code)


def test_changes_to_a_match(app, client):
    most, status, code = STATED["Changes to a match"]
    match = client.post("/api/v1/matches", data=record()).json
    with app.app_context():
        db.session.execute(update(matches).values(revision=most - 1))
        db.session.commit()

    def add(revision):
        body = {"revision": revision, "request_id": str(revision), "hand": REDEAL}
        key = {"Authorization": f"Bearer {match['key']}"}
        return client.post(f"/api/v1/matches/{match['id']}/hands", json=body, headers=key)

    assert add(most - 1).status_code == 201
    assert refusal(add(most)) == (status, code)


@pytest.mark.proof
def test_uploads(client):
    token = token_in(client.get("/").text)

    def upload(data):
        return client.post("/import", data={"csrf_token": token, "file": (io.BytesIO(data), "file")}).status_code

    most, status, _ = STATED["Matches in an uploaded spreadsheet or JSON file"]
    line = record(hands=[REDEAL]).encode() + b"\n"
    assert (upload(line * most), upload(line * (most + 1))) == (200, status)
    most, status, _ = STATED["An uploaded file"]
    empty = b'{"archive":"qaid","format":1}\n%s{"end":0}\n'
    blank = b" " * (MB - 1000) + b"\n"
    assert (upload(empty % (blank * most)), upload(empty % (blank * (most + 1)))) == (200, status)
    most, status, _ = STATED["An uploaded archive, unpacked"]
    assert upload(gzip.compress(empty % (blank * (most + 1)), 1)) == status


def test_a_real_server_refuses_a_large_body_before_it_is_sent(wire):
    reply = wire.ask("POST", "/api/v1/matches", headers={"Content-Length": str(1000 * MB)})
    assert (reply.status, reply.code) == (413, "body_too_large")


@pytest.mark.parametrize(("size", "status"), [(100, 201), (MB, 201), (MB + 1, 413), (3 * MB, 413)])
def test_a_body_sent_in_chunks_has_the_same_limit(wire, size, status):
    body = record().ljust(size).encode()
    assert wire.ask("POST", "/api/v1/matches", iter([body[:50], body[50:]])).status == status
