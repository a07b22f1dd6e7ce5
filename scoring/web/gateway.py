"""The ASGI app around Flask. It does the waiting, so that no thread is held by a viewer or a slow phone."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from scoring.book.database import THREADS, db
from scoring.web.audience import MOST_STREAMS, MOST_STREAMS_OF_ADDRESS, Audience, Viewer

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

VIEWER = "qaid.viewer"
_EVENTS = re.compile("/api/v1/matches/([0-9a-f]{32})/events")


def event(revision: int) -> bytes:
    return b'data: {"revision": %d}\n\n' % revision


class Gateway:
    def __init__(self, app: Flask, most_streams: int = MOST_STREAMS) -> None:
        self._flask: Any = WSGIMiddleware(app, workers=THREADS)  # type: ignore[arg-type]
        of_address = MOST_STREAMS_OF_ADDRESS if app.config.get("RATE_LIMIT") else most_streams
        with app.app_context():
            self.audience = Audience(db.engine, most_streams, of_address)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and (found := _EVENTS.fullmatch(scope["path"])):
            viewer = self.audience.join(found[1], (scope.get("client") or [""])[0])
            try:
                await self._stream(viewer, scope | {VIEWER: viewer}, receive, send)
            finally:
                self.audience.leave(viewer)
        else:
            await self._flask(scope, receive, send)

    async def _stream(self, viewer: Viewer, scope: Message, receive: Receive, send: Send) -> None:
        """Flask makes the checks and the first event, or the refusal."""
        streaming = False

        async def hold_open(message: Message) -> None:
            nonlocal streaming
            if message["type"] == "http.response.start" and message["status"] == 200:
                streaming = True
                message["headers"] = [each for each in message["headers"] if each[0] != b"content-length"]
            await send(message | {"more_body": True} if streaming else message)

        await self._flask(scope, receive, hold_open)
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
