"""The address by which a hosted Qaid is known, whatever name the proxy reaches it by."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from scoring.storage.database import Unusable

_ORIGIN = re.compile(r"(https?)://((?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)/?")


def public_url(given: str) -> str:
    given = given.strip().lower()
    if given and not _ORIGIN.fullmatch(given):
        raise Unusable("QAID_PUBLIC_URL must be like https://qaid.example.org, with no path after the name.")
    return given.rstrip("/")


def install(app: Flask) -> None:
    if not app.config["PUBLIC_URL"]:
        return
    scheme, _, host = app.config["PUBLIC_URL"].partition("://")
    inner = app.wsgi_app

    # Links, QR codes and cookies are all made from the request, so it is the one place to put this right.
    def at_public_url(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ.update({"wsgi.url_scheme": scheme, "HTTP_HOST": host})
        return inner(environ, start_response)

    app.wsgi_app = at_public_url  # type: ignore[method-assign]
