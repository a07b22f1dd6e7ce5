"""The Caddyfile of compose.yaml, run on loopback with Caddy's own certificate authority."""

import os
import shutil
import ssl
import subprocess
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPSConnection

import pytest

from tests.support.postgresql import free_port
from tests.support.server import CHECKOUT, Server
from tests.support.wire import Stream, Wire, eventually

CADDY = shutil.which("caddy")
pytestmark = [
    pytest.mark.proof,
    pytest.mark.sqlite,
    pytest.mark.skipif(not CADDY and not os.environ.get("CI"), reason="Caddy is not installed"),
]


def shakes_hands(connection):
    """Caddy listens before it has issued its certificate, and refuses handshakes until then."""
    with closing(connection), suppress(ssl.SSLError):
        connection.connect()
        return True
    return False


@contextmanager
def caddy(folder, app_port, https_port, http_port):
    recipe = (CHECKOUT / "Caddyfile").read_text(encoding="utf-8")
    local = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    local += [f"https_port {https_port}", f"http_port {http_port}"]
    for written, here in {"admin off": "\n".join(["admin off", *local]), "qaid:8000": f"127.0.0.1:{app_port}"}.items():
        assert written in recipe
        recipe = recipe.replace(written, here)
    (folder / "Caddyfile").write_text(recipe)
    environment = {"QAID_DOMAIN": "127.0.0.1", "HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    authority = folder / "caddy/pki/authorities/local/root.crt"
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen([CADDY, "run"], cwd=folder, env=environment, stderr=log)
    try:
        eventually(lambda: authority.exists() and authority.stat().st_size)
        trust = ssl.create_default_context(cafile=authority)
        secure = partial(HTTPSConnection, "127.0.0.1", https_port, timeout=30, context=trust)
        eventually(lambda: shakes_hands(secure()))
        yield secure
    finally:
        process.kill()
        process.wait(20)


def test_it_serves_scores_and_streams_and_logs_no_link(tmp_path):
    https_port, http_port = free_port(), free_port()
    with (
        Server(tmp_path / "data", QAID_PUBLIC_URL="https://qaid.example.org", QAID_TRUSTED_PROXIES="*") as server,
        caddy(tmp_path, server.port, https_port, http_port) as secure,
        Wire(https_port, secure()) as wire,
    ):
        eventually(lambda: wire.get("/health").status == 200)
        match = wire.create()
        link = f"/m/{match['id']}/keep/{match['key']}"
        assert "Secure" in wire.get(link).headers["Set-Cookie"].split("; ")
        with Wire(http_port) as plain:
            assert plain.get("/").headers["Location"].startswith("https://")
        with Stream(https_port, match, secure()) as stream:
            assert stream.next() == 1
            assert wire.add(match, 1, "first").status == 201
            assert stream.next() == 2
        server.stop()
        assert wire.get(link).status == 502
        eventually(lambda: '"status":502' in (tmp_path / "caddy.log").read_text())
    logged = (tmp_path / "caddy.log").read_text()
    assert match["id"] not in logged
    assert match["key"] not in logged
