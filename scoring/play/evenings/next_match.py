"""How a table's next match begins: its people, rules, teams, dealer and start."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from referee.game import Game
from referee.record import Record
from referee.rulings import Fault, Refusal
from referee.sides import NOTHING, Score, Side
from referee.switches import Rules
from scoring.play.evenings.evening import MOST_TABLES, Evening
from scoring.play.evenings.lineups import Seats, lineups, side_in
from scoring.play.evenings.queue import must_be_free, people
from scoring.play.matches.match import Match, is_empty


@dataclass(frozen=True, slots=True)
class Terms:
    """How a table plays a game unless it says otherwise."""

    rules: Rules
    # Whether the table ever picked these rules.
    chosen: bool
    # The match that it was learnt from.
    like: Match | None

    @classmethod
    def of(cls, match: Match) -> "Terms":
        return cls(match.agreed.rules, match.setup["chosen"], match)

    def but(self, rules: Rules) -> "Terms":
        return replace(self, rules={**self.rules, **rules})


def same_people(evening: Evening, table: int, size: int) -> Seats:
    played = evening.played_at(table)
    if len(played) > 1 and is_empty(last := played[-1]):
        before = evening.seats_of(played[-2])
        if len(before) == size and set(evening.seats_of(last)) < set(before):
            # The smaller game was started by mistake, so those whom it left out come back.
            evening = evening.without(last)
    return next(iter(lineups(evening, table, size).values()))


def must_fit(evening: Evening, table: int, seats: Seats, size: int) -> None:
    if not 1 <= table <= MOST_TABLES:
        raise Refusal(Fault("too_many_tables", "table", {"most": MOST_TABLES}))
    if len(seats) != size:
        raise Refusal(Fault("players_count", "seats", {"given": len(seats), "seats": size}))
    known = {person.id: person for person in people(evening)}
    for player in filter(None, seats):
        if player not in known:
            raise Refusal(Fault("unknown_guest", "seats"))
        if seats.count(player) > 1:
            raise Refusal(Fault("seated_twice", "seats", {"name": known[player].name}))
    must_be_free(evening, table, seats)


def _played_by(evening: Evening, table: int, game: Game, seats: Seats) -> Match | None:
    """The match on this table, if it is this game with these people in these seats."""
    last = evening.tables.get(table)
    return last if last and last.game is game and evening.seats_of(last) == seats else None


def already_begun(evening: Evening, table: int, game: Game, rules: Rules, seats: Seats) -> Match | None:
    """The untouched match on this table, if starting another would only repeat it."""
    last = _played_by(evening, table, game, seats)
    return last if last and is_empty(last) and not last.last_place and last.agreed.rules == rules else None


def next_record(
    evening: Evening, table: int, game: Game, terms: Terms, seats: Seats, teams: Mapping[Side, str]
) -> Record:
    rules, like, last = terms.rules, terms.like, _played_by(evening, table, game, seats)
    start = Score.read(like.setup["start"]) if like else NOTHING
    return Record(
        game.name,
        game.preset_of(rules) or (like.setup["preset"] if like else game.default_preset),
        rules,
        teams=teams,
        played_at=datetime.fromtimestamp(evening.now, ZoneInfo(evening.zone)).isoformat(timespec="seconds"),
        dealer=last.agreed.dealer if last and last.agreed.dealer_named else None,
        # Any other start was carried over from paper, and holds for that match alone.
        start=start if set(start) == {game.short_start} and game.short_start < rules["target"] else NOTHING,
    )


def teams_after(evening: Evening, last: Match, seats: Seats) -> dict[Side, str]:
    """A team's name stays with its people, even if some have joined or left them."""
    before = evening.seats_of(last)

    def stays(side: Side) -> bool:
        was, now = side_in(before, side), side_in(seats, side)
        return was <= now or now <= was

    return {side: name for side, name in last.setup["teams"].items() if stays(side)}
