"""Offers the pocket edition at /pocket/, on a server that has its build."""

import os
from pathlib import Path

from flask import Blueprint, Response, abort, current_app, jsonify, send_from_directory, url_for
from flask_wtf.csrf import generate_csrf

from scoring.web.visitor import phone

pages = Blueprint("pocket", __name__, url_prefix="/pocket")
# A host's own table of types may be wrong about these, and a browser refuses a worker or a module of the wrong type.
_TYPES = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}


def _folder() -> Path:
    return Path(os.environ.get("QAID_POCKET") or Path(current_app.instance_path, "pocket")).expanduser().resolve()


@pages.app_template_global()
def pocket_offered() -> bool:
    return (_folder() / "service-worker.js").is_file()


@pages.before_request
def _must_be_built() -> None:
    if not pocket_offered():
        abort(404)


@pages.get("/", defaults={"name": "index.html"})
@pages.get("/<path:name>")
def file(name: str) -> Response:
    return send_from_directory(_folder(), name, mimetype=_TYPES.get(Path(name).suffix))


@pages.get("/host.json")
def host() -> Response:
    """Tells the pocket how to hand its book to this server."""
    phone()
    return jsonify({"import": url_for("importing.take"), "token": generate_csrf()})
