"""The two databases choke on different things. Neither may answer a bad request with a failure of its own."""

import json

import pytest

from tests.support.wire import token_in

HAND = {"points": {"a": 16}}


@pytest.mark.parametrize(("text", "status"), [("a\x00b", 422), ("\ud800", 422), ("'; --", 201)], ids=ascii)
def test_text_that_a_database_cannot_hold_is_refused_and_other_text_is_stored(client, text, status):
    match = client.post("/api/v1/matches", json={"game": "baloot", "hands": []}).json
    key, hands = {"Authorization": f"Bearer {match['key']}"}, f"/api/v1/matches/{match['id']}/hands"
    named = {"players": [text, "b", "c", "d"]}, {"teams": {"a": text}}, {"hands": [HAND | {"note": text}]}
    replies = [
        client.post("/api/v1/matches", data=json.dumps({"game": "baloot", "hands": []} | each)) for each in named
    ]
    body = json.dumps({"revision": 1, "request_id": text, "hand": HAND})
    replies.append(client.post(hands, data=body, headers=key))
    assert [reply.status_code for reply in replies] == [status] * 4
    if status == 201:
        assert replies[0].json["record"]["players"][0] == text
        assert [client.get(reply.json["watch_url"]).status_code for reply in replies] == [200] * 4


@pytest.mark.parametrize("number", [2**31, 2**63, 10**30])
def test_a_huge_number_in_an_address_is_refused(client, number):
    match = client.post("/api/v1/matches", json={"game": "baloot", "hands": [HAND]}).json
    client.get(match["keep_url"])
    form = {"csrf_token": token_in(client.get("/").text), "revision": 1, "request_id": "x", "hand": '{"points": {}}'}
    statuses = {"hands/{}": 404, "hands/{}/remove": 404, "dealer/{}": 404, "preset/abnat/{}": 404}
    for path, status in statuses.items():
        assert client.post(f"/m/{match['id']}/{path.format(number)}", data=form).status_code == status, path
    assert client.get(f"/m/{match['id']}/hands/{number}").status_code == 404


def test_arabic_left_unescaped_in_an_address_is_a_bad_request(wire):
    wire.connection.connect()
    wire.connection.sock.sendall("GET /rules?q=صن HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    assert wire.connection.sock.recv(12) == b"HTTP/1.1 400"
