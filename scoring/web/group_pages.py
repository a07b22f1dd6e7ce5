"""What a group's pages share."""

import re
from datetime import date
from functools import lru_cache, partial
from typing import Any, NamedTuple

from babel.dates import format_date
from flask import request

from referee.game import Game
from referee.games import GAMES
from referee.record import Name
from referee.rulings import Fault, Refusal
from scoring.formats.shapes import Shape
from scoring.play.standings.ledger import ALL_TIME, Ledger
from scoring.play.standings.ratings import RANKS
from scoring.storage.groups.players import group_people
from scoring.storage.groups.standings import catch_up, ledger_of
from scoring.storage.groups.store import Group, last_game
from scoring.web.access import keeps_group
from scoring.web.templating import page
from scoring.web.visitor import language
from scoring.wording.isolation import one_line
from scoring.wording.spellings import plain
from scoring.wording.translator import Translator

_PERIOD = re.compile("[12][0-9]{3}(-(0[1-9]|1[0-2]))?")
_NAME = Shape({"name": Name})


class View(NamedTuple):
    """The game and period that a page of figures is about."""

    game: Game
    period: str
    all_time: Ledger


def sent_name() -> str:
    name = " ".join(one_line(_NAME.read({"name": request.form.get("name", "")})["name"]).split())
    if not plain(name):
        raise Refusal(Fault("needs_a_name", "name"))
    return name


def asked_view(group: Group) -> View:
    catch_up(group.id)
    game = GAMES.get(request.args.get("game") or last_game(group.id) or "") or next(iter(GAMES.values()))
    period = request.args.get("period", "")
    return View(game, period if _PERIOD.fullmatch(period) else ALL_TIME, ledger_of(group.id, game.name))


def group_page(template: str, group: Group, game: Game | None = None, **values: Any) -> str:
    translator = Translator(language(), game.name if game else None)
    title = group.name or translator.say("group.unnamed")
    values |= {"group": group, "group_name": title, "game": game, "keeper": keeps_group(group.id), "RANKS": RANKS}
    known, crests = group_people(group.id)
    names = dict(sorted(known.items(), key=lambda each: plain(each[1])))
    dated = partial(_dated, translator.lang)
    return page(f"group/{template}.html", translator=translator, names=names, crests=crests, dated=dated, **values)


@lru_cache(maxsize=1024)
def _dated(lang: str, day: str, pattern: str = "d MMMM y") -> str:
    """A day, or a month given as `2026-03`."""
    return format_date(date.fromisoformat(f"{day}-01"[:10]), pattern, locale=lang)
