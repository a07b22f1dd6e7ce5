"""A match as anyone with its link sees it: the sheet, the TV view, and the view for a phone lying flat."""

from hashlib import sha256
from typing import Any, NamedTuple

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from scoring.cache import cached
from scoring.play.evenings.queue import available
from scoring.play.matches.match import Match
from scoring.storage.evenings.store import latest_at_table, must_find
from scoring.storage.keepers import Rung
from scoring.web.access import is_scorer, rung_in, same_key, watched
from scoring.web.templating import page
from scoring.web.visitor import language, our_side

pages = Blueprint("watch", __name__)


class Around(NamedTuple):
    """What a screen shows that can change while its match does not."""

    # Another match has the table now, and this screen may not follow it.
    followed: bool
    queue: tuple[str, ...]

    @property
    def stamp(self) -> str:
        return sha256(ascii(self).encode()).hexdigest()[:8]


def _around(match: Match, view: str, follows: bool) -> Around:
    followed = not follows and match.standing.over and latest_at_table(match) != match.id
    # A tournament's tables have no queue.
    has_queue = follows and view == "tv" and not match.setup["locked"]
    free = available(must_find(match.evening_id), match.table_number) if has_queue else []
    waiting = [person.name for person in free if not (person.at and person.at.table_number == match.table_number)]
    return Around(followed, tuple(waiting[: match.game.seats(match.agreed.rules)]))


def _shown(match: Match, view: str, evening: str | None, around: Around) -> dict[str, Any]:
    """The values of the part that changes. `unchanged` is the address at which the screen asks for news."""
    # Without a stamp, the relay can answer from the revision alone.
    stamp = around.stamp if evening or match.standing.over else None
    unchanged = url_for(
        ".watch", match_id=match.id, view=view, evening=evening, shown=match.revision, around=stamp, lang=language()
    )
    kind = "tv" if view == "tv" else "watch"
    its_table = url_for("evening.follow", evening_id=evening, view=kind, table=match.table_number) if evening else None
    return {"view": view, "evening": evening, "around": around, "unchanged": unchanged, "its_table": its_table}


@pages.get("/w/<match_id>", defaults={"view": "sheet"})
@pages.get("/w/<match_id>/<any(tv, flat):view>")
def watch(match_id: str, view: str) -> str | Response | tuple[str, int]:
    """With `shown`, the revision on the screen, it answers with the part that changes, or 204 if none has."""
    match = watched(match_id, lines=False)
    # A match's id shows that match alone. Its successors are shown only to someone who knows the evening.
    evening = match.evening_id if same_key(request.args.get("evening", ""), match.evening_id) else None
    if evening and (current := latest_at_table(match)) != match_id:
        if "shown" not in request.args:
            lang = request.args.get("lang")
            return redirect(url_for(".watch", match_id=current, view=view, evening=evening, lang=lang))
        match = watched(current, lines=False)
    around = _around(match, view, follows=bool(evening))
    if "shown" not in request.args:
        match = watched(match_id)
        may: dict[str, Any] = {"scores": is_scorer(match_id), "in_evening": rung_in(match.evening_id) >= Rung.SCORER}
        return page("live/watch.html", match, **may, **_shown(match, view, evening, around))
    on_screen = (match_id, request.args["shown"], request.args.get("around", around.stamp))
    if on_screen == (match.id, str(match.revision), around.stamp):
        return "", 204

    def draw() -> str:
        whole = watched(match.id)
        return page("live/view.html", whole, **_shown(whole, view, evening, around))

    # The key tells a match from one of the same id that was deleted.
    return cached((match.id, view, evening, language(), our_side()), (match.revision, match.key, around), draw)
