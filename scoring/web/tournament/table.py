"""A tournament at one table: its card, and the notice on its table screen."""

import unicodedata
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, request
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.play.interview.games import TOPICS
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import MOST_TABLES, Run
from scoring.play.tournaments.organising import team_of
from scoring.play.tournaments.sheets import final_totals
from scoring.storage.keepers import Rung
from scoring.storage.tournaments.store import in_play, run_of_evening
from scoring.storage.tournaments.writing import sheet_for, write
from scoring.web.access import WrongKey, match_to_score, same_key
from scoring.web.replies import to_table
from scoring.web.tournament.access import REFEREE, asker, card_key, code_of, rung_of, team_key, watched_run
from scoring.web.tournament.pages import run_page
from scoring.web.visitor import phone

pages = Blueprint("tournament_table", __name__)
pages.add_app_template_global(final_totals)
_AT = "/m/<match_id>/tournament"
_LONGEST_QUERY = 4000


def _open(run: Run, table: int) -> str | Response:
    key = dict(run.seated()).get(table)
    match_id = key and sheet_for(run, key, asker(Rung.SCORER), phone())
    return to_table(match_id) if match_id else run_page("free", run, table=table)


@pages.get(f"/t/<tournament_id>/card/<int(min=1, max={MOST_TABLES}):table>/<key>")
def card(tournament_id: str, table: int, key: str) -> str | Response:
    run = watched_run(tournament_id)
    if not same_key(key, card_key(run.referee_key, table)):
        raise WrongKey
    return _open(run, table)


def _at_table(match_id: str) -> tuple[Match, Run, str | None]:
    """The match, its tournament, and its fixture's key for as long as it is the match in play there."""
    match = match_to_score(match_id, lines=False)
    if (run := run_of_evening(match.evening_id)) is None:
        raise NotFound("no_such_tournament")
    key = run.fixture_of(match.id)
    return match, run, key if key and run.sheet_in_play(key) == match.id else None


@pages.get(f"{_AT}/next")
def onward(match_id: str) -> str | Response:
    match, run, _ = _at_table(match_id)
    return _open(run, match.table_number)


@pages.get(_AT)
def notice(match_id: str, faults: tuple[Fault, ...] = ()) -> str:
    match, run, key = _at_table(match_id)
    playing = in_play(run, [key])[key] if key else None
    # Only a finished match asks who is looking.
    referee = (playing is None or playing.finished) and rung_of(run) >= REFEREE
    fixture = run.progress.fixtures.get(run.fixture_of(match.id) or "")
    return run_page("notice", run, sheet=match, playing=playing, referee=referee, fixture=fixture, faults=faults)


def _question(run: Run) -> tuple[str, str]:
    """The verdict that the table was looking at, if it called from one."""
    topic, query = request.form.get("topic", ""), urlencode(parse_qsl(request.form.get("query", "").lstrip("?")))
    return (topic, query) if topic in TOPICS[run.tournament.game] and len(query) <= _LONGEST_QUERY else ("", "")


def _confirm(run: Run, key: str, match: Match, rung: Rung) -> None:
    seen, typed = request.form.get("revision", 0, type=int), request.form.get("code", "")
    if not typed.strip():
        write(run.id, asker(rung), changes.confirm, key, match.id, seen, referee=rung >= REFEREE)
        return
    code = "".join(str(unicodedata.decimal(c)) for c in typed if c.isdecimal())
    keys = {team: team_key(run.referee_key, team_of(run, team)) for team in run.fixture(key).teams}
    teams = [team for team in keys if code_of(keys[team]) == code]
    write(run.id, asker(rung), changes.confirm_by_code, key, match.id, seen, teams)
    if not teams:
        raise Refusal(Fault("wrong_team_code", "code"))


@pages.post(f"{_AT}/<any(call, present, confirm):wanted>")
def act(match_id: str, wanted: str) -> str | Response | tuple[str, int]:
    match, run, key = _at_table(match_id)
    rung, scripted = rung_of(run, match.table_number), "HX-Request" in request.headers
    try:
        if wanted == "call":
            # A table may call about a result that has been confirmed.
            if (about := run.fixture_of(match.id)) is None:
                raise Refusal(Fault("not_at_table"))
            write(run.id, asker(rung), changes.call_referee, about, match.table_number, *_question(run))
        elif key and wanted == "present":
            write(run.id, asker(rung), changes.present, key)
        elif key:
            _confirm(run, key, match, rung)
    except Refusal as refusal:
        if not scripted:
            raise
        return notice(match_id, tuple(refusal.faults)), 422
    return notice(match_id) if scripted else to_table(match.id)
