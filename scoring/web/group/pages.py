"""What a group's pages share."""

import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache, partial
from typing import Any, NamedTuple

from babel.dates import format_date
from flask import redirect, request
from werkzeug import Response

from referee.game import Game
from referee.games import GAMES
from referee.record import Name
from referee.rulings import Fault, Refusal
from scoring.formats.shapes import Shape
from scoring.play.matches.match import Match
from scoring.play.people import Player
from scoring.play.standings.ledger import ALL_TIME, Ledger
from scoring.play.standings.ratings import RANKS
from scoring.storage.diwaniyas import Group
from scoring.storage.groups.past import last_game, match_count
from scoring.storage.groups.standings import catch_up, ledger_of, unfolded
from scoring.storage.players import group_people
from scoring.web.access import keeps_group
from scoring.web.long_work import answer_with, long_work
from scoring.web.templating import page
from scoring.web.visitor import language
from scoring.wording.isolation import one_line
from scoring.wording.spellings import plain
from scoring.wording.translator import Translator

_PERIOD = re.compile("[12][0-9]{3}(-(0[1-9]|1[0-2]))?")
# So many matches to count, results to fold, or matches to rewrite take some tenths of a second.
_LONG_COUNT, _LONG_FOLD, _LONG_REWRITE = 100, 500, 200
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


def count_up(group_id: str) -> None:
    if not catch_up(group_id, most=_LONG_COUNT):
        long_work(partial(catch_up, group_id))


def ledger_in(group_id: str, game: str, period: str = ALL_TIME) -> Ledger:
    return long_work(partial(ledger_of, group_id, game, period), is_long=unfolded(group_id, game, period) > _LONG_FOLD)


def promoted_by(match: Match) -> list[tuple[Player, int]]:
    """Those whom this match promoted, each with his rank, for as long as he holds it."""
    seated = {player.id: player for player in match.seated if player}
    if not (match.standing.winner and seated):
        return []
    count_up(match.group_id)
    latest = (each for each in ledger_in(match.group_id, match.game.name)["promotions"] if each["match_id"] == match.id)
    return [(seated[each["player"]], each["rank"]) for each in latest if each["player"] in seated]


def rewrite(group_id: str, change: Callable[[], None], onward: str) -> Response:
    """Makes a change that may touch every match of a group, and then goes to this address."""
    return answer_with(change, partial(_go_to, onward), is_long=match_count(group_id) > _LONG_REWRITE)


def _go_to(address: str, _: None) -> Response:
    return redirect(address, 303)


def asked_view(group: Group) -> View:
    count_up(group.id)
    game = GAMES.get(request.args.get("game") or last_game(group.id) or "") or next(iter(GAMES.values()))
    period = request.args.get("period", "")
    return View(game, period if _PERIOD.fullmatch(period) else ALL_TIME, ledger_in(group.id, game.name))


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
