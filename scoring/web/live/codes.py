"""Ways in that need no long address: a TV shows a code for a phone to type, and a phone takes a code or a link."""

import hmac
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlsplit

from flask import Blueprint, current_app, redirect, request, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException, TooManyRequests

from referee.rulings import Fault, Refusal
from scoring.play.matches.match import Match
from scoring.play.tournaments import hall
from scoring.storage import codes
from scoring.storage.evenings.store import being_played
from scoring.storage.installation import add_to_count
from scoring.storage.keepers import Rung
from scoring.storage.matches.store import matches_of_phone
from scoring.web.access import evening_to_seat, is_id, rung_in
from scoring.web.replies import refusals_on, see_other
from scoring.web.serving.rates import household
from scoring.web.templating import page
from scoring.web.visitor import language, phone
from scoring.wording.spellings import plain

pages = Blueprint("codes", __name__)
# For one household, in each `codes.MINUTES`.
MOST = {"wrong": 20, "made": 200}
LONGEST_PASTE = 2000
LISTED = 20
_TABLE = f"/e/<evening_id>/table/<int(min=1,max={hall.MOST_TABLES}):table>/tv"
_LINK = re.compile(r"https?://[!-~]+|^/[!-~]+")


def _count(kind: str, hits: int = 1) -> None:
    period = codes.MINUTES * 60
    left = period - int(time.time()) % period
    ends = int(time.time()) + left
    who = f"codes {kind} {household(request.remote_addr or '')} {round(ends / period)}"
    key = hmac.digest(str(current_app.secret_key).encode(), who.encode(), "sha256").hex()
    if add_to_count(key, hits, ends) > MOST[kind] and hits > 0:
        raise TooManyRequests(retry_after=left)


@contextmanager
def _guess() -> Iterator[None]:
    """Counted before it is tried, so that guesses sent together are all counted. A right one is given back."""
    _count("wrong")
    yield
    _count("wrong", -1)


def _digits(typed: str) -> str:
    digits = re.sub(r"[\s-]", "", plain(typed[:LONGEST_PASTE]))
    return digits if re.fullmatch("[0-9]+", digits) else ""


@pages.app_template_filter()
def in_threes(code: str) -> str:
    return " ".join(code[at : at + 3] for at in range(0, len(code), 3))


@pages.get("/tv")
def tv() -> str | Response | tuple[str, int]:
    """With `shown`, the code on the screen, it answers 204 until there is reason to load the page again."""
    screen = request.args.get("screen", "")
    if not is_id(screen):
        # The TV is known by its address, since some keep no cookies.
        return redirect(url_for(".tv", screen=codes.new_screen(), lang=request.args.get("lang")))
    pairing = codes.pairing_of(screen)
    if "shown" in request.args:
        return "", 204 if pairing == (request.args["shown"], None) else 200
    if pairing and pairing.address:
        codes.release(screen)
        return redirect(pairing.address)
    if pairing is None:
        _count("made")
    return page("live/tv.html", screen=screen, code=pairing.code if pairing else codes.new_tv_code(screen))


def _own_tables() -> list[Match]:
    """The latest match at each table that this phone has lately scored."""
    latest: dict[tuple[str, int], Match] = {}
    for match in matches_of_phone(phone(), LISTED):
        latest.setdefault((match.evening_id, match.table_number), match)
    return [match for table, match in latest.items() if rung_in(*table) >= Rung.SCORER]


@pages.get("/tv/<code>")
def choose_table(code: str) -> str:
    """Where the TV's QR code leads. The code is not looked up yet, so this page confirms no guess."""
    return page("live/pair.html", code=_digits(code), tables=_own_tables())


@pages.get(_TABLE)
def ask_tv(evening_id: str, table: int, faults: Sequence[Fault] = ()) -> str:
    evening_to_seat(evening_id, table)
    return page("live/pair.html", evening_id=evening_id, table=table, faults=faults)


def pair_tv(address: str) -> None:
    """Sends the TV whose code the form has to this address."""
    with _guess():
        if not codes.pair(_digits(request.form.get("code", "")), address):
            raise Refusal(Fault("wrong_tv_code", "code"))


@pages.post(_TABLE)
def pair(evening_id: str, table: int) -> Response:
    evening_to_seat(evening_id, table)
    if match_id := being_played(evening_id, table):
        address = url_for("watch.watch", match_id=match_id, view="tv", evening=evening_id, lang=language())
    else:
        address = url_for("evening.follow", evening_id=evening_id, view="tv", table=table, lang=language())
    with refusals_on(ask_tv, evening_id, table):
        pair_tv(address)
    return see_other(".paired", evening_id=evening_id, table=table)


@pages.get(f"{_TABLE}/paired")
def paired(evening_id: str, table: int) -> str:
    on_table = evening_to_seat(evening_id, table).tables.get(table)
    return page("live/paired.html", on_table, evening_id=evening_id)


def _own_address(text: str) -> str:
    """The page of this app that a link in the text names. Its host is dropped, so it can lead nowhere else."""
    found = _LINK.search(text[:LONGEST_PASTE].strip())
    try:
        link = urlsplit(found[0].rstrip(".,)") if found else "")
        path = link.path.removeprefix(request.script_root)
        endpoint, values = current_app.url_map.bind("").match(path, "GET")
    except (HTTPException, ValueError):
        raise Refusal(Fault("not_a_link", "link")) from None
    return url_for(endpoint, **values) + (f"?{link.query}" if link.query else "")


@pages.post("/code")
def shorten() -> str:
    """Asks for no rung: the link that is sent holds its own key."""
    address = _own_address(request.form.get("link", ""))
    _count("made")
    return page("live/code.html", code=codes.new_link_code(address), minutes=codes.MINUTES)


@pages.get("/open")
def ask() -> str:
    return page("live/open.html")


def _destination(typed: str) -> str:
    digits = _digits(typed)
    if not digits:
        return _own_address(typed)
    if len(digits) == codes.TV_DIGITS:
        return url_for(".choose_table", code=digits)
    with _guess():
        if address := codes.redeem(digits):
            return address
        raise Refusal(Fault("wrong_code", "link", {"minutes": codes.MINUTES}))


@pages.post("/open")
def follow() -> Response:
    with refusals_on(page, "live/open.html"):
        return redirect(_destination(request.form.get("link", "")), 303)
