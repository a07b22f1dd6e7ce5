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


def test_a_waiting_hand_is_asked_about_and_every_page_goes_back(new_phone, tmp_path):
    backup = tmp_path / "backup.db"
    with Server(tmp_path / "data", QAID_DATABASE_URL=f"sqlite:///{tmp_path}/qaid.db") as server:

        def qaid(*words):
            subprocess.run([*QAID, *words], cwd=CHECKOUT, env=server.environment, check=True, capture_output=True)

        scorer = new_phone(base_url=server.url).open("baloot").tap("sun-a", 80, "record").has_rows(1)
        left_open, closed = (new_phone(base_url=server.url).join(scorer) for _ in range(2))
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
