"""What a group's pages share."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from functools import partial
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from flask import redirect, request
from werkzeug import Response

from referee.game import Game
from referee.games import GAMES
from referee.record import Name
from referee.rulings import Fault, Refusal
from scoring.formats.documents import shown
from scoring.formats.shapes import Shape
from scoring.play.days import DEFAULT_ZONE, tonight
from scoring.play.matches.match import Match
from scoring.play.people import Player
from scoring.play.standings.ledger import Ledger
from scoring.play.standings.periods import ALL_TIME, Period, latest_first, period_called
from scoring.play.standings.places import Place
from scoring.play.standings.ratings import RANKS
from scoring.play.standings.wins import percent
from scoring.printing.standings.wording import Standings, dated, days_of, places_in, standings_of
from scoring.storage.diwaniyas import Group
from scoring.storage.groups.past import last_game, match_count
from scoring.storage.groups.seasons import seasons_of
from scoring.storage.groups.standings import catch_up, last_day, ledger_of, unfolded
from scoring.storage.players import group_people
from scoring.web.access import keeps_group
from scoring.web.long_work import answer_with, long_work
from scoring.web.replies import see_other
from scoring.web.templating import page
from scoring.web.visitor import language
from scoring.wording.isolation import one_line
from scoring.wording.spellings import plain
from scoring.wording.translator import Translator

# So many matches to count, results to fold, or matches to rewrite take some tenths of a second.
_LONG_COUNT, _LONG_FOLD, _LONG_REWRITE = 100, 500, 200
_NAME = Shape({"name": Name})


class View(NamedTuple):
    """The game and period that a page of figures is about."""

    game: Game
    period: Period
    ledger: Ledger
    all_time: Ledger
    seasons: list[Period]

    @property
    def query(self) -> dict[str, str]:
        """What asks another page for the same."""
        period = self.period
        return {"game": self.game.name} | (
            {"period": period.code} if period.code else {"from": period.first, "to": period.last}
        )


def go_to(endpoint: str, group: Group, **values: Any) -> Response:
    return see_other(endpoint, group_id=group.id, **values)


def read_name(given: str) -> str:
    """It may be empty."""
    return " ".join(one_line(_NAME.read({"name": given})["name"]).split())


def sent_name() -> str:
    if not plain(name := read_name(request.form.get("name", ""))):
        raise Refusal(Fault("needs_a_name", "name"))
    return name


def read_day(given: str, field: str) -> str:
    """An ISO date, or empty if none was given."""
    try:
        return given.strip() and date.fromisoformat(plain(given[:40])).isoformat()
    except ValueError:
        raise Refusal(Fault("not_a_day", field, {"value": shown(given)})) from None


def read_days(given: Mapping[str, str], *fields: str) -> tuple[str, str]:
    first, last = (read_day(given.get(field, ""), field) for field in fields)
    if last and first > last:
        raise Refusal(Fault("days_reversed", fields[1]))
    return first, last


def today() -> date:
    return tonight(datetime.now(ZoneInfo(DEFAULT_ZONE)))


def count_up(group_id: str) -> None:
    if not catch_up(group_id, most=_LONG_COUNT):
        long_work(partial(catch_up, group_id))


def ledger_in(group_id: str, game: str, period: Period = ALL_TIME) -> Ledger:
    # After long work the page is asked for again, which helps only if the ledger has been stored.
    is_long = bool(period.code) and unfolded(group_id, game, period) > _LONG_FOLD
    return long_work(partial(ledger_of, group_id, game, period), is_long=is_long)


def champions(group_id: str, season: Period, games: Iterable[str]) -> dict[str, list[Place]]:
    """Those who lead the season, in each of these games that has any."""
    people = group_people(group_id)
    tables = {game: places_in(ledger_in(group_id, game, season), *people) for game in games}
    return {game: first for game, places in tables.items() if (first := [each for each in places if each.leads])}


def promoted_by(match: Match) -> list[tuple[Player, int]]:
    """Those whom this match promoted, each with his rank, for as long as he holds it."""
    if not (match.standing.winner and match.names):
        return []
    count_up(match.group_id)
    latest = (each for each in ledger_in(match.group_id, match.game.name)["promotions"] if each["match_id"] == match.id)
    return [(Player(who, match.names[who]), each["rank"]) for each in latest if (who := each["player"]) in match.names]


def rewrite(group_id: str, change: Callable[[], None], onward: str) -> Response:
    """Makes a change that may touch every match of a group, and then goes to this address."""
    return answer_with(change, partial(_onward, onward), is_long=match_count(group_id) > _LONG_REWRITE)


def _onward(address: str, _: None) -> Response:
    return redirect(address, 303)


def game_of(group: Group, name: str | None) -> Game:
    """The one that is named, or else the last that was played."""
    return GAMES.get(name or last_game(group.id) or "") or next(iter(GAMES.values()))


def asked_view(group: Group, game_name: str | None = None, *, in_season: bool = False) -> View:
    """An address that names no period means all time, or with `in_season` the season of the latest result."""
    first, last = read_days(request.args, "from", "to")
    count_up(group.id)
    game, seasons = game_of(group, game_name or request.args.get("game")), latest_first(seasons_of(group.id))
    period = period_called(request.args.get("period", ""), seasons)
    if first or last:
        period = next((each for each in seasons if (each.first, each.last) == (first, last)), Period(first, last))
    elif in_season and "period" not in request.args:
        day = last_day(group.id, game.name)
        period = next((each for each in seasons if each.holds(day)), ALL_TIME)
    all_time = ledger_in(group.id, game.name)
    ledger = all_time if period == ALL_TIME else ledger_in(group.id, game.name, period)
    return View(game, period, ledger, all_time, seasons)


def worded(group: Group, view: View) -> Standings:
    translator = Translator(language(), view.game.name)
    title = group.name or translator.say("group.unnamed")
    return standings_of(translator, title, view.period, view.ledger, *group_people(group.id), today())


def group_page(template: str, group: Group, game: Game | None = None, **values: Any) -> str:
    translator = Translator(language(), game.name if game else None)
    title = group.name or translator.say("group.unnamed")
    values |= {"group": group, "group_name": title, "game": game, "keeper": keeps_group(group.id), "RANKS": RANKS}
    values |= {"dated": partial(dated, translator.lang), "days_of": partial(days_of, translator), "share_of": percent}
    known, crests = group_people(group.id)
    names = dict(sorted(known.items(), key=lambda each: plain(each[1])))
    return page(f"group/{template}.html", translator=translator, names=names, crests=crests, **values)
