"""A browser follows long work through its progress page."""

from random import Random

import pytest
from playwright.sync_api import expect

from scoring.formats.spreadsheets.qaid_csv import write_csv
from scoring.play.invented import invented_match
from tests.support import impatient
from tests.support.server import Server

pytestmark = pytest.mark.service_worker


def test_a_long_file_is_previewed_and_then_stored_each_behind_its_progress(new_phone, tmp_path):
    scored = [invented_match(Random(seed), "baloot", "ABCD", [0] * 4) for seed in range(30)]
    file = {"name": "matches.csv", "mimeType": "text/csv", "buffer": write_csv(scored, "en")}
    with Server(tmp_path, program=impatient.PROGRAM) as server:
        page = new_phone(base_url=server.url).page
        page.set_default_timeout(90_000)
        page.goto("/import?lang=en")
        page.set_input_files("#file", file)
        with page.expect_response(lambda reply: reply.headers.get("refresh") == "1"):
            page.locator("#read").click()
        page.locator("#store").click()
        page.locator("#undo").wait_for()
        assert page.url.count("work=") == 1
        expect(page.locator("main")).to_contain_text("30")
