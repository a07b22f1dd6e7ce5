"""What the routes that print share: their options, the drawing and the reply."""

import pickle
from contextlib import nullcontext
from functools import partial
from hashlib import sha256
from typing import Any, Literal

from flask import current_app, request
from werkzeug import Response

from scoring.cache import cached
from scoring.formats.shapes import Shape
from scoring.printing.paper import Options
from scoring.printing.press import draw
from scoring.web.long_work import answer_with, short_work
from scoring.web.visitor import language, our_side

_FIELDS = {"paper": Literal["a4", "letter"], "hijri": bool, "sheets": bool}
_DIGITS = {"1": "true", "0": "false"}
_OPTIONS = Shape(_FIELDS)
# Sheets with more hands are long work, and so never stand in the short printouts' queue.
MOST_HANDS_OF_SHORT = 60


def asked_options() -> Options:
    given = {name: _DIGITS.get(value, value) for name in _FIELDS if (value := request.args.get(name))}
    return Options(language(), us=our_side(), **_OPTIONS.read(given))


def printout(name: str, kind: str, *arguments: Any, is_long: bool = False) -> Response:
    """`name` is the file's, and must hold nothing that a user wrote. `kind` is one of `press.PRINTOUTS`."""
    job, workers = partial(draw, kind, *arguments), current_app.extensions.get("workers")
    if is_long:
        return answer_with(job, partial(printed, name))
    with workers.waiting("printer_busy") if workers else nullcontext():
        # The job holds all that is printed, so it is its own revision.
        return printed(name, cached(sha256(pickle.dumps(job)).digest(), 0, partial(short_work, job)))


def printed(name: str, data: bytes) -> Response:
    response = Response(data, mimetype="image/png" if name.endswith(".png") else "application/pdf")
    response.headers.set("Content-Disposition", "inline", filename=name)
    return response
