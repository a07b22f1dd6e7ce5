"""The link that makes a phone a match's scorer."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from scoring.book.database import db
from scoring.book.keepers import grant
from scoring.web.access import WrongKey, same_key, watched
from scoring.web.reader import phone

pages = Blueprint("keys", __name__)


@pages.get("/m/<match_id>/keep/<key>")
def keep(match_id: str, key: str) -> Response:
    match = watched(match_id, lines=False)
    if not same_key(key, match.key):
        raise WrongKey
    # The evening too: whoever takes over the sheet starts the next match.
    grant(phone(), match.id, match.evening_id)
    db.session.commit()
    # The redirect takes the key out of the address bar.
    return redirect(url_for("table.table", match_id=match.id), 303)
