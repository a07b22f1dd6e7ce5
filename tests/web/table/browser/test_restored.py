"""After `qaid restore` the server is behind the phones."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import hands
from tests.support.hands import hokum, sun
from tests.support.server import CHECKOUT, Server

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]

QAID = [sys.executable, "-c", "from scoring.cli import main; main()"]


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", QAID_DATABASE_URL=f"sqlite:///{tmp_path}/qaid.db") as running:
        yield running


@pytest.fixture
def qaid(server):
    def run(*words, **settings):
        subprocess.run([*QAID, *words], cwd=CHECKOUT, env=server.environment | settings, check=True)

    return run


def test_a_waiting_hand_is_asked_about_and_every_page_goes_back(new_phone, server, qaid, tmp_path):
    backup = tmp_path / "backup.db"
    scorer = new_phone().open("baloot").tap("sun-a", 80, "record").has_rows(1)
    left_open, closed = (new_phone().join(scorer) for _ in range(2))
    qaid("backup", "-o", backup)
    scorer.tap("sun-a", 90, "record", "sun-a", 100, "record", "passed")
    closed.has_rows(4).page.goto("about:blank")
    left_open.has_rows(4)
    server.stop()
    scorer.tap("hokum-a", 100, "record").sees(64, 30)
    qaid("restore", backup)
    server.start()

    notice = scorer.page.locator(".notice")
    expect(notice).to_contain_text("went back to an older copy")
    left_open.has_rows(1).sees(16, 10)
    closed.join(scorer).has_rows(1).sees(16, 10)
    scorer.has_rows(1).page.reload()
    expect(notice.locator("[data-choice=anyway] b")).to_have_text(["26", "16"])
    scorer.ready().tap("[data-choice=anyway]").has_rows(2).tap("sun-a", 67, "record")
    for phone in (scorer, left_open, closed):
        phone.has_rows(3).sees(40, 28)
    assert hands(scorer) == [sun(80), hokum(100), sun(67)]


def test_a_lost_hand_whose_revision_has_gone_to_another_is_given_up_and_the_next_asked_about(
    new_phone, server, qaid, tmp_path
):
    scorer = new_phone().open("baloot").tap("sun-a", 80, "record").has_rows(1)
    qaid("backup", "-o", backup := tmp_path / "backup.db")
    watcher = new_phone()
    watcher.page.goto(f"/w/{scorer.tap('sun-a', 90, 'record').has_rows(2).match_id}")
    for phone in (scorer, watcher):
        phone.sees(34, 18).offline()
    scorer.tap("hokum-a", 100, "record").sees(44, 24)
    server.stop()
    qaid("restore", backup)
    server.start()
    new_phone().join(scorer).tap("sun-b", "kaboot-b", "record", "[data-choice=anyway]").has_rows(2)
    watcher.online().sees(16, 54)
    expect(scorer.online().page.locator(".notice")).to_contain_text("went back to an older copy")
    assert hands(scorer.tap("[data-choice=anyway]").has_rows(3).sees(26, 60))[2] == hokum(100)


def test_a_match_that_is_newer_than_the_backup_comes_back_from_the_replaced_database(phone, server, qaid, tmp_path):
    qaid("backup", "-o", backup := tmp_path / "backup.db")
    phone.open("baloot").tap("sun-a", 80, "record").has_rows(1)
    server.stop()
    qaid("restore", backup)
    server.start()
    expect(phone.tap("hokum-a", 100, "record").page.locator("[data-choice=again]")).to_be_visible()
    (replaced,) = tmp_path.glob("backups/replaced-*.db")
    qaid("export", "-o", archive := tmp_path / "later.qaid", QAID_DATABASE_URL=f"sqlite:///{replaced}")
    qaid("import", archive)
    assert hands(phone.tap("[data-choice=again]").has_rows(2).sees(26, 16)) == [sun(80), hokum(100)]


def test_a_restore_is_noticed_by_a_half_sent_queue_and_by_a_correction_of_a_lost_hand(
    new_phone, server, qaid, tmp_path
):
    kout, waits, edits = new_phone().open("kout"), new_phone().open("baloot"), new_phone().open("baloot")
    for phone in (waits, edits):
        phone.tap("sun-a", 80, "record").has_rows(1)
    qaid("backup", "-o", backup := tmp_path / "backup.db")
    kout.offline().tap("bab-a", "made", "bab-b", "made", "seven-a")
    kout.page.route(
        "**/hands", lambda route: route.abort() if "%22b%22" in route.request.post_data else route.continue_()
    )
    kout.online().has_rows(1).offline().page.unroute_all()
    for phone in (waits, edits):
        phone.tap("sun-a", 90, "record").has_rows(2).tap("#hand-2 button", "edit", 100).offline()
    waits.tap("record")
    server.stop()
    qaid("restore", backup)
    server.start()

    # The other phone's hand takes the place that the lost one had.
    theirs = new_phone().join(edits).tap("sun-b", "kaboot-b", "record", "[data-choice=anyway]").has_rows(2)
    edits.online().sees(16, 54).tap("record")
    expect(kout.online().page.locator("#toast")).to_contain_text(
        "the bid: not done. The sheet went back", ignore_case=True
    )
    for phone, totals in ((waits, (36, 16)), (edits, (36, 60)), (kout, (0, 5))):
        expect(phone.online().page.locator("[data-choice=anyway] b")).to_have_text([*map(str, totals)])
        phone.tap("[data-choice=anyway]").sees(*totals)
    assert hands(waits.has_rows(2)) == [sun(80), sun(100)]
    theirs.has_rows(3).sees(36, 60)
