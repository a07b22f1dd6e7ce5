"""The recipe in docs/hosting.md, run on loopback."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.client import HTTPSConnection

import pytest

from scoring.formats.documents import MOST_UPLOAD
from scoring.storage.database import Unusable
from scoring.web.factory import create_app
from scoring.web.serving.workers import LONG_SECONDS
from tests.support.postgresql import free_port
from tests.support.server import CHECKOUT, Server
from tests.support.wire import Stream, Wire, eventually

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
RECIPE = (CHECKOUT / "docs/hosting.md").read_text(encoding="utf-8")


@contextmanager
def nginx(folder, app_port, https_port, http_port):
    certify = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-days", "2", "-subj", "/CN=qaid"]
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*certify, *files], cwd=folder, check=True, capture_output=True)
    site = re.search(r"```nginx\n(.*?)```", RECIPE, re.DOTALL)[1]
    for written, here in {
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "listen 80": f"listen 127.0.0.1:{http_port}",
        "127.0.0.1:8000": f"127.0.0.1:{app_port}",
        "server_name qaid.example.org": "server_name 127.0.0.1",
        "/etc/ssl/qaid": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert written in site
        site = site.replace(written, here)
    spools = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log {folder}/access.log; {spools}\n{site} }}")
    process = subprocess.Popen([NGINX, "-e", folder / "error.log", "-c", folder / "nginx.conf"])
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    try:
        yield lambda: HTTPSConnection("127.0.0.1", https_port, timeout=30, context=trust)
    finally:
        process.terminate()
        process.wait(20)


def protocol_offered(port, certificate):
    trust = ssl.create_default_context(cafile=certificate)
    trust.set_alpn_protocols(["h2", "http/1.1"])
    with trust.wrap_socket(socket.create_connection(("127.0.0.1", port), 30), server_hostname="127.0.0.1") as secure:
        return secure.selected_alpn_protocol()


def test_the_recipe_allows_the_largest_upload_and_the_longest_work():
    assert int(re.search(r"client_max_body_size (\d+)m", RECIPE)[1]) * 2**20 >= MOST_UPLOAD
    assert int(re.search(r"proxy_read_timeout (\d+)m", RECIPE)[1]) * 60 >= LONG_SECONDS


@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")
def test_the_recipe_serves_scores_and_streams_and_logs_no_link(tmp_path):
    https_port, http_port = free_port(), free_port()
    settings = dict(re.findall(r"Environment=(QAID_PUBLIC_URL)=(.*)", RECIPE))
    workers = int(re.search(r"--workers (\d+)", RECIPE)[1])
    with (
        (tmp_path / "app.log").open("w") as log,
        Server(tmp_path / "data", log=log, workers=workers, **settings) as server,
        nginx(tmp_path, server.port, https_port, http_port) as secure,
        Wire(https_port, secure()) as wire,
    ):
        eventually(lambda: wire.get("/health").status == 200)
        assert protocol_offered(https_port, tmp_path / "fullchain.pem") == "h2"
        match = wire.create()
        link = f"/m/{match['id']}/keep/{match['key']}"
        assert match["keep_url"] == f"https://qaid.example.org{link}"
        opened = wire.get(link)
        assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(opened.headers["Set-Cookie"].split("; "))
        assert opened.headers["Referrer-Policy"] == "no-referrer"
        assert "max-age" in opened.headers["Strict-Transport-Security"]
        with Wire(http_port) as plain:
            assert plain.get(link).headers["Location"] == match["keep_url"]
        with Stream(https_port, match, secure()) as stream:
            assert stream.next() == 1
            assert wire.keep(match).save(match, 1, "first").status == 200
            assert stream.next() == 2
            server.stop()
            assert stream.next() is None
        assert server.process.returncode == 0
        assert wire.get(link).status == 502
    logged = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert "GET 502" in logged
    assert match["id"] not in logged
    assert match["key"] not in logged


def test_only_a_trusted_proxy_is_believed(tmp_path, server):
    def link_and_cookie(port):
        with Wire(port) as wire:
            claimed = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "elsewhere.example"}
            match = wire.ask("POST", "/api/v1/matches", '{"game": "kout", "hands": []}', claimed).json
            cookie = wire.get(f"/m/{match['id']}/keep/{match['key']}", claimed).headers["Set-Cookie"]
        return match["watch_url"].rpartition(":")[0], "Secure" in cookie

    assert link_and_cookie(server.port) == ("https://127.0.0.1", True)
    with Server(tmp_path, QAID_TRUSTED_PROXIES="192.0.2.0/24") as wary:
        assert link_and_cookie(wary.port) == ("http://127.0.0.1", False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("QAID_PUBLIC_URL", "qaid.example.org"),
        ("QAID_PUBLIC_URL", "https://example.org/qaid"),
        pytest.param("QAID_DATABASE_URL", "mysql://user:secret@127.0.0.1/qaid", marks=pytest.mark.sqlite),
        pytest.param("QAID_DATABASE_URL", "secret", marks=pytest.mark.sqlite),
    ],
)
def test_a_wrong_setting_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(Unusable, match=name) as refusal:
        create_app()
    assert "secret" not in refusal.value.message
