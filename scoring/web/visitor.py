"""Who is asking: their phone, their language and their other options."""

from hashlib import sha256
from zoneinfo import ZoneInfo

from flask import Flask, request, session
from werkzeug import Response

from referee.sides import SIDES, Side
from scoring.play.days import DEFAULT_ZONE
from scoring.play.matches.match import Match
from scoring.storage.database import new_id
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator

OPTION_SECONDS = 400 * 24 * 3600
# Each option is a cookie of the same name. Its first choice is the default.
OPTIONS: dict[str, tuple[str, ...]] = {
    "lang": tuple(LANGUAGES),
    "theme": ("auto", "light", "dark"),
    "digits": ("western", "arabic"),
    "size": ("normal", "large", "larger"),
    "us": SIDES,
    "entry": ("usual", "points", "tricks"),
    "sound": ("on", "off"),
    "speech": ("off", "on"),
    "vibration": ("on", "off"),
    "motion": ("on", "off"),
}


def install(app: Flask) -> None:
    app.after_request(_remember_language)
    app.jinja_env.globals["option"] = option


def phone() -> str:
    """This browser's id. It lives in the signed session cookie and is never shown."""
    if "phone" not in session:
        session["phone"], session.permanent = new_id(), True
    return str(session["phone"])


def tag_of(phone_id: str) -> str:
    """Tells a phone from others in a history, without giving its id away."""
    return sha256(phone_id.encode()).hexdigest()[:8]


def in_api() -> bool:
    return request.path.startswith("/api/")


def option(name: str) -> str:
    chosen = request.cookies.get(name, "")
    return chosen if chosen in OPTIONS[name] else OPTIONS[name][0]


def save_option(response: Response, name: str, choice: str) -> None:
    # Never Secure: it is no secret, and plain HTTP on the same host could then neither read nor replace it.
    response.set_cookie(name, choice, OPTION_SECONDS, samesite="Lax")


def language() -> str:
    asked = (request.args.get("lang", "").strip().lower(), None if in_api() else request.cookies.get("lang"))
    return next((lang for lang in asked if lang in LANGUAGES), LANGUAGES[0])


def our_side() -> Side:
    return "b" if request.cookies.get("us") == "b" and not in_api() else "a"


def sides() -> tuple[Side, ...]:
    """Our side first."""
    return SIDES if our_side() == "a" else SIDES[::-1]


def translator_for(match: Match | None = None) -> Translator:
    if match is None:
        return Translator(language())
    return Translator(language(), match.game.name, match.teams, match.players, our_side())


def time_zone() -> str:
    named = request.form.get("zone", "")
    try:
        return ZoneInfo(named).key
    except (ValueError, KeyError, OSError):
        return DEFAULT_ZONE


def _remember_language(response: Response) -> Response:
    # Neither printing a sheet in the other language changes the phone's, nor a page left open that asks for news.
    by_script = "HX-Request" in request.headers or request.accept_mimetypes.best == "application/json"
    if "lang" in request.args and response.mimetype == "text/html" and not by_script:
        save_option(response, "lang", language())
    return response
