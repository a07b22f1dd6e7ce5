"""An evening's summary: a page, a PDF, a picture and a short text. The evening's id is enough to see them."""

from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response

from scoring.play.matches.played import Session
from scoring.play.refusals import NotFound
from scoring.printing.paper import Options
from scoring.printing.stored import stored_session
from scoring.printing.summary.wording import short_text, summarise
from scoring.web.access import is_id
from scoring.web.printouts import asked_options, printout
from scoring.web.templating import page
from scoring.web.visitor import our_side

pages = Blueprint("summary", __name__)


@pages.get("/e/<evening_id>/summary")
def show(evening_id: str) -> str:
    options, session = asked_options(), _session(evening_id)
    summary = summarise(session, options.lang, options.hijri, options.us)
    text = short_text(summary, options.lang)
    shared: dict[str, Any] = {
        "text": text,
        "whatsapp": f"https://wa.me/?text={quote(text, safe='')}",
    }
    return page("summary.html", evening_id=evening_id, summary=summary, options=options, **shared)


@pages.get("/e/<evening_id>/summary.pdf")
def pdf(evening_id: str) -> Response:
    options = asked_options()
    session = _session(evening_id, options.lang if options.sheets else None)
    return printout(f"{_name(session)}.pdf", "summary_pdf", session, options)


@pages.get("/e/<evening_id>/summary.png")
def picture(evening_id: str) -> Response:
    options, session = asked_options(), _session(evening_id)
    return printout(
        f"{_name(session)}.png", "summary_picture", session, Options(options.lang, hijri=options.hijri, us=options.us)
    )


@pages.get("/e/<evening_id>/summary.txt")
def text(evening_id: str) -> Response:
    options = asked_options()
    summary = summarise(_session(evening_id), options.lang, options.hijri, options.us)
    return Response(short_text(summary, options.lang) + "\n", mimetype="text/plain")


def _session(evening_id: str, lang: str | None = None) -> Session:
    if not is_id(evening_id):
        raise NotFound("no_such_evening")
    return stored_session(evening_id, lang, our_side())


def _name(session: Session) -> str:
    return f"qaid-{session.began:%Y-%m-%d}"
