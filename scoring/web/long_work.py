"""Lets a view have its request answered by a side process, away from the interpreter that saves hands."""

from dataclasses import dataclass, field

from flask import Response, abort, request, session

OFFER = "qaid.offer"


@dataclass(slots=True)
class Offer:
    """The gateway's offer to have one request answered aside. A view takes it by filling it in."""

    environ: dict[str, str] = field(default_factory=dict)
    phone: str | None = None


def long_work() -> None:
    """Call after the cheap checks and before any change: a side process runs the view again from its start.

    There it just returns, as it does wherever there is no gateway: alone, in tests, or under another server.
    """
    if offer := request.environ.get("asgi.scope", {}).get(OFFER):
        offer.environ = {name: value for name, value in request.environ.items() if isinstance(value, str)}
        offer.phone = session.get("phone")
        abort(Response(status=202))
