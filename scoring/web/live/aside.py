"""The gateway's side processes, and the queue of long work that waits for them."""

import asyncio
import logging
import os
import shutil
import time
from contextlib import suppress
from typing import IO

from flask import Flask

from scoring.progress import Progress
from scoring.side_process import Ended, SideProcess
from scoring.storage.database import db
from scoring.storage.disk import clear_log, is_full
from scoring.web.long_work import Offer
from scoring.web.replay import SETTINGS, answer
from scoring.web.work_folders import Work, Works

PROCESSES = 2
MOST_WAITING = 64
MOST_SECONDS = 1800
# Not the lowest priority: it holds SQLite's writer now and then, and must get the processor to let go of it.
NICENESS = 10
# An idle process gives its memory back.
IDLE_SECONDS = 300
_ROUND_SECONDS = 5
_log = logging.getLogger("qaid")


class Aside:
    def __init__(self, app: Flask) -> None:
        self._settings = {name: app.config[name] for name in SETTINGS} | {"DATA_FOLDER": app.instance_path}
        self._works = Works(app.instance_path)
        with app.app_context():
            self._engine = db.engine
        self._processes = [SideProcess(f"{answer.__module__}:{answer.__name__}", NICENESS) for _ in range(PROCESSES)]
        # The last one used is the likeliest to be running.
        self._idle: asyncio.LifoQueue[SideProcess] = asyncio.LifoQueue()
        for process in self._processes:
            self._idle.put_nowait(process)
        self._unfinished: dict[Work, asyncio.Task[None]] = {}
        self._last_used = 0.0

    def open(self) -> None:
        self._rounds = asyncio.create_task(self._tend())

    def close(self) -> None:
        for task in (self._rounds, *self._unfinished.values()):
            task.cancel()
        for process in self._processes:
            process.close()

    def offer(self) -> Offer:
        return Offer(has_room=len(self._unfinished) < MOST_WAITING)

    async def start(self, work: Work, environ: dict[str, str], body: IO[bytes]) -> asyncio.Task[None]:
        """The work goes on whether or not anyone waits for it."""
        try:
            await asyncio.to_thread(_keep_request, work, body)
        except OSError as error:
            _break_off(work, error)
        self._unfinished[work] = asyncio.create_task(self._carry_out(work, environ))
        return self._unfinished[work]

    async def _carry_out(self, work: Work, environ: dict[str, str]) -> None:
        try:
            if work.request.exists():
                await self._ask(work, environ)
        except (Ended, OSError) as error:
            _break_off(work, error)
        finally:
            del self._unfinished[work]
            self._last_used = time.monotonic()
            if not (work.head or work.broken_by):
                work.break_off("work_broken_off")

    async def _ask(self, work: Work, environ: dict[str, str]) -> None:
        process = await self._idle.get()
        try:
            work.note(Progress("working", 0, 0))
            await asyncio.to_thread(process.ask, self._settings, environ, work.folder, seconds=MOST_SECONDS)
        finally:
            self._idle.put_nowait(process)

    async def _tend(self) -> None:
        while True:
            for work in self._unfinished:
                with suppress(OSError):
                    os.utime(work.folder)
            idle = not self._unfinished and time.monotonic() - self._last_used > IDLE_SECONDS
            if idle and any(process.running for process in self._processes):
                for process in self._processes:
                    process.close()
                # One of them may have been waiting to do this.
                await asyncio.to_thread(clear_log, self._engine)
            await asyncio.to_thread(self._works.sweep)
            await asyncio.sleep(_ROUND_SECONDS)


def _break_off(work: Work, error: Exception) -> None:
    _log.error("Long work was broken off: %s", error)
    work.break_off("disk_full" if is_full(error) else "work_broken_off")


def _keep_request(work: Work, body: IO[bytes]) -> None:
    with work.request.open("wb") as kept:
        body.seek(0)
        shutil.copyfileobj(body, kept)
