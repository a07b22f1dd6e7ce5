"""The match routes of `/api/v1`."""

from functools import partial
from typing import Any

from flask import Blueprint, request, url_for

from referee.record import Note, Winner
from scoring.formats.documents import read_document
from scoring.formats.records import read_hand, read_record, write_record
from scoring.formats.shapes import Shape
from scoring.formats.sheets import write_sheet
from scoring.play.matches.changes import add_hand, amend_hand, remove_hand
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match
from scoring.play.matches.stopping import resume, stop
from scoring.storage.evenings.seating import with_its_players
from scoring.storage.evenings.starting import store_record
from scoring.storage.matches.history import history
from scoring.storage.matches.writing import write
from scoring.web.access import require_bearer_key, watched
from scoring.web.forms import WRITE_FIELDS, request_of
from scoring.web.guards import csrf
from scoring.web.long_work import LONG_RECORD, long_work
from scoring.web.visitor import translator_for

pages = Blueprint("api", __name__, url_prefix="/api/v1/matches")
csrf.exempt(pages)

_WITH_HAND = Shape({**WRITE_FIELDS, "hand": Any}, required=[*WRITE_FIELDS, "hand"])
_WITHOUT_HAND = Shape(WRITE_FIELDS, required=WRITE_FIELDS)
_STOPPING = Shape({**WRITE_FIELDS, "winner": Winner, "reason": Note}, required=WRITE_FIELDS)
Reply = tuple[dict[str, Any], int]


def _shown(match: Match) -> dict[str, Any]:
    record = match.record
    return {
        "id": match.id,
        "revision": match.revision,
        "record": write_record(record),
        "sheet": write_sheet(record, match.sheet, translator_for(match)),
        "watch_url": url_for("watch.watch", match_id=match.id, _external=True),
    }


def _stored(sent: bytes) -> str:
    return store_record(*read_record(read_document(sent)))


@pages.post("")
def create() -> Reply:
    sent = request.get_data()
    match = watched(long_work(partial(_stored, sent), is_long=len(sent) > LONG_RECORD))
    keep_url = url_for("sharing.keep", match_id=match.id, key=match.key, _external=True)
    return _shown(match) | {"key": match.key, "keep_url": keep_url}, 201


@pages.get("/<match_id>")
def read(match_id: str) -> dict[str, Any]:
    return _shown(watched(match_id))


@pages.get("/<match_id>/history")
def entries(match_id: str) -> dict[str, Any]:
    return {"entries": history(match_id, translator_for(watched(match_id, lines=False)))}


def _sent(match_id: str, shape: Shape) -> Any:
    """The fields of a request, which must bear the match's key."""
    require_bearer_key(watched(match_id, lines=False).key)
    return shape.read(read_document(request.get_data()))


def _written(match_id: str, fields: dict[str, Any], change: Change, adding: bool = False) -> Reply:
    written = write(match_id, request_of(fields), change)
    return _shown(watched(match_id) if written.retry else written.match), 201 if adding and not written.retry else 200


@pages.post("/<match_id>/hands")
def add(match_id: str) -> Reply:
    fields = _sent(match_id, _WITH_HAND)

    # The hand is read inside the change, so that a retry succeeds whatever it carries.
    def change(match: Match) -> tuple[Match, Entry]:
        return with_its_players(read_hand(match.game.name, fields["hand"]), add_hand)(match)

    return _written(match_id, fields, change, adding=True)


@pages.put("/<match_id>/hands/<int:number>")
def amend(match_id: str, number: int) -> Reply:
    fields = _sent(match_id, _WITH_HAND)

    def change(match: Match) -> tuple[Match, Entry]:
        hand = read_hand(match.game.name, fields["hand"])
        return with_its_players(hand, partial(amend_hand, number=number), number)(match)

    return _written(match_id, fields, change)


@pages.delete("/<match_id>/hands/<int:number>")
def remove(match_id: str, number: int) -> Reply:
    return _written(match_id, _sent(match_id, _WITHOUT_HAND), remove_hand(number=number))


@pages.post("/<match_id>/stop")
def stop_early(match_id: str) -> Reply:
    fields = _sent(match_id, _STOPPING)
    return _written(match_id, fields, stop(fields.get("winner"), fields.get("reason", "")))


@pages.delete("/<match_id>/stop")
def play_on(match_id: str) -> Reply:
    return _written(match_id, _sent(match_id, _WITHOUT_HAND), resume)
