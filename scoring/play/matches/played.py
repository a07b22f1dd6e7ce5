"""Matches as summaries and printouts need them, whether they came from a file or from storage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from referee.record import Record
from referee.seating import credited, lineups
from referee.sheet import Sheet
from referee.sides import NOTHING, Score, Side, side_of
from scoring.play.crests import Crest
from scoring.play.days import table_time
from scoring.play.people import Player, name_key
from scoring.play.standings.feats import played_rows


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    record: Record
    sheet: Sheet
    # On the table's own clock.
    when: datetime | None = None
    # A stored match's `lineups`, by its players' own ids.
    stored: Sequence[Sequence[Player | None]] = ()
    table: int = 1
    corrections: tuple[str, ...] = ()
    # The numbers of the hands that were corrected.
    changed: tuple[int, ...] = ()
    # By the players' ids.
    crests: Mapping[str, Crest] = field(default_factory=dict)

    @classmethod
    def of(cls, record: Record, sheet: Sheet) -> "PlayedMatch":
        return cls(record, sheet, table_time(record.played_at) if record.played_at else None)

    @property
    def lineups(self) -> Sequence[Sequence[Player | None]]:
        """Who sat at each hand, and then who sits now. A person has one id in every match."""
        return self.stored or [_people(names) for names in lineups(self.record)]

    @property
    def credited(self) -> list[Player | None]:
        """Who gets each seat's result."""
        sat = self.lineups
        known = {player.id: player for lineup in sat for player in lineup if player}
        ids = [[player.id if player else None for player in lineup] for lineup in sat]
        return [known.get(player or "") for player in credited(ids, self.sheet)]

    def players_of(self, side: Side) -> list[str]:
        return [name for name, _ in self.crested(side)]

    def crested(self, side: Side) -> list[tuple[str, Crest | None]]:
        """The named players who get the side's result, each with his crest."""
        seats = enumerate(self.credited, 1)
        return [(who.name, self.crests.get(who.id)) for seat, who in seats if who and side_of(seat) == side]

    @property
    def running(self) -> list[Score]:
        """The totals at the start, and after each hand that moved them."""
        moved = (row.totals for row in self.sheet.rows if row.counted and row.points != NOTHING)
        return [self.record.start, *moved]

    @property
    def hands_played(self) -> int:
        return len(played_rows(self.sheet))


@lru_cache(maxsize=256)
def _people(names: tuple[str, ...]) -> Sequence[Player | None]:
    """A record knows people only by name. Two seats with one name are two people."""
    keys = [name_key(name) for name in names]
    return [Player(f"{keys[:at].count(key)} {key}", names[at]) if key else None for at, key in enumerate(keys)]


@dataclass(frozen=True, slots=True)
class Session:
    """The matches of one evening."""

    matches: tuple[PlayedMatch, ...]
    name: str = ""
    opened: datetime | None = None
    # How many records of its file could not be read.
    refused: int = 0

    @property
    def began(self) -> datetime | None:
        """An evening that runs past midnight keeps the date on which it began."""
        times = (played.when for played in self.matches if played.when)
        return min(times, default=self.opened)
