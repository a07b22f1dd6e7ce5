"""The organiser's and the head referee's desk: what needs attention, the draw, the settings and the history."""

from dataclasses import replace
from functools import partial
from random import SystemRandom

from flask import Blueprint, Response, request
from werkzeug import Response as Redirect

from referee.games import GAMES
from referee.rulings import Refusal
from scoring.play.tournaments import changes, organising
from scoring.play.tournaments.announcements import note_lines
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.phrases import format_name
from scoring.play.tournaments.planning import in_format, plans, suggested
from scoring.play.tournaments.playing import CONCERNS
from scoring.storage.keepers import Rung
from scoring.storage.tournaments.store import history, in_play
from scoring.storage.tournaments.writing import moment_of, write
from scoring.web.forms import asked_skip
from scoring.web.tournament.access import ORGANISER, REFEREE, asker, run_to_manage, rung_of, watched_run
from scoring.web.tournament.forms import sent, sent_house_rules, sent_terms
from scoring.web.tournament.pages import Board, crests_of, run_page, to_page
from scoring.web.tournament.previews import write_once_agreed

pages = Blueprint("tournament_desk", __name__, url_prefix="/t/<tournament_id>")
_NOTES_ON_A_PAGE = 100


def _tables(run: Run, rung: Rung) -> Board:
    playing = list(in_play(run).values())
    needing = sorted((each for each in playing if each.concerns), key=lambda each: CONCERNS.index(each.concerns[0]))
    held = next((fixture for fixture in run.waiting() if run.is_held(fixture)), None)
    shown = {"playing": playing, "needing": needing, "held": held, "team_crests": crests_of(run, run.progress.places)}
    return Board.of(run_page("tables", run, None, organiser=rung == ORGANISER, **shown))


@pages.get("/desk")
def desk(tournament_id: str) -> str | Redirect:
    run = watched_run(tournament_id)
    if (rung := rung_of(run)) < REFEREE:
        return to_page(run, "")
    settled = moment_of(run).play_has_begun
    found = [] if settled else plans(run.tournament, run.hall["tables"], run.hall["limit"])
    return run_page(
        "desk",
        run,
        organiser=rung == ORGANISER,
        settled=settled,
        tables=_tables(run, rung),
        plans=found,
        suggested=found and suggested(found, run.hall["hours"]),
        format_name=format_name,
    )


@pages.get("/desk/tables")
def tables(tournament_id: str) -> Response:
    run = run_to_manage(tournament_id, REFEREE)
    return _tables(run, rung_of(run)).reply()


@pages.post("/draw")
def draw(tournament_id: str) -> str | Redirect:
    """With the format and the rules that were picked beside the button."""
    run = run_to_manage(tournament_id)
    groups, _, advance = request.form.get("format", "").partition("-")

    def change(moment: changes.Moment) -> tuple[Run, changes.Note | None]:
        tournament = replace(moment.run.tournament, **sent_house_rules(moment.run.tournament))
        if all(each.isdecimal() and len(each) < 5 for each in (groups, advance)):
            # A format that gains a knockout gets a play-off for third, as a new tournament's does.
            tournament = replace(tournament, third_place=tournament.third_place or not tournament.has_knockout)
            tournament = in_format(tournament, int(groups), int(advance))
        return organising.draw(SystemRandom())(replace(moment, run=replace(moment.run, tournament=tournament)))

    return write_once_agreed(run, change, "desk") or to_page(run)


@pages.post("/start")
def start(tournament_id: str) -> Redirect:
    return to_page(write(run_to_manage(tournament_id).id, asker(ORGANISER), changes.start))


@pages.post("/round/<int(min=1, max=2000):number>")
def open_round(tournament_id: str, number: int) -> Redirect:
    return to_page(write(run_to_manage(tournament_id).id, asker(ORGANISER), changes.open_round(number)))


@pages.post("/<any(pause, resume):wanted>")
def pause(tournament_id: str, wanted: str) -> Redirect:
    run = run_to_manage(tournament_id, REFEREE)
    return to_page(write(run.id, asker(rung_of(run)), changes.pause(wanted == "pause")))


@pages.route("/settings", methods=["GET", "POST"])
def settings(tournament_id: str) -> str | Redirect | tuple[str, int]:
    run = run_to_manage(tournament_id)
    form = partial(run_page, "settings", run, game=GAMES[run.tournament.game], settled=moment_of(run).play_has_begun)
    if request.method != "POST":
        return form()
    try:
        terms = {"name": sent("name", "")} | (sent_terms(run.tournament) if "groups" in request.form else {})
        hall = {name: sent(name, 0) for name in ("appear", "limit")}
        hall |= {"tables": sent("tables"), "hours": sent("hours", run.hall["hours"])}
        change = organising.arrange(terms, hall, "by_round" in request.form)
        if run.hall["started"] or run.tournament.results:
            return write_once_agreed(run, change, "settings") or to_page(run)
        return to_page(write(run.id, asker(ORGANISER), change))
    except Refusal as refusal:
        return form(faults=refusal.faults), 422


@pages.get("/history")
def notes(tournament_id: str) -> str:
    run, skip = run_to_manage(tournament_id, REFEREE), asked_skip()
    found = history(run.id, _NOTES_ON_A_PAGE + 1, skip)
    older = skip + _NOTES_ON_A_PAGE if len(found) > _NOTES_ON_A_PAGE else 0
    return run_page("history", run, notes=found[:_NOTES_ON_A_PAGE], older=older, note_lines=note_lines)
