"""The home page, and starting a match."""

from flask import Blueprint, redirect, session, url_for
from werkzeug import Response

from referee.game import Game
from referee.rulings import Refusal
from scoring.storage.evenings.customs import custom_of
from scoring.storage.evenings.starting import start_match
from scoring.storage.evenings.store import worth_listing
from scoring.storage.keepers import kept_matches
from scoring.web.forms import asked_skip, named_game, sent_rules
from scoring.web.templating import page
from scoring.web.visitor import language, phone, time_zone
from scoring.wording.translator import Translator

pages = Blueprint("home", __name__)
LISTED = 20


@pages.get("/")
def home() -> str:
    skip = asked_skip()
    found = kept_matches(phone(), LISTED + 1, skip)
    # Writing the cookie again starts its 400 days afresh.
    session.modified = True
    return page("home.html", matches=worth_listing(found[:LISTED]), older=skip + LISTED if len(found) > LISTED else 0)


def _agreeing(game: Game, refusal: Refusal | None = None) -> str:
    rules = custom_of(phone(), game).rules
    faults = refusal.faults if refusal else ()
    return page("new.html", translator=Translator(language(), game.name), game=game, rules=rules, faults=faults)


@pages.get("/new/<name>")
def new(name: str) -> str:
    return _agreeing(named_game(name))


@pages.post("/new/<name>")
def start(name: str) -> Response | tuple[str, int]:
    game = named_game(name)
    try:
        rules = sent_rules(game)
    except Refusal as refusal:
        return _agreeing(game, refusal), 422
    return redirect(url_for("table.table", match_id=start_match(phone(), game, rules, time_zone())), 303)
