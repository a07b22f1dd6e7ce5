"""Shows long work's progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from scoring.progress import QUIET_SECONDS, Progress, watched_by
from scoring.wording.translator import Translator

_BAR = 20
_BETWEEN_LOGGED_LINES = 2


@contextmanager
def progress_shown(lang: str) -> Iterator[None]:
    """A terminal gets one line that is drawn over. A log gets a new line now and then."""
    translator, terminal = Translator(lang), sys.stderr.isatty()
    due, width = time.monotonic() + QUIET_SECONDS, 0

    def show(progress: Progress) -> None:
        nonlocal due, width
        if time.monotonic() < due:
            return
        line = f"{translator.say(f'progress.{progress.stage}')} {_measure(progress)}"
        if terminal:
            width = max(width, len(line))
            click.echo(f"\r{line:{width}}", nl=False, err=True)
        else:
            due = time.monotonic() + _BETWEEN_LOGGED_LINES
            click.echo(line, err=True)

    try:
        with watched_by(show):
            yield
    finally:
        if width:
            click.echo(f"\r{'':{width}}\r", nl=False, err=True)


def _measure(progress: Progress) -> str:
    if not progress.total:
        return str(progress.done)
    share = min(1, progress.done / progress.total)
    return f"[{'#' * round(share * _BAR):-<{_BAR}}] {share:.0%}"
