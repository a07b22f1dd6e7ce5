"""Long requests under a real server: a side process answers them, and a browser watches their progress."""

import json
import os
import re
import signal
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import pytest

from scoring.formats.records import read_record
from scoring.progress import Progress
from scoring.web import work_folders
from scoring.web.factory import create_app
from scoring.web.live import aside
from scoring.web.work_folders import Works
from tests.support import impatient
from tests.support.gateway import Caller, run_gateway
from tests.support.large_group import NAME, large_group
from tests.support.printouts import pdfium_text
from tests.support.server import Server
from tests.support.wire import Wire, eventually, form_token

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
LONG_SHEET = [{"points": {"a": 1, "b": 1}}] * 70
on_linux = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It finds the side process in /proc")


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """An app to store with, and two servers on its data."""
    folder = tmp_path_factory.mktemp("long")
    app = create_app({"DATA_FOLDER": folder})
    with Server(folder, program=impatient.PROGRAM) as first, Server(folder) as second:
        yield app, first, second


def past_progress(wire, address):
    return eventually(lambda: (reply := wire.get(address, BROWSER)).headers["Refresh"] != "1" and reply)


@contextmanager
def stopped_side_process(server, wire):
    wire.create(hands=[{"redeal": "misdeal", "note": "n" * 400}] * 100)
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    children = [int(child) for task in tasks for child in (task / "children").read_text().split()]
    stopped = [child for child in children if b"replay" in Path(f"/proc/{child}/cmdline").read_bytes()]
    assert {os.getpriority(os.PRIO_PROCESS, each) for each in stopped} == {min(19, os.nice(0) + aside.NICENESS)}
    for each in stopped:
        os.kill(each, signal.SIGSTOP)
    try:
        yield stopped
    finally:
        for each in stopped:
            if Path(f"/proc/{each}").exists():
                os.kill(each, signal.SIGCONT)


def test_an_uncounted_group_shows_progress_at_any_worker_and_then_itself(workers):
    app, first, second = workers
    page = f"/g/{large_group(app, 120).id}?lang=en"
    with Wire(first.port) as asking, Wire(second.port) as following:
        sent_on = asking.get(page, BROWSER)
        address = sent_on.headers["Location"]
        assert (sent_on.status, address.partition("&work=")[0]) == (303, page)
        assert b"Zaydoun" in past_progress(following, address).body
        assert following.get(address, BROWSER).headers["Location"].endswith(page)
        assert asking.get(page, BROWSER).status == 200


def test_a_program_waits_for_the_reply_itself(workers):
    app, first, _ = workers
    with Wire(first.port) as wire:
        reply = wire.get(f"/g/{large_group(app, 120).id}")
        assert (reply.status, b"Zaydoun" in reply.body, reply.headers["Refresh"]) == (200, True, None)
        hands = [{f"field {number}": 1 for number in range(100)}] * 500
        refusal = wire.ask("POST", "/api/v1/matches", json.dumps({"game": "kout", "hands": hands}), BROWSER)
        assert (refusal.status, len(refusal.json["errors"])) == (422, 50)


def test_a_long_deletion_is_followed_only_by_the_phone_that_asked(workers):
    app, first, _ = workers
    group = large_group(app, 210)
    with Wire(first.port) as keeper, Wire(first.port) as stranger:
        keeper.get(group.keep_url)
        token = form_token(keeper.get(f"/g/{group.id}/delete").body.decode())
        form = urlencode({"csrf_token": token, "sure": "yes", "name": NAME})
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        # As a form does that stands on the page with which earlier work ended.
        address = keeper.ask("POST", f"/g/{group.id}/delete?work=earlier", form, kind | BROWSER).headers["Location"]
        assert re.fullmatch(rf"/g/{group.id}/delete\?work=[0-9a-f]+", address)
        assert past_progress(keeper, address).headers["Location"] == "/groups"
        assert stranger.get(address).headers["Location"].endswith(f"/g/{group.id}/delete")
        assert keeper.get(f"/g/{group.id}").status == 404


