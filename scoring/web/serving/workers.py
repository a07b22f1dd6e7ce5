"""Runs a server's jobs in its pool, each in an app of the worker's own."""

import gc
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache, partial
from threading import BoundedSemaphore, Thread
from typing import Any, TypeVar

from flask import Flask, g

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.jobs import Pool
from scoring.printing.paper import Options
from scoring.printing.press import draw
from scoring.progress import report, watched_by
from scoring.storage.database import THREADS
from scoring.web.factory import create_app
from scoring.web.work_files import Work, sweep
from scoring.wording.catalogues import LANGUAGES

T = TypeVar("T")

# One more process is kept for short jobs, so that no printout queues behind an import.
LONG_AT_ONCE, MOST_QUEUED = 2, 16
SHORT_SECONDS, LONG_SECONDS = 120, 1800
# A request that waits for its job holds a thread, and some must be left for saves.
MOST_WAITING = THREADS * 3 // 4
IDLE_SECONDS = 300
_ROUND_SECONDS = 5
# What a worker's app has in common with the server's.
_SETTINGS = ("SQLALCHEMY_DATABASE_URI", "PUBLIC_URL", "APPLICATION_ROOT")


class Workers:
    def __init__(self, app: Flask) -> None:
        self._folder = app.instance_path
        self._settings = {name: app.config[name] for name in _SETTINGS} | {"DATA_FOLDER": self._folder}
        self.pool = Pool(LONG_AT_ONCE + 1, partial(_prepare, self._settings))
        self._queue = ThreadPoolExecutor(LONG_AT_ONCE, "long work")
        self._places = BoundedSemaphore(MOST_WAITING)
        self._unfinished: set[Work] = set()
        self._last_used = 0.0
        Thread(target=self._tend, name="tending", daemon=True).start()

    @contextmanager
    def waiting(self, busy: str) -> Iterator[None]:
        """A place for a request to wait in. `busy` is the code of the refusal if there is none."""
        if not self._places.acquire(blocking=False):
            raise Refusal(Fault(busy))
        try:
            yield
        finally:
            self._places.release()

    def run(self, job: Callable[[], T], seconds: float = SHORT_SECONDS, work: Work | None = None) -> T:
        self._last_used = time.monotonic()
        try:
            return self.pool.submit(partial(_in_app, self._settings, work, job), seconds).result()
        except BrokenProcessPool:
            raise Refusal(Fault("work_broken_off")) from None

    def queue(self, job: Callable[[], T], work: Work) -> Future[T]:
        """It goes on whether or not anyone waits for it."""
        if len(self._unfinished) >= MOST_QUEUED:
            raise Refusal(Fault("work_busy"))
        self._unfinished.add(work)
        running = self._queue.submit(self.run, job, LONG_SECONDS, work)
        running.add_done_callback(lambda _: self._unfinished.discard(work))
        return running

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        self.pool.close()

    def _tend(self) -> None:
        while True:
            time.sleep(_ROUND_SECONDS)
            for work in list(self._unfinished):
                work.show_life()
                self._last_used = time.monotonic()
            if time.monotonic() - self._last_used > IDLE_SECONDS:
                self.pool.rest()
            sweep(self._folder)


@cache
def _app(**settings: Any) -> Flask:
    app = create_app(settings)
    # A full collection that walked the whole app could fall within a transaction, while tables wait for the writer.
    gc.freeze()
    return app


def _prepare(settings: dict[str, Any]) -> None:
    # If this fails, so will the job, which then says why.
    with suppress(Exception):
        _app(**settings)
        # The first printout loads the fonts.
        draw("blank_sheet", next(iter(GAMES)), Options(LANGUAGES[0]))


def _in_app(settings: dict[str, Any], work: Work | None, job: Callable[[], T]) -> T:
    # Templates need a request, though no job has a visitor.
    with _app(**settings).test_request_context(), watched_by(work.note if work else lambda _: None):
        g.payer = work and work.payer
        report("working", 0)
        return job()
