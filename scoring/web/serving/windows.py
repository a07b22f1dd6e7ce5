"""An event loop for Windows that goes on accepting after a phone has dropped a connection.

asyncio's own closes the listening socket at any failure to accept (cpython#93821). Its other loop stops at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

# ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT, ERROR_CONNECTION_ABORTED, WSAECONNABORTED and WSAECONNRESET.
_PHONE_LEFT = (64, 121, 1236, 10053, 10054)


def keep_accepting(proactor: Any) -> Any:
    accept = proactor.accept
    proactor.accept = lambda listener: asyncio.ensure_future(_next_connection(accept, listener))
    return proactor


async def _next_connection(accept: Callable[[socket.socket], Awaitable[object]], listener: socket.socket) -> object:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if getattr(error, "winerror", None) not in _PHONE_LEFT:
                raise


if sys.platform == "win32":

    def loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(keep_accepting(asyncio.IocpProactor()))
