"""Draws the pages that a first visit plays on while Python downloads. `shell/early.js` serves them.

They are the app's own replies for an empty book: the home page, and each game's table and lookup for every choice
that its start form offers. What differs from phone to phone is left as a mark, such as `@match@`.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from referee.game import Game
from referee.games import GAMES
from scoring.pocket.bridge import Bridge, Reply
from scoring.pocket.building.sources import Files
from scoring.storage.database import Unusable, db, new_id
from scoring.web import assets
from scoring.wording.catalogues import LANGUAGES

_ROOT = "/qaid-root"
_ADDRESS = f"https://qaid.invalid{_ROOT}"
# How a page names a file, and how a script or a style names another.
_IN_PAGE = re.compile(r"/static/\w+/([\w./-]+)")
_BESIDE = re.compile(r"""["'(](\.\.?/[\w./-]+)""")


def drawn() -> bytes:
    """JSON of the pages' `policy`, and of the `pages` by language and path."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bridge = Bridge(Path(scratch), _ADDRESS)
        bridge.app.config["WTF_CSRF_ENABLED"] = False
        token = {"csrf_token": lambda: "@token@"}
        bridge.app.context_processor(lambda: token)
        bridge.app.jinja_env.globals.update(token)
        policy = dict(_ask(bridge, "/").headers)["Content-Security-Policy"]
        pages = {f"{lang} {name}": _page(bridge, path, lang) for name, path in _paths(bridge) for lang in LANGUAGES}
        with bridge.app.app_context():
            db.engine.dispose()
    return json.dumps({"policy": policy, "pages": pages}, ensure_ascii=False).encode()


def _ask(bridge: Bridge, path: str, method: str = "GET", form: str = "") -> Reply:
    sent = [("Content-Type", "application/x-www-form-urlencoded")]
    reply = bridge.answer(method, _ADDRESS + path, sent, form.encode())
    if reply.status != 200:
        raise Unusable(f"Could not draw {path}: the app answered {reply.status}.")
    return reply


def _page(bridge: Bridge, path: str, lang: str) -> str:
    text = _ask(bridge, f"{path}?lang={lang}").body.decode().replace(_ROOT, "@root@")
    # Any id but the match's is one that a page makes up for a form of its own.
    return re.sub(r"\b[0-9a-f]{32}\b", lambda found: "@match@" if found[0] in path else "@id@", text)


def _paths(bridge: Bridge) -> Iterator[tuple[str, str]]:
    """Each page's name and path. A table and its lookup are named after the form that starts them, which this sends."""
    yield from ((path, path) for path in ("/", *(f"/new/{name}" for name in GAMES)))
    for game in GAMES.values():
        for form in _forms(game):
            _ask(bridge, f"/begun/{game.name}/{(match_id := new_id())}", "POST", form)
            yield from ((f"/new/{game.name}?{form} {part}", f"/m/{match_id}{part}") for part in ("", "/lookup"))


def _forms(game: Game) -> Iterator[str]:
    yield ""
    if any(switch.agreed_first for switch in game.switches):
        asked = sorted((each for each in game.switches if each.agreed_first or each.fixed), key=lambda each: each.name)
        fields = ([(f"rule.{each.name}", str(choice).lower()) for choice in each.choices] for each in asked)
        yield from map(urlencode, product(*fields))


def static_files(pages: bytes) -> Files:
    """The styles, scripts and fonts that these pages lead to, by their addresses."""
    every, found = assets.files(), set()
    left = _IN_PAGE.findall(pages.decode())
    while left:
        if (name := left.pop()) in every and name not in found:
            found.add(name)
            text = every[name].decode() if name.endswith((".js", ".css")) else ""
            left += (posixpath.normpath(posixpath.join(name, "..", each)) for each in _BESIDE.findall(text))
    return {f"app/static/{assets.version()}/{name}": every[name] for name in found}
