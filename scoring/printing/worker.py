"""The printing process: orders in on standard input, printouts out on standard output. See `press`."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable

NICENESS = 10


def _listen(orders: queue.SimpleQueue[bytes]) -> None:
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    finally:
        # However the server ended, its end of the pipe closed with it.
        os._exit(0)


def _jobs() -> dict[str, Callable[..., bytes]]:
    # Imported here so that even loading the libraries is done at low priority.
    from scoring.printing.blank import blank_sheet
    from scoring.printing.house_rules import rules_page
    from scoring.printing.scoresheet import scoresheets
    from scoring.printing.summary.drawing import summary_pdf, summary_picture

    return {job.__name__: job for job in (scoresheets, blank_sheet, rules_page, summary_pdf, summary_picture)}


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # Ctrl-C reaches the whole terminal, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs = _jobs()
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders,)).start()
    try:
        while True:
            pickle.dump(_carry_out(jobs, orders.get()), replies)
            replies.flush()
    finally:
        os._exit(1)


def _carry_out(jobs: dict[str, Callable[..., bytes]], order: bytes) -> bytes:
    try:
        job, arguments = pickle.loads(order)
        return jobs[job](*arguments)
    except Exception:
        traceback.print_exc()
        return b""


if __name__ == "__main__":
    main()
