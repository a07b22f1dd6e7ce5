"""The import page. An archive goes straight in; other files are shown as they were read, then stored."""

from datetime import datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.formats.archives import Room, is_archive
from scoring.formats.documents import MOST_BYTES
from scoring.formats.filed import Filed
from scoring.formats.match_files import MatchFile
from scoring.formats.spreadsheets.grids import MOST_ROWS
from scoring.formats.spreadsheets.layouts import ROLES, ROW_KINDS
from scoring.formats.spreadsheets.workbooks import is_workbook
from scoring.play.days import table_time
from scoring.play.refusals import NotFound
from scoring.storage.groups.store import Group, find_group
from scoring.storage.imports.receipts import Receipt, find_receipt, latest_receipts, played_on, take_back
from scoring.storage.matches.importing import bring, matches_to_search, plan_for
from scoring.web import previews
from scoring.web.access import is_id, kept_group
from scoring.web.errors import status_of
from scoring.web.long_work import long_work
from scoring.web.templating import page
from scoring.web.visitor import language, phone, time_zone
from scoring.wording.translator import Translator

pages = Blueprint("importing", __name__)
MOST_UPLOAD = 32 * MOST_BYTES
MOST_MATCHES = 10_000
# The lines allow that many matches, each in an evening of its own, and as many players.
ROOM = Room(whole=256 * MOST_BYTES, line=8 * MOST_BYTES, lines=3 * MOST_MATCHES, groups=500)
_MOST_FAULTS = 20
# Less than this is done sooner than a side process starts.
_SMALL_FILE, _FEW_MATCHES = 10_000, 100
Reply = Response | str | tuple[str, int]
# Each with the number of its record, where the file has several.
Faults = list[tuple[int | None, Fault]]


@pages.url_value_preprocessor
def _make_room(endpoint: str | None, values: dict[str, Any] | None) -> None:
    # This runs before the CSRF check, which is the first to read the body.
    if endpoint == "importing.take":
        request.max_content_length = request.max_form_memory_size = MOST_UPLOAD


def _group() -> Group | None:
    return kept_group(request.args["group"]) if "group" in request.args else None


def _page(template: str, group: Group | None, **values: Any) -> str:
    return page(f"data/{template}.html", group=group, dated=partial(_dated, language()), **values)


def _dated(lang: str, when: str | float) -> str:
    from babel.dates import format_date

    moment = table_time(when) if isinstance(when, str) else datetime.fromtimestamp(when, ZoneInfo(time_zone()))
    return format_date(moment, "d MMMM y", locale=lang)


@pages.get("/import")
def choose() -> str:
    return _choosing(_group(), [])


def _choosing(group: Group | None, faults: Faults) -> str:
    return _page("import", group, refused=faults, receipts=latest_receipts(phone(), group.id if group else None))


@pages.post("/import")
def take() -> Reply:
    group = _group()
    try:
        data = _sent_file()
        may_be_large = len(data) > _SMALL_FILE or is_archive(data) or is_workbook(data)
        if may_be_large or matches_to_search(phone(), group.id if group else None) > _FEW_MATCHES:
            long_work()
        return _archive(data, group) if is_archive(data) else _matches(data, group)
    except Refusal as refusal:
        status = 403 if refusal.faults[0].code == "archive_not_yours" else status_of(refusal)
        return _choosing(group, [(None, fault) for fault in refusal.faults[:_MOST_FAULTS]]), status


def _sent_file() -> bytes:
    if upload := request.files.get("file"):
        return upload.stream.read()
    if not request.form.get("carried"):
        raise Refusal(Fault("no_file"))
    return previews.unpacked(request.form["carried"], MOST_UPLOAD)


def _archive(data: bytes, group: Group | None) -> str:
    # Imported late: building its validators is a sixth of the app's start.
    from scoring.storage.archive.importing import import_archive

    done = import_archive(data, phone(), group, ROOM)
    return _imported(group, done.group_ids, done.counts, done.import_id, parted=done.parted)


def _imported(
    group: Group | None, group_ids: list[str], counts: dict[str, int], import_id: str | None, **more: Any
) -> str:
    homes = [each for each in map(find_group, group_ids) if each and (each.name or len(group_ids) == 1)]
    return _page("imported", group, counts=counts, import_id=import_id, groups=homes, **more)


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


def _matches(data: bytes, group: Group | None) -> Reply:
    file = MatchFile(data, previews.sent_choices(group))
    filed, faults = _read(file)
    # The game is asked first, since its page would lose the answers to other questions.
    lacks_game = file.layout and not (file.choices.game or file.layout.having("game"))
    if lacks_game or any(fault.code == "csv_needs_game" for _, fault in faults):
        return _page("game", group, carried=previews.packed(data))
    if faults and not file.layout:
        return _choosing(group, faults), status_of(Refusal(faults[0][1]))
    digest = previews.digest(filed)
    if "store" in request.form and not faults and request.form.get("shown", digest) == digest:
        return _store(filed, group)
    game = GAMES.get(file.choices.game or "")
    rules = filed[0].record.rules if filed else file.choices.rules_for(game) if game else {}
    values: dict[str, Any] = {"carried": previews.packed(data), "game": game, "rules": rules, "refused": faults}
    if file.layout:
        values |= {"file": file, "columns": previews.columns_shown(file.layout), "ROLES": ROLES, "ROW_KINDS": ROW_KINDS}
        values |= previews.layout_fields(file, rules.get("target"), bool(faults))
    if faults:
        return _page("preview", group, **values), 422
    plan = plan_for(filed, phone(), group.id if group else None, time_zone())
    values |= {"counts": plan.counts, "lists": previews.listed(filed, plan.found), "shown": digest}
    home = find_group(plan.group_id) if plan.group_id else None
    return _page("preview", group, home=home, translator_of=Translator.of, **values)


def _store(filed: list[Filed], group: Group | None) -> Reply:
    form = request.form
    import_id = form["import_id"] if is_id(form.get("import_id", "")) else None
    if done := find_receipt(import_id or "", phone()):
        # The same form, sent twice.
        return _imported(group, [done.group_id], {"match": 0, "known": len(filed)}, done.id)
    left_out = set(form.getlist("listed")) - set(form.getlist("wanted"))
    places = {place for place in range(len(filed)) if str(place) in left_out}
    home = group.id if group else None
    brought = bring(filed, phone(), home, time_zone(), import_id, all_new="all_new" in form, left_out=places)
    if len(brought.match_ids) == len(filed) == 1:
        return redirect(url_for("table.table", match_id=brought.match_ids[0]), 303)
    return _imported(group, [brought.group_id] if brought.group_id else [], brought.counts, brought.import_id)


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
def undo() -> str:
    receipt = _receipt()
    if receipt.matches > _FEW_MATCHES:
        long_work()
    done = take_back(receipt.id)
    return _page("undone", find_group(receipt.group_id), counts={"taken_back": done.matches}, stayed=done.stayed)
