"""What a table settles with one tap: the dealer and a pending bid."""

from flask import Blueprint, Response, abort, request

from scoring.play.matches.agreements import agree, bid_in, call_bid
from scoring.storage.matches.writing import write
from scoring.web.access import match_to_score
from scoring.web.forms import asked, sent_hand
from scoring.web.table import board
from scoring.web.table.clashes import asked_unless
from scoring.web.templating import page

pages = Blueprint("agreeing", __name__, url_prefix="/m/<match_id>")


@pages.get("/dealer")
def seats(match_id: str) -> str:
    return page("table/dealer.html", match_to_score(match_id, lines=False))


@pages.post("/dealer/<int(min=1):seat>")
def dealer(match_id: str, seat: int) -> Response:
    match = match_to_score(match_id, lines=False)
    if seat > match.game.seats(match.agreed.rules):
        abort(404)
    return board.after_write(write(match_id, asked(), agree(dealer=seat)))


@pages.post("/bid")
def bid(match_id: str) -> Response:
    match = match_to_score(match_id, lines=False)
    called = bid_in(match, sent_hand(match.game)) if request.form.get("hand") else None
    asking = asked_unless(lambda entry: entry.kind == "add")
    return board.after_write(write(match_id, asking, call_bid(called), lines=False))
