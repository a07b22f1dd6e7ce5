"""A tournament's teams: checking in, late entries, substitutes, seeds and withdrawals."""

from functools import partial

from flask import Blueprint, request
from werkzeug import Response

from referee.rulings import Refusal
from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.hall import Run
from scoring.storage.tournaments.writing import moment_of, write
from scoring.web.tournament.access import ORGANISER, REFEREE, asker, run_to_manage, rung_of
from scoring.web.tournament.forms import sent, sent_players, sent_teams
from scoring.web.tournament.pages import run_page, to_page
from scoring.web.tournament.previews import write_once_agreed

pages = Blueprint("tournament_teams", __name__, url_prefix="/t/<tournament_id>/teams")
Reply = str | Response | tuple[str, int]
_TEAM = "/<int(max=9999):team>"


def _page(template: str, run: Run, **values: object) -> str:
    settled = moment_of(run).play_has_begun
    return run_page(template, run, None, organiser=rung_of(run) == ORGANISER, settled=settled, **values)


@pages.get("")
def listed(tournament_id: str) -> str:
    return _page("teams", run_to_manage(tournament_id, REFEREE))


@pages.post("")
def add(tournament_id: str) -> Reply:
    run = run_to_manage(tournament_id)
    try:
        if teams := sent_teams(run.tournament.team_size):
            write(run.id, asker(ORGANISER), organising.add_teams(teams))
    except Refusal as refusal:
        return _page("teams", run, faults=refusal.faults), 422
    return to_page(run)


@pages.post("/remove-missing")
def remove_missing(tournament_id: str) -> Reply:
    return to_page(write(run_to_manage(tournament_id).id, asker(ORGANISER), organising.remove_missing))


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
    was = organising.team_of(run, team)
    form = partial(_page, "team", run, number=team, team=was)
    if request.method != "POST":
        return form()
    try:
        change = organising.edit_team(team, sent("name", ""), sent_players(run.tournament.team_size), sent("seed", 0))
        return to_page(write(run.id, asker(rung_of(run)), change), "teams")
    except Refusal as refusal:
        return form(faults=refusal.faults), 422


@pages.post(f"{_TEAM}/remove")
def remove(tournament_id: str, team: int) -> Reply:
    return to_page(write(run_to_manage(tournament_id).id, asker(ORGANISER), organising.remove_team(team)), "teams")


@pages.post(f"{_TEAM}/<any(withdraw, reinstate):wanted>")
def withdraw(tournament_id: str, team: int, wanted: str) -> Reply:
    run = run_to_manage(tournament_id, REFEREE)
    was = organising.team_of(run, team)
    try:
        change = (changes.withdraw if wanted == "withdraw" else changes.reinstate)(team, sent("reason"))
        return write_once_agreed(run, change, f"teams/{team}", wanted) or to_page(run, "teams")
    except Refusal as refusal:
        return _page("team", run, number=team, team=was, faults=refusal.faults, can_reload=False), 422
