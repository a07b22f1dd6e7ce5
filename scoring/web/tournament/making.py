"""The list of a phone's tournaments, and making a new one."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Blueprint, abort, request, session
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Tournament
from scoring.play.tournaments.hall import new_hall
from scoring.play.tournaments.organising import must_be_a_field
from scoring.play.tournaments.planning import format_terms, plans, suggested
from scoring.play.tournaments.progress import progress_of
from scoring.storage.diwaniyas import diwaniyas_of
from scoring.storage.tournaments import store
from scoring.web.access import group_to_manage, keeps_group, watched_group
from scoring.web.replies import refusals_on
from scoring.web.templating import page
from scoring.web.tournament.access import form_id
from scoring.web.tournament.forms import refused_list, sent, sent_list, sent_team_size, sent_teams, table_kinds
from scoring.web.tournament.pages import to_page
from scoring.web.visitor import phone, time_zone

pages = Blueprint("tournament_making", __name__)
pages.add_app_template_global(refused_list)
_MOST_LISTED, _MOST_ON_HOME = 100, 2


@pages.get("/tournaments")
def listed() -> str:
    return page("tournament/list.html", listed=store.tournaments_of_phone(phone(), _MOST_LISTED))


@pages.get("/tournaments/latest")
def latest() -> str:
    """For the home page."""
    found = store.tournaments_of_phone(session["phone"], _MOST_ON_HOME + 1) if "phone" in session else []
    return page("tournament/listed.html", listed=found[:_MOST_ON_HOME], more=len(found) > _MOST_ON_HOME, desk=True)


@pages.get("/g/<group_id>/tournaments")
def of_group(group_id: str) -> str:
    group = watched_group(group_id)
    keeper = bool(group.name) and keeps_group(group.id)
    found = store.tournaments_of(group.id, _MOST_LISTED)
    return page("tournament/listed.html", listed=found, desk=keeper, new_in=keeper and group.id)


@pages.get("/tournaments/new")
def new(faults: Sequence[Fault] = ()) -> str:
    return page("tournament/new.html", kinds=table_kinds(), diwaniyas=diwaniyas_of(phone()), faults=faults)


@pages.post("/tournaments/entrants")
def entrants() -> str:
    """How a list is being read, shown under it before it is taken."""
    team_size = sent_team_size()
    try:
        found = sent_list(team_size)
        must_be_a_field(tuple(found.teams), team_size)
    except Refusal as refusal:
        return page("tournament/entrants.html", faults=refusal.faults)
    return page("tournament/entrants.html", found=found)


@pages.post("/tournaments/new")
def create() -> Response:
    group = group_to_manage(group_id) if (group_id := request.form.get("group")) else None
    game, size = table_kinds().get(request.form.get("kind", "")) or abort(400)
    # A form that is sent twice makes one tournament.
    its_id = form_id()
    if made := store.find_run(its_id):
        return to_page(made)
    rules = {**(group.rules_for(game) if group else game.presets[game.default_preset]), **size}
    with refusals_on(new):
        teams = tuple(sent_teams(game.seats(rules) // 2))
        must_be_a_field(teams, game.seats(rules) // 2)
        preset = game.preset_of(rules) or game.default_preset
        tournament = Tournament(game.name, preset, rules, teams, sent("name", ""), third_place=True)
        progress_of(tournament)
        hall = new_hall(sent("tables", len(teams) // 2), sent("hours", 4))
    plan = suggested(plans(tournament, hall["tables"]), hall["hours"])
    tournament = replace(tournament, **format_terms(tournament, plan.groups, plan.advance))
    home = group.id if group and group.name else None
    return to_page(store.must_find(store.create_tournament(tournament, hall, phone(), home, time_zone(), its_id)))
