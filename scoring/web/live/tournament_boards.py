"""Answers a tournament's spectators from one drawing of each board, without troubling Flask."""

import asyncio
import re
from urllib.parse import parse_qs

from scoring.web.live.relay import App, Message, Receive

# A hall of 256 tables changes several times a second, so a board is shared for a time and not for a revision.
SHARED_SECONDS = 4
_BOARD = re.compile(r"/t/[0-9a-f]{32}/board/(?:ar|en)/[a-z]{1,12}")
_NOTHING_NEW: list[Message] = [
    {"type": "http.response.start", "status": 204, "headers": [(b"cache-control", b"no-store")]},
    {"type": "http.response.body"},
]


class Boards:
    def __init__(self, flask: App) -> None:
        self._flask = flask
        self._shared: dict[tuple[str, bool], asyncio.Task[list[Message]]] = {}

    async def reply(self, scope: Message, receive: Receive) -> list[Message] | None:
        """None if this request must go to Flask by itself."""
        if not _BOARD.fullmatch(scope["path"]):
            return None
        headers = dict(scope["headers"])
        key = scope["path"], b"gzip" in headers.get(b"accept-encoding", b"")
        if key not in self._shared:
            # Asked as nobody, so that nothing of one viewer's can reach another.
            plain = [(b"host", headers.get(b"host", b"")), (b"accept-encoding", b"gzip" if key[1] else b"identity")]
            self._shared[key] = asyncio.create_task(self._ask(scope | {"headers": plain, "query_string": b""}, receive))
            asyncio.get_running_loop().call_later(SHARED_SECONDS, self._shared.pop, key)
        start, *body = await asyncio.shield(self._shared[key])
        if start["status"] != 200:
            return None
        shown = parse_qs(scope["query_string"]).get(b"shown")
        return _NOTHING_NEW if shown == [dict(start["headers"]).get(b"qaid-board")] else [start, *body]

    async def _ask(self, scope: Message, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._flask(scope, receive, keep)
        return messages
