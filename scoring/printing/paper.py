"""How a printout is asked for. The server imports this, and leaves the drawing to another process."""

from dataclasses import dataclass

from referee.sides import Side

# In points.
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}


@dataclass(frozen=True, slots=True)
class Options:
    lang: str = "ar"
    paper: str = "a4"
    hijri: bool = False
    # Whether a summary is followed by its scoresheets.
    sheets: bool = False
    # The side that the reader calls his own.
    us: Side = "a"
