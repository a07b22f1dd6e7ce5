"""Scoresheets, blank sheets and house rules as PDFs. A match's id is enough to print it."""

from flask import Blueprint, request
from werkzeug import Response

from referee.games import GAMES
from scoring.formats.rules import resolve, rule_fields
from scoring.formats.shapes import Shape
from scoring.printing.stored import stored_match
from scoring.storage.evenings.store import zone_of
from scoring.web.access import watched
from scoring.web.forms import named_game
from scoring.web.printouts import MOST_HANDS_OF_SHORT, asked_options, printout
from scoring.wording.translator import Translator

pages = Blueprint("printing", __name__)
_RULES = {name: Shape(rule_fields(game)) for name, game in GAMES.items()}


@pages.get("/api/v1/matches/<match_id>/sheet.pdf")
@pages.get("/m/<match_id>/sheet.pdf")
def sheet(match_id: str) -> Response:
    match, options = watched(match_id), asked_options()
    played = stored_match(match, zone_of(match), options.lang, options.us)
    name = f"qaid-{match.game.name}-{played.when:%Y-%m-%d-%H%M}.pdf"
    return printout(name, "scoresheets", [played], options, is_long=len(match.lines) > MOST_HANDS_OF_SHORT)


@pages.get("/blank/<game>.pdf")
def blank(game: str) -> Response:
    return printout(f"qaid-{named_game(game).name}-blank.pdf", "blank_sheet", game, asked_options())


@pages.get("/m/<match_id>/rules.pdf")
def table_rules(match_id: str) -> Response:
    match, options = watched(match_id, lines=False), asked_options()
    game, translator = match.game.name, Translator(options.lang, match.game.name, match.teams, match.players)
    return printout(f"qaid-{game}-rules.pdf", "rules_page", game, match.agreed.rules, translator, options)


@pages.get("/rules/<game>.pdf")
def preset_rules(game: str) -> Response:
    known, options, args = named_game(game), asked_options(), request.args
    switches = {switch.name: args.get(f"rule.{switch.name}") for switch in known.switches}
    rules = resolve(known, _RULES[game].read({"preset": args.get("preset") or None, "rules": switches}))
    unagreed = [switch.name for switch in known.switches if switch.agreed_first and not switches[switch.name]]
    translator = Translator(options.lang, game)
    return printout(f"qaid-{game}-rules.pdf", "rules_page", game, rules, translator, options, unagreed)
