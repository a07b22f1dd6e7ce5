"""Lets a view have its request answered by a side process, away from the interpreter that saves hands."""

from dataclasses import dataclass, field

from flask import Flask, Response, abort, current_app, has_request_context, request, session

from referee.rulings import Fault, Refusal
from scoring.progress import on_long_work
from scoring.web.visitor import in_api
from scoring.web.work_folders import Work, Works

# The query field that names a piece of work.
WORK = "work"
# Keys of the ASGI scope, and of the WSGI environment in the side process.
OFFER, ASIDE = "qaid.offer", "qaid.aside"
# Judging a record of this size, or taking a form of this size apart, takes about as long as a few saves.
_LONG_RECORD, _LONG_FORM = 32 * 1024, 256 * 1024


@dataclass(slots=True)
class Offer:
    """The gateway's offer to have one request answered aside. A view takes it by filling it in."""

    has_room: bool
    work: Work | None = None
    environ: dict[str, str] = field(default_factory=dict)


def install(app: Flask) -> None:
    """Before the CSRF check, which reads the whole form."""
    app.before_request(_long_body)


def _long_body() -> None:
    long = _LONG_RECORD if in_api() else _LONG_FORM
    if request.endpoint and long < (request.content_length or 0) <= (request.max_content_length or 0):
        long_work()


def long_work() -> None:
    """Call after the cheap checks and before any change: a side process runs the view again from its start.

    There it just returns, as it does wherever there is no gateway: alone, in tests, or under another server.
    """
    if offer := request.environ.get("asgi.scope", {}).get(OFFER):
        if not offer.has_room:
            raise Refusal(Fault("work_busy"))
        offer.environ = {name: value for name, value in request.environ.items() if isinstance(value, str)}
        asker = {"phone": session.get("phone"), "method": request.method, "path": request.path}
        offer.work = Works(current_app.instance_path).begin(**asker)
        abort(Response(status=202))


def is_aside() -> bool:
    return ASIDE in request.environ


def _foreseen(first_change: bool) -> None:
    if has_request_context() and (first_change or request.method in ("GET", "HEAD")):
        long_work()


on_long_work.append(_foreseen)
