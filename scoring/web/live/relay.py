"""Answers watch pages without troubling Flask. They are most of a night's requests, and a room asks all at once."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

from scoring.web.live.audience import Audience

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

# A renamed player or an evening's next match raises no revision, so a reply is shared only this long.
SHARED_SECONDS = 1
_WATCH = re.compile("/w/([0-9a-f]{32})(?:/tv|/flat)?")
_OPTIONS = re.compile(rb"(?:^|;) *((?:lang|us)=[^;]*)")
_NOTHING_NEW: list[Message] = [
    {"type": "http.response.start", "status": 204, "headers": [(b"cache-control", b"no-store")]},
    {"type": "http.response.body"},
]


class Relay:
    def __init__(self, flask: App, audience: Audience) -> None:
        self._flask, self._audience = flask, audience
        self._shared: dict[tuple[object, ...], asyncio.Task[list[Message]]] = {}

    async def reply(self, scope: Message, receive: Receive) -> list[Message] | None:
        """None if this request must go to Flask by itself."""
        if not (found := _WATCH.fullmatch(scope["path"])):
            return None
        asked = parse_qs(scope["query_string"].decode("latin1"))
        if "shown" not in asked or not (revision := self._audience.revision_of(found[1])):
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
        first = key not in self._shared
        if first:
            self._shared[key] = asyncio.create_task(self._ask(scope, receive))
            asyncio.get_running_loop().call_later(SHARED_SECONDS, self._shared.pop, key)
        start, *body = await asyncio.shield(self._shared[key])
        if first:
            return [start, *body]
        # A refusal or a cookie belongs to the viewer that it was made for.
        plain = [header for header in start["headers"] if header[0] != b"set-cookie"]
        return [start | {"headers": plain}, *body] if start["status"] == 200 else None

    async def _ask(self, scope: Message, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._flask(scope, receive, keep)
        return messages
