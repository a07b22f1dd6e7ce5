"""The organiser's and the head referee's desk: what needs attention, the draw, the settings and the history."""

from functools import partial
from random import SystemRandom

from flask import Blueprint, request
from werkzeug import Response

from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.announcements import note_lines
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.phrases import format_name
from scoring.play.tournaments.planning import format_terms, plan_of, plans, suggested
from scoring.play.tournaments.playing import CONCERNS
from scoring.storage.tournaments.store import history, in_play
from scoring.storage.tournaments.writing import moment_of
from scoring.web.forms import paged
from scoring.web.replies import refusals_on
from scoring.web.tournament.access import ORGANISER, REFEREE, run_to_manage, rung_of, watched_run
from scoring.web.tournament.forms import sent, sent_house_rules, sent_terms
from scoring.web.tournament.pages import Board, run_page, to_page
from scoring.web.tournament.writing import make, make_once_agreed

pages = Blueprint("tournament_desk", __name__, url_prefix="/t/<tournament_id>")
_NOTES_ON_A_PAGE = 100


def _tables(run: Run) -> Board:
    playing = list(in_play(run).values())
    needing = sorted((each for each in playing if each.concerns), key=lambda each: CONCERNS.index(each.concerns[0]))
    held = next(filter(run.is_held, run.waiting()), None)
    shown = {"playing": playing, "needing": needing, "held": held, "plan": plan_of(run.tournament, run.hall["tables"])}
    return Board.of(run_page("tables", run, organiser=rung_of(run) == ORGANISER, **shown))


@pages.get("/desk")
def desk(tournament_id: str) -> str | Response:
    run = watched_run(tournament_id)
    if (rung := rung_of(run)) < REFEREE:
        return to_page(run, "")
    found = [] if moment_of(run).play_has_begun else plans(run.tournament, run.hall["tables"], run.hall["limit"])
    formats = {"plans": found, "suggested": found and suggested(found, run.hall["hours"]), "format_name": format_name}
    return run_page("desk", run, organiser=rung == ORGANISER, tables=_tables(run), **formats)


@pages.get("/desk/tables")
def tables(tournament_id: str) -> Response:
    return _tables(run_to_manage(tournament_id, REFEREE)).reply()


@pages.post("/draw")
def draw(tournament_id: str) -> Response:
    """With the format and the rules that were picked beside the button."""
    run = run_to_manage(tournament_id)
    terms = sent_house_rules(run.tournament)
    groups, _, advance = request.form.get("format", "").partition("-")
    if all(each.isdecimal() and len(each) < 5 for each in (groups, advance)):
        terms |= format_terms(run.tournament, int(groups), int(advance))
    return to_page(make_once_agreed(run, partial(organising.draw, chance=SystemRandom(), **terms), "desk"))


@pages.post("/start")
def start(tournament_id: str) -> Response:
    return to_page(make(run_to_manage(tournament_id), changes.start))


@pages.post("/round/<int(min=1, max=2000):number>")
def open_round(tournament_id: str, number: int) -> Response:
    return to_page(make(run_to_manage(tournament_id), changes.open_round, number))


@pages.post("/<any(pause, resume):wanted>")
def pause(tournament_id: str, wanted: str) -> Response:
    return to_page(make(run_to_manage(tournament_id, REFEREE), changes.pause, wanted == "pause"))


@pages.route("/settings", methods=["GET", "POST"])
def settings(tournament_id: str) -> str | Response:
    run = run_to_manage(tournament_id)
    form = partial(run_page, "settings", run, settled=moment_of(run).play_has_begun)
    if request.method != "POST":
        return form()
    with refusals_on(form):
        terms = {"name": sent("name", "")} | (sent_terms(run.tournament) if "groups" in request.form else {})
        hall = {name: sent(name, 0) for name in ("appear", "limit")}
        hall |= {"tables": sent("tables"), "hours": sent("hours", run.hall["hours"])}
        change = partial(organising.arrange, terms=terms, hall=hall, by_round="by_round" in request.form)
        begun = run.hall["started"] or run.tournament.results
        return to_page(make_once_agreed(run, change, "settings") if begun else make(run, change))


@pages.get("/history")
def notes(tournament_id: str) -> str:
    run = run_to_manage(tournament_id, REFEREE)
    found, older = paged(partial(history, run.id), _NOTES_ON_A_PAGE)
    return run_page("history", run, notes=found, older=older, note_lines=note_lines)
