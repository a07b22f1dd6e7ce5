"""What is asked of the printer. The server imports this, and leaves the drawing to another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import Tournament
from scoring.play.tournaments.progress import Progress

OVERVIEW = ("groups", "bracket", "schedule")


@dataclass(frozen=True, slots=True)
class Order:
    tournament: Tournament
    parts: Sequence[str] = OVERVIEW
    # The table of each fixture that has one, by key.
    tables: Mapping[str, int] = field(default_factory=dict)
    # The link on each table's card.
    cards: Sequence[str] = ()
    watch_url: str = ""
    day: date | None = None
    # Each team's own link and code.
    slips: Sequence[tuple[str, str]] = ()

    def must_have_contents(self, progress: Progress) -> None:
        has = {
            "groups": progress.groups,
            "bracket": progress.bracket,
            "scoresheets": not progress.over,
            "certificates": any(progress.places),
        }
        if not any(has.get(part, True) for part in self.parts):
            raise Refusal(Fault("tournament_part_empty"))
