"""The import page. An archive goes straight in; other files are shown as they were read, then stored."""

from base64 import b64decode, b64encode
from itertools import islice
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.formats.archives import Room, is_archive
from scoring.formats.documents import MOST_BYTES
from scoring.formats.filed import Filed
from scoring.formats.match_files import read_matches
from scoring.storage.groups.store import Group, find_group
from scoring.storage.matches.importing import bring
from scoring.web.access import kept_group
from scoring.web.errors import status_of
from scoring.web.forms import sent_rules
from scoring.web.templating import page
from scoring.web.visitor import phone, time_zone
from scoring.wording.translator import Translator

pages = Blueprint("importing", __name__)
MOST_UPLOAD = 16 * MOST_BYTES
# The lines allow some 2,500 matches. On SQLite, every table's saves wait while they are written.
ROOM = Room(whole=40 * MOST_BYTES, line=8 * MOST_BYTES, lines=3000, groups=500)
MOST_MATCHES = 200
_MOST_FAULTS = 20


@pages.url_value_preprocessor
def _make_room(endpoint: str | None, values: dict[str, Any] | None) -> None:
    # This runs before the CSRF check, which is the first to read the body.
    request.max_content_length = MOST_UPLOAD
    # A file comes back from its preview as a field, in base 64.
    request.max_form_memory_size = 2 * MOST_BYTES


def _group() -> Group | None:
    return kept_group(request.args["group"]) if "group" in request.args else None


@pages.get("/import")
def choose() -> str:
    return page("data/import.html", group=_group())


@pages.post("/import")
def take() -> Response | str | tuple[str, int]:
    group = _group()
    try:
        data = _sent_file()
        return _archive(data, group) if is_archive(data) else _matches(data, group)
    except Refusal as refusal:
        status = 403 if refusal.faults[0].code == "archive_not_yours" else status_of(refusal)
        return page("data/import.html", group=group, faults=refusal.faults[:_MOST_FAULTS]), status


def _sent_file() -> bytes:
    if upload := request.files.get("file"):
        return upload.stream.read()
    if not request.form.get("carried"):
        raise Refusal(Fault("no_file"))
    try:
        return b64decode(request.form["carried"], validate=True)
    except ValueError:
        abort(400)


def _archive(data: bytes, group: Group | None) -> str:
    # Imported late: building its validators is a sixth of the app's start.
    from scoring.storage.archive.importing import import_archive

    done = import_archive(data, phone(), group, ROOM)
    named = [each for each in map(find_group, done.group_ids) if each and each.name]
    return page("data/imported.html", group=group, counts=done.counts, parted=done.parted, groups=named)


def _matches(data: bytes, group: Group | None) -> Response | str:
    game = GAMES.get(request.form.get("game", ""))
    rules = {**(group.rules_for(game) if group else {}), **sent_rules(game)} if game else {}
    if len(data) > MOST_BYTES:
        raise Refusal(Fault("too_large", values={"most": MOST_BYTES // 1024}))
    read = list(islice(read_matches(data, game.name if game else None, rules), MOST_MATCHES + 1))
    faults = [fault for each in read if isinstance(each, Refusal) for fault in each.faults]
    carried = b64encode(data).decode()
    if faults and faults[0].code == "csv_needs_game":
        return page("data/game.html", group=group, carried=carried)
    if faults:
        raise Refusal(*faults)
    if len(read) > MOST_MATCHES:
        raise Refusal(Fault("too_many_matches", values={"most": MOST_MATCHES}))
    scored = [each for each in read if not isinstance(each, Refusal)]
    if "store" not in request.form:
        return page(
            "data/preview.html", group=group, carried=carried, game=game, scored=scored, translator_of=Translator.of
        )
    brought = bring([Filed(*each) for each in scored], phone(), group.id if group else None, time_zone())
    if len(brought.match_ids) == len(scored) == 1:
        return redirect(url_for("table.table", match_id=brought.match_ids[0]), 303)
    return page("data/imported.html", group=group, counts=brought.counts, groups=[group] * bool(group))
