"""A team's own page: where it plays next, and the results that wait for it to confirm."""

from flask import Blueprint, Response, redirect, request, url_for
from werkzeug import Response as Redirect

from referee.rulings import Refusal
from scoring.play.tournaments import changes
from scoring.play.tournaments.announcements import whereabouts
from scoring.play.tournaments.hall import Run
from scoring.storage.keepers import Rung
from scoring.storage.tournaments.store import in_play, keys_of, must_find
from scoring.storage.tournaments.writing import write
from scoring.web.access import WrongKey, same_key
from scoring.web.tournament.access import asker, team_code, team_key, watched_run
from scoring.web.tournament.pages import Board, is_large, run_page

pages = Blueprint("tournament_team", __name__, url_prefix="/t/<tournament_id>/team/<key>")


def _team_with(run: Run, key: str) -> int:
    for number, team in enumerate(run.tournament.teams, 1):
        if key.startswith(team.token) and same_key(key, team_key(keys_of(run)[1], team)):
            return number
    raise WrongKey


def _board(run: Run, team: int) -> Board:
    theirs = [key for key in run.sheets_in_play() if team in run.fixture(key).teams]
    ended = [each for each in in_play(run, theirs).values() if each.finished and each.decides]
    return Board.of(run_page("boards/team", run, None, number=team, ended=ended, whereabouts=whereabouts))


def _page(run: Run, key: str, **values: object) -> str:
    team = _team_with(run, key)
    code = team_code(keys_of(run)[1], run.tournament.teams[team - 1])
    return run_page(
        "own", run, None, number=team, key=key, code=code, board=_board(run, team), large=is_large(run), **values
    )


@pages.get("")
def show(tournament_id: str, key: str) -> str:
    return _page(watched_run(tournament_id), key)


@pages.get("/board")
def board(tournament_id: str, key: str) -> Response:
    run = watched_run(tournament_id)
    return _board(run, _team_with(run, key)).reply()


@pages.post("")
def confirm(tournament_id: str, key: str) -> Redirect | tuple[str, int]:
    run = watched_run(tournament_id)
    team, match_id = _team_with(run, key), request.args.get("match", "")
    seen, fixture = request.args.get("revision", 0, type=int), run.fixture_of(match_id) or ""
    try:
        write(run.id, asker(Rung.SCORER), changes.confirm(fixture, match_id, seen, team=team))
    except Refusal as refusal:
        return _page(must_find(run.id), key, faults=refusal.faults), 422
    return redirect(url_for(".show", tournament_id=run.id, key=key), 303)
