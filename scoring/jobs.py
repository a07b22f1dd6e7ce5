"""The one pool of processes for long work, which would otherwise hold the interpreter that saves hands."""

import faulthandler
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")

# Not the lowest priority: a job holds SQLite's writer now and then, and must get the processor to let go of it.
NICENESS = 10


class Pool:
    """Its processes start when they are first needed. A job that dies breaks the others that are running."""

    def __init__(self, size: int, prepare: Callable[[], object] = object) -> None:
        """A process runs `prepare` before it takes a job, so a job goes to whichever process is ready first."""
        self._size, self._prepare, self._lock = size, prepare, Lock()
        self._executor: ProcessPoolExecutor | None = None

    def submit(self, job: Callable[[], T], seconds: float) -> Future[T]:
        """`job` is a named function, or a `partial` of one. It is ended after `seconds`."""
        with self._lock:
            if self._executor:
                with suppress(BrokenProcessPool):
                    return self._executor.submit(_within, seconds, job)
            # Forking would copy the server's threads and connections.
            spawning = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._size, spawning, _begin, (self._prepare,))
            return self._executor.submit(_within, seconds, job)

    def rest(self) -> None:
        """Gives the processes' memory back once their jobs are done."""
        with self._lock:
            executor, self._executor = self._executor, None
        if executor:
            executor.shutdown()

    def close(self) -> None:
        """A job that is cut off has stored nothing, or all."""
        for process in multiprocessing.active_children():
            process.kill()
        self.rest()


def _begin(prepare: Callable[[], object]) -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # Ctrl-C reaches the whole terminal, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    when_parent_ends(lambda: os._exit(0))
    prepare()


def when_parent_ends(act: Callable[[], object]) -> None:
    """A child is not told when its parent is killed."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            act()

        Thread(target=wait, daemon=True).start()


def _within(seconds: float, job: Callable[[], T]) -> T:
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job()
    finally:
        faulthandler.cancel_dump_traceback_later()
