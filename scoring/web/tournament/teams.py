"""A tournament's teams: checking in, late entries, substitutes, seeds and withdrawals."""

from functools import partial

from flask import Blueprint, request
from werkzeug import Response

from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.hall import Run
from scoring.storage.tournaments.writing import moment_of
from scoring.web.live import links
from scoring.web.replies import refusals_on
from scoring.web.tournament.access import ORGANISER, REFEREE, code_of, run_to_manage, rung_of, team_key
from scoring.web.tournament.forms import as_entered, sent, sent_players, sent_teams, table_kinds
from scoring.web.tournament.pages import run_page, to_page
from scoring.web.tournament.writing import make, make_once_agreed

pages = Blueprint("tournament_teams", __name__, url_prefix="/t/<tournament_id>/teams")
_TEAM = "/<int(max=9999):team>"


def _page(template: str, run: Run, **values: object) -> str:
    settled = moment_of(run).play_has_begun
    game, rules = run.tournament.game, run.tournament.rules.items()
    kind = next(kind for kind, (each, size) in table_kinds().items() if each.name == game and size.items() <= rules)
    return run_page(template, run, kind=kind, organiser=rung_of(run) == ORGANISER, settled=settled, **values)


def _team_page(run: Run, number: int, **values: object) -> str:
    team = organising.team_of(run, number)
    key = team_key(run.referee_key, team)
    url = links.link("tournament_team.show", tournament_id=run.id, key=key)
    return _page("team", run, number=number, team=team, url=url, code=code_of(key), **values)


@pages.get("")
def listed(tournament_id: str) -> str:
    return _page("teams", run_to_manage(tournament_id, REFEREE))


@pages.post("")
def add(tournament_id: str) -> Response:
    run = run_to_manage(tournament_id)
    with refusals_on(_page, "teams", run):
        if teams := sent_teams(run.tournament.team_size):
            change = partial(organising.add_teams, teams=teams)
            warning = "late_team" if organising.has_room_for(run, teams) else "undoes_draw"
            make_once_agreed(run, change, "teams", *[warning] if run.hall["drawn"] else [], again=as_entered(teams))
    return to_page(run)


@pages.post("/remove-missing")
def remove_missing(tournament_id: str) -> Response:
    return to_page(make_once_agreed(run_to_manage(tournament_id), organising.remove_missing, "teams"))


@pages.post(f"{_TEAM}/check-in")
def check_in(tournament_id: str, team: int) -> str | Response:
    run = make(run_to_manage(tournament_id, REFEREE), organising.check_in, team, request.form.get("here") == "yes")
    if "HX-Request" in request.headers:
        return run_page("checked_in", run, number=team, swapped=True)
    return to_page(run, "teams")


@pages.route(_TEAM, methods=["GET", "POST"])
def edit(tournament_id: str, team: int) -> str | Response:
    run = run_to_manage(tournament_id, REFEREE)
    if request.method != "POST":
        return _team_page(run, team)
    with refusals_on(_team_page, run, team):
        players = sent_players(run.tournament.team_size)
        make(run, organising.edit_team, team, sent("name", ""), players, sent("seed", 0), sent("table", 0))
    return to_page(run, "teams")


@pages.post(f"{_TEAM}/remove")
def remove(tournament_id: str, team: int) -> Response:
    change = partial(organising.remove_team, number=team)
    return to_page(make_once_agreed(run_to_manage(tournament_id), change, "teams"), "teams")


@pages.post(f"{_TEAM}/<any(withdraw, reinstate):wanted>")
def withdraw(tournament_id: str, team: int, wanted: str) -> Response:
    run = run_to_manage(tournament_id, REFEREE)
    organising.team_of(run, team)
    either = changes.withdraw if wanted == "withdraw" else changes.reinstate
    with refusals_on(_team_page, run, team):
        change = partial(either, team=team, reason=sent("reason"))
        return to_page(make_once_agreed(run, change, f"teams/{team}", wanted), "teams")
