import asyncio
import socket
from contextlib import ExitStack

from sqlalchemy import delete

from scoring.storage.database import db
from scoring.storage.models import matches
from scoring.web.serving import audience, gateway, requests
from tests.support.gateway import Caller, run_gateway
from tests.support.server import Server
from tests.support.wire import Stream, Wire, eventually


def test_a_viewer_hears_the_revision_at_once_and_then_every_change_of_its_own_match(server, wire):
    match, other = wire.create(), wire.create()
    with Stream(server.port, match, headers={"Accept-Encoding": "gzip, br"}) as stream:
        assert stream.response.headers["Content-Type"].startswith("text/event-stream")
        assert "Content-Encoding" not in stream.response.headers
        assert stream.next() == 1
        for revision in range(1, 6):
            wire.add(other, revision, f"other {revision}")
        wire.add(match, 1, "first")
        wire.add(match, 1, "first")
        wire.api("DELETE", f"/{match['id']}/hands/1", {"revision": 2, "request_id": "undo"}, match["key"])
        assert [stream.next(), stream.next()] == [2, 3]
        stream.connection.sock.settimeout(0.3)
        try:
            extra = stream.next()
        except TimeoutError:
            extra = None
        assert extra is None


def test_a_poll_beside_a_stream_is_told_of_any_change(server, wire):
    match = wire.create()
    with Stream(server.port, match) as stream:
        assert stream.next() == 1
        assert wire.get(f"/w/{match['id']}?shown=1").status == 204
        wire.add(match, 1, "first")
        assert [wire.get(f"/w/{match['id']}?shown={shown}").status for shown in (1, 2, 3)] == [200, 204, 200]


def test_viewers_who_share_a_reply_each_get_their_own_language_and_the_latest_hand(server, wire):
    match = wire.create()
    url = f"/w/{match['id']}?shown=1"
    with Stream(server.port, match) as stream:
        assert stream.next() == 1
        for revision in (2, 3):
            wire.add(match, revision - 1, str(revision))
            assert stream.next() == revision
            for cookie, word in [("lang=en", "Dealer"), ("", "الموزع"), ("theme=dark; lang=en", "Dealer")] * 2:
                shown = wire.get(url, {"Cookie": cookie}).body.decode()
                assert word in shown
                assert f'"revision":{revision}' in shown


def test_a_viewer_who_heard_news_from_another_process_is_never_told_there_is_none(pair):
    with Wire(pair[0].port) as first, Wire(pair[1].port) as second:
        match = first.create()
        with Stream(pair[1].port, match) as stream:
            assert stream.next() == 1
            for seen in range(1, 6):
                first.add(match, seen, str(seen))
                assert second.get(f"/w/{match['id']}?shown={seen}&heard={seen + 1}").status == 200


def test_an_unknown_match_has_no_stream(wire):
    for unknown in ("0" * 32, "nothing", "%00"):
        reply = wire.get(f"/api/v1/matches/{unknown}/events")
        assert (reply.status, reply.code) == (404, "no_such_match")


def test_under_plain_wsgi_the_reply_ends_and_asks_to_be_polled(client):
    match = client.post("/api/v1/matches", json={"game": "kout", "hands": []}).json
    assert client.get(f"/api/v1/matches/{match['id']}/events").text == 'data: {"revision": 1}\n\nretry: 2000\n\n'


def test_news_crosses_processes(pair):
    with Wire(pair[0].port) as wire, Stream(pair[1].port, match := wire.create()) as stream:
        assert stream.next() == 1
        for revision in range(1, 11):
            wire.add(match, revision, str(revision))
        # Sooner than PostgreSQL's safety net would look.
        stream.connection.sock.settimeout(5)
        assert [stream.next() for _ in range(10)] == list(range(2, 12))


def test_a_shutdown_ends_the_streams_and_finishes_the_save_in_hand(tmp_path):
    server = Server(tmp_path).start()
    body = b'{"game": "kout", "hands": []}'
    with Wire(server.port) as wire, Wire(server.port) as slow, Stream(server.port, wire.create()) as stream:
        slow.connection.request("POST", "/api/v1/matches", body[:5], {"Content-Length": str(len(body))})
        assert stream.next() == 1
        assert wire.get("/health").status == 200
        server.process.terminate()
        try:
            assert stream.next(10) is None
            slow.connection.send(body[5:])
            assert slow.connection.getresponse().status == 201
        finally:
            server.stop()


def test_workers_serve_together_and_do_not_outlive_their_supervisor(tmp_path):
    server = Server(tmp_path, workers=2).start()
    try:
        with Wire(server.port) as wire, ExitStack() as stack:
            match = wire.create()
            streams = [stack.enter_context(Stream(server.port, match)) for _ in range(10)]
            wire.add(match, 1, "first")
            assert [(stream.next(), stream.next()) for stream in streams] == [(1, 2)] * 10
            server.process.kill()
            assert [stream.next() for stream in streams] == [None] * 10
    finally:
        server.stop()

    def closed():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    eventually(closed)


def test_streams_past_a_limit_are_refused_until_one_closes(tmp_path, monkeypatch):
    monkeypatch.setattr(gateway, "MOST_STREAMS_OF_ADDRESS", 2)

    async def scene(app, served, path):
        callers = [Caller(served, path, f"192.0.2.{host}") for host in (1, 1, 1, 2, 3)]
        assert [await caller.next("status") for caller in callers] == [200, 200, 429, 200, 429]
        assert b"too_many_streams" in await callers[2].next("body")
        await callers[0].hang_up()
        assert await Caller(served, path, "192.0.2.1").next("status") == 200

    run_gateway(tmp_path, scene, most=3)


def test_a_quiet_stream_is_kept_alive_and_ends_when_its_match_is_erased(tmp_path, monkeypatch):
    monkeypatch.setattr(audience, "KEEP_ALIVE_SECONDS", 1)
    monkeypatch.setitem(audience._SWEEP_SECONDS, "postgresql", 0.5)

    async def scene(app, served, path):
        caller = Caller(served, path)
        assert [await caller.next("body"), await caller.next("body")] == [b'data: {"revision": 1}\n\n', b":\n\n"]
        with app.app_context():
            db.session.execute(delete(matches))
            db.session.commit()
        await asyncio.wait_for(caller.task, 20)

    run_gateway(tmp_path, scene)


def test_bodies_that_never_come_hold_up_nobody_and_are_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(requests, "BODY_SECONDS", 1)

    async def scene(app, served, path):
        silent = [Caller(served, "/api/v1/matches", method="POST") for _ in range(40)]
        assert await Caller(served, "/health").next("status") == 200
        assert {await caller.next("status") for caller in silent} == {408}

    run_gateway(tmp_path, scene)
