"""The rulebooks and questions put to them: open to anyone, and under a match's own house rules when one is named."""

import re

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from referee.game import Game
from referee.games import GAMES
from referee.sections import SECTIONS
from referee.switches import Rules
from scoring.play.interview.deals import rules_in, rules_in_address, unusual
from scoring.play.interview.opening import opening
from scoring.play.matches.match import Match
from scoring.web.access import is_scorer, watched
from scoring.web.referee.interviews import interview, referee_page
from scoring.web.templating import page
from scoring.web.visitor import language
from scoring.wording.isolation import one_line
from scoring.wording.rulebook.answers import LONGEST_QUESTION, answer_from, find
from scoring.wording.rulebook.passages import passage, title
from scoring.wording.rulebook.search import Search
from scoring.wording.translator import Translator

pages = Blueprint("rulebook", __name__)


@pages.get("/rules")
def shelf() -> str | Response:
    query = _query()
    if match := _match():
        return redirect(url_for(".book", name=match.game.name, match=match.id, q=query or None, lang=language()))
    search = Search(query)
    translators = {game: Translator(language(), game) for game in SECTIONS}
    found = {
        game: [(each.id, title(each, translator), search.excerpt(each, translator)) for each in search.sections(game)]
        for game, translator in translators.items()
    }
    return page("referee/rulebook/shelf.html", query=query, search=search, found=found)


@pages.get("/rules/<name>")
def book(name: str) -> str:
    game, match, query = GAMES.get(name) or abort(404), _match(), _query()
    if match and match.game is not game:
        match = None
    named = rules_in(game, request.args)
    rules = {**(match.rules if match else _asked_preset(game)), **named}
    preset = None if match else next((each for each, theirs in game.presets.items() if theirs == rules), None)
    search = Search(query)
    sections = search.sections(name) if query else SECTIONS[name]
    return page(
        "referee/rulebook/book.html",
        match,
        Translator(language(), name),
        game=game,
        preset=preset,
        keeper=bool(match and is_scorer(match.id)),
        setting=rules_in_address(named) | ({"match": match.id} if match else rules_in_address(unusual(game, rules))),
        way_back=_way_back(),
        query=query,
        search=search,
        passages=[passage(section, rules, language()) for section in sections],
        elsewhere={other: len(search.sections(other)) for other in SECTIONS if query and other != name},
    )


@pages.get("/referee/<game>/rule")
def answer(game: str) -> str:
    """A question in the player's own words."""
    talk, text = interview(game), _query()
    found = find(game, text)
    candidates = [
        {"passage": passage(each.section, talk.rules, talk.translator.lang), "accident": each.accident}
        | {"steps": answer_from([each], talk.rules).steps, "opening": opening(talk, each, text)}
        for each in found
    ]
    steps = answer_from(found, talk.rules).steps
    return referee_page("answer", talk, text=text, steps=steps, candidates=candidates)


def _asked_preset(game: Game) -> Rules:
    return game.presets.get(request.args.get("preset", game.default_preset)) or abort(404)


def _way_back() -> dict[str, str]:
    """The referee's page from which the book was opened. No other address is taken."""
    back = request.args.get("back", "")
    return {"back": back} if re.match(rf"{re.escape(url_for('referee.topics'))}(/\w+/\w+)?\?", back) else {}


def _match() -> Match | None:
    return watched(request.args["match"], lines=False) if request.args.get("match") else None


def _query() -> str:
    return one_line(request.args.get("q", "")[:LONGEST_QUESTION]).strip()
