"""What protects every page: CSRF tokens, cookie settings and security headers."""

from contextlib import suppress
from copy import deepcopy
from datetime import timedelta
from functools import lru_cache

from flask import Flask, Request, Response, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect
from itsdangerous import BadSignature

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
csrf = CSRFProtect()
# Once HTTPS has set a secure cookie, plain HTTP on the same host can neither read nor set one of that name.
# So over plain HTTP the cookie has a spare, with this ending to its name.
_SPARE = "-plain"


class _Sessions(SecureCookieSessionInterface):
    def __init__(self, app: Flask) -> None:
        signer = self.get_signing_serializer(app)
        assert signer, "the app has a secret key"
        # A phone sends the same cookie with every hand.
        self._verified = lru_cache(maxsize=1024)(signer.loads)

    def get_cookie_secure(self, app: Flask) -> bool:
        # A laptop on home Wi-Fi has no HTTPS, and a phone would never send it a secure cookie.
        return request.is_secure

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        name = self.get_cookie_name(app)
        for cookie in filter(None, map(request.cookies.get, (name, name + _SPARE))):
            # Its age is left to the browser. Flask would refuse it whenever the server's clock stepped back.
            with suppress(BadSignature):
                return self.session_class(deepcopy(self._verified(cookie)))
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        super().save_session(app, session, response)
        name = self.get_cookie_name(app)
        for cookie in () if request.is_secure else response.headers.getlist("Set-Cookie"):
            if cookie.startswith(f"{name}="):
                response.headers.add("Set-Cookie", name + _SPARE + cookie.removeprefix(name))


def install(app: Flask) -> None:
    app.session_interface = _Sessions(app)
    app.config.update(
        SESSION_COOKIE_NAME="qaid",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # The longest that browsers allow. The home page renews it.
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        # A hand may wait on a phone for days.
        WTF_CSRF_TIME_LIMIT=None,
        # It would demand a Referer, which is never sent because addresses hold keys.
        WTF_CSRF_SSL_STRICT=False,
    )
    csrf.init_app(app)
    app.after_request(_headers)


def _headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.endpoint != "static":
        response.headers["Content-Security-Policy"] = POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers.setdefault("Cache-Control", "no-store")
        # An address with an id in it is somebody's private link.
        if request.view_args:
            response.headers["X-Robots-Tag"] = "noindex"
        if current_app.config["PUBLIC_URL"].startswith("https:"):
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
