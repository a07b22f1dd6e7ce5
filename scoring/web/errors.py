"""Turns refusals and failures into replies: JSON for programs and scripts, a page for people."""

from pathlib import PurePosixPath
from urllib.parse import quote

from flask import Flask, Response, current_app, jsonify, make_response, redirect, request
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DBAPIError, TimeoutError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from referee.rulings import Fault, Refusal
from scoring.formats.sheets import write_refusal
from scoring.play.refusals import Conflict, NotFound
from scoring.storage.database import db, first_line, refers_to_deleted
from scoring.storage.disk import is_full
from scoring.web.access import NoKey, WrongKey
from scoring.web.templating import page
from scoring.web.visitor import in_api, translator_for
from scoring.wording.translator import Translator

# The key, in the ASGI scope, of a fault that the gateway met and Flask is only to put into words.
FAULT = "qaid.fault"
_STATUSES = {NoKey: 401, WrongKey: 403, NotFound: 404, Conflict: 409}
_BY_CODE = {
    "bad_request": 400,
    "not_json": 400,
    "not_text": 400,
    "empty_file": 400,
    "too_large": 413,
    "archive_too_large": 413,
    "line_too_long": 413,
    "printer_busy": 429,
    "quota_used": 429,
    "work_busy": 429,
    "work_broken_off": 503,
    "disk_full": 503,
}
_RETRY_SECONDS = {"printer_busy": 3, "work_busy": 30, "quota_used": 3600}
_HTTP_CODES = {404: "no_such_page", 405: "wrong_method", 413: "body_too_large", 429: "too_fast", 500: "server_error"}


def install(app: Flask) -> None:
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(_refuse_for_gateway)
    app.register_error_handler(Refusal, refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(MethodNotAllowed, _wrong_method)
    app.register_error_handler(DBAPIError, _storage_failed)
    app.register_error_handler(TimeoutError, _storage_failed)
    app.register_error_handler(OSError, _disk_failed)


def _refuse_for_gateway() -> None:
    if code := request.environ.get("asgi.scope", {}).get(FAULT):
        raise Refusal(Fault(code))


def status_of(refusal: Refusal) -> int:
    by_kind = (status for kind, status in _STATUSES.items() if isinstance(refusal, kind))
    return next(by_kind, _BY_CODE.get(refusal.faults[0].code, 422))


def refused(refusal: Refusal, status: int = 0, translator: Translator | None = None) -> Response:
    translator = translator or translator_for()
    if in_api() or request.path == "/health" or request.accept_mimetypes.best == "application/json":
        response = jsonify(write_refusal(refusal, translator))
    elif "HX-Request" in request.headers:
        response = make_response(page("parts/refused.html", translator=translator, faults=refusal.faults))
        response.headers["HX-Reswap"] = "none"
    else:
        gone = isinstance(refusal, NotFound)
        response = make_response(page("refused.html", translator=translator, faults=refusal.faults, gone=gone))
    response.status_code = status or status_of(refusal)
    if seconds := _RETRY_SECONDS.get(refusal.faults[0].code):
        response.headers["Retry-After"] = str(seconds)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _http_error(error: HTTPException) -> Response:
    code = "stale_form" if isinstance(error, CSRFError) else _HTTP_CODES.get(error.code or 0, "bad_request")
    response = refused(Refusal(Fault(code)), error.code or 500)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _wrong_method(error: MethodNotAllowed) -> Response:
    """Back or a reload asks for the address at which a form was answered. It leads to the nearest page above it."""
    if request.method != "GET" or in_api():
        return _http_error(error)
    routes = current_app.url_map.bind("")
    above = next(path for path in map(str, PurePosixPath(request.path).parents) if routes.test(path, "GET"))
    return make_response(redirect(quote(request.script_root + above), 303))


def _storage_failed(error: Exception) -> Response:
    db.session.rollback()
    if refers_to_deleted(error):
        return refused(NotFound("deleted_meanwhile"))
    current_app.logger.error("The database failed: %s", first_line(error))
    return refused(Refusal(Fault("disk_full" if is_full(error) else "storage_failed")), 503)


def _disk_failed(error: OSError) -> Response:
    if not is_full(error):
        raise error
    current_app.logger.error("The disk is full")
    return refused(Refusal(Fault("disk_full")))
