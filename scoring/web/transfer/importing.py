"""The import page. An archive goes straight in; other files are shown as they were read, then stored."""

import gc
from collections import Counter
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from flask import Blueprint, make_response, request
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.formats.archives import Room, is_archive
from scoring.formats.documents import MOST_BYTES, MOST_UPLOAD
from scoring.formats.filed import Filed
from scoring.formats.match_files import MatchFile, refuse_endless_line
from scoring.formats.spreadsheets.grids import MOST_ROWS
from scoring.formats.spreadsheets.layouts import ROLES, ROW_KINDS, Choices
from scoring.formats.spreadsheets.workbooks import is_workbook
from scoring.play.days import table_time
from scoring.play.refusals import NotFound
from scoring.storage.diwaniyas import Group, diwaniyas_of, find_group
from scoring.storage.transfer.importing import bring, kind_of, matches_to_search, plan_for
from scoring.storage.transfer.pending import Imported
from scoring.storage.transfer.receipts import Receipt, TakenBack, find_receipt, latest_receipts, played_on, take_back
from scoring.web.access import group_to_manage, is_id, watched_group
from scoring.web.errors import status_of
from scoring.web.home.pocket import staying_in_diwaniya
from scoring.web.long_work import answer_with
from scoring.web.replies import see_other
from scoring.web.templating import page
from scoring.web.transfer import previews
from scoring.web.visitor import language, phone, time_zone
from scoring.wording.translator import Translator

pages = Blueprint("importing", __name__)
MOST_MATCHES = 10_000
# The lines allow that many matches, each in an evening of its own, and as many players.
ROOM = Room(whole=256 * MOST_BYTES, line=8 * MOST_BYTES, lines=3 * MOST_MATCHES, groups=500)
_MOST_FAULTS = 20
# Less than this is done sooner than a worker starts.
_SMALL_FILE, _FEW_MATCHES = 10_000, 100
# Each with the number of its record, where the file has several.
Faults = list[tuple[int | None, Fault]]


@pages.url_value_preprocessor
def _make_room(endpoint: str | None, values: dict[str, Any] | None) -> None:
    # This runs before the CSRF check, which is the first to read the body.
    if endpoint == "importing.take":
        request.max_content_length = request.max_form_memory_size = MOST_UPLOAD


def _group() -> Group | None:
    return group_to_manage(request.args["group"]) if "group" in request.args else None


def _page(template: str, group: Group | None, **values: Any) -> str:
    return page(f"transfer/{template}.html", group=group, dated=partial(_dated, language()), **values)


def _dated(lang: str, when: str | float) -> str:
    from babel.dates import format_date

    moment = table_time(when) if isinstance(when, str) else datetime.fromtimestamp(when, ZoneInfo(time_zone()))
    return format_date(moment, "d MMMM y", locale=lang)


@pages.get("/import")
def choose() -> str:
    return _choosing(_group(), [])


def _choosing(group: Group | None, faults: Faults) -> str:
    return _page("import", group, refused=faults, receipts=latest_receipts(phone(), group.id if group else None))


class Upload(NamedTuple):
    """A file, and all that its form says."""

    data: bytes
    phone: str
    group: Group | None
    zone: str
    form: MultiDict[str, str]


class Outcome(NamedTuple):
    """The page that an upload leads to."""

    template: str
    values: dict[str, Any]
    status: int = 200


@pages.post("/import")
def take() -> Response:
    group = _group()
    reply = partial(_reply, group)
    try:
        upload = Upload(_sent_file(), phone(), group, time_zone(), MultiDict(request.form))
    except Refusal as refusal:
        return make_response(reply(_refused(refusal)))
    upload.form.pop("carried", None)
    diwaniyas = [each for each in diwaniyas_of(phone()) if not each.invented]
    if diwaniyas and not (group or "alone" in request.args or is_archive(upload.data)):
        return make_response(_page("question", None, diwaniyas=diwaniyas, carried=previews.packed(upload.data)))
    is_long = len(upload.data) > _SMALL_FILE or is_archive(upload.data) or is_workbook(upload.data)
    is_long = is_long or matches_to_search(phone(), group.id if group else None) > _FEW_MATCHES
    return answer_with(partial(_take, upload, previews.sent_choices(group)), reply, is_long=is_long)


def _sent_file() -> bytes:
    if upload := request.files.get("file"):
        refuse_endless_line(upload.stream)
        return upload.stream.read()
    if not request.form.get("carried"):
        raise Refusal(Fault("no_file"))
    return previews.unpacked(request.form["carried"], MOST_UPLOAD)


def _reply(group: Group | None, outcome: Outcome) -> Response | tuple[str, int]:
    if outcome.template == "table":
        return see_other("table.table", **outcome.values)
    if outcome.template == "import":
        return _choosing(group, **outcome.values), outcome.status
    return _page(outcome.template, group, translator_of=Translator.of, **outcome.values), outcome.status


