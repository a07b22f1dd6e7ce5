"""`POST /api/v1/ask`. It reads no cookie and stores nothing."""

from typing import Any

from flask import Blueprint, Response, request

from referee.rulings import Refusal
from scoring.formats.documents import read_document
from scoring.formats.questions import read_question, reply_to, translator_of
from scoring.web.errors import refused
from scoring.web.guards import csrf
from scoring.web.visitor import language

pages = Blueprint("questions", __name__)
csrf.exempt(pages)


@pages.post("/api/v1/ask")
def ask() -> dict[str, Any] | Response:
    data = read_document(request.get_data())
    translator = translator_of(data, language())
    try:
        return reply_to(read_question(data), translator)
    except Refusal as refusal:
        return refused(refusal, translator=translator)
