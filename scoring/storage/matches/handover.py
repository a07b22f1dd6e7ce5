"""Passing the sheet to another phone, and taking it away from the others."""

from contextlib import suppress

from referee.rulings import Refusal
from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Match
from scoring.storage.keepers import admit, is_ownerless, stop_others
from scoring.storage.matches.writing import Request, write


def take_over(phone: str, match: Match) -> bool:
    # An evening that a program began has no keeper, so the match's key stands for it.
    also = [match.evening_id] if is_ownerless(match.group_id) else []
    return admit(phone, "match", match.id, match.key, *also)


def new_key(match: Match) -> tuple[Match, Entry]:
    return match, Entry("new_key")


def take_back(phone: str, match: Match, request: Request, *, whole_evening: bool) -> bool:
    if not stop_others(phone, match.evening_id, None if whole_evening else match.table_number):
        return False
    # The entry also wakes the stopped phones. They are stopped even if the match can take no more entries.
    with suppress(Refusal):
        write(match.id, request, new_key, lines=False)
    return True
