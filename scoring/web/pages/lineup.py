"""Who plays next: the win panel's offers, and choosing a table's game and players by hand."""

from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from referee.game import Game
from referee.games import GAMES
from referee.rulings import Refusal
from referee.switches import Rules
from scoring.formats.rules import rules_shape
from scoring.formats.shapes import Shape
from scoring.play.evenings.lineups import WAYS, Seats, lineups, reseatings
from scoring.play.evenings.queue import busy_elsewhere, people
from scoring.play.evenings.series import Series, series_at
from scoring.storage.evenings.starting import MOST_TABLES, custom_at, follow, reseat, start_at
from scoring.storage.evenings.store import Evening, find_evening
from scoring.storage.matches.store import Match
from scoring.web.access import kept
from scoring.web.errors import status_of
from scoring.web.evening_access import is_evening_keeper, kept_evening
from scoring.web.forms import sent_rules
from scoring.web.templating import page
from scoring.web.visitor import language, our_side, phone, time_zone
from scoring.wording.translator import Translator

pages = Blueprint("lineup", __name__)
TABLE = f"/e/<evening_id>/table/<int(min=1,max={MOST_TABLES}):table>"
_WAY = Shape({"way": Literal["rematch", "winners", "draw"]})


@dataclass(frozen=True, slots=True)
class Next:
    """What follows a finished match."""

    # None for a phone that keeps this match alone.
    evening: Evening | None = None
    # The match that has the table now, if that is another.
    successor: Match | None = None
    offers: dict[str, Seats] = field(default_factory=dict)
    suggested: str = "rematch"
    series: Series | None = None


@pages.app_template_global()
def what_follows(match: Match) -> Next:
    evening = find_evening(match.evening_id) if is_evening_keeper(match.evening_id) else None
    if evening is None or not evening.going:
        return Next(evening)
    current = evening.tables.get(match.table_number)
    if current and current.id != match.id:
        return Next(evening, current)
    offers = lineups(evening, match.table_number, len(evening.seats_of(match)))
    if current is None:
        # The table was cleared, so the one offer seats the head of the queue.
        return Next(evening, offers={"rematch": offers["draw"]})
    series = series_at(evening, match.table_number)
    return Next(evening, None, offers, _suggested(evening, offers, series), series)


def _suggested(evening: Evening, offers: dict[str, Seats], series: Series | None) -> str:
    habit = evening.roster.get("way", "")
    if series:
        # Within a series every match is a rematch, which says nothing of what the table does after it.
        habit = "rematch" if not series.winner else habit.replace("rematch", "winners")
    return next(way for way in (habit, "winners", *WAYS) if way in offers)


def _sent_seats() -> Seats | None:
    return [player or None for player in request.form.getlist("seat")] or None


def _sent_way() -> str:
    return str(_WAY.read({"way": request.form.get("way") or None}).get("way", ""))


def _to_match(match_id: str) -> Response:
    return redirect(url_for("table.table", match_id=match_id), 303)


@pages.post("/m/<match_id>/next")
def next_match(match_id: str) -> Response | tuple[str, int]:
    last, way = kept(match_id, lines=False), _sent_way()
    try:
        return _to_match(follow(phone(), last, time_zone(), _sent_seats(), way))
    except Refusal as refusal:
        # The line-up that the panel showed no longer holds, so the one that does is shown before anything starts.
        evening = kept_evening(last.evening_id)
        return _choosing(evening, last.table_number, {"way": way}, refusal), status_of(refusal)


def _kinds() -> list[tuple[Game, Rules]]:
    """Each game at each size of table."""
    kinds: list[tuple[Game, Rules]] = []
    for game in GAMES.values():
        fixed = {switch.name: switch.choices for switch in game.switches if switch.fixed}
        kinds += [(game, dict(zip(fixed, values, strict=True))) for values in product(*fixed.values())]
    return kinds


def _game(name: str | None, last: Match | None) -> Game:
    if name:
        return GAMES.get(name) or abort(404)
    return last.game if last else next(iter(GAMES.values()))


def _choosing(
    evening: Evening, table: int, asked: dict[str, str], refusal: Refusal | None = None, seats: Seats | None = None
) -> str:
    last = evening.tables.get(table)
    game = _game(asked.get("game"), last or next(reversed(evening.matches), None))
    fixed = [switch.name for switch in game.switches if switch.fixed]
    given = rules_shape(game.name).read({name: asked.get(f"rule.{name}") for name in fixed})
    rules = {**custom_at(phone(), game, evening, table).rules, **given}
    draws = request.args.get("draws", 0, type=int) % 1000
    if last and not last.standing.winner and last.game is game and given.items() <= last.agreed.rules.items():
        offers = reseatings(evening, last, draws)
        usual = "draw" if "draw" in offers and not any(offers["seated"]) else "seated"
    else:
        offers = lineups(evening, table, game.seats(rules), draws)
        unfinished = last and not last.standing.winner
        usual = "rematch" if unfinished else _suggested(evening, offers, series_at(evening, table))
    way, swapping = asked["way"] if asked.get("way") in offers else usual, "seated" in offers
    everyone = people(evening)
    values: dict[str, Any] = {
        "seats": seats if seats and len(seats) == len(offers[way]) else offers[way],
        "choices": [person for person in everyone if not busy_elsewhere(person, table)],
        "first_tonight": all(match.game is not game for match in evening.matches),
        "faults": refusal.faults if refusal else (),
        "fixed": {name: rules[name] for name in fixed},
    }
    values |= {"game": game, "rules": rules, "kinds": _kinds(), "offers": offers, "way": way, "draws": draws}
    translator = Translator(language(), game.name, us=our_side())
    return page(
        "evening/lineup.html", None, translator, evening=evening, table=table, last=last, swapping=swapping, **values
    )


@pages.get(TABLE)
def choose(evening_id: str, table: int) -> str | Response:
    evening = kept_evening(evening_id)
    if not evening.going:
        return redirect(url_for("evening.show", evening_id=evening_id))
    return _choosing(evening, table, request.args.to_dict())


@pages.post(TABLE)
def seat(evening_id: str, table: int) -> Response | tuple[str, int]:
    kept_evening(evening_id)
    form, seats = request.form, _sent_seats()
    game, after = _game(form.get("game"), None), form.get("after", "")
    try:
        if "swap" in form:
            reseat(evening_id, table, after, seats or [])
            return _to_match(after)
        return _to_match(start_at(phone(), evening_id, table, after, game, sent_rules(game), seats, _sent_way()))
    except Refusal as refusal:
        return _choosing(kept_evening(evening_id), table, form.to_dict(), refusal, seats), status_of(refusal)
