import subprocess
import sys

from sqlalchemy import insert

from scoring.storage.database import db
from scoring.storage.models import keepers
from scoring.web.factory import create_app
from tests.support.postgresql import free_port
from tests.support.server import CHECKOUT
from tests.support.wire import Wire, eventually

ID, KEY = "0123456789abcdef" * 2, "fedcba9876543210" * 2


def test_a_failure_is_logged_without_its_link(caplog):
    app = create_app()

    @app.get("/broken/<match_id>/<key>")
    def broken(match_id, key):
        raise KeyError(key)

    @app.get("/twice/<match_id>/<key>")
    def twice(match_id, key):
        db.session.execute(insert(keepers), [{"phone": match_id, "kept_id": key}] * 2)

    statuses = [app.test_client().get(f"/{path}/{ID}/{KEY}").status_code for path in ("broken", "twice")]
    assert statuses == [500, 503]
    for useful in ("/broken/", "KeyError", "in broken", "pk_keepers" if "duplicate" in caplog.text else "UNIQUE"):
        assert useful in caplog.text
    assert ID not in caplog.text
    assert KEY not in caplog.text


def test_flask_run_logs_requests_without_their_links():
    port = free_port()
    command = [sys.executable, "-m", "flask", "--app", "app", "run", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as flask:
        try:
            with Wire(port) as wire:
                match = eventually(wire.create)
                wire.keep(match).get(f"/m/{match['id']}/keep/{match['key'][:-1]}?name=Saad")
        finally:
            flask.terminate()
        logged = flask.stdout.read()
    assert "GET /m/[hidden]/keep/[hidden] HTTP" in logged
    for secret in (match["id"], match["key"][:-1], "Saad"):
        assert secret not in logged
