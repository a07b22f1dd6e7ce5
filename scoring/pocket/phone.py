"""The one visitor's cookies and session. A service worker sees no cookies, so they are kept in a file by the book."""

from pathlib import Path
from typing import Any

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin, session_json_serializer

from scoring.storage.database import new_id


class Phone(SessionInterface):
    """Its session is not signed and never expires: a wrong clock must not part a keeper from his matches."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.read()

    def read(self) -> None:
        self._text = self._path.read_text(encoding="utf-8") if self._path.exists() else ""
        stored = session_json_serializer.loads(self._text or "{}")
        self._session: dict[str, Any] = stored.get("session") or {"phone": new_id()}
        self._cookies: dict[str, str] = stored.get("cookies", {})

    def write(self) -> None:
        text = session_json_serializer.dumps({"session": self._session, "cookies": self._cookies})
        if text != self._text:
            self._path.write_text(text, encoding="utf-8")
            self._text = text

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    def take_cookie(self, header: str) -> None:
        name, _, value = header.partition(";")[0].partition("=")
        self._cookies[name] = value
        if not value:
            del self._cookies[name]

    def open_session(self, app: Flask, request: Request) -> SessionMixin:
        return SecureCookieSession(self._session)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        self._session = dict(session)
