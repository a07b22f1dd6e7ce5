"""Closes connections that have fallen silent. uvicorn does so only between two requests."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

SILENT_SECONDS = 30


class Connection(HttpToolsProtocol):
    """A request's head must arrive whole in time, and a reply must go on being read. The gateway times bodies."""

    _head_due: asyncio.TimerHandle | None = None
    _reading_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def data_received(self, data: bytes) -> None:
        # Any byte stops uvicorn's own timer, even one that begins no request.
        if self.cycle is None or self.cycle.response_complete:
            self._await_head()
        super().data_received(data)

    def on_headers_complete(self) -> None:
        if self._head_due:
            self._head_due.cancel()
            self._head_due = None
        super().on_headers_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._await_reading(self.transport.get_write_buffer_size() + 1)

    def resume_writing(self) -> None:
        if self._reading_due:
            self._reading_due.cancel()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in filter(None, (self._head_due, self._reading_due)):
            timer.cancel()
        super().connection_lost(exc)

    def _await_head(self) -> None:
        self._head_due = self._head_due or self.loop.call_later(SILENT_SECONDS, self.transport.abort)

    def _await_reading(self, unread_before: int) -> None:
        if (unread := self.transport.get_write_buffer_size()) == unread_before:
            self.transport.abort()
        else:
            self._reading_due = self.loop.call_later(SILENT_SECONDS, self._await_reading, unread)
