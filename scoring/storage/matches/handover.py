"""Passing the sheet to another phone, and taking it away from the others."""

from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Match
from scoring.storage.database import transaction
from scoring.storage.keepers import admit, is_ownerless, stop_others
from scoring.storage.matches.writing import revise


def take_over(phone: str, match: Match) -> bool:
    # An evening that a program began has no keeper, so the match's key stands for it.
    also = [match.evening_id] if is_ownerless(match.group_id) else []
    return admit(phone, "match", match.id, match.key, *also)


@transaction()
def take_back(phone: str, match: Match, by: str | None, *, whole_evening: bool) -> bool:
    if allowed := stop_others(phone, match.evening_id, None if whole_evening else match.table_number):
        # The entry also wakes the stopped phones.
        revise([match.id], lambda locked: (locked, Entry("new_key", by=by)))
    return allowed
