"""Reads what the table's forms send."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from flask import abort, request

from referee.game import Game
from referee.games import GAMES
from referee.record import Longest
from referee.rulings import Fault, Refusal
from scoring.formats.documents import read_document
from scoring.formats.records import read_hand
from scoring.formats.rules import rules_shape
from scoring.formats.shapes import Shape, within
from scoring.play.matches.entries import Entry
from scoring.storage.matches.writing import Request
from scoring.web.visitor import phone, tag_of

WRITE_FIELDS = {"revision": Annotated[int, within(0, 2**31 - 1)], "request_id": Annotated[str, Longest(200)]}
_WRITE = Shape(WRITE_FIELDS, required=WRITE_FIELDS)


def request_of(fields: dict[str, Any], clashes: Callable[[Entry], bool] | None = None) -> Request:
    if not fields["request_id"]:
        raise Refusal(Fault("missing", "request_id", {"name": "request_id"}))
    return Request(fields["revision"], fields["request_id"], clashes)


def asked(clashes: Callable[[Entry], bool] = lambda entry: False) -> Request:
    """The form's revision and request id. Of the entries made since, only those that clash stand in its way."""
    fields = _WRITE.read({name: request.form.get(name) for name in WRITE_FIELDS})
    # The phone sends how long the change has waited for a signal, and never its time of day, which may be wrong.
    waited = min(max(request.form.get("waited", 0, type=int), 0), 10**9)
    # The last entry that the phone saw, and the one that added the hand which it is changing.
    follows = [at for name in ("follows", "added") if (at := request.form.get(name, type=float))]
    return replace(request_of(fields, clashes), by=phone_tag(), waited=waited, follows=follows)


def phone_tag() -> str:
    return tag_of(phone())


def read_request_id(given: str | None) -> str:
    return str(_WRITE.read({"revision": 0, "request_id": given})["request_id"])


def sent_hand(game: Game) -> dict[str, Any]:
    return read_hand(game.name, read_document(request.values.get("hand", "").encode()))


def sent_rules(game: Game) -> dict[str, Any]:
    """Each switch comes as `rule.<name>`. A typed number, `typed.<name>`, outranks the usual choices."""
    form = request.form
    given = {s.name: form.get(f"typed.{s.name}", "").strip() or form.get(f"rule.{s.name}") for s in game.switches}
    rules: dict[str, Any] = rules_shape(game.name).read(given)
    return rules


def paged(find: Callable[[int, int], list[Any]], size: int = 20) -> tuple[list[Any], int]:
    """The page of a list that `skip` asks for, and the next one's `skip` or 0. `find` takes a limit and an offset."""
    skip = min(max(request.args.get("skip", 0, type=int), 0), 10**6)
    found = find(size + 1, skip)
    return found[:size], skip + size if found[size:] else 0


def named_game(name: str) -> Game:
    return GAMES.get(name) or abort(404)
