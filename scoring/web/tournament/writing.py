"""Makes the change that a form asks for. A correction first shows what it would change."""

from collections.abc import Callable, Mapping
from hashlib import sha256

from flask import abort, make_response, request

from scoring.play.tournaments.announcements import consequences
from scoring.play.tournaments.changes import Changed, Moment
from scoring.play.tournaments.hall import Run
from scoring.storage.tournaments.writing import Change, Facts, write
from scoring.web.tournament.access import asker, rung_of
from scoring.web.tournament.pages import run_page
from scoring.web.visitor import language


def make(run: Run, change: Change[Facts], *facts: Facts.args, **more: Facts.kwargs) -> Run:
    return write(run.id, asker(rung_of(run)), change, *facts, **more)


def make_once_agreed(
    run: Run, change: Callable[[Moment], Changed], back: str, *warnings: str, again: Mapping[str, str] | None = None
) -> Run:
    """Until he has agreed to the very effect that it would now have, the request ends with the page that asks.

    `again` is sent on going ahead, in place of the form's own fields.
    """

    def agreed(moment: Moment) -> Changed:
        changed = change(moment)
        if changed and (told := [*consequences(moment.run, changed[0], "en"), *warnings]):
            mark = sha256(ascii(told).encode()).hexdigest()[:16]
            if request.form.get("sure") != mark:
                asked = {"lines": consequences(moment.run, changed[0], language()), "warnings": warnings, "mark": mark}
                abort(make_response(run_page("preview", run, back=back, again=again or {}, **asked)))
        return changed

    return make(run, agreed)
