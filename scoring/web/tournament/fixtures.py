"""What a referee does with one fixture: a result from paper, a forfeit, a penalty, a confirmation, a correction."""

from collections.abc import Callable, Iterator
from functools import partial, wraps

from flask import Blueprint, request
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Result
from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.playing import InPlay
from scoring.storage.tournaments.store import in_play, sheets_of
from scoring.storage.tournaments.writing import penalise, sheet_for
from scoring.web.replies import refusals_on, to_table
from scoring.web.tournament.access import REFEREE, asker, run_to_manage, rung_of
from scoring.web.tournament.forms import sent, sent_result, sent_sheet
from scoring.web.tournament.pages import run_page, to_page
from scoring.web.tournament.writing import make, make_once_agreed

pages = Blueprint("tournament_fixtures", __name__, url_prefix="/t/<tournament_id>/fixtures")
_AT_A_TAP = {each.__name__: each for each in (changes.postpone, changes.put_back, changes.present, changes.end_call)}


@pages.get("")
def listed(tournament_id: str) -> str:
    run = run_to_manage(tournament_id, REFEREE)
    sheets = sheets_of(run, (match_id for each in run.hall["set_aside"] for match_id in each["sheets"]))
    return run_page("fixtures", run, first=request.args.get("from", type=int), sheets=sheets)


@pages.get("/<fixture>")
def show(tournament_id: str, fixture: str, **refused: object) -> str:
    run = run_to_manage(tournament_id, REFEREE)
    earlier = (match_id for each in run.set_aside_from(fixture) for match_id in each["sheets"])
    sheets = sheets_of(run, [*run.hall["sheets"].get(fixture, []), *earlier])
    return run_page("fixture", run, playing=in_play(run, [fixture])[fixture], sheets=sheets, **refused)


def _action(act: Callable[[Run, str], Response]) -> Callable[[str, str], Response]:
    """A route by the function's name, which shows the fixture again if it is refused."""

    @pages.post(f"/<fixture>/{act.__name__}")
    @wraps(act)
    def view(tournament_id: str, fixture: str) -> Response:
        run = run_to_manage(tournament_id, REFEREE)
        with refusals_on(show, tournament_id, fixture, tried=act.__name__):
            return act(run, run.fixture(fixture).key)

    return view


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
def result(run: Run, key: str) -> Response:
    playing = in_play(run, [key])[key]
    typed = sent_result(playing.fixture)
    if typed.absent and (left := playing.seconds_to_appear or 0) > 0:
        raise Refusal(Fault("too_soon_to_forfeit", "absent", {"minutes": int(left // 60) + 1}))
    if typed == run.result_of(key):
        return to_page(run)
    corrects, doubts = playing.fixture.decided or changes.overwrites(run, typed), list(_doubts(playing, typed))
    reason = sent("reason") if typed.absent or corrects or playing.begun else sent("reason", "")

    def change(moment: changes.Moment) -> changes.Changed:
        # Another referee may have entered one in the same instant.
        if not corrects and changes.overwrites(moment.run, typed):
            raise Refusal(Fault("score_moved"))
        return changes.enter_result(moment, typed, reason)

    return to_page(
        make_once_agreed(run, change, f"fixtures/{key}", *doubts) if corrects or doubts else make(run, change)
    )


@_action
def confirm(run: Run, key: str) -> Response:
    return to_page(make(run, changes.confirm, key, *sent_sheet(), referee=True))


@_action
def reopen(run: Run, key: str) -> Response:
    back, change = f"fixtures/{key}", partial(changes.reopen, key=key, reason=sent("reason"))
    return to_page(make_once_agreed(run, change, back, "reopen"), back)


@_action
def clear(run: Run, key: str) -> Response:
    change = partial(changes.clear, key=key, reason=sent("reason"))
    return to_page(make_once_agreed(run, change, f"fixtures/{key}", "clear"))


@_action
def bring_back(run: Run, key: str) -> Response:
    back, change = f"fixtures/{key}", partial(changes.bring_back, key=key, match_id=request.form.get("sheet", ""))
    return to_page(make_once_agreed(run, change, back, "bring_back"), back)


@_action
def penalty(run: Run, key: str) -> Response:
    if (team := sent("team")) not in run.fixture(key).teams:
        raise Refusal(Fault("no_such_team", "team", {"number": team}))
    penalise(run, asker(rung_of(run)), key, team, sent("points"), sent("reason"))
    return to_page(run, f"fixtures/{key}")


@_action
def sheet(run: Run, key: str) -> Response:
    """A referee who sits at the table keeps the score himself."""
    seated = key in run.hall["sittings"]
    if not (match_id := sheet_for(run, key, asker(rung_of(run))) if seated else run.sheet_in_play(key)):
        raise Refusal(Fault("not_at_table"))
    return to_table(match_id)


@pages.post("/<fixture>/<any(postpone, put_back, present, end_call):wanted>")
def tap(tournament_id: str, fixture: str, wanted: str) -> Response:
    return to_page(make(run_to_manage(tournament_id, REFEREE), _AT_A_TAP[wanted], fixture))
