"""What the side process does with a request that a view found long: it answers it with an app of its own."""

import gc
import sys
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask
from werkzeug.test import run_wsgi_app

from scoring.progress import watched_by
from scoring.storage.disk import is_full
from scoring.web.factory import create_app
from scoring.web.long_work import ASIDE
from scoring.web.work_folders import Head, Work

# What the side process's app has in common with the server's.
SETTINGS = ("SQLALCHEMY_DATABASE_URI", "PUBLIC_URL", "APPLICATION_ROOT")


@cache
def side_app(**settings: Any) -> Flask:
    # The server has counted the request.
    app = create_app(settings | {"RATE_LIMIT": False})
    # A full collection that walked the whole app could fall within a step, while tables wait for the writer.
    gc.freeze()
    return app


def answer(settings: dict[str, Any], environ: dict[str, Any], folder: Path) -> None:
    work = Work(folder)
    try:
        with work.request.open("rb") as sent, watched_by(work.note):
            streams = {"wsgi.input": sent, "wsgi.errors": sys.stderr, "wsgi.version": (1, 0), ASIDE: True}
            body, status, headers = run_wsgi_app(side_app(**settings), environ | streams)
            try:
                work.finish(Head(int(status[:3]), list(headers)), body)
            finally:
                getattr(body, "close", lambda: None)()
        work.request.unlink()
    except OSError as error:
        if not is_full(error):
            raise
        work.break_off("disk_full")