@on_linux
def test_a_short_printout_passes_a_long_one_which_is_then_offered_as_a_file(workers):
    app, first, _ = workers
    evening = large_group(app, 2, [read_record({"game": "baloot", "hands": LONG_SHEET})]).evenings[0]
    summary = f"/e/{evening}/summary.pdf"
    with Wire(first.port) as wire:
        with stopped_side_process(first, wire):
            address = wire.get(f"{summary}?sheets=1&lang=en", BROWSER).headers["Location"]
            assert wire.get(f"/m/{wire.create()['id']}/sheet.pdf", BROWSER).body.startswith(b"%PDF")
            assert b"<progress" in wire.get(address, BROWSER).body
        ready = past_progress(wire, address)
        assert b"The file is ready" in ready.body
        printed = wire.get(summary + ready.headers["Refresh"].removeprefix("0; url="))
        assert printed.headers["Content-Type"] == "application/pdf"
        assert "Baloot scoresheet" in pdfium_text(printed.body)


@on_linux
def test_work_whose_process_dies_says_so_and_can_be_asked_for_again(workers):
    app, first, _ = workers
    page = f"/g/{large_group(app, 120).id}?lang=en"
    with Wire(first.port) as wire:
        with stopped_side_process(first, wire) as processes:
            address = wire.get(page, BROWSER).headers["Location"]
            eventually(lambda: b"Working on it" in wire.get(address).body)
            for each in processes:
                os.kill(each, signal.SIGKILL)
            refusal = past_progress(wire, address)
        assert (refusal.status, b"broken off" in refusal.body) == (503, True)
        assert wire.get(page).status == 200


def test_a_full_queue_refuses_only_long_work(tmp_path, monkeypatch):
    monkeypatch.setattr(aside, "MOST_WAITING", 0)

    async def scene(app, served, path):
        assert await Caller(served, f"/g/{large_group(app, 120).id}").next("status") == 429
        assert await Caller(served, f"/g/{large_group(app, 2).id}").next("status") == 200

    run_gateway(tmp_path, scene)


@pytest.mark.parametrize(("size", "status"), [(1000, 400), (300_000, 429)])
def test_a_long_form_is_long_work_before_it_is_read(tmp_path, monkeypatch, size, status):
    """Reading it would show that it has no CSRF token."""
    monkeypatch.setattr(aside, "MOST_WAITING", 0)
    headers = {b"content-type": b"application/x-www-form-urlencoded", b"content-length": b"%d" % size}

    async def scene(app, served, path):
        caller = Caller(served, "/import", method="POST", headers=headers.items())
        await caller.incoming.put({"type": "http.request", "body": b"a" * size})
        assert await caller.next("status") == status

    run_gateway(tmp_path, scene)


def test_the_page_gives_the_stage_and_its_share_until_the_server_falls_silent(app, client):
    work = Works(app.instance_path).begin(phone=None, method="POST", path="/import")
    work.note(Progress("checking", 1250, 5000))
    shown = client.get(f"/import?lang=en&work={work.id}").text
    assert ("Checking the matches" in shown, "25%" in shown) == (True, True)
    assert client.get(f"/groups?work={work.id}").status_code == 303
    os.utime(work.folder, (0, time.time() - 61))
    assert client.get(f"/import?work={work.id}").status_code == 503


def test_another_machines_work_is_asked_after_again_and_old_work_is_swept(app, client, tmp_path):
    theirs = Works(str(tmp_path)).begin(path="/import")
    assert client.get(f"/import?work={theirs.id}").headers["Refresh"] == "1"
    for odd in ("", "..", "../qaid.db", "%00"):
        assert client.get(f"/import?work={odd}").location.endswith("/import")
    works = Works(app.instance_path)
    old, new = works.begin(path="/"), works.begin(path="/")
    os.utime(old.folder, (0, time.time() - work_folders.KEPT_SECONDS - 1))
    works.sweep()
    assert (works.find(old.id), works.find(new.id)) == (None, new)
