"""A match as a file holds it."""

from typing import NamedTuple

from referee.record import Record
from referee.sheet import Sheet


class Filed(NamedTuple):
    """Its record and sheet, and what a file can say of it that a record cannot."""

    record: Record
    sheet: Sheet
    table: int = 1
    # The same number for the matches of one evening. 0 where the file does not say.
    evening: int = 0
    evening_name: str = ""
    # For each seat, which of the people of that name he is, or 0 if there is only one. Empty if all are 0.
    namesakes: tuple[int, ...] = ()
    # The match's id where it was exported.
    id: str = ""
    # Its figures were changed after that.
    edited: bool = False
