"""A tournament's teams: checking in, late entries, substitutes, seeds and withdrawals."""

from functools import partial

from flask import Blueprint, request
from werkzeug import Response

from referee.rulings import Refusal
from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.hall import Run
from scoring.storage.tournaments.store import keys_of
from scoring.storage.tournaments.writing import moment_of, write
from scoring.web.live import links
from scoring.web.tournament.access import ORGANISER, REFEREE, asker, run_to_manage, rung_of, team_code, team_key
from scoring.web.tournament.forms import as_entered, sent, sent_players, sent_teams, table_kinds
from scoring.web.tournament.pages import run_page, to_page
from scoring.web.tournament.previews import write_once_agreed

pages = Blueprint("tournament_teams", __name__, url_prefix="/t/<tournament_id>/teams")
Reply = str | Response | tuple[str, int]
_TEAM = "/<int(max=9999):team>"


def _page(template: str, run: Run, **values: object) -> str:
    settled = moment_of(run).play_has_begun
    game, rules = run.tournament.game, run.tournament.rules.items()
    kind = next(kind for kind, (each, size) in table_kinds().items() if each.name == game and size.items() <= rules)
    return run_page(template, run, None, kind=kind, organiser=rung_of(run) == ORGANISER, settled=settled, **values)


def _team_page(run: Run, number: int, **values: object) -> str:
    team, above = organising.team_of(run, number), keys_of(run)[1]
    url = links.link("tournament_team.show", tournament_id=run.id, key=team_key(above, team))
    return _page("team", run, number=number, team=team, links=links, url=url, code=team_code(above, team), **values)


@pages.get("")
def listed(tournament_id: str) -> str:
    return _page("teams", run_to_manage(tournament_id, REFEREE))


@pages.post("")
def add(tournament_id: str) -> Reply:
    run = run_to_manage(tournament_id)
    try:
        if teams := sent_teams(run.tournament.team_size):
            change, warnings = organising.add_teams(teams), ["late_team"] * run.hall["drawn"]
            if run.hall["drawn"] and not change(moment_of(run))[0].hall["drawn"]:
                warnings = ["undoes_draw"]
            return write_once_agreed(run, change, "teams", *warnings, again=as_entered(teams)) or to_page(run)
    except Refusal as refusal:
        return _page("teams", run, faults=refusal.faults), 422
    return to_page(run)


@pages.post("/remove-missing")
def remove_missing(tournament_id: str) -> Reply:
    run = run_to_manage(tournament_id)
    return write_once_agreed(run, organising.remove_missing, "teams") or to_page(run)


@pages.post(f"{_TEAM}/check-in")
def check_in(tournament_id: str, team: int) -> Reply:
    run = run_to_manage(tournament_id, REFEREE)
    run = write(run.id, asker(rung_of(run)), organising.check_in(team, request.form.get("here") == "yes"))
    if "HX-Request" in request.headers:
        return run_page("checked_in", run, number=team, swapped=True)
    return to_page(run, "teams")


@pages.route(_TEAM, methods=["GET", "POST"])
def edit(tournament_id: str, team: int) -> Reply:
    run = run_to_manage(tournament_id, REFEREE)
    form = partial(_team_page, run, team)
    if request.method != "POST":
        return form()
    try:
        players = sent_players(run.tournament.team_size)
        change = organising.edit_team(team, sent("name", ""), players, sent("seed", 0), sent("table", 0))
        return to_page(write(run.id, asker(rung_of(run)), change), "teams")
    except Refusal as refusal:
        return form(faults=refusal.faults), 422


@pages.post(f"{_TEAM}/remove")
def remove(tournament_id: str, team: int) -> Reply:
    run = run_to_manage(tournament_id)
    return write_once_agreed(run, organising.remove_team(team), "teams") or to_page(run, "teams")


@pages.post(f"{_TEAM}/<any(withdraw, reinstate):wanted>")
def withdraw(tournament_id: str, team: int, wanted: str) -> Reply:
    run = run_to_manage(tournament_id, REFEREE)
    organising.team_of(run, team)
    try:
        change = (changes.withdraw if wanted == "withdraw" else changes.reinstate)(team, sent("reason"))
        return write_once_agreed(run, change, f"teams/{team}", wanted) or to_page(run, "teams")
    except Refusal as refusal:
        return _team_page(run, team, faults=refusal.faults), 422
