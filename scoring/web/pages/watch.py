"""A match as anyone with its link sees it: the sheet, the TV view, and the view for a phone lying flat."""

from functools import lru_cache

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from scoring.storage.evenings.store import latest_at_table
from scoring.web.access import is_keeper, same_key, watched
from scoring.web.templating import page
from scoring.web.visitor import language, our_side

pages = Blueprint("watch", __name__)


@pages.get("/w/<match_id>", defaults={"view": "sheet"})
@pages.get("/w/<match_id>/<any(tv, flat):view>")
def watch(match_id: str, view: str) -> str | Response | tuple[str, int]:
    """With `shown`, the revision on the screen, it answers with the part that changes, or 204 if none has."""
    match = watched(match_id, lines=False)
    # A match's id shows that match alone. Its successors are shown only to someone who knows the evening.
    evening = match.evening_id if same_key(request.args.get("evening", ""), match.evening_id) else None
    latest = latest_at_table(match) if evening else match.id
    if "shown" not in request.args:
        if latest != match.id:
            lang = request.args.get("lang")
            return redirect(url_for(".watch", match_id=latest, view=view, evening=evening, lang=lang))
        return page("watch.html", watched(match_id), view=view, evening=evening, scores=is_keeper(match_id))
    if latest != match.id:
        match = watched(latest, lines=False)
    elif request.args["shown"] == str(match.revision):
        return "", 204
    return _part(match.id, view, evening, (match.revision, match.changed_at, match.players, language(), our_side()))


@lru_cache(maxsize=128)
def _part(match_id: str, view: str, evening: str | None, _varies_by: tuple[object, ...]) -> str:
    """Every viewer asks at the same moment, so they share one rendering."""
    return page("live/view.html", watched(match_id), view=view, evening=evening)
