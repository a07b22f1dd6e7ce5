"""The app as a function from a browser's request to its reply, with no server between them."""

import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from flask import Response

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
        self._address = urlsplit(address)
        # Named outright, or a build on a server would draw its pages in the database of the environment.
        stored = {"DATA_FOLDER": folder, "SQLALCHEMY_DATABASE_URI": f"sqlite:///{folder / 'qaid.db'}"}
        self.app = create_app(stored | {"ALONE": True, "RATE_LIMIT": False, "APPLICATION_ROOT": self._address.path})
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
        asked, root = urlsplit(url), self._address.path
        environ: dict[str, Any] = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers}
        # The reply never leaves the phone.
        environ.pop("HTTP_ACCEPT_ENCODING", None)
        return environ | {
            "REQUEST_METHOD": method,
            "SCRIPT_NAME": unquote(root, "latin-1"),
            "PATH_INFO": unquote(asked.path.removeprefix(root), "latin-1"),
            "QUERY_STRING": asked.query,
            "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": self._address.netloc,
            "HTTP_COOKIE": self._phone.cookie_header,
            "wsgi.url_scheme": self._address.scheme,
            "wsgi.input": io.BytesIO(body),
            "wsgi.errors": sys.stderr,
        }

    def _reply(self, response: Any) -> Reply:
        for cookie in response.headers.getlist("Set-Cookie"):
            self._phone.take_cookie(cookie)
        self._phone.write()
        response.headers.remove("Set-Cookie")
        if policy := response.headers.get("Content-Security-Policy"):
            # The shell shows every page in a frame.
            response.headers["Content-Security-Policy"] = policy.replace("ancestors 'none'", "ancestors 'self'")
        return Reply(response.status_code, list(response.headers), response.get_data())
