"""What a table is offered between matches: on the win panel, and on the page that chooses a line-up."""

from dataclasses import dataclass, field

from referee.game import Game
from scoring.play.evenings.evening import Evening
from scoring.play.evenings.lineups import WAYS, Seats, lineups
from scoring.play.evenings.series import Series, series_at
from scoring.play.matches.match import Match, is_empty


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


def offers_after(match: Match, evening: Evening | None) -> Next:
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
    return Next(evening, None, offers, _suggested_way(evening, offers, series), series)


def offers_at(evening: Evening, table: int, game: Game, size: int, draws: int) -> tuple[dict[str, Seats], str]:
    """The line-ups for this game at this table, and the likeliest of them."""
    last = evening.tables.get(table)
    in_play = last is not None and not last.standing.over
    if last and in_play and last.game is game and len(evening.seats_of(last)) == size:
        # Until its first hand, a match may still be seated in the other ways that it had.
        seats = evening.seats_of(last)
        others = lineups(evening.without(last), table, size, draws) if is_empty(last) else {}
        return {"seated": seats} | others, "draw" if "draw" in others and not any(seats) else "seated"
    offers = lineups(evening, table, size, draws)
    return offers, "rematch" if in_play else _suggested_way(evening, offers, series_at(evening, table))


def _suggested_way(evening: Evening, offers: dict[str, Seats], series: Series | None) -> str:
    habit = evening.roster.get("way", "")
    if series:
        # Within a series every match is a rematch, which says nothing of what the table does after it.
        habit = "rematch" if not series.winner else habit.replace("rematch", "winners")
    return next(way for way in (habit, "winners", *WAYS) if way in offers)
