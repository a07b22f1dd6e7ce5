"""An evening: its roster, its matches and its tables."""

import time
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, TypedDict

from referee.rulings import Fault, Refusal
from scoring.play.crests import Crest
from scoring.play.days import moment_of
from scoring.play.evenings.stamps import stamp_after
from scoring.play.matches.match import Match, is_empty

# A pause this long ends an evening; midnight does not.
LONGEST_PAUSE = 6 * 3600

MOST_TABLES = 20

Presence = Literal["here", "resting", "left"]


class Guest(TypedDict):
    id: str
    arrived_at: float
    presence: Presence
    # When the presence was last set.
    marked_at: float


class Roster(TypedDict, total=False):
    """Only what the matches cannot tell. The queue itself is worked out in `queue`."""

    guests: list[Guest]
    # How the last line-up was chosen.
    way: str
    best_of: int
    # These two hold a time for each table's number.
    series_from: dict[str, float]
    cleared_at: dict[str, float]
    reopened_at: float
    # Those who arrived before this were carried over from the last evening, and nobody has yet said that they came.
    carried_at: float
    # The evening's counter at the roster's last change.
    stamp: float
    # It holds a tournament's matches, and no other match ever joins it.
    tournament: bool


@dataclass(frozen=True, slots=True)
class Evening:
    id: str
    key: str
    group_id: str
    name: str
    zone: str
    closed: bool
    roster: Roster
    revision: int
    created_at: float
    # Oldest first, without the empty matches that the table walked away from. Only those with substitutes have lines.
    matches: tuple[Match, ...]
    # A player who has been erased or merged away is not here.
    names: dict[str, str]
    crests: dict[str, Crest]

    @property
    def now(self) -> float:
        """Later than all that the evening holds, whatever the clock has done."""
        return stamp_after([self.roster.get("stamp", 0), *(match.changed_at for match in self.matches)])

    @property
    def carried(self) -> list[str]:
        early = (
            guest for guest in self.roster.get("guests", ()) if guest["arrived_at"] < self.roster.get("carried_at", 0)
        )
        return [guest["id"] for guest in early if guest["id"] in self.names]

    @property
    def joined_at(self) -> float:
        """When it was last opened, or a match was begun or a guest marked in it. No correction moves this."""
        marked = (guest["marked_at"] for guest in self.roster.get("guests", ()))
        begun = (match.created_at for match in self.matches)
        return max(self.created_at, self.roster.get("reopened_at", 0), *begun, *marked)

    @property
    def active_at(self) -> float:
        # Correcting last week's match does not bring its evening back.
        played = (match.changed_at for match in self.matches if match.changed_at - match.created_at < LONGEST_PAUSE)
        return max([self.joined_at, *played])

    @property
    def began(self) -> datetime:
        """An evening that runs past midnight keeps the day of its first match."""
        played = (match for match in self.matches if not is_empty(match))
        moments = [moment_of(match.setup["played_at"], match.created_at, self.zone) for match in played]
        return min(moments, default=moment_of(None, self.created_at, self.zone))

    @property
    def going(self) -> bool:
        return not (self.closed or self.roster.get("tournament")) and time.time() - self.active_at < LONGEST_PAUSE

    @property
    def tables(self) -> dict[int, Match]:
        """The match on each table that is in use."""
        latest = {match.table_number: match for match in self.matches}
        return {number: match for number, match in sorted(latest.items()) if self.cleared_at(match) is None}

    @property
    def free_table(self) -> int:
        used = self.tables
        return next(number for number in range(1, len(used) + 2) if number not in used)

    def played_at(self, table: int) -> list[Match]:
        return [match for match in self.matches if match.table_number == table]

    def without(self, match: Match) -> "Evening":
        return replace(self, matches=tuple(each for each in self.matches if each.id != match.id))

    def cleared_at(self, match: Match) -> float | None:
        """When the table was given up, if this match has not gone on since."""
        cleared = self.roster.get("cleared_at", {}).get(str(match.table_number), 0)
        return cleared if cleared >= (match.created_at if match.standing.over else match.changed_at) else None

    def seats_of(self, match: Match) -> list[str | None]:
        """One for each seat. Two spellings that were merged leave one person, in the first of their seats."""
        seats: list[str | None] = [None] * match.game.seats(match.agreed.rules)
        for index, player in enumerate(match.setup["seats"][: len(seats)]):
            seats[index] = player if player and self.names.get(player) and player not in seats else None
        return seats


def must_be_going(evening: Evening) -> None:
    if not evening.going:
        raise Refusal(Fault("evening_over"))
