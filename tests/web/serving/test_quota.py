"""What one address may store in a day without a key."""

from scoring.storage import quota
from scoring.web.factory import create_app
from tests.support.api import Program, points

LARGE = {"game": "baloot", "hands": [{"redeal": "passed", "note": "ن" * 250}] * 500}


def test_a_visitor_is_stopped_at_his_quota_while_matches_in_play_go_on(tmp_path, monkeypatch, hours_pass):
    # Each of these records comes to about 0.7 MB.
    monkeypatch.setattr(quota, "MOST_BYTES", 1_000_000)
    client = create_app({"DATA_FOLDER": tmp_path, "RATE_LIMIT": True}).test_client()
    playing = Program(client)
    replies = [client.post("/api/v1/matches", json=LARGE) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [201, 201, 429]
    assert replies[-1].json["errors"][0]["code"] == "quota_used"
    assert playing.add(points(26, 0)).status_code == 201
    assert client.post("/api/v1/matches", json=LARGE, environ_base={"REMOTE_ADDR": "192.0.2.9"}).status_code == 201
    hours_pass(25)
    assert client.post("/api/v1/matches", json=LARGE).status_code == 201
