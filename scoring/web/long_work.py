"""How a view gives a job to the server's workers, and the page that shows its progress.

With no workers (alone, in tests, or under another server) the job is just called.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from flask import Flask, abort, current_app, g, make_response, redirect, request, session
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.progress import QUIET_SECONDS, Progress
from scoring.storage.database import db
from scoring.storage.disk import is_full
from scoring.web.templating import here_with, page
from scoring.web.visitor import in_api
from scoring.web.work_files import Work

T = TypeVar("T")

# Query fields: the id of a piece of work, and that its file is wanted now.
WORK, _TAKE = "work", "take"
# Judging a record of this many bytes takes about as long as a few saves.
LONG_RECORD = 32 * 1024


def install(app: Flask) -> None:
    app.before_request(_follow)


def short_work(job: Callable[[], T]) -> T:
    """For what takes under a second, and is waited for."""
    workers = current_app.extensions.get("workers")
    # The wait must not hold a connection.
    db.session.close()
    result: T = workers.run(job) if workers else job()
    return result


def long_work(job: Callable[[], T], reply: Callable[[T], Any] | None = None, *, is_long: bool = True) -> T:
    """The job's result. `job` and `reply` are named functions, or `partial`s of them.

    If a person would be kept waiting, the request ends here with a progress page. That page gives way to `reply`,
    or else to the one that was asked for.
    """
    workers = current_app.extensions.get("workers")
    if not (workers and is_long):
        return job()
    db.session.close()
    with workers.waiting("work_busy"):
        work = Work.new(current_app.instance_path, g.get("payer"))
        running: Future[T] = workers.queue(job, work)
        if _is_navigation() and wait([running], QUIET_SECONDS).not_done:
            # On a full disk the request waits after all, so that its reply still says what happened.
            with suppress(OSError):
                work.write("asker", (session.get("phone"), request.method, request.path, reply))
                running.add_done_callback(partial(_finish, work))
                abort(redirect(quote(request.script_root + request.path) + here_with(**{WORK: work.id}), 303))
        try:
            return running.result()
        finally:
            work.remove()


def answer_with(job: Callable[[], T], reply: Callable[[T], Any], *, is_long: bool = True) -> Response:
    return make_response(reply(long_work(job, reply, is_long=is_long)))


def _is_navigation() -> bool:
    """A person is looking at the browser's window. A program or a script would take a progress page for the reply."""
    return request.headers.get("Accept", "").startswith("text/html") and not (
        "HX-Request" in request.headers or in_api()
    )


def _finish(work: Work, done: Future[Any]) -> None:
    error = done.exception()
    if error and not isinstance(error, Refusal):
        logging.getLogger("qaid").error("Long work was broken off", exc_info=error)
        error = Refusal(Fault("disk_full" if is_full(error) else "work_broken_off"))
    work.write("outcome", (error, None if error else done.result()))


def _follow() -> Response | None:
    """The progress page stands at the work's own address."""
    if request.method != "GET" or WORK not in request.args:
        return None
    work = Work(current_app.instance_path, request.args[WORK])
    asked_by, method, path, reply = work.read("asker") or (None,) * 4
    if path is None and work.is_elsewhere:
        # Asking again will reach its machine.
        return _showing(Progress("working", 0, 0))
    if path != request.path or asked_by not in (None, session.get("phone")):
        return _without_work()
    if (outcome := work.read("outcome")) is None:
        if work.is_dead:
            raise Refusal(Fault("work_broken_off"))
        return _showing(work.read("progress") or Progress("waiting", 0, 0))
    refusal, result = outcome
    if refusal:
        raise refusal
    response = make_response(reply(result)) if reply else _without_work()
    if "Content-Disposition" not in response.headers:
        if method == "GET":
            # A reload must show the page as it is then.
            work.remove()
    elif _TAKE not in request.args:
        # A download leaves the page that began it on the screen, so that page must say that the work is done.
        response = make_response(page("progress.html", file=(file := here_with(**{_TAKE: "1"}))))
        response.headers["Refresh"] = f"0; url={file}"
    return response


def _without_work() -> Response:
    rest = urlencode([each for each in request.args.items(multi=True) if each[0] not in (WORK, _TAKE)])
    return redirect(f"{request.base_url}?{rest}" if rest else request.base_url, 303)


def _showing(progress: Progress) -> Response:
    response = make_response(page("progress.html", progress=progress))
    response.headers["Refresh"] = "1"
    return response
