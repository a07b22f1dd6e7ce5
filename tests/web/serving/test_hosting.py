"""Faults of the machine that Qaid runs on."""

import errno
import gzip
import os
import shutil
import socket
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from flask import request
from sqlalchemy import event

from scoring.cli import main
from scoring.cli.commands import serve
from scoring.storage.database import db
from scoring.web.serving import requests
from scoring.web.serving import server as serving
from tests.support.gateway import Caller, run_gateway


def no_space(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_health_fails_while_the_disk_is_full(client, monkeypatch):
    assert client.get("/health").status_code == 200
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    reply = client.get("/health")
    assert (reply.status_code, reply.json["errors"][0]["code"]) == (503, "disk_full")


def test_an_export_to_a_full_disk_says_why_it_failed(diwaniya, monkeypatch):
    monkeypatch.setattr(gzip.GzipFile, "write", no_space)
    reply = diwaniya.keeper.get(f"{diwaniya.url}/export")
    assert (reply.status_code, "disk is full" in reply.text) == (503, True)


def test_an_upload_to_a_full_disk_says_why_it_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(requests.SpooledTemporaryFile, "rollover", no_space)
    body = bytes(2 * 1024 * 1024)
    headers = {b"content-type": b"multipart/form-data; boundary=x", b"content-length": b"%d" % len(body)}

    async def scene(app, served, path):
        caller = Caller(served, "/import", method="POST", headers=(headers | {b"cookie": b"lang=en"}).items())
        await caller.incoming.put({"type": "http.request", "body": body})
        assert await caller.next("status") == 503
        assert b"disk is full" in await caller.next("body")

    run_gateway(tmp_path, scene)


@pytest.mark.sqlite
@pytest.mark.own_app
def test_a_save_to_a_full_disk_says_why_it_failed(app, client):
    with app.app_context():
        db.engine.dispose()
        event.listen(db.engine, "connect", lambda connection, _: connection.execute("PRAGMA max_page_count=1"))
    reply = client.post("/api/v1/matches", json={"game": "kout", "hands": [{"redeal": "misdeal"}] * 200})
    assert (reply.status_code, reply.json["errors"][0]["code"]) == (503, "disk_full")


def test_a_requests_errors_go_to_standard_error(tmp_path, capsys):
    async def scene(app, served, path):
        def broken():
            print("it broke", file=request.environ["wsgi.errors"])
            raise PermissionError

        app.view_functions["health.health"] = broken
        assert await Caller(served, "/health").next("status") == 500

    run_gateway(tmp_path, scene)
    written = capsys.readouterr()
    assert (written.out, "it broke" in written.err) == ("", True)


@pytest.mark.parametrize("both", [True, False])
def test_listening_on_every_ipv6_address_takes_ipv4_too_or_does_not_offer_it(monkeypatch, both):
    """No socket is opened, since it would listen beyond loopback."""
    opened = {}
    unbound = SimpleNamespace(setsockopt=lambda *_: None)
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: both)
    monkeypatch.setattr(socket, "create_server", lambda address, **options: opened.update(options) or unbound)
    serving.listen("::", 8000)
    assert opened["dualstack_ipv6"] == both == ("http://127.0.0.1:8000/" in serving.addresses("::", 8000))


def test_windows_runs_one_worker_and_says_so(monkeypatch):
    started = []
    monkeypatch.setattr(serving, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setattr(serve, "serve", lambda app, listening, workers: started.append(workers) or listening.close())
    result = CliRunner().invoke(main, ["serve", "--host", "127.0.0.1", "--port", "0", "--workers", "4"])
    assert (started, "512" in result.stderr) == ([1], True)
