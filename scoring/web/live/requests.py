"""Hands whole requests to Flask and takes whole replies back, so that its threads never wait for a phone."""

import asyncio
import io
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.wsgi import ClosingIterator, FileWrapper

from referee.rulings import Fault, Refusal
from scoring.formats.documents import MOST_BYTES
from scoring.progress import QUIET_SECONDS
from scoring.storage.database import THREADS
from scoring.storage.disk import is_full
from scoring.web.errors import refused
from scoring.web.live.aside import Aside
from scoring.web.live.bodies import Unread, receive_body
from scoring.web.live.relay import Message, Receive, Send
from scoring.web.long_work import OFFER, WORK
from scoring.web.work_folders import Work

MOST_UPLOADS = 64
_PIECE = 256 * 1024
# Keys of the scope: the body as a file, and the code of a fault that Flask is only to put into words.
_BODY, _FAULT = "qaid.body", "qaid.fault"


class Requests:
    def __init__(self, app: Flask) -> None:
        self._app, self.aside, self._uploads = app, Aside(app), 0
        self._threads = ThreadPoolExecutor(THREADS, "WSGI")

    async def flask(self, scope: Message, receive: Receive, send: Send) -> None:
        """Flask as an ASGI app, for requests that have no body and are never long work."""
        await _send_all(await self._ask(scope), send)

    async def answer(self, scope: Message, receive: Receive, send: Send) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        if scope["method"] in ("GET", "HEAD"):
            await self._whole(scope, io.BytesIO(), 0, send)
        elif declared <= MOST_BYTES:
            await self._with_body(scope, receive, MOST_BYTES, send)
        else:
            await self._upload(scope, receive, declared, send)

    async def _upload(self, scope: Message, receive: Receive, size: int, send: Send) -> None:
        """Each route has its own limit, so Flask is asked before so large a body is taken."""
        refusal = await self._ask(scope | {_BODY: (unread := Unread())})
        if not unread.wanted:
            await _send_all(refusal, send)
        elif self._uploads >= MOST_UPLOADS:
            await self._refuse(scope, "work_busy", send)
        else:
            self._uploads += 1
            try:
                await self._with_body(scope, receive, size, send)
            finally:
                self._uploads -= 1

    async def _with_body(self, scope: Message, receive: Receive, most: int, send: Send) -> None:
        with SpooledTemporaryFile(MOST_BYTES, dir=self._app.instance_path) as body:
            try:
                # WSGI knows no chunks. A chunked body that is still coming is declared too large for any route.
                length = body.tell() if await receive_body(receive, body, most) else 2**62
                body.seek(0)
            except EOFError:
                pass
            except TimeoutError:
                await _send_all(_bare(408, b"connection", b"close"), send)
            except OSError as error:
                if not is_full(error):
                    raise
                await self._refuse(scope, "disk_full", send)
            else:
                await self._whole(scope, body, length, send)

    async def _whole(self, scope: Message, body: IO[bytes], length: int, send: Send) -> None:
        headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
        offer = self.aside.offer()
        given = {"headers": [*headers, (b"content-length", b"%d" % length)], _BODY: body, OFFER: offer}
        reply = await self._ask(scope | given)
        if offer.work is None:
            await _send_all(reply, send)
            return
        working = await self.aside.start(offer.work, offer.environ, body)
        await asyncio.wait([working], timeout=QUIET_SECONDS if _is_navigation(scope) else None)
        if working.done():
            await self._deliver(scope, offer.work, send)
        else:
            await _send_all(_bare(303, b"location", _progress_address(scope, offer.work)), send)

    async def _deliver(self, scope: Message, work: Work, send: Send) -> None:
        try:
            if not (head := work.head):
                await self._refuse(scope, work.broken_by or "work_broken_off", send)
                return
            with work.reply.open("rb") as reply:
                await send({"type": "http.response.start", "status": head.status, "headers": _encoded(head.headers)})
                while piece := reply.read(_PIECE):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
                await send({"type": "http.response.body"})
        finally:
            work.remove()

    async def _refuse(self, scope: Message, code: str, send: Send) -> None:
        await _send_all(await self._ask(scope | {_FAULT: code}), send)

    async def _ask(self, scope: Message) -> list[Message]:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._reply, scope)

    def _reply(self, scope: Message) -> list[Message]:
        """Not a2wsgi's middleware, whose thread waits for the event loop at each piece of a reply."""
        start: Message = {"type": "http.response.start"}
        pieces: list[bytes] = []

        def start_response(status: str, headers: list[tuple[str, str]], _: Any = None, /) -> Callable[[bytes], None]:
            start.update(status=int(status[:3]), headers=_encoded(headers))
            return pieces.append

        environ: Any = build_environ(scope, scope[_BODY] if _BODY in scope else io.BytesIO())  # type: ignore[arg-type]
        # a2wsgi gives standard output for errors.
        environ["wsgi.errors"], environ["wsgi.file_wrapper"] = sys.stderr, _in_large_pieces
        with closing(ClosingIterator(self._wsgi(environ, start_response))) as body:
            pieces.extend(body)
        return [start, {"type": "http.response.body", "body": b"".join(pieces)}]

    def _wsgi(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        scope = environ["asgi.scope"]
        if _FAULT not in scope:
            return self._app(environ, start_response)
        with self._app.request_context(environ):
            return self._app.process_response(refused(Refusal(Fault(scope[_FAULT]))))(environ, start_response)


def _is_navigation(scope: Message) -> bool:
    """A person is looking at the browser's window. A program or a script would take a progress page for the reply."""
    headers = dict(scope["headers"])
    asks_for_page = headers.get(b"accept", b"").startswith(b"text/html") and b"hx-request" not in headers
    return asks_for_page and not scope["path"].startswith("/api/")


def _progress_address(scope: Message, work: Work) -> bytes:
    # A form on the page that earlier work ended with is sent to that work's address.
    name = f"{WORK}=".encode()
    fields = [each for each in scope["query_string"].split(b"&") if each and not each.startswith(name)]
    return b"/%b?%b" % (quote(scope["path"].lstrip("/")).encode(), b"&".join([*fields, name + work.id.encode()]))


def _in_large_pieces(file: IO[bytes], _: Any = None) -> FileWrapper:
    return FileWrapper(file, _PIECE)


def _bare(status: int, header: bytes, value: bytes) -> list[Message]:
    headers = [(header, value), (b"content-length", b"0")]
    return [{"type": "http.response.start", "status": status, "headers": headers}, {"type": "http.response.body"}]


def _encoded(headers: list[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    return [(name.lower().encode("latin1"), value.strip().encode("latin1")) for name, value in headers]


async def _send_all(messages: list[Message], send: Send) -> None:
    for message in messages:
        await send(message)
