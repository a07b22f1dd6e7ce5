"""Matches as summaries and printouts need them, whether they came from a file or from storage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from referee.record import Record
from referee.sheet import Sheet
from referee.sides import NOTHING, Score, Side, side_of
from scoring.play.crests import Crest
from scoring.play.days import table_time
from scoring.play.people import name_key
from scoring.play.standings.feats import played_rows


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    record: Record
    sheet: Sheet
    # On the table's own clock.
    when: datetime | None = None
    # Who sat in each seat. The same person has the same mark in every match; an unnamed seat has None.
    people: tuple[str | None, ...] = ()
    table: int = 1
    corrections: tuple[str, ...] = ()
    # The numbers of the hands that were corrected.
    changed: tuple[int, ...] = ()
    # By the marks in `people`.
    crests: Mapping[str, Crest] = field(default_factory=dict)

    @classmethod
    def of(cls, record: Record, sheet: Sheet) -> "PlayedMatch":
        """A record knows people only by name. Two seats with one name are two people."""
        names = [name_key(name) for name in record.players]
        people = tuple(f"{names[:seat].count(name)} {name}" if name else None for seat, name in enumerate(names))
        return cls(record, sheet, table_time(record.played_at) if record.played_at else None, people)

    def players_of(self, side: Side) -> list[str]:
        return [name for seat, name in enumerate(self.record.players, 1) if name and side_of(seat) == side]

    def crested(self, side: Side) -> list[tuple[str, Crest | None]]:
        """The side's named players, each with his crest."""
        seats = enumerate(zip(self.record.players, self.people, strict=False), 1)
        return [(name, self.crests.get(who or "")) for seat, (name, who) in seats if name and side_of(seat) == side]

    @property
    def running(self) -> list[Score]:
        """The totals at the start, and after each hand that moved them."""
        moved = (row.totals for row in self.sheet.rows if row.counted and row.points != NOTHING)
        return [self.record.start, *moved]

    @property
    def hands_played(self) -> int:
        return len(played_rows(self.sheet))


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
