"""The entries of a match's history. Each change to the match makes one."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec

from scoring.play.matches.match import Line, Match

# The kinds of entry that change which hands are on the sheet, or what they say.
HAND_KINDS = ("add", "amend", "remove", "restore")

# Those that change nothing that the table entered, and so stand in the way of nothing.
HOUSEKEEPING = ("new_key", "lock", "names", "table")
# What the scoresheet lists as corrections.
CORRECTIONS = ("amend", "remove", "restore", "rescore")


@dataclass(frozen=True, slots=True)
class Entry:
    """One change in a match's history."""

    kind: str
    before: Any = None
    after: Any = None
    place: int | None = None
    number: int | None = None
    reversal: Any = None
    revision: int = 0
    made_at: float = field(default_factory=time.time)
    # The tag of the phone that made it. A program has none.
    by: str | None = None
    # Empty where nobody will ask again.
    request_id: str = ""

    @property
    def deed(self) -> str:
        """Its kind; for an undo or a redo, the kind of what the table first did."""
        return str((self.reversal or {}).get("of", self.kind))


# What a change returns if it leaves the match as it was. Nothing is then stored.
UNCHANGED = Entry("unchanged")


# Takes the match, already at its new revision, and returns it as it now stands. It stores nothing.
Change = Callable[[Match], tuple[Match, Entry]]
Facts = ParamSpec("Facts")


def as_change(apply: Callable[Concatenate[Match, Facts], tuple[Match, Entry]]) -> Callable[Facts, Change]:
    """The function is called without its match, and gives the `Change` that will apply it to one."""

    def change(*facts: Facts.args, **more: Facts.kwargs) -> Change:
        return lambda match: apply(match, *facts, **more)

    return change


def hand_state(line: Line) -> dict[str, Any]:
    return {"hand": line.hand, "points": line.row.points.as_dict()}
