"""Hands whole requests to Flask and takes whole replies back, so that its threads never wait for a phone."""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from scoring.formats.documents import MOST_BYTES, MOST_UPLOAD
from scoring.storage.database import THREADS
from scoring.storage.disk import is_full
from scoring.web.errors import FAULT

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MOST_UPLOADS = 64
BODY_SECONDS = 30
# The slowest pace that earns an upload more time, in bytes a second.
SLOWEST = 2048
_PIECE = 64 * 1024


class Requests:
    def __init__(self, app: Flask) -> None:
        self._folder, self._uploads = app.instance_path, 0

        def wsgi(environ: Any, start_response: Any) -> Any:
            # a2wsgi gives standard output for errors.
            return app(environ | {"wsgi.errors": sys.stderr}, start_response)

        # An unbounded queue: a thread must not wait for the event loop to take each piece of a reply.
        self._flask: Any = WSGIMiddleware(wsgi, workers=THREADS, send_queue_size=0)

    async def answer(self, scope: Message, receive: Receive) -> list[Message]:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        most = MOST_UPLOAD if scope["path"].endswith("/import") else MOST_BYTES
        # Flask refuses a body by its declared length, so one that is too large is never taken.
        if scope["method"] in ("GET", "HEAD") or declared > most:
            return await self.ask(scope)
        is_upload = declared > MOST_BYTES
        if is_upload and self._uploads >= MOST_UPLOADS:
            return await self.ask(scope | {FAULT: "work_busy"})
        self._uploads += is_upload
        try:
            return await self._with_body(scope, receive, max(declared, MOST_BYTES))
        finally:
            self._uploads -= is_upload

    async def _with_body(self, scope: Message, receive: Receive, most: int) -> list[Message]:
        with SpooledTemporaryFile(MOST_BYTES, dir=self._folder) as body:
            try:
                # WSGI knows no chunks. A chunked body that is still coming is declared too large for any route.
                length = body.tell() if await receive_body(receive, body, most) else 2**62
                body.seek(0)
            except EOFError:
                return []
            except TimeoutError:
                return bare_reply(408, b"connection", b"close")
            except OSError as error:
                if not is_full(error):
                    raise
                return await self.ask(scope | {FAULT: "disk_full"})
            headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
            return await self.ask(scope | {"headers": [*headers, (b"content-length", b"%d" % length)]}, body)

    async def ask(self, scope: Message, body: IO[bytes] | None = None) -> list[Message]:
        sent, reply = body or io.BytesIO(), list[Message]()

        async def give() -> Message:
            piece = sent.read(_PIECE)
            return {"type": "http.request", "body": piece, "more_body": len(piece) == _PIECE}

        async def take(message: Message) -> None:
            reply.append(message)

        await self._flask(scope, give, take)
        return [reply[0], {"type": "http.response.body", "body": b"".join(each["body"] for each in reply[1:])}]


async def receive_body(receive: Receive, into: IO[bytes], most: int) -> bool:
    """False if it stopped at more than `most` bytes. Raises TimeoutError, or EOFError if the phone hung up."""
    now = asyncio.get_running_loop().time
    began = now()
    while into.tell() <= most:
        async with asyncio.timeout_at(BODY_SECONDS + min(now(), began + into.tell() / SLOWEST)):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise EOFError
        into.write(message.get("body", b""))
        if not message.get("more_body"):
            return True
    return False


def bare_reply(status: int, header: bytes, value: bytes) -> list[Message]:
    headers = [(header, value), *[(b"content-length", b"0")] * (status != 204)]
    return [{"type": "http.response.start", "status": status, "headers": headers}, {"type": "http.response.body"}]
