"""A table's best of three or five, counted afresh from its matches so that corrections carry through."""

from dataclasses import dataclass

from referee.sides import NOTHING, SIDES, Score, Side
from scoring.play.evenings.evening import Evening
from scoring.play.evenings.lineups import Seats, side_in
from scoring.play.matches.match import Match


@dataclass(frozen=True, slots=True)
class Series:
    best_of: int
    wins: Score
    began_at: float

    @property
    def winner(self) -> Side | None:
        return self.wins.ahead if max(self.wins) * 2 > self.best_of else None


def _contest(match: Match, seats: Seats) -> tuple[object, ...]:
    known = [player if player in match.names else None for player in seats]
    return match.game.name, *(side_in(known, side) for side in SIDES)


def series_at(evening: Evening, table: int) -> Series | None:
    """The series that the table's latest match belongs to. Another game or other partners begin a new one.

    A substitute plays on in the series of the one whose seat he took.
    """
    best_of = evening.roster.get("best_of", 1)
    if best_of == 1:
        return None
    since = evening.roster.get("series_from", {}).get(str(table), 0)
    series = None
    contest: tuple[object, ...] = ()
    for match in evening.played_at(table):
        if match.created_at < since:
            continue
        before, contest = contest, _contest(match, match.setup["seats"])
        if series is None or series.winner or before not in (contest, _contest(match, match.seats_at(0))):
            series = Series(best_of, NOTHING, match.created_at)
        if match.standing.winner and not match.setup["friendly"]:
            series = Series(best_of, series.wins.plus(Score.to(match.standing.winner, 1)), series.began_at)
    return series
