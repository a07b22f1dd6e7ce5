"""The progress page of long work. It stands at the work's own address, and gives way to the work's reply."""

from urllib.parse import urlencode

from flask import Blueprint, Response, current_app, make_response, redirect, request, send_file, session
from werkzeug import Response as BaseResponse
from werkzeug.datastructures import Headers

from referee.rulings import Fault, Refusal
from scoring.progress import Progress
from scoring.web.long_work import WORK
from scoring.web.templating import here_with, page
from scoring.web.work_folders import Head, Work, Works

pages = Blueprint("progress", __name__)
_TAKE = "take"


@pages.before_app_request
def _follow() -> BaseResponse | None:
    if request.method != "GET" or WORK not in request.args:
        return None
    works, work_id = Works(current_app.instance_path), request.args[WORK]
    work = works.find(work_id)
    if work is None and works.is_elsewhere(work_id):
        # Asking again will reach its machine.
        return _showing(Progress("working", 0, 0))
    asker = work.asker if work else {}
    if work is None or asker.get("path") != request.path or asker.get("phone") not in (None, session.get("phone")):
        rest = urlencode([each for each in request.args.items(multi=True) if each[0] not in (WORK, _TAKE)])
        return redirect(f"{request.base_url}?{rest}" if rest else request.base_url, 303)
    if head := work.head:
        return _finished(work, head)
    if code := work.broken_by:
        raise Refusal(Fault(code))
    return _showing(work.progress)


def _showing(progress: Progress) -> Response:
    response = make_response(page("progress.html", progress=progress))
    response.headers["Refresh"] = "1"
    return response


def _finished(work: Work, head: Head) -> Response:
    headers = Headers(head.headers)
    if "Content-Disposition" not in headers:
        response = Response(work.reply.read_bytes(), head.status, headers)
        if work.asker.get("method") == "GET":
            # A reload must show the page as it is then.
            work.remove()
    elif _TAKE in request.args:
        response = send_file(work.reply, conditional=False, etag=False)
        response.headers = headers
    else:
        # A download leaves the page that began it on the screen, so that page must say that the work is done.
        file = here_with(**{_TAKE: "1"})
        response = make_response(page("progress.html", file=file))
        response.headers["Refresh"] = f"0; url={file}"
    return response
