"""The ASGI app around Flask. It does the waiting, so that no thread is held by a viewer or a slow phone."""

import asyncio
import re
import signal
from typing import Any

from flask import Flask

from scoring.jobs import when_parent_ends
from scoring.storage.database import db
from scoring.web.live.streams import VIEWER, event
from scoring.web.serving.audience import MOST_STREAMS, MOST_STREAMS_OF_ADDRESS, Audience, Viewer
from scoring.web.serving.rates import household
from scoring.web.serving.relay import Relay
from scoring.web.serving.requests import Message, Receive, Requests, Send
from scoring.web.serving.workers import Workers

_EVENTS = re.compile("/api/v1/matches/([0-9a-f]{32})/events")


class Gateway:
    def __init__(self, app: Flask, most_streams: int = MOST_STREAMS) -> None:
        self._flask = Requests(app)
        self._workers = app.extensions["workers"] = Workers(app)
        of_address = MOST_STREAMS_OF_ADDRESS if app.config.get("RATE_LIMIT") else most_streams
        with app.app_context():
            self.audience = Audience(db.engine, most_streams, of_address)
        self._relay = Relay(self._flask, self.audience)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["method"] == "GET" and (found := _EVENTS.fullmatch(scope["path"])):
            viewer = self.audience.join(found[1], household((scope.get("client") or [""])[0]))
            try:
                await self._stream(viewer, scope | {VIEWER: viewer}, receive, send)
            finally:
                self.audience.leave(viewer)
        else:
            shared = await self._relay.reply(scope) if scope["method"] == "GET" else None
            for message in shared or await self._flask.answer(scope, receive):
                await send(message)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self.audience.open()
        loop = asyncio.get_running_loop()

        # uvicorn waits for every reply to end before it announces a shutdown, and a stream never ends by itself.
        def stop(number: int, frame: object) -> None:
            loop.call_soon_threadsafe(self.audience.close)
            uvicorns[number](number, frame)

        uvicorns: dict[int, Any] = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
        # A worker whose supervisor was killed would otherwise keep the port for ever.
        when_parent_ends(lambda: signal.raise_signal(signal.SIGTERM))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self.audience.close()
        self._workers.close()
        await send({"type": "lifespan.shutdown.complete"})

    async def _stream(self, viewer: Viewer, scope: Message, receive: Receive, send: Send) -> None:
        """Flask makes the checks and the first event, or the refusal."""
        start, first = await self._flask.ask(scope)
        if streaming := start["status"] == 200:
            start["headers"] = [each for each in start["headers"] if each[0] != b"content-length"]
        await send(start)
        await send(first | {"more_body": streaming})
        if not streaming:
            return
        leaving = asyncio.create_task(_until_closed(viewer, receive))
        try:
            while not viewer.gone:
                await viewer.woken.wait()
                viewer.woken.clear()
                # Revisions are consecutive, so news that came late, twice or not at all still gives each one once.
                owed = range(viewer.sent + 1, viewer.latest + 1)
                viewer.sent += len(owed)
                body = b"".join(map(event, owed)) or b":\n\n"
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            leaving.cancel()


async def _until_closed(viewer: Viewer, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    viewer.dismiss()
