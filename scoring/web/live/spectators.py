"""Answers a tournament's spectators from one drawing of each board, without troubling Flask.

A large tournament's boards are drawn by a side process, so that drawing never holds the interpreter that saves hands.
"""

import asyncio
import logging
import re
from typing import Any, cast
from urllib.parse import parse_qs

from flask import Flask
from werkzeug.test import Client

from scoring.side_process import Ended, SideProcess
from scoring.web.live.relay import App, Message, Receive
from scoring.web.replay import SETTINGS, side_app

# A hall of 256 tables changes several times a second, so a board is shared for a time and not for a revision.
SHARED_SECONDS = 4
# In a large hall these boards cost the most to draw, and send nobody to a table.
_RESULTS, RESULTS_SECONDS = ("/groups", "/bracket", "/fixtures"), 12
NICENESS, MOST_SECONDS = 15, 60
# With no large board asked for in this time, the side process gives its memory back.
IDLE_SECONDS = 300
_BOARD = re.compile(r"/t/([0-9a-f]{32})/board/(?:ar|en)/[a-z]{1,12}")
_WATCH = re.compile(r"/t/[0-9a-f]{32}")
_NOTHING_NEW: list[Message] = [
    {"type": "http.response.start", "status": 204, "headers": [(b"cache-control", b"no-store")]},
    {"type": "http.response.body"},
]
_log = logging.getLogger("qaid")


def draw(settings: dict[str, Any], path: str, encoding: str) -> list[Message]:
    """What the side process does."""
    reply = Client(side_app(**settings), use_cookies=False).get(path, headers={"Accept-Encoding": encoding})
    headers = [(name.lower().encode("latin1"), value.encode("latin1")) for name, value in reply.headers]
    start = {"type": "http.response.start", "status": reply.status_code, "headers": headers}
    return [start, {"type": "http.response.body", "body": reply.data}]


class Boards:
    def __init__(self, app: Flask, flask: App) -> None:
        self._flask = flask
        self._settings = {name: app.config[name] for name in SETTINGS} | {"DATA_FOLDER": app.instance_path}
        self._shared: dict[tuple[str, str], asyncio.Task[list[Message]]] = {}
        # The tournaments whose boards have said that they are large.
        self._large: set[str] = set()
        self._process, self._turn = SideProcess(f"{__name__}:{draw.__name__}", NICENESS), asyncio.Lock()
        self._door = asyncio.Lock()
        self._idle: asyncio.TimerHandle | None = None

    def close(self) -> None:
        self._large.clear()
        self._process.close()

    async def reply(self, scope: Message, receive: Receive) -> list[Message] | None:
        """None if this request must go to Flask by itself."""
        if _WATCH.fullmatch(scope["path"]):
            # One at a time, or a crowd that scans the poster would stand before every save in the queue for threads.
            async with self._door:
                return await self._ask(scope, receive)
        if not (found := _BOARD.fullmatch(scope["path"])):
            return None
        encoding = "gzip" if b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"") else "identity"
        if (key := (scope["path"], encoding)) not in self._shared:
            self._shared[key] = asyncio.create_task(self._drawn(found[1], scope, receive, encoding))
            later = asyncio.get_running_loop().call_later
            seconds = RESULTS_SECONDS if found[1] in self._large and key[0].endswith(_RESULTS) else SHARED_SECONDS
            self._shared[key].add_done_callback(lambda _: later(seconds, self._shared.pop, key))
        start, *body = await asyncio.shield(self._shared[key])
        if start["status"] != 200:
            return None
        shown = parse_qs(scope["query_string"].decode("latin1")).get("shown")
        stamp = dict(start["headers"]).get(b"qaid-board", b"").decode()
        return _NOTHING_NEW if shown == [stamp] else [start, *body]

    async def _drawn(self, tournament_id: str, scope: Message, receive: Receive, encoding: str) -> list[Message]:
        messages = await self._aside(scope["path"], encoding) if tournament_id in self._large else None
        messages = messages or await self._here(scope, receive, encoding)
        if b"qaid-large" in dict(messages[0]["headers"]):
            self._large.add(tournament_id)
            self._close_when_idle()
        return messages

    def _close_when_idle(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)

    async def _aside(self, path: str, encoding: str) -> list[Message] | None:
        async with self._turn:
            try:
                asking = asyncio.to_thread(self._process.ask, self._settings, path, encoding, seconds=MOST_SECONDS)
                return cast("list[Message] | None", await asking)
            except (Ended, OSError) as error:
                _log.warning("The process that draws boards ended: %s", error)
                return None

    async def _here(self, scope: Message, receive: Receive, encoding: str) -> list[Message]:
        # Asked as nobody, so that nothing of one viewer's can reach another.
        plain = [(b"host", dict(scope["headers"]).get(b"host", b"")), (b"accept-encoding", encoding.encode())]
        return await self._ask(scope | {"headers": plain, "query_string": b""}, receive)

    async def _ask(self, scope: Message, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._flask(scope, receive, keep)
        return messages
