"""A correction shows what it would change before it is made."""

from collections.abc import Mapping
from hashlib import sha256

from flask import request

from scoring.play.tournaments.announcements import consequences
from scoring.play.tournaments.changes import Change, Moment, Note
from scoring.play.tournaments.hall import Run
from scoring.storage.tournaments.writing import write
from scoring.web.tournament.access import asker, rung_of
from scoring.web.tournament.pages import run_page
from scoring.web.visitor import language


class _NotAgreed(Exception):
    def __init__(self, lines: list[str], mark: str) -> None:
        self.lines, self.mark = lines, mark


def write_once_agreed(
    run: Run, change: Change, back: str, *warnings: str, again: Mapping[str, str] | None = None
) -> str | None:
    """The page that asks, or None once the change is made. If its effect has changed since, it asks again.

    `again` is sent on going ahead, in place of the form's own fields.
    """

    def agreed(moment: Moment) -> tuple[Run, Note | None]:
        after, note = change(moment)
        lines = consequences(moment.run, after, "en")
        mark = sha256(ascii([*lines, *warnings]).encode()).hexdigest()[:16]
        if note and (lines or warnings) and request.form.get("sure") != mark:
            raise _NotAgreed(consequences(moment.run, after, language()), mark)
        return after, note

    try:
        write(run.id, asker(rung_of(run)), agreed)
    except _NotAgreed as question:
        asked = {"lines": question.lines, "mark": question.mark, "warnings": warnings, "again": again or {}}
        return run_page("preview", run, None, back=back, **asked)
    return None
