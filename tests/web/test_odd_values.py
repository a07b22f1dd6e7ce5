"""The two databases choke on different things. Neither may answer a bad request with a failure of its own."""

import json

import pytest

from tests.support.wire import token_in

HAND = {"points": {"a": 16}}


@pytest.mark.parametrize("text", ["a\x00b", "\ud800", "'; --"], ids=ascii)
def test_odd_text_is_stored_or_refused(client, text):
    match = client.post("/api/v1/matches", json={"game": "baloot", "hands": []}).json
    key, hands = {"Authorization": f"Bearer {match['key']}"}, f"/api/v1/matches/{match['id']}/hands"
    named = {"players": [text, "b", "c", "d"]}, {"teams": {"a": text}}, {"hands": [HAND | {"note": text}]}
    replies = [
        client.post("/api/v1/matches", data=json.dumps({"game": "baloot", "hands": []} | each)) for each in named
    ]
    body = json.dumps({"revision": 1, "request_id": text, "hand": HAND})
    replies.append(client.post(hands, data=body, headers=key))
    assert {reply.status_code for reply in replies} <= {201, 400, 422}
    assert {client.get(reply.json["watch_url"]).status_code for reply in replies if reply.status_code == 201} <= {200}


@pytest.mark.parametrize("number", [2**31, 2**63, 10**30])
def test_a_huge_number_in_an_address_is_refused(client, number):
    match = client.post("/api/v1/matches", json={"game": "baloot", "hands": [HAND]}).json
    client.get(match["keep_url"])
    form = {"csrf_token": token_in(client.get("/").text), "revision": 1, "request_id": "x", "hand": '{"points": {}}'}
    for path in ("hands/{}", "hands/{}/remove", "restore/{}", "dealer/{}", "preset/abnat/{}"):
        assert client.post(f"/m/{match['id']}/{path.format(number)}", data=form).status_code in (404, 422), path
    assert client.get(f"/m/{match['id']}/hands/{number}").status_code == 404


def test_arabic_left_unescaped_in_an_address_does_not_fail(wire):
    wire.connection.connect()
    wire.connection.sock.sendall("GET /rules?q=صن HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    assert wire.connection.sock.recv(12) in (b"HTTP/1.1 200", b"HTTP/1.1 400")
