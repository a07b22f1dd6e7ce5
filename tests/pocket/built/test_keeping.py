"""No saved hand is lost: to a killed browser, a second tab, a full store or a new version."""

import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from scoring.pocket.building import packs
from scoring.pocket.building.site import build
from tests.support.browser import Phone
from tests.support.other_browsers import until
from tests.support.pocket import UPDATE

pytestmark = pytest.mark.proof

KILLS = 2
# Records one numbered hand after another through the table's own outbox, and tells of each that its sheet shows.
KEEP_RECORDING = """async (round) => {
  const { send } = await import(new URL("../table/match.js", document.querySelector("[src$='baloot.js']").src));
  const rows = () => document.querySelectorAll("#rows > li").length;
  (async () => {
    for (let number = 0; number < 24; number++) {
      const [note, before] = [`${round}.${number}`, rows()];
      send({ kind: "add", hand: { redeal: "passed", note }, label: note, name: note });
      while (rows() === before) await new Promise((done) => setTimeout(done));
      console.log(`shown ${note}`);
    }
  })();
}"""


def asked(database, query):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(database)
        return [row[0] for row in connection.execute(query)]


def notes_of(pocket, match_id):
    return [hand.get("note") for hand in pocket.read(f"/api/v1/matches/{match_id}")["record"]["hands"]]


def test_a_browser_killed_during_saves_loses_no_hand_that_it_showed(pocket):
    match_id, shown, chance = pocket.phone.tap("start-baloot").ready().match_id, [], random.Random(15)
    for round_ in range(KILLS):
        processes, last = pocket.processes(), f"shown {round_}.{chance.randrange(3)}"
        pocket.context.on("console", lambda line: shown.extend(re.findall(r"^shown (.*)", line.text)))
        with pocket.shell.expect_console_message(lambda line, last=last: line.text == last):
            pocket.app.evaluate(KEEP_RECORDING, round_)
        # Not a wait for anything: it moves the kill to another moment of the next save.
        pocket.shell.wait_for_timeout(chance.randrange(40))
        pocket.kill(processes)

        phone = pocket.launch().phone.ready()
        assert phone.match_id == match_id
        # The hand that was cut off may still be in the outbox.
        until(lambda: pocket.app.evaluate("!Object.keys(localStorage).some((key) => key.includes('.outbox.'))"))
        notes = notes_of(pocket, match_id)
        assert [note for note in notes if note in shown] == shown
        phone.has_rows(len(notes))
        assert asked(pocket.stored()["/book/qaid.db"], "PRAGMA integrity_check") == ["ok"]
    assert len(shown) >= KILLS


def test_a_hand_saved_just_before_a_kill_is_not_back_in_the_form(pocket):
    pocket.phone.tap("start-baloot").ready().tap("sun-a", 67)
    # Closing writes localStorage to the disk, as the browser does by itself some seconds after a change.
    pocket.close()
    phone, processes = pocket.launch().phone.ready(), pocket.processes()
    phone.tap("record").has_rows(1)
    pocket.kill(processes)
    pocket.launch().phone.ready().has_rows(1).sees(14, 12)
    assert pocket.app.evaluate("Object.keys(localStorage).filter((key) => key.includes('.draft.'))") == []


def test_when_python_cannot_start_the_database_is_given_as_a_file(pocket):
    pocket.phone.tap("start-baloot").ready().tap("sun-a", 67, "record").has_rows(1)
    pocket.context.add_init_script("window.Worker = new Proxy(Worker, { construct: (W, [, o]) => new W('no.js', o) })")
    pocket.shell.reload()
    with pocket.shell.expect_download() as started:
        Phone(pocket.shell).tap("rescue")
    assert asked(started.value.path().read_bytes(), "SELECT count(*) FROM lines") == [1]


def test_only_the_latest_tab_writes(pocket):
    first = pocket.shell
    pocket.phone.tap("start-baloot").ready().tap("sun-a", 67, "record").has_rows(1)
    pocket.shell = pocket.context.new_page()
    pocket.launch().phone.ready().sees(14, 12).tap("sun-a", "kaboot-a", "record").sees(58, 12).has_rows(2)
    expect(first.locator("#elsewhere")).to_be_visible()
    assert first.frame("app") is None

    second, pocket.shell = pocket.shell, first
    with first.expect_navigation():
        Phone(first).tap("use-here")
    pocket.wait().phone.ready().sees(58, 12).tap("sun-b", "kaboot-b", "record").sees(58, 56).has_rows(3)
    expect(second.locator("#elsewhere")).to_be_visible()


