"""A phone that has release 1.1.0 changes to this build, and loses nothing."""

import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from scoring.pocket.building import sources
from tests.support.pocket import UPDATE, StaticHost
from tests.support.server import CHECKOUT

pytestmark = pytest.mark.proof

RELEASED = "213ae18"
POSTS_FAIL = """() => {
  const send = fetch;
  window.fetch = (url, options) => (options?.body ? Promise.reject(new Error("No reply")) : send(url, options));
}"""
COUNTED = ("groups", "players", "evenings", "matches", "lines", "tournaments")


@pytest.fixture
def released_site(site, tmp_path):
    """Built by that release's own code, once for each cache."""
    built = sources.cache_folder(f"pocket-{RELEASED}-{sources.PYODIDE}")
    if not (built / "service-worker.js").exists():
        source = subprocess.run(["git", "archive", RELEASED], cwd=CHECKOUT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(source)) as archive:
            archive.extractall(old := tmp_path / "released", filter="data")
        # Its two minifiers are no longer installed, and change only the size of its files.
        (old / "rjsmin.py").write_text("jsmin = str")
        (old / "rcssmin.py").write_text("cssmin = str")
        # With today's Pyodide, a patch release away, the libraries need not be compiled and compressed again.
        shutil.copy(sources.__file__, old / "scoring/pocket/building")
        command = [sys.executable, "-m", "scoring.cli", "pocket", "-o", built]
        subprocess.run(command, cwd=old, env=os.environ | {"PYTHONPATH": str(old)}, check=True)
    return built


def counts(database):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(database)
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {table: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in COUNTED}


def click(page, *ids):
    """That release's controls, which today's helpers need not know."""
    for each in ids:
        page.click(f"#{each}")


def test_a_book_stored_by_1_1_0_opens_whole_after_the_update(released_site, site, new_pocket):
    with StaticHost(released_site) as host:
        pocket = new_pocket(host.url).launch("whole")
        page = pocket.goto("/import?lang=en").page
        page.set_input_files("#file", CHECKOUT / "tests/releases/1.1.0/archive.qaid")
        click(page, "read")
        page.locator("#counts").wait_for()
        click(pocket.goto("/").page, "start-baloot")
        click(pocket.phone.ready().page, "sun-a", "key-6", "key-7", "record")
        match_id = pocket.phone.has_rows(1).match_id
        host.folder = str(site)
        assert pocket.shell.evaluate(UPDATE) == "installed"

        # The next hand cannot be sent, and is still waiting when the app is closed.
        page.evaluate(POSTS_FAIL)
        click(page, "sun-a", "kaboot-a", "record")
        expect(page.locator("#waiting")).to_be_visible()
        book = pocket.stored()["/book/qaid.db"]
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(book)
            ids = [each for (each,) in connection.execute("SELECT id FROM matches WHERE id != ?", [match_id])]
        before = [pocket.read(f"/api/v1/matches/{each}")["sheet"]["totals"] for each in ids]
        pocket.close()

    phone = pocket.launch("whole").phone.ready().has_rows(2).sees(58, 12)
    assert (site / f"shell-{pocket.shell.evaluate('RELEASE.version')}").is_dir()
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
    assert [pocket.read(f"/api/v1/matches/{each}")["sheet"]["totals"] for each in ids] == before
    stored, had = pocket.stored(), counts(book)
    assert min(had.values()) > 0
    assert counts(stored["/book/qaid.db"]) == had | {"lines": had["lines"] + 1}
    assert [counts(data) for path, data in stored.items() if path.startswith("/book/backups/")] == [had]
    phone.tap("sun-b", "kaboot-b", "record").has_rows(3).sees(58, 56)
