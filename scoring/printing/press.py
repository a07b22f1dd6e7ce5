"""The printouts by name. The libraries that draw them are loaded only by the process that draws."""

from importlib import import_module
from typing import Any

# Each function that draws a printout, and its module in this package.
PRINTOUTS = {
    "scoresheets": "scoresheet",
    "blank_sheet": "blank",
    "rules_page": "house_rules",
    "players_card": "players_card",
    "tournament_rules": "house_rules",
    "summary_pdf": "summary.drawing",
    "summary_picture": "summary.drawing",
    "standings_pdf": "standings.drawing",
    "standings_picture": "standings.drawing",
    "story_picture": "posters.drawing",
    "preview_picture": "posters.drawing",
    "tournament_pdf": "tournaments.printouts",
}


def draw(kind: str, *arguments: Any) -> bytes:
    printed: bytes = getattr(import_module(f"{__package__}.{PRINTOUTS[kind]}"), kind)(*arguments)
    return printed
