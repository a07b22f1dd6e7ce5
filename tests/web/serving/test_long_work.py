"""Long requests under a real server: a worker does the job, and a browser watches their progress."""

import io
import json
import os
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scoring.formats.records import read_record
from scoring.jobs import NICENESS, Pool
from scoring.progress import Progress
from scoring.web import work_files
from scoring.web.factory import create_app
from scoring.web.serving import workers as serving
from scoring.web.work_files import Work
from tests.support import impatient
from tests.support.gateway import Caller, run_gateway
from tests.support.large_group import NAME, large_group
from tests.support.printouts import pdfium_text
from tests.support.server import Server
from tests.support.wire import Wire, eventually, form_token

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
LONG_SHEET = [{"points": {"a": 1, "b": 1}}] * 70
on_linux = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It finds the workers in /proc")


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
def stopped_workers(server, wire):
    wire.create(hands=[{"redeal": "misdeal", "note": "n" * 400}] * 100)
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    children = [int(child) for task in tasks for child in (task / "children").read_text().split()]
    stopped = [child for child in children if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes()]
    assert {os.getpriority(os.PRIO_PROCESS, each) for each in stopped} == {min(19, os.nice(0) + NICENESS)}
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
        assert past_progress(following, address).headers["Location"].endswith(page)
        assert b"Zaydoun" in asking.get(page, BROWSER).body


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
def test_a_long_printout_shows_progress_and_is_then_offered_as_a_file(workers):
    app, first, _ = workers
    evening = large_group(app, 2, [read_record({"game": "baloot", "hands": LONG_SHEET})]).evenings[0]
    summary = f"/e/{evening}/summary.pdf"
    with Wire(first.port) as wire:
        with stopped_workers(first, wire):
            address = wire.get(f"{summary}?sheets=1&lang=en", BROWSER).headers["Location"]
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
        with stopped_workers(first, wire) as processes:
            address = wire.get(page, BROWSER).headers["Location"]
            for each in processes:
                os.kill(each, signal.SIGKILL)
            refusal = past_progress(wire, address)
        assert (refusal.status, b"broken off" in refusal.body) == (503, True)
        assert wire.get(page).status == 200


def test_a_full_queue_refuses_only_long_work(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "MOST_QUEUED", 0)

    async def scene(app, served, path):
        assert await Caller(served, f"/g/{large_group(app, 120).id}").next("status") == 429
        assert await Caller(served, f"/g/{large_group(app, 2).id}").next("status") == 200

    run_gateway(tmp_path, scene)


def begun(folder, path="/import"):
    (work := Work.new(str(folder))).write("asker", (None, "POST", path, None))
    return work


def age(work, seconds):
    for path in Path(work.data_folder, "work").glob(f"{work.id}.*"):
        os.utime(path, (0, time.time() - seconds))


def test_the_page_gives_the_stage_and_its_share_until_the_server_falls_silent(app, client):
    work = begun(app.instance_path)
    work.note(Progress("checking", 1250, 5000))
    shown = client.get(f"/import?lang=en&work={work.id}").text
    assert ("Checking the matches" in shown, "25%" in shown) == (True, True)
    assert client.get(f"/groups?work={work.id}").status_code == 303
    age(work, 61)
    assert client.get(f"/import?work={work.id}").status_code == 503


def test_another_machines_work_is_asked_after_again_and_old_work_is_swept(app, client, tmp_path):
    assert client.get(f"/import?work={begun(tmp_path).id}").headers["Refresh"] == "1"
    for odd in ("", "..", "../qaid.db", "%00"):
        assert client.get(f"/import?work={odd}").location.endswith("/import")
    old, new = begun(app.instance_path), begun(app.instance_path)
    age(old, 601)
    work_files.sweep(app.instance_path)
    assert [client.get(f"/import?work={each.id}").status_code for each in (old, new)] == [303, 200]


def test_a_short_printout_passes_long_work_and_a_full_queue_asks_the_phone_to_come_back(app, client):
    running = app.extensions["workers"] = serving.Workers(app)
    try:
        long = [running.queue(partial(time.sleep, 100), Work.new(app.instance_path)) for _ in range(3)]
        assert client.get("/blank/kout.pdf").data.startswith(b"%PDF")
        assert not any(each.done() for each in long)
        with ExitStack() as places:
            for _ in range(serving.MOST_WAITING):
                places.enter_context(running.waiting("work_busy"))
            reply = client.get("/blank/baloot.pdf")
        assert (reply.status_code, reply.headers["Retry-After"]) == (429, "3")
    finally:
        running.close()


def hang_unless_first(marker):
    with suppress(FileExistsError):
        return marker.touch(exist_ok=False)
    time.sleep(100)


def test_a_job_does_not_wait_for_a_process_that_is_still_getting_ready(tmp_path):
    with closing(Pool(2, partial(hang_unless_first, tmp_path / "first"))) as pool:
        ready = pool.submit(os.getpid, 30).result()
        pool.submit(partial(time.sleep, 2), 30)
        assert pool.submit(os.getpid, 30).result(30) == ready


def test_a_job_that_fails_or_overruns_does_not_spoil_the_next():
    pool = Pool(1)
    try:
        with pytest.raises(ValueError, match="invalid literal"):
            pool.submit(partial(int, "chess"), 30).result()
        with pytest.raises(BrokenProcessPool):
            pool.submit(partial(time.sleep, 30), 0.1).result()
        assert pool.submit(partial(int, "152"), 30).result() == 152
    finally:
        pool.close()


@on_linux
def test_a_worker_ends_when_its_server_is_killed(tmp_path):
    server = Server(tmp_path, log=subprocess.PIPE).start()
    with Wire(server.port) as wire:
        assert wire.get("/blank/kout.pdf").status == 200
    server.stop(kill=True)
    # The worker shares this pipe, which therefore closes only when the worker has gone.
    with server.process.stderr as shared, ThreadPoolExecutor(1) as thread:
        assert "Traceback" not in thread.submit(shared.read).result(30)


def peak_megabytes(pid):
    children = (
        child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    )
    own = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return own + sum(map(peak_megabytes, children))


@on_linux
@pytest.mark.sqlite
def test_an_upload_on_one_line_is_refused_in_little_memory(tmp_path):
    with Server(tmp_path) as server, Wire(server.port) as wire:
        token = form_token(wire.get("/import?lang=en").body.decode())
        hands = b'{"game": "kout", "hands": [' + b"{}," * 10**7
        for line in (b"14,12," * 500_000, b"14 " * 10**7, hands, b"[" + hands, b"[" + b"{}," * 10**7):
            upload = {"csrf_token": token, "game": "baloot", "file": FileStorage(io.BytesIO(line), "one.csv")}
            boundary, body = encode_multipart(upload)
            reply = wire.ask(
                "POST", "/import?lang=en", body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}
            )
            assert (reply.status, b"far longer than a row" in reply.body) == (413, True)
        assert peak_megabytes(server.process.pid) < 250
