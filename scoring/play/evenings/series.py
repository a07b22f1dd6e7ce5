"""An evening's standings and series, counted afresh from its matches so that corrections carry through."""

from collections import Counter
from dataclasses import dataclass

from referee.sides import NOTHING, SIDES, Score, Side
from scoring.play.evenings.lineups import side_in
from scoring.storage.evenings.store import Evening


@dataclass(frozen=True, slots=True)
class Tally:
    # People with the same record share a place.
    place: int
    name: str
    won: int
    lost: int


@dataclass(frozen=True, slots=True)
class Series:
    best_of: int
    wins: Score
    began_at: float

    @property
    def winner(self) -> Side | None:
        return self.wins.ahead if max(self.wins) * 2 > self.best_of else None


def standings(evening: Evening) -> list[Tally]:
    """Finished matches only: the most wins first, then the fewest losses."""
    won, lost = Counter[str](), Counter[str]()
    for match in evening.matches:
        for side in SIDES if match.standing.winner else ():
            (won if side == match.standing.winner else lost).update(side_in(evening.seats_of(match), side))
    rows = sorted((-won[player], lost[player], evening.names[player]) for player in won | lost)
    records = [row[:2] for row in rows]
    return [Tally(records.index((wins, losses)) + 1, name, -wins, losses) for wins, losses, name in rows]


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
        if match.standing.winner:
            series = Series(best_of, series.wins.plus(Score.to(match.standing.winner, 1)), series.began_at)
    return series
