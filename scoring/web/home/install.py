"""What a phone needs to put Qaid on its home screen, and to open it with no connection."""

from flask import Blueprint, Response, jsonify, request

from scoring.web.assets import asset
from scoring.web.templating import page
from scoring.web.visitor import translator_for

pages = Blueprint("install", __name__)
_GROUND = "#101816"


@pages.get("/manifest.webmanifest")
def manifest() -> Response:
    name = translator_for().say("qaid")
    icons = [
        {"src": asset(f"icons/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    colours = {"background_color": _GROUND, "theme_color": _GROUND}
    start = f"{request.script_root}/"
    response = jsonify(name=name, short_name=name, start_url=start, display="standalone", icons=icons, **colours)
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "max-age=3600"
    return response


@pages.get("/offline")
def offline() -> str:
    """The service worker keeps this page, and shows it in place of any that cannot be reached."""
    return page("home/offline.html")


@pages.after_app_request
def _widen_scope(response: Response) -> Response:
    """The service worker lives with its release's files, so that a new release brings a new worker."""
    if request.endpoint == "static" and request.path.endswith("/js/worker.js"):
        response.headers["Service-Worker-Allowed"] = f"{request.script_root}/"
    return response
