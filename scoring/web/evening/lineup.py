"""Who plays next: the win panel's offers, and choosing a table's game and players by hand."""

from typing import Literal

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from referee.game import Game
from referee.games import GAMES
from referee.rulings import Refusal
from scoring.formats.rules import rules_shape
from scoring.formats.shapes import Shape
from scoring.play.evenings.evening import MOST_TABLES, Evening
from scoring.play.evenings.lineups import Seats
from scoring.play.evenings.offers import offers_at
from scoring.play.evenings.queue import busy_elsewhere, people
from scoring.play.matches.match import Match
from scoring.storage.evenings.carried import settle_carried
from scoring.storage.evenings.defaults import terms_at_table
from scoring.storage.evenings.starting import follow, reseat, start_at
from scoring.web.access import evening_to_seat, is_evening_keeper, match_to_score, must_be_casual
from scoring.web.errors import status_of
from scoring.web.forms import sent_rules
from scoring.web.replies import to_table
from scoring.web.templating import page
from scoring.web.visitor import language, our_side, phone, time_zone
from scoring.wording.translator import Translator

pages = Blueprint("lineup", __name__)
TABLE = f"/e/<evening_id>/table/<int(min=1,max={MOST_TABLES}):table>"
_WAY = Shape({"way": Literal["rematch", "winners", "draw"]})


def _sent_seats() -> Seats | None:
    return [player or None for player in request.form.getlist("seat")] or None


def _sent_way() -> str:
    return str(_WAY.read({"way": request.form.get("way") or None}).get("way", ""))


@pages.post("/m/<match_id>/next")
def next_match(match_id: str) -> Response | tuple[str, int]:
    last, way = match_to_score(match_id, lines=False), _sent_way()
    must_be_casual(last)
    try:
        return to_table(follow(phone(), last, time_zone(), _sent_seats(), way))
    except Refusal as refusal:
        if refusal.faults[0].code == "host_begins":
            raise
        # The line-up that the panel showed no longer holds, so the one that does is shown before anything starts.
        evening = evening_to_seat(last.evening_id, last.table_number)
        return _lineup_page(evening, last.table_number, {"way": way}, refusal), status_of(refusal)


def _game(name: str | None, last: Match | None) -> Game:
    if name:
        return GAMES.get(name) or abort(404)
    return last.game if last else next(iter(GAMES.values()))


def _lineup_page(
    evening: Evening, table: int, asked: dict[str, str], refusal: Refusal | None = None, typed: Seats | None = None
) -> str:
    """`asked` may name a game, a size of table and a way. After a refusal, the seats stay as they were `typed`."""
    last = evening.tables.get(table)
    game = _game(asked.get("game"), last or next(reversed(evening.matches), None))
    size = rules_shape(game.name).read({name: asked.get(f"rule.{name}") for name in game.sizes[0]})
    rules = {**terms_at_table(phone(), game, evening, table).rules, **size}
    draws = request.args.get("draws", 0, type=int) % 1000
    offers, likeliest = offers_at(evening, table, game, game.seats(rules), draws)
    way = asked["way"] if asked.get("way") in offers else likeliest
    return page(
        "evening/lineup.html",
        translator=Translator(language(), game.name, us=our_side()),
        evening=evening,
        keeper=is_evening_keeper(evening.id),
        table=table,
        last=last,
        game=game,
        rules=rules,
        fixed={name: rules[name] for name in game.sizes[0]},
        kinds=[(each, its_size) for each in GAMES.values() for its_size in each.sizes],
        first_tonight=all(match.game is not game for match in evening.matches),
        offers=offers,
        way=way,
        draws=draws,
        swapping="seated" in offers,
        seats=typed if typed and len(typed) == len(offers[way]) else offers[way],
        choices=[person for person in people(evening) if not busy_elsewhere(person, table)],
        faults=refusal.faults if refusal else (),
    )


@pages.get(TABLE)
def choose(evening_id: str, table: int) -> str | Response:
    evening = evening_to_seat(evening_id, table)
    if not evening.going:
        return redirect(url_for("evening.show", evening_id=evening_id))
    return _lineup_page(evening, table, request.args.to_dict())


@pages.post(TABLE)
def seat(evening_id: str, table: int) -> Response | tuple[str, int]:
    must_be_casual(evening_to_seat(evening_id, table))
    form, seats = request.form, _sent_seats()
    game, after = _game(form.get("game"), None), form.get("after", "")
    try:
        if "swap" in form:
            reseat(evening_id, table, after, seats or [])
            settle_carried(evening_id)
            return to_table(after)
        return to_table(start_at(phone(), evening_id, table, after, game, sent_rules(game), seats, _sent_way()))
    except Refusal as refusal:
        evening = evening_to_seat(evening_id, table)
        return _lineup_page(evening, table, form.to_dict(), refusal, seats), status_of(refusal)
