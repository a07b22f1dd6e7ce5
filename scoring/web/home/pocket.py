"""Offers the pocket edition at /pocket/, on a server that has its build."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Blueprint, abort, current_app, jsonify, redirect, request, send_from_directory, url_for
from flask_wtf.csrf import generate_csrf
from werkzeug import Response

from scoring.storage.diwaniyas import diwaniyas_of
from scoring.storage.evenings.defaults import usual_group
from scoring.storage.evenings.starting import play_in
from scoring.storage.evenings.store import going_evening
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


@pages.get("/app/", defaults={"page": ""})
@pages.get("/app/<path:page>")
def inner_page(page: str) -> Response:
    """A link to one of the pocket's pages, on a phone that has never opened the pocket."""
    query = f"?{request.query_string.decode('latin-1')}".rstrip("?")
    return redirect(url_for("pocket.file", _anchor=f"/{page}{query}"))


@pages.get("/host.json")
def host() -> Response:
    """Tells the pocket how to hand its book to this server."""
    phone()
    return jsonify({"import": url_for("importing.take"), "token": generate_csrf()})


def _group_joined(phone_id: str) -> str | None:
    evening = going_evening(phone_id)
    return evening.group_id if evening else usual_group(phone_id)


@contextmanager
def staying_in_diwaniya(phone_id: str, zone: str) -> Iterator[None]:
    """A pocket's book brings the phone's latest evening, which would otherwise take its next match."""
    before = _group_joined(phone_id)
    is_diwaniya = any(group.id == before for group in diwaniyas_of(phone_id))
    yield
    if is_diwaniya and _group_joined(phone_id) != before:
        play_in(phone_id, zone, before)
