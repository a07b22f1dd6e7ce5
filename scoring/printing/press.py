"""Has printouts made by a process of their own, so that drawing never holds the interpreter that saves hands."""

import atexit
import hashlib
import logging
import pickle
import threading
from collections import OrderedDict
from typing import TYPE_CHECKING, Any

from referee.rulings import Fault, Refusal
from scoring.printing.jobs import draw

if TYPE_CHECKING:
    from scoring.side_process import SideProcess

MOST_CACHED_BYTES = 16 * 1024 * 1024
MOST_SECONDS = 120
# Below the server, and above long work.
NICENESS = 5
_log = logging.getLogger(__name__)


class NotPrinted(Refusal):
    """Nothing was wrong with the request."""


class Press:
    """One side process, started when it is first needed, with at most `places` callers waiting on it."""

    def __init__(self, places: int) -> None:
        self._places = threading.BoundedSemaphore(places)
        self._turn, self._shelf = threading.Lock(), threading.Lock()
        self._printed: OrderedDict[bytes, bytes] = OrderedDict()
        self._process: SideProcess | None = None
        atexit.register(self.close)

    def print(self, job: str, *arguments: Any, here: bool = False) -> bytes:
        """`job` is one of `jobs.JOBS`. With `here` it is drawn in this process."""
        # The order holds all that is printed. A match's revision would miss a player's new name.
        key = hashlib.sha256(pickle.dumps((job, arguments))).digest()
        if printed := self._recall(key):
            return printed
        if not self._places.acquire(blocking=False):
            raise NotPrinted(Fault("printer_busy"))
        try:
            with self._turn:
                return self._recall(key) or self._keep(key, (draw if here else self._draw_aside)(job, *arguments))
        finally:
            self._places.release()

    def close(self) -> None:
        if self._process:
            self._process.close()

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

    def _draw_aside(self, job: str, *arguments: Any) -> bytes:
        # Imported here because the pocket edition has no processes.
        from scoring.side_process import Ended, Overdue, SideProcess

        self._process = self._process or SideProcess("scoring.printing.jobs:draw", NICENESS)
        for _ in range(2):
            try:
                if printed := self._process.ask(job, *arguments, seconds=MOST_SECONDS):
                    return bytes(printed)
                break
            except Ended as ended:
                _log.warning("The printing process ended: %s", ended)
                if isinstance(ended, Overdue):
                    break
        raise NotPrinted(Fault("printing_failed"))
