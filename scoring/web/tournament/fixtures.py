"""What a referee does with one fixture: a result from paper, a forfeit, a penalty, a confirmation, a correction."""

from collections.abc import Callable, Iterator
from functools import wraps

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Result
from scoring.play.refusals import NotFound
from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.playing import InPlay
from scoring.storage.tournaments.store import in_play, must_find, sheets_of
from scoring.storage.tournaments.writing import penalise, sheet_for, write
from scoring.web.tournament.access import REFEREE, asker, run_to_manage, rung_of
from scoring.web.tournament.forms import sent, sent_result
from scoring.web.tournament.pages import run_page, to_page
from scoring.web.tournament.previews import write_once_agreed

pages = Blueprint("tournament_fixtures", __name__, url_prefix="/t/<tournament_id>/fixtures")
Reply = str | Response | tuple[str, int]


@pages.get("")
def listed(tournament_id: str) -> str:
    run = run_to_manage(tournament_id, REFEREE)
    aside = sheets_of(run, (match_id for each in run.hall["aside"] for match_id in each["sheets"]))
    return run_page("fixtures", run, first=request.args.get("from", type=int), sheets=aside)


def _page(run: Run, key: str, **values: object) -> str:
    playing = in_play(run, [key])[key]
    aside = [each for each in run.hall["aside"] if (each["fixture"], each["numbering"]) == (key, run.hall["numbering"])]
    sheets = sheets_of(run, [*run.hall["sheets"].get(key, []), *(one for each in aside for one in each["sheets"])])
    shown = {"playing": playing, "entered": changes.stored_result(run, key), "aside": aside, "sheets": sheets}
    return run_page("fixture", run, None, **shown, **values)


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
            return _page(must_find(run.id), fixture, faults=refusal.faults, tried=act.__name__), 422

    return view


def _write(run: Run, change: changes.Change) -> None:
    write(run.id, asker(rung_of(run)), change)


def _doubts(playing: InPlay, typed: Result) -> Iterator[str]:
    """What a referee is asked about before a result is taken."""
    run, fixture = playing.run, playing.fixture
    sheets = run.hall["sheets"].get(fixture.key, [])
    if playing.begun or (any(sheets[: len(fixture.scores)]) and changes.overwrites(run, typed)):
        yield "sheet"
    if typed.absent and not (fixture.decided or playing.table):
        yield "not_called"
    elif typed.absent and not (fixture.decided or playing.awaited or playing.begun):
        yield "was_present"
    target = int(run.tournament.rules["target"])
    winning = [max(score) for score in typed.scores if score not in fixture.scores]
    if any(total > 2 * target for total in winning):
        yield "high_total"
    if not run.hall["limit"] and any(total < target for total in winning):
        yield "low_total"


@_action
def result(run: Run, key: str) -> Reply | None:
    playing = in_play(run, [key])[key]
    typed = sent_result(playing.fixture)
    if typed.absent:
        changes.must_have_waited(playing)
    corrects, doubts = playing.fixture.decided or changes.overwrites(run, typed), list(_doubts(playing, typed))
    repeats = typed == changes.stored_result(run, key)
    reason = sent("reason") if (typed.absent or corrects or playing.begun) and not repeats else sent("reason", "")

    def change(moment: changes.Moment) -> tuple[Run, changes.Note | None]:
        # Another referee may have entered one in the same instant.
        if not corrects and changes.overwrites(moment.run, typed):
            raise Refusal(Fault("score_moved"))
        return (moment.run, None) if repeats else changes.enter_result(typed, reason)(moment)

    if corrects or doubts:
        return write_once_agreed(run, change, f"fixtures/{key}", *doubts)
    _write(run, change)
    return None


@_action
def confirm(run: Run, key: str) -> None:
    match_id, revision = request.args.get("match", ""), request.args.get("revision", 0, type=int)
    _write(run, changes.confirm(key, match_id, revision, referee=True))


@_action
def reopen(run: Run, key: str) -> Reply:
    back = f"fixtures/{key}"
    return write_once_agreed(run, changes.reopen(key, sent("reason")), back, "reopen") or to_page(run, back)


@_action
def clear(run: Run, key: str) -> Reply | None:
    return write_once_agreed(run, changes.clear(key, sent("reason")), f"fixtures/{key}", "clear")


@_action
def bring_back(run: Run, key: str) -> Reply:
    back, change = f"fixtures/{key}", changes.bring_back(key, request.form.get("sheet", ""), sent("reason", ""))
    return write_once_agreed(run, change, back, "bring_back") or to_page(run, back)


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


@pages.post("/<fixture>/end_call")
def end_call(tournament_id: str, fixture: str) -> Response:
    """A call outlives its fixture."""
    run = run_to_manage(tournament_id, REFEREE)
    _write(run, changes.end_call(fixture))
    return to_page(run)


@_action
def sheet(run: Run, key: str) -> Reply:
    """A referee who sits at the table keeps the score himself."""
    seated = key in run.hall["sittings"]
    if not (match_id := sheet_for(run, key, asker(rung_of(run))) if seated else run.sheet_in_play(key)):
        raise Refusal(Fault("not_at_table"))
    return redirect(url_for("table.table", match_id=match_id), 303)
