"""For the newcomer at the table: a card to print, and drills."""

import secrets

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from scoring.play.interview import drills
from scoring.web.printouts import asked_options, printout
from scoring.web.referee.interviews import interview, referee_page
from scoring.wording.translator import Translator

pages = Blueprint("learning", __name__, url_prefix="/referee/<game>")


@pages.get("/card.pdf")
def card(game: str) -> Response:
    talk, options = interview(game), asked_options()
    return printout(f"qaid-{game}-card.pdf", "players_card", game, talk.rules, Translator(options.lang, game), options)


@pages.get("/drills/<kind>")
def drill(game: str, kind: str) -> str | Response:
    """The address holds the round: its `seed`, the question's `number`, and how many were `right` before it."""
    if kind not in drills.KINDS:
        abort(404)
    talk, args = interview(game, own_sides=True), request.args
    if "seed" not in args:
        return redirect(url_for(".drill", game=game, kind=kind) + talk.query(seed=secrets.token_hex(3)))
    number = min(max(args.get("number", 1, int), 1), drills.QUESTIONS_IN_A_ROUND)
    dealt = drills.deal(talk, kind, f"{args['seed']} {number}")
    is_right = dealt.is_answered_by(args.getlist("card"), args) if "marked" in args else None
    right = min(max(args.get("right", 0, int), 0), number - 1) + bool(is_right)
    shown = {"drill": dealt, "is_right": is_right, "number": number, "right": right}
    return referee_page("drill", talk, kind=kind, kinds=drills.KINDS, of=drills.QUESTIONS_IN_A_ROUND, **shown)
