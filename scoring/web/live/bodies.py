"""Receives a request's body on the event loop, so that a slow phone holds no thread."""

import asyncio
import io
from typing import IO, Any

from flask import Response, abort

from scoring.web.live.relay import Receive

BODY_SECONDS = 30
# The slowest pace that earns an upload more time, in bytes a second.
SLOWEST = 2048


class Unread(io.RawIOBase):
    """Stands in for a body that has not been received, to learn whether its route would read one so large."""

    wanted = False

    def readinto(self, buffer: Any) -> int:
        self.wanted = True
        # Ending the body here would have a refusal drawn, which nobody is sent.
        abort(Response(status=202))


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
