"""Sharing a match: the links that watch it, the link that makes a phone its scorer, and revoking that."""

from hashlib import sha256

from flask import Blueprint, request
from werkzeug import Response

from scoring.storage.keepers import Rung, recorders
from scoring.storage.matches.handover import take_back, take_over
from scoring.web.access import (
    WrongKey,
    is_evening_keeper,
    is_scorer,
    match_to_score,
    must_be_casual,
    rung_in,
    same_key,
    watched,
)
from scoring.web.forms import phone_tag
from scoring.web.live import links
from scoring.web.replies import see_other, to_table
from scoring.web.templating import page
from scoring.web.visitor import phone, tag_of
from scoring.wording.translator import Translator

pages = Blueprint("sharing", __name__, url_prefix="/m/<match_id>")
pages.record_once(lambda state: links.install(state.app))
# Without I and O, which look like digits.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


@pages.app_template_global()
def phone_name(translator: Translator, tag: str) -> str:
    """A name that is short enough to say across a table, such as K47."""
    letter, number = divmod(int(sha256(tag.encode()).hexdigest(), 16) % (len(_LETTERS) * 100), 100)
    name = f"{_LETTERS[letter]}{number:02}"
    return translator.say("phone.this" if tag == phone_tag() else "phone.other", name=name)


@pages.get("/share")
def share(match_id: str) -> str:
    match, scores = watched(match_id, lines=False), is_scorer(match_id)
    rung = rung_in(match.evening_id, match.table_number) if scores else Rung.WATCHER
    holders = sorted(recorders(match).items(), key=lambda each: (-each[1], each[0])) if scores else []
    return page(
        "live/share.html",
        match,
        scores=scores,
        evening=match.evening_id if scores else None,
        has_table=rung >= Rung.SCORER,
        keeps_evening=rung >= Rung.EVENING_KEEPER,
        recorders=[(tag_of(holder), its_rung) for holder, its_rung in holders],
    )


@pages.get("/handover")
def handover(match_id: str) -> str:
    """A page of its own, so that nobody who scans the watch code can catch this one too."""
    return page("live/handover.html", match_to_score(match_id, lines=False))


@pages.post("/revoke")
def revoke(match_id: str) -> Response:
    match = match_to_score(match_id, lines=False)
    must_be_casual(match)
    whole_evening = "table_only" not in request.form and is_evening_keeper(match.evening_id)
    if not take_back(phone(), match, phone_tag(), whole_evening=whole_evening):
        raise WrongKey
    return see_other(".share", match_id=match_id, _anchor="recorders")


@pages.get("/keep/<key>")
def keep(match_id: str, key: str) -> Response:
    match = watched(match_id, lines=False)
    if not (same_key(key, match.key) and take_over(phone(), match)):
        raise WrongKey
    # The redirect takes the key out of the address bar.
    return to_table(match.id)