def _refused(refusal: Refusal) -> Outcome:
    status = 403 if refusal.faults[0].code == "archive_not_yours" else status_of(refusal)
    return Outcome("import", {"faults": [(None, fault) for fault in refusal.faults[:_MOST_FAULTS]]}, status)


def _take(upload: Upload, choices: Choices) -> Outcome:
    # All that is read stays in use to the end, and searching it for garbage took a fifth of the time.
    gc.disable()
    try:
        return _archive(upload) if is_archive(upload.data) else _matches(upload, MatchFile(upload.data, choices))
    except Refusal as refusal:
        return _refused(refusal)
    finally:
        gc.enable()


def _archive(upload: Upload) -> Outcome:
    # Imported late: building its validators is a sixth of the app's start.
    from scoring.storage.transfer.archive.importing import import_archive

    with staying_in_diwaniya(upload.phone, upload.zone) if "from_pocket" in upload.form else nullcontext():
        return _imported(import_archive(upload.data, upload.phone, upload.group, ROOM))


def _imported(done: Imported) -> Outcome:
    return Outcome("imported", done._asdict())


def _read(file: MatchFile) -> tuple[list[Filed], Faults]:
    filed: list[Filed] = []
    faults: Faults = []
    number = hands = 0
    for number, each in enumerate(file, 1):
        if isinstance(each, Refusal):
            faults += [(None if "row" in fault.values else number, fault) for fault in each.faults]
        else:
            filed.append(each)
            hands += len(each.record.hands)
        if number > MOST_MATCHES or hands > MOST_ROWS:
            raise Refusal(Fault("too_many_matches", values={"most": MOST_MATCHES, "hands": MOST_ROWS}))
        if len(faults) >= _MOST_FAULTS:
            break
    return filed, [(record if number > 1 else None, fault) for record, fault in faults[:_MOST_FAULTS]]


def _matches(upload: Upload, file: MatchFile) -> Outcome:
    filed, faults = _read(file)
    if any(fault.code == "csv_needs_game" for _, fault in faults):
        return Outcome("question", {"carried": previews.packed(upload.data)})
    if faults and not file.layout:
        return Outcome("import", {"faults": faults}, status_of(Refusal(faults[0][1])))
    digest = previews.digest(filed)
    if "store" in upload.form and not faults and upload.form.get("shown", digest) == digest:
        return _store(upload, filed)
    game = GAMES.get(file.choices.game or "")
    rules = filed[0].record.rules if filed else file.choices.rules_for(game) if game else {}
    values: dict[str, Any] = {"carried": previews.packed(upload.data), "game": game, "rules": rules, "refused": faults}
    if file.layout:
        values |= {
            "file": file,
            "columns": list(previews.columns_shown(file.layout, faults)),
            "ROLES": ROLES,
            "ROW_KINDS": ROW_KINDS,
        }
    if faults:
        return Outcome("preview", values, 422)
    plan = plan_for(filed, upload.phone, upload.group.id if upload.group else None, upload.zone)
    values |= {"counts": plan.counts, "lists": previews.listed(filed, plan.found), "shown": digest}
    values["sizes"] = Counter(map(kind_of, plan.found))
    values |= {"cancelled": file.cancelled, "renamed": previews.renamed(filed, plan.passed_on)}
    return Outcome("preview", values | {"home": find_group(plan.group_id) if plan.group_id else None})


def _store(upload: Upload, filed: list[Filed]) -> Outcome:
    form = upload.form
    import_id = form["import_id"] if is_id(form.get("import_id", "")) else None
    if done := find_receipt(import_id or "", upload.phone):
        # The same form, sent twice.
        return _imported(Imported(done.id, [watched_group(done.group_id)], {"match": 0, "known": len(filed)}))
    left_out = set(form.getlist("listed")) - set(form.getlist("wanted"))
    places = {place for place in range(len(filed)) if str(place) in left_out}
    home = upload.group.id if upload.group else None
    answers: dict[str, Any] = {"left_out": places, "answers": previews.sent_answers(form, len(filed))}
    brought = bring(filed, upload.phone, home, upload.zone, import_id, all_new="all_new" in form, **answers)
    if len(brought.new_matches) == len(filed) == 1:
        return Outcome("table", {"match_id": brought.new_matches[0]})
    return _imported(brought)


def _receipt() -> Receipt:
    import_id = request.args.get("id", "")
    receipt = find_receipt(import_id, phone()) if is_id(import_id) else None
    if receipt is None:
        raise NotFound("no_such_import")
    return receipt


@pages.get("/import/undo")
def confirm_undo() -> str:
    receipt = _receipt()
    return _page("undo", find_group(receipt.group_id), receipt=receipt, stayed=played_on(receipt.id))


@pages.post("/import/undo")
def undo() -> Response:
    receipt = _receipt()
    return answer_with(partial(take_back, receipt.id), _undone, is_long=receipt.matches > _FEW_MATCHES)


def _undone(done: TakenBack) -> str:
    return _page("undone", done.group, counts={"taken_back": done.matches}, stayed=done.stayed)
