"""How a form is answered: with the page that follows, or with itself again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask import abort, make_response, redirect, url_for
from werkzeug import Response

from referee.rulings import Refusal
from scoring.play.refusals import NotFound
from scoring.web.errors import status_of


def see_other(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def to_table(match_id: str) -> Response:
    return see_other("table.table", match_id=match_id)


@contextmanager
def refusals_on(form: Callable[..., str], /, *args: Any, **values: Any) -> Iterator[None]:
    """A refusal in this block ends the request with the form, which is given its `faults` and shows what was typed."""
    try:
        yield
    except NotFound:
        raise
    except Refusal as refusal:
        abort(make_response(form(*args, faults=refusal.faults, **values), status_of(refusal)))
