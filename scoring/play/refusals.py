"""Refusals that are not about what was entered."""

from collections.abc import Sequence

from referee.rulings import Fault, Refusal
from scoring.play.matches.entries import Entry


class Conflict(Refusal):
    """The match has moved on. `entries` are what the asker has not seen."""

    def __init__(self, unseen: Sequence[Entry] = (), code: str = "stale_revision") -> None:
        super().__init__(Fault(code, "revision"))
        self.entries = unseen


class NotFound(Refusal):
    def __init__(self, code: str = "no_such_match") -> None:
        super().__init__(Fault(code))
