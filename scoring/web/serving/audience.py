"""The viewers whose event streams this process holds open, and the news that each is owed."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Thread

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from scoring.storage import news as notifications

MOST_STREAMS = 5000
MOST_STREAMS_OF_ADDRESS = 500
KEEP_ALIVE_SECONDS = 15
_POLLED_SECONDS = 60
# SQLite cannot say that another process has written, so it is asked. For PostgreSQL this is a safety net.
_SWEEP_SECONDS = {"sqlite": 0.5, "postgresql": 10.0}


@dataclass(eq=False, slots=True)
class Viewer:
    match_id: str
    address: str
    admitted: bool = False
    # The last revision written to the stream, and the last one heard of.
    sent: int = 0
    latest: int = 0
    gone: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def dismiss(self) -> None:
        self.gone = True
        self.woken.set()


class Audience:
    """Lives on the event loop. Other threads reach it only through `_hear` and `_reconnected`."""

    def __init__(self, engine: Engine, most: int, most_of_address: int) -> None:
        self._engine, self._most, self._most_of_address = engine, most, most_of_address
        self._viewers: dict[str, set[Viewer]] = {}
        # The latest revision of each match that was polled lately, and when that was. Its stream may be elsewhere.
        self._polled: dict[str, tuple[int, float]] = {}
        self._addresses: Counter[str] = Counter()
        self._count = 0
        self._stopped = Event()
        self._sweep_now = asyncio.Event()

    def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._tasks = [self._loop.create_task(each) for each in (self._sweep(), self._keep_alive())]
        notifications.listeners.append(self._hear)
        if self._engine.dialect.name == "postgresql":
            given = (self._engine, self._hear, self._reconnected, self._stopped)
            Thread(target=notifications.listen, args=given, name="news", daemon=True).start()

    def close(self) -> None:
        """Ends every stream. Browsers then reconnect, to another process or to this one's successor."""
        if not self._stopped.is_set():
            self._stopped.set()
            notifications.listeners.remove(self._hear)
            for task in self._tasks:
                task.cancel()
            for viewer in self._everyone():
                viewer.dismiss()

    def join(self, match_id: str, address: str) -> Viewer:
        viewer = Viewer(match_id, address, gone=self._stopped.is_set())
        if self._count < self._most and self._addresses[address] < self._most_of_address:
            viewer.admitted = True
            self._viewers.setdefault(match_id, set()).add(viewer)
            self._addresses[address] += 1
            self._count += 1
        return viewer

    def leave(self, viewer: Viewer) -> None:
        if viewer.admitted:
            self._count -= 1
            self._addresses[viewer.address] -= 1
            if not self._addresses[viewer.address]:
                del self._addresses[viewer.address]
            self._viewers[viewer.match_id].remove(viewer)
            if not self._viewers[viewer.match_id]:
                del self._viewers[viewer.match_id]

    def revision_of(self, match_id: str) -> int:
        """The latest revision heard of, or 0. Asking has this process follow the match for a while."""
        streamed = (max(viewer.sent, viewer.latest) for viewer in self._viewers.get(match_id, ()))
        revision = max(self._polled.get(match_id, (0, 0))[0], *streamed, 0)
        if match_id in self._polled or len(self._polled) < self._most:
            self._polled[match_id] = revision, self._loop.time()
        return revision

    def _everyone(self) -> list[Viewer]:
        return [viewer for viewers in self._viewers.values() for viewer in viewers]

    def _hear(self, match_id: str, revision: int) -> None:
        # A viewer joins before it reads the revision, so one that is not here yet will read this one.
        if match_id in self._viewers or match_id in self._polled:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._tell, match_id, revision)

    def _reconnected(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._sweep_now.set)

    def _tell(self, match_id: str, revision: int) -> None:
        if (polled := self._polled.get(match_id)) and revision > polled[0]:
            self._polled[match_id] = revision, polled[1]
        for viewer in self._viewers.get(match_id, ()):
            if revision > viewer.latest:
                viewer.latest = revision
                viewer.woken.set()

    async def _sweep(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SWEEP_SECONDS.get(self._engine.dialect.name, 1)):
                    await self._sweep_now.wait()
            self._sweep_now.clear()
            since = self._loop.time() - _POLLED_SECONDS
            self._polled = {match_id: polled for match_id, polled in self._polled.items() if polled[1] > since}
            if not (watched := list(self._viewers | self._polled)):
                continue
            try:
                found = await asyncio.to_thread(notifications.revisions, self._engine, watched)
            except SQLAlchemyError:
                self._loop.call_later(1, self._sweep_now.set)
                continue
            for match_id in watched:
                if match_id in found:
                    self._tell(match_id, found[match_id])
                else:
                    self._polled.pop(match_id, None)
                    for viewer in self._viewers.get(match_id, ()):
                        viewer.dismiss()

    async def _keep_alive(self) -> None:
        """Proxies close a silent stream. A few viewers are woken each second, so that no save waits for them all."""
        while True:
            viewers = self._everyone()
            for second in range(KEEP_ALIVE_SECONDS):
                await asyncio.sleep(1)
                for viewer in viewers[second::KEEP_ALIVE_SECONDS]:
                    viewer.woken.set()
