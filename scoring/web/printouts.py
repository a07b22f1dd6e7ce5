"""What the routes that print share: their options, the press and the reply."""

from typing import Any, Literal

from flask import Response, current_app, request

from scoring.formats.shapes import Shape
from scoring.printing.paper import Options
from scoring.printing.press import NotPrinted, Press
from scoring.storage.database import THREADS, db
from scoring.web.errors import refused
from scoring.web.long_work import is_aside
from scoring.web.visitor import language, our_side

_FIELDS = {"paper": Literal["a4", "letter"], "hijri": bool, "sheets": bool}
_DIGITS = {"1": "true", "0": "false"}
_OPTIONS = Shape(_FIELDS)
# A request that waits for its printout holds a thread, and some must be left for saves.
press = Press(places=THREADS * 3 // 4)


def asked_options() -> Options:
    given = {name: _DIGITS.get(value, value) for name in _FIELDS if (value := request.args.get(name))}
    return Options(language(), us=our_side(), **_OPTIONS.read(given))


def printout(name: str, job: str, *arguments: Any) -> Response:
    """`name` is the file's, and must hold nothing that a user wrote."""
    # The wait must not hold a connection.
    db.session.close()
    try:
        printed = press.print(job, *arguments, here=current_app.config["ALONE"] or is_aside())
    except NotPrinted as refusal:
        response = refused(refusal, 429 if refusal.faults[0].code == "printer_busy" else 503)
        response.headers["Retry-After"] = "3"
        return response
    response = Response(printed, mimetype="image/png" if name.endswith(".png") else "application/pdf")
    response.headers.set("Content-Disposition", "inline", filename=name)
    return response