def test_a_full_store_says_so_gives_a_backup_and_takes_the_hand_later(pocket):
    phone = pocket.goto("/?lang=en").tap("start-baloot").ready().tap("sun-a", 67, "record").has_rows(1)
    origin = {"origin": re.match("http://[^/]+", pocket.url)[0]}
    pocket.close()
    # Chromium remembers for a while how much room there was, so the store is full from the browser's start.
    tools = pocket.start_browser().context.new_cdp_session(pocket.shell)
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    phone = pocket.launch().phone.ready().sees(14, 12).tap("sun-a", "kaboot-a", "record")
    expect(phone.page.locator("#waiting")).to_contain_text(re.compile("Hands waiting: 1.*storage is full"))
    phone.has_rows(1)
    assert len(notes_of(pocket, phone.match_id)) == 1
    assert pocket.file("/backup.qaid") == pocket.file("/everything.qaid") != b""

    tools.send("Storage.overrideQuotaForOrigin", origin)
    phone.has_rows(2).sees(58, 12)
    pocket.close()
    pocket.launch().phone.ready().has_rows(2).sees(58, 12)


def test_with_no_room_for_printing_the_rest_still_opens(pocket, host):
    pocket.shell.evaluate("async () => (await downloads.openCache()).delete(RELEASE.files.reportlab.path)")
    tools = pocket.context.new_cdp_session(pocket.shell)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": re.match("http://[^/]+", pocket.url)[0], "quotaSize": 1})
    host.start()
    expect(pocket.launch().shell.locator("#no-room")).to_be_visible()
    assert pocket.fetch("/rules/kout")[0] == 200


MIGRATION = """import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{}"


def upgrade():
    op.create_table("newer", sa.Column("id", sa.Integer(), primary_key=True))
"""


def test_a_new_version_runs_only_once_whole_and_migrates_after_a_copy(pocket, host, site, tmp_path, monkeypatch):
    pocket.phone.tap("start-baloot").ready().tap("sun-a", 67, "record").has_rows(1)
    (old_tables,) = asked(pocket.stored()["/book/qaid.db"], "SELECT version_num FROM alembic_version")
    old = pocket.shell.evaluate("RELEASE.version")
    added = {"scoring/storage/migrations/versions/next.py": MIGRATION.format(old_tables).encode()}
    monkeypatch.setattr(packs, "package_files", lambda name, files=packs.package_files: files(name) | added)
    release = build(shutil.copytree(site, tmp_path / "newer"))
    (withheld, *_) = release.files["qaid"]["pieces"]

    def relaunch():
        pocket.close()
        return pocket.launch("whole").phone.ready()

    host.folder, host.drops = str(tmp_path / "newer"), lambda path: withheld in path
    host.start()
    relaunch()
    assert pocket.shell.evaluate(UPDATE) == "redundant"
    assert any(withheld in path for path in host.asked)
    relaunch().sees(14, 12).tap("sun-a", "kaboot-a", "record").has_rows(2)
    assert pocket.shell.evaluate("RELEASE.version") == old

    pocket.shell.evaluate(UPDATE)
    host.drops = lambda path: False
    assert pocket.shell.evaluate(UPDATE) == "installed"
    pocket.phone.tap("sun-b", "kaboot-b", "record").has_rows(3)
    assert pocket.shell.evaluate("RELEASE.version") == old
    pieces = {path.rpartition("/")[2] for path in host.asked if "/pieces/" in path}
    assert sum(len(release.pieces[name]) for name in pieces) < release.size("first") / 4

    host.stop()
    relaunch().sees(58, 56).tap("sun-b", "kaboot-b", "record").sees(58, 100).has_rows(4)
    assert pocket.shell.evaluate("RELEASE.version") != old
    stored = pocket.stored()
    assert asked(stored["/book/qaid.db"], "SELECT count(*) FROM newer") == [0]
    (copy,) = (data for path, data in stored.items() if path.startswith("/book/backups/"))
    assert asked(copy, "SELECT version_num FROM alembic_version") == [old_tables]
    assert asked(copy, "SELECT count(*) FROM lines") == [3]
