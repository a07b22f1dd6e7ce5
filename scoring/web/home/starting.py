"""The home page, and starting a match."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from flask import Blueprint, redirect, session, url_for
from werkzeug import Response

from referee.rulings import Fault
from scoring.play.days import DEFAULT_ZONE, moment_of
from scoring.play.evenings.evening import Evening
from scoring.play.matches.match import Match
from scoring.storage.diwaniyas import diwaniyas_of
from scoring.storage.evenings.defaults import own_table, usual_group, usual_terms
from scoring.storage.evenings.starting import start_match
from scoring.storage.evenings.store import being_played, going_evening, worth_listing
from scoring.storage.keepers import is_ownerless
from scoring.storage.matches.store import matches_of_phone
from scoring.web.access import keeps_group
from scoring.web.forms import named_game, paged, sent_rules
from scoring.web.replies import refusals_on, to_table
from scoring.web.templating import page
from scoring.web.visitor import language, phone, time_zone
from scoring.wording.translator import Translator

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    found, older = paged(partial(matches_of_phone, phone()))
    # Writing the cookie again starts its 400 days afresh.
    session.modified = True
    evening = going_evening(phone())
    group_id = evening.group_id if evening else usual_group(phone())
    diwaniyas = [group for group in diwaniyas_of(phone()) if not group.invented]
    return page(
        "home/home.html",
        in_play=evening and _in_play(evening),
        evening=evening,
        diwaniya=next((group for group in diwaniyas if group.id == group_id), None),
        diwaniyas=diwaniyas,
        guest=evening and not keeps_group(evening.group_id) and not is_ownerless(evening.group_id),
        matches=worth_listing(found),
        year=datetime.now(UTC).year,
        moment_of=lambda match: moment_of(match.setup["played_at"], match.created_at, DEFAULT_ZONE),
        older=older,
    )


@pages.get("/diwaniya")
def diwaniya() -> Response:
    """Opens the diwaniya that this phone usually plays in, or else the list of its diwaniyas."""
    usual = usual_group(phone())
    if any(group.id == usual for group in diwaniyas_of(phone())):
        return redirect(url_for("groups.home", group_id=usual))
    return redirect(url_for("groups.mine"))


def _in_play(evening: Evening) -> Match | None:
    match_id = being_played(evening.id, own_table(phone(), evening))
    return next((match for match in evening.matches if match.id == match_id and not match.standing.over), None)


@pages.get("/new/<name>")
def new(name: str, faults: Sequence[Fault] = ()) -> str:
    game = named_game(name)
    rules = usual_terms(phone(), game).rules
    return page("home/new.html", translator=Translator(language(), game.name), game=game, rules=rules, faults=faults)


@pages.post("/new/<name>")
def start(name: str) -> Response:
    game = named_game(name)
    with refusals_on(new, name):
        rules = sent_rules(game)
    return to_table(start_match(phone(), game, rules, time_zone()))
