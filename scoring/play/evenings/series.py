"""A table's best of three or five, counted afresh from its matches so that corrections carry through."""

from dataclasses import dataclass

from referee.sides import NOTHING, SIDES, Score, Side
from scoring.play.evenings.evening import Evening
from scoring.play.evenings.lineups import side_in


@dataclass(frozen=True, slots=True)
class Series:
    best_of: int
    wins: Score
    began_at: float

    @property
    def winner(self) -> Side | None:
        return self.wins.ahead if max(self.wins) * 2 > self.best_of else None


def series_at(evening: Evening, table: int) -> Series | None:
    """The series that the table's latest match belongs to. Another game or other partners begin a new one."""
    best_of = evening.roster.get("best_of", 1)
    if best_of == 1:
        return None
    since = evening.roster.get("series_from", {}).get(str(table), 0)
    series = None
    contest: tuple[object, ...] = ()
    for match in evening.played_at(table):
        if match.created_at < since:
            continue
        before, contest = contest, (match.game.name, *(side_in(evening.seats_of(match), side) for side in SIDES))
        if series is None or series.winner or contest != before:
            series = Series(best_of, NOTHING, match.created_at)
        if match.standing.winner and not match.setup["friendly"]:
            series = Series(best_of, series.wins.plus(Score.to(match.standing.winner, 1)), series.began_at)
    return series
