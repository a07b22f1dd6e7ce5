"""Serves `static/` under an address that changes with its contents, so that phones keep it for good."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request

from scoring.storage.database import CHECKOUT, IN_CHECKOUT

# An editable install holds stale copies, so the checkout comes first.
HOME = CHECKOUT if IN_CHECKOUT else Path(__file__).parents[1]
STATIC = HOME / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_TEXT = (".js", ".css", ".svg")


def install(app: Flask) -> None:
    app.add_url_rule("/static/<release>/<path:name>", "static", _serve)


@cache
def files() -> dict[str, bytes]:
    found = (path for path in sorted(STATIC.rglob("*")) if path.is_file())
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in found}


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, data in files().items():
        digest.update(name.encode() + data)
    return digest.hexdigest()[:8]


def asset(name: str) -> str:
    return f"{request.script_root}/static/{version()}/{name}"


@cache
def _packed(name: str, encoding: str) -> bytes:
    if encoding == "gzip":
        return gzip.compress(files()[name], mtime=0)
    import brotli

    return bytes(brotli.compress(files()[name]))


def _serve(release: str, name: str) -> Response:
    if name not in files():
        abort(404)
    kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "text/plain"
    encoding = request.accept_encodings.best_match(("br", "gzip")) if name.endswith(_TEXT) else None
    response = Response(_packed(name, encoding) if encoding else files()[name], mimetype=kind)
    if encoding:
        response.content_encoding = encoding
    response.vary.add("Accept-Encoding")
    # A page from another release still gets a file, but must not keep it under the wrong address.
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if release == version() else "no-store"
    return response
