"""The evening's page, its links, and the list of a phone's evenings."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from flask import Blueprint, redirect, request
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.formats.shapes import Shape
from scoring.play.evenings.evening import MOST_TABLES, Evening
from scoring.play.evenings.queue import MOST_GUESTS
from scoring.play.matches.match import is_empty
from scoring.play.people import numbered
from scoring.play.standings.places import evening_standings
from scoring.printing.phrases import day
from scoring.storage.evenings import rosters
from scoring.storage.evenings.starting import open_evening, play_in
from scoring.storage.evenings.store import being_played, evenings_of_phone
from scoring.storage.keepers import admit
from scoring.web.access import (
    WrongKey,
    evening_to_manage,
    group_to_manage,
    is_evening_keeper,
    is_id,
    keeps_group,
    match_to_score,
    may_move,
    rung_in,
    same_key,
    watched_evening,
    watched_group,
)
from scoring.web.evening.parts import changes_since, drawn, for_visitor, picture_of, shared_picture
from scoring.web.forms import paged
from scoring.web.group.pages import read_name
from scoring.web.replies import see_other
from scoring.web.templating import page
from scoring.web.visitor import phone, time_zone, translator_for
from scoring.wording.spellings import plain

pages = Blueprint("evening", __name__)
MOST_ASKED = 20
_SEPARATORS = re.compile("[,،;؛\r\n]")
_MARK = Shape({"player": str, "presence": Literal["here", "resting", "left"]}, required=("player", "presence"))
_SERIES = Shape({"best_of": Literal[1, 3, 5]}, required=("best_of",))


@pages.app_template_global()
def day_of(evening: Evening) -> str:
    return day(translator_for(), evening.began)


def _to(evening_id: str) -> Response:
    return see_other("evening.show", evening_id=evening_id)


@pages.get("/evenings")
def listing() -> str:
    found, older = paged(partial(evenings_of_phone, phone()))
    listed = [
        (evening, evening_standings(evening), sum(not is_empty(match) for match in evening.matches))
        for evening in found
    ]
    return page("evening/list.html", listed=listed, older=older)


@pages.post("/evenings")
def begin() -> Response:
    """With `diwaniya`, it is the home page choosing where its next match goes."""
    if "diwaniya" not in request.form:
        return _to(open_evening(phone(), time_zone()))
    chosen = request.form["diwaniya"]
    play_in(phone(), time_zone(), group_to_manage(chosen).id if chosen else None)
    return see_other("home.home")


@pages.post("/g/<group_id>/evening")
def begin_in_group(group_id: str) -> Response:
    return _to(open_evening(phone(), time_zone(), group_to_manage(group_id).id))


@pages.get("/m/<match_id>/evening")
def of_match(match_id: str) -> Response:
    return _to(match_to_score(match_id, lines=False).evening_id)


def _namesakes(evening: Evening, players: Sequence[str]) -> list[tuple[str, str]]:
    """Each name that was given for someone who is here already, with a name for a second person."""
    names = [evening.names[player] for player in players if player in evening.names]
    return [(name, numbered(name, evening.names.values())) for name in names]


@pages.get("/e/<evening_id>")
def show(evening_id: str) -> str | tuple[str, int]:
    all_results = "all" in request.args
    if "HX-Request" in request.headers and is_id(evening_id):
        return changes_since(evening_id, request.args.get("shown", ""), all_results) or ("", 204)
    # A room scans the code all at once, and shares what is drawn.
    is_watcher = is_id(evening_id) and not rung_in(evening_id)
    picture = shared_picture(evening_id) if is_watcher else picture_of(watched_evening(evening_id))
    evening, values = picture.values["evening"], for_visitor(picture, all_results)
    return page(
        "evening/evening.html",
        group=watched_group(evening.group_id) if keeps_group(evening.group_id) else None,
        movable=may_move(evening.id, evening.group_id) and not evening.roster.get("tournament"),
        stamp=picture.stamp,
        parts={part.template: drawn(part, values, swapped=False) for part in picture.newer_than("")},
        namesakes=_namesakes(evening, request.args.getlist("twice")),
        **values,
    )


def _arrive(evening_id: str) -> list[str]:
    given = _SEPARATORS.split(request.form.get("names", ""))
    if len(given) > MOST_GUESTS:
        raise Refusal(Fault("too_many_guests", "names", {"most": MOST_GUESTS}))
    names = [name for name in map(read_name, given) if plain(name)]
    if not names:
        raise Refusal(Fault("no_names", "names"))
    return rosters.arrive(evening_id, names)


def _sent(shape: Shape, *names: str) -> Any:
    return shape.read({name: request.form.get(name) for name in names})


# Each returns the people whom it may have taken for somebody else, if any.
_CHANGES: dict[str, Callable[[str], list[str] | None]] = {
    "arrive": _arrive,
    "mark": lambda evening_id: rosters.mark(evening_id, **_sent(_MARK, "player", "presence")),
    "series": lambda evening_id: rosters.play_best_of(evening_id, **_sent(_SERIES, "best_of")),
    "clear": lambda evening_id: rosters.clear_table(evening_id, request.form.get("match", "")),
    "name": lambda evening_id: rosters.rename(evening_id, read_name(request.form.get("name", ""))),
    "close": rosters.close,
    "reopen": rosters.reopen,
}


@pages.post(f"/e/<evening_id>/<any({','.join(_CHANGES)}):change>")
def change(evening_id: str, change: str) -> str | Response:
    twice = _CHANGES[change](evening_to_manage(evening_id).id) or []
    if "HX-Request" not in request.headers:
        return see_other("evening.show", evening_id=evening_id, twice=twice[:MOST_ASKED])
    evening = watched_evening(evening_id)
    asked = page("evening/namesakes.html", evening=evening, namesakes=_namesakes(evening, twice[:MOST_ASKED]))
    return changes_since(evening_id, "", False) + asked


@pages.get("/e/<evening_id>/share")
def share(evening_id: str) -> str:
    evening = watched_evening(evening_id)
    return page("evening/share.html", evening=evening, keeper=is_evening_keeper(evening_id))


@pages.get("/e/<evening_id>/keep/<key>")
def keep(evening_id: str, key: str) -> Response:
    if not (same_key(key, watched_evening(evening_id).key) and admit(phone(), "evening", evening_id, key)):
        raise WrongKey
    # The redirect takes the key out of the address bar.
    return _to(evening_id)


@pages.get("/e/<evening_id>/<any(watch,tv):view>")
def follow(evening_id: str, view: str) -> Response | str | tuple[str, int]:
    evening = watched_evening(evening_id)
    table = request.args.get("table", next(iter(evening.tables), 1), type=int)
    if 1 <= table <= MOST_TABLES and (match_id := being_played(evening.id, table)):
        return redirect(f"{request.script_root}/w/{match_id}{'/tv' if view == 'tv' else ''}?evening={evening.id}")
    if not evening.going:
        return _to(evening_id)
    # A screen that is waiting asks with `shown`, and reloads on any other answer.
    return ("", 204) if "shown" in request.args else page("evening/waiting.html", evening=evening)
