"""What a referee does with one fixture: a result from paper, a forfeit, a penalty, a confirmation, a correction."""

from collections.abc import Callable
from functools import wraps

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.play.refusals import NotFound
from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import Run
from scoring.storage.tournaments.store import in_play, must_find
from scoring.storage.tournaments.writing import penalise, sheet_for, write
from scoring.web.forms import phone_tag
from scoring.web.tournament.access import REFEREE, asker, run_to_manage, rung_of
from scoring.web.tournament.forms import sent, sent_result
from scoring.web.tournament.pages import run_page, to_page
from scoring.web.tournament.previews import write_once_agreed

pages = Blueprint("tournament_fixtures", __name__, url_prefix="/t/<tournament_id>/fixtures")
Reply = str | Response | tuple[str, int]


@pages.get("")
def listed(tournament_id: str) -> str:
    return run_page("fixtures", run_to_manage(tournament_id, REFEREE), first=request.args.get("from", type=int))


def _page(run: Run, key: str, **values: object) -> str:
    playing = in_play(run, [key])[key]
    return run_page("fixture", run, None, playing=playing, entered=changes.stored_result(run, key), **values)


@pages.get("/<fixture>")
def show(tournament_id: str, fixture: str) -> str:
    return _page(run_to_manage(tournament_id, REFEREE), fixture)


def _action(act: Callable[[Run, str], Reply | None]) -> Callable[[str, str], Reply]:
    """A route that goes back to the desk, or shows the fixture again with what was refused and what was typed."""

    @pages.post(f"/<fixture>/{act.__name__}")
    @wraps(act)
    def view(tournament_id: str, fixture: str) -> Reply:
        run = run_to_manage(tournament_id, REFEREE)
        try:
            return act(run, run.fixture(fixture).key) or to_page(run)
        except NotFound:
            raise
        except Refusal as refusal:
            return _page(must_find(run.id), fixture, faults=refusal.faults, tried=act.__name__, can_reload=False), 422

    return view


def _write(run: Run, change: changes.Change) -> None:
    write(run.id, asker(rung_of(run)), change)


@_action
def result(run: Run, key: str) -> Reply | None:
    playing = in_play(run, [key])[key]
    fixture, typed = playing.fixture, sent_result(playing.fixture)
    if typed.absent:
        changes.must_have_waited(playing)
    reason = sent("reason") if typed.absent else sent("reason", "")
    if changes.overwrites(run, typed) or playing.begun:
        warnings = ["sheet"] if playing.begun or any(run.hall["sheets"].get(key, [])[: len(fixture.scores)]) else []
        return write_once_agreed(run, changes.enter_result(typed, sent("reason")), f"fixtures/{key}", *warnings)

    def first_result(moment: changes.Moment) -> tuple[Run, changes.Note | None]:
        # Another referee may have entered one in the same instant.
        if changes.overwrites(moment.run, typed):
            raise Refusal(Fault("score_moved"))
        return changes.enter_result(typed, reason)(moment)

    _write(run, first_result)
    return None


@_action
def confirm(run: Run, key: str) -> None:
    match_id, revision = request.args.get("match", ""), request.args.get("revision", 0, type=int)
    _write(run, changes.confirm(key, match_id, revision, phone_tag(), referee=True))


@_action
def reopen(run: Run, key: str) -> Reply:
    back = f"fixtures/{key}"
    return write_once_agreed(run, changes.reopen(key, sent("reason")), back, "reopen") or to_page(run, back)


@_action
def clear(run: Run, key: str) -> Reply | None:
    return write_once_agreed(run, changes.clear(key, sent("reason")), f"fixtures/{key}", "clear")


@_action
def penalty(run: Run, key: str) -> Reply:
    if (team := sent("team")) not in run.fixture(key).teams:
        raise Refusal(Fault("no_such_team", "team", {"number": team}))
    penalise(run, asker(rung_of(run)), key, team, sent("points"), sent("reason"))
    return to_page(run, f"fixtures/{key}")


@_action
def postpone(run: Run, key: str) -> None:
    _write(run, changes.postpone(key, True))


@_action
def put_back(run: Run, key: str) -> None:
    _write(run, changes.postpone(key, False))


@_action
def present(run: Run, key: str) -> None:
    _write(run, changes.both_present(key))


@_action
def end_call(run: Run, key: str) -> None:
    _write(run, changes.end_call(key))


@_action
def sheet(run: Run, key: str) -> Reply:
    """A referee who sits at the table keeps the score himself."""
    if key not in run.hall["sittings"] or not (match_id := sheet_for(run, key, asker(rung_of(run)))):
        raise Refusal(Fault("not_at_table"))
    return redirect(url_for("table.table", match_id=match_id), 303)
