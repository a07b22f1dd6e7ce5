"""Answers a crowd's polls on the event loop. A room asks all at once, and one reply from Flask serves it."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import parse_qs

from scoring.web.serving.audience import Audience
from scoring.web.serving.requests import Message, Requests, bare_reply

# Unless the reply's `Qaid-Shared` header allows longer.
SHARED_SECONDS = 1
_WATCH = re.compile("/w/([0-9a-f]{32})(?:/tv|/flat)?")
_HALL = re.compile("/t/[0-9a-f]{32}")
_BOARD = re.compile(_HALL.pattern + "/board/(?:ar|en)/[a-z]{1,12}")
_OPTIONS = re.compile(rb"(?:^|;) *((?:lang|us)=[^;]*)")
_NOTHING_NEW = bare_reply(204, b"cache-control", b"no-store")


class Relay:
    def __init__(self, flask: Requests, audience: Audience) -> None:
        self._flask, self._audience = flask, audience
        self._shared: dict[tuple[object, ...], asyncio.Task[list[Message]]] = {}
        # One at a time, or a crowd that scans a poster would stand before every save in the queue for threads.
        self._entrance, self._drawing = asyncio.Lock(), asyncio.Lock()

    async def reply(self, scope: Message) -> list[Message] | None:
        """None if this request must go to Flask by itself."""
        asked = parse_qs(scope["query_string"].decode("latin1"))
        if found := _WATCH.fullmatch(scope["path"]):
            return await self._watch(found[1], scope, asked)
        if _BOARD.fullmatch(scope["path"]):
            return await self._board(scope, asked)
        return await self._in_turn(self._entrance, scope) if _HALL.fullmatch(scope["path"]) else None

    async def _watch(self, match_id: str, scope: Message, asked: dict[str, list[str]]) -> list[Message] | None:
        if "shown" not in asked or not (revision := self._audience.revision_of(match_id)):
            return None
        # The viewer's stream may be held by a process that got the news before this one.
        if asked.get("heard", [str(revision)]) != [str(revision)]:
            return None
        # Only the database knows whether the table has gone on to another match, or its queue has changed.
        if asked["shown"] == [str(revision)]:
            return None if "evening" in asked or "around" in asked else _NOTHING_NEW
        headers = dict(scope["headers"])
        options = tuple(_OPTIONS.findall(headers.get(b"cookie", b"")))
        key = (scope["path"], scope["query_string"], revision, options, headers.get(b"accept-encoding"))
        reply = await self._once(key, partial(self._flask.ask, scope))
        # A refusal may belong to the viewer that it was made for.
        return reply if reply[0]["status"] == 200 else None

    async def _board(self, scope: Message, asked: dict[str, list[str]]) -> list[Message]:
        headers = dict(scope["headers"])
        encoding = b"gzip" if b"gzip" in headers.get(b"accept-encoding", b"") else b"identity"
        # Asked as nobody, so that nothing of one viewer's can reach another.
        plain = {"headers": [(b"host", headers.get(b"host", b"")), (b"accept-encoding", encoding)], "query_string": b""}
        reply = await self._once((scope["path"], encoding), partial(self._in_turn, self._drawing, scope | plain))
        stamp = dict(reply[0]["headers"]).get(b"qaid-board", b"").decode()
        return _NOTHING_NEW if asked.get("shown") == [stamp] else reply

    async def _in_turn(self, turn: asyncio.Lock, scope: Message) -> list[Message]:
        async with turn:
            return await self._flask.ask(scope)

    async def _once(self, key: tuple[object, ...], ask: Callable[[], Awaitable[list[Message]]]) -> list[Message]:
        async def share() -> list[Message]:
            seconds = SHARED_SECONDS
            try:
                start, *body = await ask()
                seconds = int(dict(start["headers"]).get(b"qaid-shared", seconds))
                return [start | {"headers": [each for each in start["headers"] if each[0] != b"set-cookie"]}, *body]
            finally:
                asyncio.get_running_loop().call_later(seconds, self._shared.pop, key)

        if key not in self._shared:
            self._shared[key] = asyncio.create_task(share())
        return await asyncio.shield(self._shared[key])
