"""A team's own page: where it plays next, and the results that wait for it to confirm."""

from flask import Blueprint
from werkzeug import Response

from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import Run
from scoring.storage.keepers import Rung
from scoring.storage.tournaments.store import in_play
from scoring.storage.tournaments.writing import write
from scoring.web.access import WrongKey, same_key
from scoring.web.replies import refusals_on, see_other
from scoring.web.tournament.access import asker, code_of, team_key, watched_run
from scoring.web.tournament.forms import sent_sheet
from scoring.web.tournament.pages import Board, is_large, run_page

pages = Blueprint("tournament_team", __name__, url_prefix="/t/<tournament_id>/team/<key>")


def _team_with(run: Run, key: str) -> int:
    for number, team in enumerate(run.tournament.teams, 1):
        if key.startswith(team.token) and same_key(key, team_key(run.referee_key, team)):
            return number
    raise WrongKey


def _board(run: Run, team: int) -> Board:
    theirs = [key for key in run.sheets_in_play() if team in run.fixture(key).teams]
    ended = [each for each in in_play(run, theirs).values() if each.finished and each.decides]
    return Board.of(run_page("boards/team", run, number=team, ended=ended))


@pages.get("")
def show(tournament_id: str, key: str, **refused: object) -> str:
    run = watched_run(tournament_id)
    team = _team_with(run, key)
    own = {"number": team, "key": key, "code": code_of(key), "board": _board(run, team)}
    return run_page("own", run, large=is_large(run), **own, **refused)


@pages.get("/board")
def board(tournament_id: str, key: str) -> Response:
    run = watched_run(tournament_id)
    return _board(run, _team_with(run, key)).reply()


@pages.post("")
def confirm(tournament_id: str, key: str) -> Response:
    run = watched_run(tournament_id)
    team, (match_id, seen) = _team_with(run, key), sent_sheet()
    with refusals_on(show, run.id, key):
        write(run.id, asker(Rung.SCORER), changes.confirm, run.fixture_of(match_id) or "", match_id, seen, team)
    return see_other(".show", tournament_id=run.id, key=key)
