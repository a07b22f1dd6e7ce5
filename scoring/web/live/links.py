"""Links for other phones, and their QR codes."""

import ipaddress
import os
from typing import Any
from urllib.parse import urlsplit

import click
from flask import current_app, request, url_for
from flask.sansio.app import App
from markupsafe import Markup

_FOR_WORKERS = "_QAID_LISTENING_HOST"


def install(app: App) -> None:
    # A request shows only the address that it came to. The command that builds the app knows where it listens.
    command = click.get_current_context(silent=True)
    given = command.params if command else {}
    if given.get("workers", 1) > 1:
        # Each worker builds its own app, with no command, and inherits the environment.
        os.environ[_FOR_WORKERS] = given["host"]
    app.config.setdefault("LISTENING_HOST", given.get("host") or os.environ.get(_FOR_WORKERS))
    app.jinja_env.globals["links"] = {"link": link, "only_here": only_here, "qr_code": qr_code}


def only_here(url: str) -> bool:
    """Whether an address leads to whichever device opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def link(endpoint: str, **values: Any) -> str:
    """An absolute link. On a page opened as localhost it names the server's address on the network, if it has one."""
    url = url_for(endpoint, _external=True, **values)
    host = current_app.config["LISTENING_HOST"]
    if host and request.server and only_here(url) and not current_app.config["PUBLIC_URL"]:
        from scoring.web.serving.server import addresses

        root = addresses(host, request.server[1] or 80)[0]
        if not only_here(root):
            return root + url.removeprefix(request.host_url)
    return url


def qr_code(url: str, title: str) -> Markup:
    import segno

    code = segno.make(url, error="m", micro=False)
    drawn = Markup(code.svg_inline(omitsize=True, svgclass="code", lineclass=None, border=4))
    return drawn.replace(Markup("<svg "), Markup('<svg role="img" aria-label="{}" ').format(title), 1)
