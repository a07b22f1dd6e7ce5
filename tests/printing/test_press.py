import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from scoring.printing import press as press_module
from scoring.printing.paper import Options
from scoring.printing.press import NICENESS, NotPrinted, Press
from scoring.web import printouts
from tests.support.printouts import pdfium_text
from tests.support.server import CHECKOUT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These tests stop processes with signals")
ENGLISH, ARABIC = Options("en"), Options("ar")


@pytest.fixture
def press():
    press = Press(places=2)
    press.print("blank_sheet", "kout", ENGLISH)
    yield press
    press.close()


def test_the_worker_gives_way_to_the_server(press):
    assert os.getpriority(os.PRIO_PROCESS, press._process.running.pid) == min(19, os.nice(0) + NICENESS)


def test_a_dead_worker_is_replaced(press):
    press._process.running.kill()
    assert "Baloot scoresheet" in pdfium_text(press.print("blank_sheet", "baloot", ENGLISH))


def test_a_failed_job_does_not_spoil_the_next(press):
    with pytest.raises(NotPrinted):
        press.print("blank_sheet", "chess", ENGLISH)
    assert "نشرة كوت" in pdfium_text(press.print("blank_sheet", "kout", ARABIC))


def test_a_stuck_worker_is_given_up(press, monkeypatch):
    stuck = press._process.running
    stuck.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(press_module, "MOST_SECONDS", 0.2)
    with pytest.raises(NotPrinted):
        press.print("blank_sheet", "kout", ARABIC)
    assert stuck.returncode == -signal.SIGKILL


def test_a_full_queue_refuses_at_once_and_still_serves_what_it_has(press):
    press._process.running.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor(3) as pool:
        asked = [pool.submit(press.print, "blank_sheet", "baloot", ARABIC) for _ in range(3)]
        try:
            first = next(as_completed(asked, timeout=30))
            assert first.exception().faults[0].code == "printer_busy"
            assert press.print("blank_sheet", "kout", ENGLISH).startswith(b"%PDF")
        finally:
            press._process.running.send_signal(signal.SIGCONT)
    assert [each.result()[:4] for each in asked if each is not first] == [b"%PDF"] * 2


def test_a_full_queue_asks_the_phone_to_come_back(client, monkeypatch):
    monkeypatch.setattr(printouts, "press", Press(places=0))
    reply = client.get("/blank/kout.pdf?lang=en")
    assert (reply.status_code, reply.headers["Retry-After"]) == (429, "3")
    assert "Try again in a few seconds" in reply.text


def test_the_cache_forgets_the_oldest(press, monkeypatch):
    first = press.print("blank_sheet", "kout", ENGLISH)
    assert press.print("blank_sheet", "kout", ENGLISH) is first
    monkeypatch.setattr(press_module, "MOST_CACHED_BYTES", len(first) * 3 // 2)
    press.print("blank_sheet", "kout", Options("en", "letter"))
    assert press.print("blank_sheet", "kout", ENGLISH) is not first


def test_the_worker_ends_when_its_server_is_killed():
    program = (
        "import os; from scoring.printing.paper import Options; from scoring.printing.press import Press;"
        "Press(1).print('blank_sheet', 'kout', Options()); os.kill(os.getpid(), 9)"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=CHECKOUT, stderr=subprocess.PIPE) as server:
        assert server.wait(120) == -signal.SIGKILL
        # The worker shares this pipe, which therefore closes only when the worker has gone.
        assert select.select([server.stderr], [], [], 30)[0]
        assert server.stderr.read() == b""
