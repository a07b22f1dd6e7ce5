"""The evening's page, its links, and the list of a phone's evenings."""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import Any, Literal

from babel.dates import format_date
from flask import Blueprint, make_response, redirect, request, url_for
from werkzeug import Response

from referee.record import Name
from referee.rulings import Fault, Refusal
from scoring.formats.shapes import Shape
from scoring.play.evenings.evening import MOST_TABLES, Evening
from scoring.play.evenings.queue import MOST_GUESTS, people
from scoring.play.evenings.series import series_at
from scoring.play.matches.match import is_empty
from scoring.play.standings.places import evening_standings
from scoring.storage.evenings import rosters
from scoring.storage.evenings.starting import open_evening
from scoring.storage.evenings.store import kept_evenings
from scoring.storage.groups.players import group_names
from scoring.storage.keepers import admit
from scoring.web import links
from scoring.web.access import (
    WrongKey,
    is_evening_keeper,
    keeps_group,
    kept,
    kept_evening,
    kept_group,
    same_key,
    watched_evening,
    watched_group,
)
from scoring.web.forms import asked_skip
from scoring.web.templating import page
from scoring.web.visitor import language, phone, time_zone
from scoring.wording.isolation import one_line
from scoring.wording.spellings import plain

pages = Blueprint("evening", __name__)
LISTED = 20
BEST_OF = (1, 3, 5)
_SEPARATORS = re.compile("[,،;؛\r\n]")
_NAME = Shape({"name": Name})
_MARK = Shape({"player": str, "presence": Literal["here", "resting", "left"]}, required=("player", "presence"))
_SERIES = Shape({"best_of": Literal[1, 3, 5]}, required=("best_of",))


@pages.app_template_global()
def day_of(evening: Evening) -> str:
    return format_date(evening.began.date(), "EEEE d MMMM y", locale=language())


def _to(evening_id: str) -> Response:
    return redirect(url_for("evening.show", evening_id=evening_id), 303)


@pages.get("/evenings")
def listing() -> str:
    skip = asked_skip()
    found = kept_evenings(phone(), LISTED + 1, skip)
    listed = [(evening, evening_standings(evening)) for evening in found[:LISTED]]
    return page("evening/list.html", listed=listed, older=skip + LISTED if len(found) > LISTED else 0)


@pages.post("/evenings")
def begin() -> Response:
    return _to(open_evening(phone(), time_zone()))


@pages.post("/g/<group_id>/evening")
def begin_in_group(group_id: str) -> Response:
    return _to(open_evening(phone(), time_zone(), kept_group(group_id).id))


@pages.get("/m/<match_id>/evening")
def of_match(match_id: str) -> Response:
    return _to(kept_evening(kept(match_id, lines=False).evening_id).id)


def _stamp(evening: Evening) -> str:
    shown = (evening.revision, evening.going, sorted(evening.names.items()), [m.revision for m in evening.matches])
    return sha256(repr(shown).encode()).hexdigest()[:12]


def _shown(evening: Evening) -> dict[str, Any]:
    keeper, everyone = is_evening_keeper(evening.id), people(evening)
    regulars = group_names(evening.group_id) if keeper and evening.going else {}
    present = {person.id for person in everyone}
    return {
        "evening": evening,
        "keeper": keeper,
        "stamp": _stamp(evening),
        "people": everyone,
        "regulars": sorted((name, player) for player, name in regulars.items() if name and player not in present),
        "series": {table: series_at(evening, table) for table in evening.tables},
        "standings": evening_standings(evening),
        "played": [match for match in evening.matches if not is_empty(match)],
        "most_tables": MOST_TABLES,
        "best_of": BEST_OF,
    }


@pages.get("/e/<evening_id>")
def show(evening_id: str) -> str | tuple[str, int]:
    evening = watched_evening(evening_id)
    if "HX-Request" in request.headers:
        unchanged = request.args.get("shown") == _stamp(evening)
        return ("", 204) if unchanged else page("evening/parts.html", **_shown(evening))
    group = watched_group(evening.group_id) if keeps_group(evening.group_id) else None
    return page("evening/evening.html", group=group, **_shown(evening))


def _name(given: str) -> str:
    return " ".join(one_line(_NAME.read({"name": given})["name"]).split())


def _arrive(evening_id: str) -> None:
    given = _SEPARATORS.split(request.form.get("names", ""))
    if len(given) > MOST_GUESTS:
        raise Refusal(Fault("too_many_guests", "names", {"most": MOST_GUESTS}))
    names = [name for name in map(_name, given) if plain(name)]
    if not names:
        raise Refusal(Fault("no_names", "names"))
    rosters.arrive(evening_id, names)


def _sent(shape: Shape, *names: str) -> Any:
    return shape.read({name: request.form.get(name) for name in names})


_CHANGES: dict[str, Callable[[str], None]] = {
    "arrive": _arrive,
    "mark": lambda evening_id: rosters.mark(evening_id, **_sent(_MARK, "player", "presence")),
    "series": lambda evening_id: rosters.play_best_of(evening_id, **_sent(_SERIES, "best_of")),
    "clear": lambda evening_id: rosters.clear_table(evening_id, request.form.get("match", "")),
    "name": lambda evening_id: rosters.rename(evening_id, _name(request.form.get("name", ""))),
    "close": rosters.close,
    "reopen": rosters.reopen,
}


@pages.post(f"/e/<evening_id>/<any({','.join(_CHANGES)}):change>")
def change(evening_id: str, change: str) -> str | Response:
    _CHANGES[change](kept_evening(evening_id).id)
    if "HX-Request" in request.headers:
        return page("evening/parts.html", **_shown(watched_evening(evening_id)))
    return _to(evening_id)


@pages.get("/e/<evening_id>/share")
def share(evening_id: str) -> str:
    evening = watched_evening(evening_id)
    return page("evening/share.html", evening=evening, links=links, keeper=is_evening_keeper(evening_id))


@pages.get("/e/<evening_id>/keep/<key>")
def keep(evening_id: str, key: str) -> Response:
    if not (same_key(key, watched_evening(evening_id).key) and admit(phone(), "evening", evening_id, key)):
        raise WrongKey
    # The redirect takes the key out of the address bar.
    return _to(evening_id)


@pages.get("/e/<evening_id>/<any(watch,tv):view>")
def follow(evening_id: str, view: str) -> Response:
    evening = watched_evening(evening_id)
    table = request.args.get("table", next(iter(evening.tables), 1), type=int)
    played = evening.played_at(table)
    if played:
        return redirect(f"{request.script_root}/w/{played[-1].id}{'/tv' if view == 'tv' else ''}?evening={evening.id}")
    if not evening.going:
        return _to(evening_id)
    response = make_response(page("evening/waiting.html", evening=evening))
    response.headers["Refresh"] = "5"
    return response
