import asyncio
import socket
from contextlib import ExitStack

import pytest
import uvicorn

from scoring.storage.database import THREADS
from scoring.web.serving import connections, requests
from tests.support import impatient
from tests.support.gateway import Caller, run_gateway
from tests.support.server import Server
from tests.support.wire import Stream, Wire, form_token, multipart

MB = 1024 * 1024
UPLOAD = [(b"content-type", b"multipart/form-data; boundary=x"), (b"content-length", b"%d" % (2 * MB))]


def test_more_slow_uploads_than_threads_hold_up_nobody_and_arrive_whole(server, wire):
    token = form_token(wire.get("/import").body.decode())
    body, headers = multipart(b"\x1f\x8b" + bytes(2 * MB), csrf_token=token)
    with ExitStack() as stack:
        slow = [stack.enter_context(Wire(server.port)).connection for _ in range(THREADS + 4)]
        for each in slow:
            each.request("POST", "/import", body[:9000], headers | {"Cookie": wire.cookie, "Content-Length": len(body)})
        wire.connection.sock.settimeout(20)
        assert wire.add(wire.create(), 1, "first").status == 201
        slow[0].send(body[9000:])
        # Not an archive, but it was read: a form cut short gives 400.
        assert slow[0].getresponse().status == 422


def test_silent_connections_are_closed_and_a_quiet_viewer_is_not(tmp_path):
    head = b"GET /health HTTP/1.1\r\nHost: qaid\r\n"
    upload = b"POST /import HTTP/1.1\r\n" + b"".join(b"%s: %s\r\n" % each for each in UPLOAD) + b"\r\n--x"
    with Server(tmp_path, program=impatient.PROGRAM) as server, Wire(server.port) as wire, ExitStack() as stack:
        match = wire.create()
        viewer = stack.enter_context(Stream(server.port, match))
        silent = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20)) for _ in range(4)]
        silent[3].sendall(head + b"\r\n")
        assert silent[3].recv(15, socket.MSG_WAITALL) == b"HTTP/1.1 200 OK"
        while b'"ok"' not in silent[3].recv(9000):
            pass
        for each, sent in zip(silent, (b"", head, upload, b"\r\n"), strict=True):
            each.sendall(sent)
        assert [each.makefile("rb").read()[:12] for each in silent] == [b"", b"", b"HTTP/1.1 408", b""]
        wire.add(match, 1, "first")
        assert [viewer.next(), viewer.next()] == [1, 2]


def test_a_reply_that_nobody_reads_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.2)

    async def scene(app, served, path):
        gone = asyncio.Event()

        async def endless(scope, receive, send):
            await send({"type": "http.response.start", "status": 200})
            for _ in range(32):
                await send({"type": "http.response.body", "body": bytes(MB), "more_body": True})
            while (await receive())["type"] != "http.disconnect":
                pass
            gone.set()

        config, state = uvicorn.Config(endless, log_config=None), uvicorn.server.ServerState()
        loop = asyncio.get_running_loop()
        async with await loop.create_server(lambda: connections.Connection(config, state, {}), "127.0.0.1") as serving:
            with socket.create_connection(serving.sockets[0].getsockname()) as phone:
                phone.sendall(b"GET / HTTP/1.1\r\nHost: qaid\r\n\r\n")
                await asyncio.wait_for(gone.wait(), 20)

    run_gateway(tmp_path, scene)


def test_a_trickle_does_not_keep_an_upload_alive(tmp_path, monkeypatch):
    monkeypatch.setattr(requests, "BODY_SECONDS", 0.5)

    async def scene(app, served, path):
        caller = Caller(served, "/import", method="POST", headers=UPLOAD)
        for _ in range(400):
            await caller.incoming.put({"type": "http.request", "body": b"-", "more_body": True})
            if (await asyncio.wait([caller.task], timeout=0.05))[0]:
                break
        assert caller.task.done()
        assert await caller.next("status") == 408

    run_gateway(tmp_path, scene)


@pytest.mark.parametrize(("path", "room", "status"), [("/api/v1/matches", 64, 413), ("/import", 0, 429)])
def test_a_large_body_is_refused_before_it_is_sent(tmp_path, monkeypatch, path, room, status):
    monkeypatch.setattr(requests, "MOST_UPLOADS", room)

    async def scene(app, served, _):
        assert await Caller(served, path, method="POST", headers=UPLOAD).next("status") == status

    run_gateway(tmp_path, scene)
