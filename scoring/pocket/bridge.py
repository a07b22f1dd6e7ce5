"""The app as a function from a browser's request to its reply, with no server between them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urldefrag, urlsplit

from flask import Response
from werkzeug.test import EnvironBuilder

from referee.rulings import Fault, Refusal
from scoring.pocket import pages, rescued
from scoring.pocket.phone import Phone
from scoring.storage.database import db
from scoring.web.errors import refused
from scoring.web.factory import create_app

Headers = Iterable[tuple[str, str]]


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class Bridge:
    """`address` is the app's own, such as https://example.org/qaid/app. All that it stores is in `folder`."""

    def __init__(self, folder: Path, address: str) -> None:
        self._address, root = address, urlsplit(address).path
        # Named outright, or a build on a server would draw its pages in the database of the environment.
        stored = {"DATA_FOLDER": folder, "SQLALCHEMY_DATABASE_URI": f"sqlite:///{folder / 'qaid.db'}"}
        self.app = create_app(stored | {"ALONE": True, "RATE_LIMIT": False, "APPLICATION_ROOT": root})
        self.app.session_interface = self._phone = Phone(folder / "phone.json")
        self.app.register_blueprint(pages.pages)
        self.app.before_request(rescued.take_database)

    def answer(self, method: str, url: str, headers: Headers = (), body: bytes = b"") -> Reply:
        return self._reply(Response.from_app(self.app, self._environ(method, url, headers, body), buffered=True))

    def take_back(self, method: str, url: str, headers: Headers, code: str) -> Reply:
        """The browser could not store a change, and has put the files back. The reply says why, by a fault's code."""
        self._phone.read()
        with self.app.request_context(self._environ(method, url, headers, b"")):
            db.engine.dispose()
            return self._reply(self.app.process_response(refused(Refusal(Fault(code)), 507)))

    def _environ(self, method: str, url: str, headers: Headers, body: bytes) -> dict[str, Any]:
        path, _, query = urldefrag(url).url.removeprefix(self._address).partition("?")
        asked = EnvironBuilder(path, self._address, query, method, headers=list(headers), data=body)
        asked.headers["Cookie"] = self._phone.cookie_header
        # The reply never leaves the phone.
        asked.headers.remove("Accept-Encoding")
        return asked.get_environ()

    def _reply(self, response: Any) -> Reply:
        for cookie in response.headers.getlist("Set-Cookie"):
            self._phone.take_cookie(cookie)
        self._phone.write()
        response.headers.remove("Set-Cookie")
        if policy := response.headers.get("Content-Security-Policy"):
            # The shell shows every page in a frame.
            response.headers["Content-Security-Policy"] = policy.replace("ancestors 'none'", "ancestors 'self'")
        return Reply(response.status_code, list(response.headers), response.get_data())
