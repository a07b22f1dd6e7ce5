"""An evening's summary: a page, a PDF, a picture and a short text. The evening's id is enough to see them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint
from werkzeug import Response

from scoring.play.matches.played import Session
from scoring.play.refusals import NotFound
from scoring.printing.paper import Options
from scoring.printing.press import draw
from scoring.printing.stored import stored_session
from scoring.printing.summary.wording import Summary, short_text, summarise
from scoring.storage.evenings.store import hands_in
from scoring.web.access import is_id
from scoring.web.long_work import answer_with
from scoring.web.printouts import MOST_HANDS_OF_SHORT, asked_options, printed, printout
from scoring.web.templating import page

pages = Blueprint("summary", __name__)

# Reading an evening with more hands is long work in itself.
_MANY_HANDS = 1000
_PRINTOUTS = {"pdf": "summary_pdf", "png": "summary_picture"}


def _hands(evening_id: str) -> int:
    if not is_id(evening_id):
        raise NotFound("no_such_evening")
    return hands_in(evening_id)


def _summary(evening_id: str, options: Options) -> Summary:
    return summarise(stored_session(evening_id, None, options.us), options.lang, options.hijri, options.us)


def _answer(evening_id: str, reply: Callable[[str, Options, Summary], Any]) -> Response:
    options, is_long = asked_options(), _hands(evening_id) > _MANY_HANDS
    return answer_with(partial(_summary, evening_id, options), partial(reply, evening_id, options), is_long=is_long)


def _page(evening_id: str, options: Options, summary: Summary) -> str:
    text = short_text(summary, options.lang)
    return page("evening/summary.html", evening_id=evening_id, summary=summary, options=options, text=text)


def _text(_evening_id: str, options: Options, summary: Summary) -> Response:
    return Response(short_text(summary, options.lang) + "\n", mimetype="text/plain")


@pages.get("/e/<evening_id>/summary")
def show(evening_id: str) -> Response:
    return _answer(evening_id, _page)


@pages.get("/e/<evening_id>/summary.txt")
def text(evening_id: str) -> Response:
    return _answer(evening_id, _text)


def _read(evening_id: str, ending: str, options: Options) -> tuple[str, Session]:
    session = stored_session(evening_id, options.lang if options.sheets else None, options.us)
    return f"qaid-{session.began:%Y-%m-%d}.{ending}", session


def _drawn(evening_id: str, ending: str, options: Options) -> tuple[str, bytes]:
    name, session = _read(evening_id, ending, options)
    return name, draw(_PRINTOUTS[ending], session, options)


def _file(drawn: tuple[str, bytes]) -> Response:
    return printed(*drawn)


@pages.get("/e/<evening_id>/summary.<any(pdf,png):ending>")
def file(evening_id: str, ending: str) -> Response:
    options = asked_options() if ending == "pdf" else replace(asked_options(), paper="a4", sheets=False)
    if _hands(evening_id) > (MOST_HANDS_OF_SHORT if options.sheets else _MANY_HANDS):
        return answer_with(partial(_drawn, evening_id, ending, options), _file)
    name, session = _read(evening_id, ending, options)
    return printout(name, _PRINTOUTS[ending], session, options)
