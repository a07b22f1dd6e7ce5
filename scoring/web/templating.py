"""What every template can use."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

from flask import Flask, render_template, request

from referee.games import GAMES
from referee.sides import other, side_of
from scoring.play.matches.match import Match
from scoring.play.matches.story import story_of
from scoring.storage.database import new_id
from scoring.storage.matches.receipts import mark_of
from scoring.web.assets import asset
from scoring.web.visitor import sides, translator_for
from scoring.wording import hands
from scoring.wording.catalogues import catalogue
from scoring.wording.isolation import figure, without_overrides
from scoring.wording.translator import Translator


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    app.jinja_env.globals.update(root=app.config["APPLICATION_ROOT"].rstrip("/"), alone=app.config["ALONE"])
    app.jinja_env.globals.update(asset=asset, hands=hands, other=other, side_of=side_of, figure=figure, GAMES=GAMES)
    app.jinja_env.globals.update(new_id=new_id, here_with=here_with, translator_for=translator_for, patterns=patterns)
    app.jinja_env.globals.update(story_of=story_of, mark_of=mark_of)


def page(template: str, match: Match | None = None, translator: Translator | None = None, **values: Any) -> str:
    """Renders with `match`, `translator`, `t` (which says a code) and `sides` (ours first)."""
    translator = translator or translator_for(match)
    drawn = render_template(template, match=match, translator=translator, t=translator.say, sides=sides(), **values)
    return without_overrides(drawn)


def here_with(**changes: str) -> str:
    return "?" + urlencode([*((k, v) for k, v in request.args.items(multi=True) if k not in changes), *changes.items()])


def patterns(translator: Translator, prefix: str) -> dict[str, str]:
    """The sentences under a prefix, unfilled, for a script to say."""
    return {code.removeprefix(prefix): translator.pattern(code) for code in _codes_under(translator.lang, prefix)}


@cache
def _codes_under(lang: str, prefix: str) -> list[str]:
    return [code for code in catalogue(lang) if code.startswith(prefix) and "@" not in code]
