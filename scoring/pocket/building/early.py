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
from scoring.pocket.building.sources import Files, digest
from scoring.storage.database import Unusable, db
from scoring.web import assets
from scoring.wording.catalogues import LANGUAGES

_ROOT = "/qaid-root"
_ADDRESS = f"https://qaid.invalid{_ROOT}"
# How a page names a file, and how a script or a style names another.
_IN_PAGE = re.compile(r"/static/\w+/([\w./-]+)")
_BESIDE = re.compile(r"""["'(](\.\.?/[\w./-]+)""")


def pages() -> Files:
    """By language and path. A table and its lookup are under the path and the fields of the form that starts them."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bridge = Bridge(Path(scratch), _ADDRESS)

        def ask(path: str, form: str | None = None) -> Reply:
            sent = [("Content-Type", "application/x-www-form-urlencoded")]
            reply = bridge.answer("GET" if form is None else "POST", _ADDRESS + path, sent, (form or "").encode())
            if reply.status != 200:
                raise Unusable(f"Could not draw {path}: the app answered {reply.status}.")
            return reply

        def draw(name: str, path: str, **marks: str) -> None:
            for lang in LANGUAGES:
                text = ask(f"{path}?lang={lang}").body.decode()
                for mark, value in (marks | {"root": _ROOT}).items():
                    text = text.replace(value, f"@{mark}@")
                # Any other id is one that a page makes up for a form of its own.
                drawn[f"{lang} {name}"] = re.sub(r"\b[0-9a-f]{32}\b", "@id@", text).encode()

        bridge.app.config["WTF_CSRF_ENABLED"] = False
        token = {"csrf_token": lambda: "@token@"}
        bridge.app.context_processor(lambda: token)
        bridge.app.jinja_env.globals.update(token)
        drawn = {"policy": dict(ask("/").headers)["Content-Security-Policy"].encode()}
        for path in ("/", *(f"/new/{name}" for name in GAMES)):
            draw(path, path)
        for game in GAMES.values():
            for form in _forms(game):
                match_id = digest(game.name.encode(), form.encode())[:32]
                marks = json.loads(ask(f"/begun/{game.name}/{match_id}", form).body) | {"match": match_id}
                for part in ("", "/lookup"):
                    draw(f"/new/{game.name}?{form} {part}", f"/m/{match_id}{part}", **marks)
        with bridge.app.app_context():
            db.engine.dispose()
    return drawn


def _forms(game: Game) -> Iterator[str]:
    yield ""
    if any(switch.agreed_first for switch in game.switches):
        asked = sorted((each for each in game.switches if each.agreed_first or each.fixed), key=lambda each: each.name)
        fields = ([(f"rule.{each.name}", str(choice).lower()) for choice in each.choices] for each in asked)
        yield from map(urlencode, product(*fields))


def static_files(drawn: Files) -> Files:
    """The styles, scripts and fonts that these pages lead to, by their addresses."""
    every, found = assets.files(), set()
    left = list({name for page in drawn.values() for name in _IN_PAGE.findall(page.decode())})
    while left:
        if (name := left.pop()) in every and name not in found:
            found.add(name)
            text = every[name].decode() if name.endswith((".js", ".css")) else ""
            left += (posixpath.normpath(posixpath.join(name, "..", each)) for each in _BESIDE.findall(text))
    return {f"app/static/{assets.version()}/{name}": every[name] for name in found}
