"""How far long work has come. The work reports it here, and whoever started the work shows it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")
# Work that is over sooner shows no progress.
QUIET_SECONDS = 1.5
_BETWEEN_REPORTS = 0.2


class Progress(NamedTuple):
    # Worded as `progress.<stage>`.
    stage: str
    done: int
    # 0 when it is not known.
    total: int


_watcher: ContextVar[Callable[[Progress], None] | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Callable[[Progress], None]) -> Iterator[None]:
    """`watcher` hears of each new stage, and a few times a second within one."""
    stage, due = "", 0.0

    def now_and_then(progress: Progress) -> None:
        nonlocal stage, due
        if progress.stage != stage or time.monotonic() >= due:
            stage, due = progress.stage, time.monotonic() + _BETWEEN_REPORTS
            watcher(progress)

    token = _watcher.set(now_and_then)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(stage: str, done: int, total: int = 0) -> None:
    if watcher := _watcher.get():
        watcher(Progress(stage, done, total))


def counted(stage: str, items: Iterable[T], total: int = 0) -> Iterator[T]:
    """The same items, reported as they are taken."""
    total = total or (len(items) if isinstance(items, Sized) else 0)
    for done, item in enumerate(items):
        report(stage, done, total)
        yield item
