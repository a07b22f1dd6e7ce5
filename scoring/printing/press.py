"""Has printouts made by a process of their own, so that drawing never holds the interpreter that saves hands."""

import atexit
import hashlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import OrderedDict
from contextlib import suppress
from typing import Any, Literal

from referee.rulings import Fault, Refusal

Job = Literal["scoresheets", "blank_sheet", "rules_page", "summary_pdf", "summary_picture"]
MOST_CACHED_BYTES = 16 * 1024 * 1024
MOST_SECONDS = 120
_log = logging.getLogger(__name__)


class NotPrinted(Refusal):
    """Nothing was wrong with the request."""


class Press:
    """One worker, started when it is first needed, with at most `places` callers waiting on it."""

    def __init__(self, places: int) -> None:
        self._places = threading.BoundedSemaphore(places)
        self._turn, self._shelf = threading.Lock(), threading.Lock()
        self._printed: OrderedDict[bytes, bytes] = OrderedDict()
        self._worker: subprocess.Popen[bytes] | None = None
        atexit.register(self.close)

    def print(self, job: Job, *arguments: Any) -> bytes:
        order = pickle.dumps((job, arguments))
        # The order holds all that is printed. A match's revision would miss a player's new name.
        key = hashlib.sha256(order).digest()
        if printed := self._recall(key):
            return printed
        if not self._places.acquire(blocking=False):
            raise NotPrinted(Fault("printer_busy"))
        try:
            with self._turn:
                return self._recall(key) or self._keep(key, self._make(order))
        finally:
            self._places.release()

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            with suppress(OSError), worker:
                pass

    def _recall(self, key: bytes) -> bytes | None:
        with self._shelf:
            if key in self._printed:
                self._printed.move_to_end(key)
            return self._printed.get(key)

    def _keep(self, key: bytes, printed: bytes) -> bytes:
        with self._shelf:
            self._printed[key] = printed
            while sum(map(len, self._printed.values())) > MOST_CACHED_BYTES:
                self._printed.popitem(last=False)
        return printed

    def _make(self, order: bytes) -> bytes:
        overdue = threading.Event()
        for _ in range(2):
            try:
                if printed := self._ask(order, overdue):
                    return printed
                break
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                _log.warning("The printing process ended: %s", "it took too long" if overdue.is_set() else repr(error))
                self.close()
                if overdue.is_set():
                    break
        raise NotPrinted(Fault("printing_failed"))

    def _ask(self, order: bytes, overdue: threading.Event) -> bytes:
        worker = self._worker = self._worker or _start()
        assert worker.stdin
        assert worker.stdout

        def give_up() -> None:
            overdue.set()
            worker.kill()

        timer = threading.Timer(MOST_SECONDS, give_up)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(order, worker.stdin)
            worker.stdin.flush()
            return bytes(pickle.load(worker.stdout))
        finally:
            timer.cancel()


def _start() -> subprocess.Popen[bytes]:
    # Not multiprocessing: it would run the server's main module again, or fork its threads and connections.
    command = [sys.executable, "-P", "-m", "scoring.printing.worker"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, creationflags=priority)
