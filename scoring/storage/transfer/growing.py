"""Carries a stored, unfinished match on with the hands that a file has after its own."""

from collections.abc import Sequence
from dataclasses import replace

from referee.record import Hand
from referee.rulings import Refusal
from referee.sides import Score
from scoring.play.matches.changes import add_hand
from scoring.storage.keepers import keeps_match
from scoring.storage.matches.store import find_match
from scoring.storage.transfer.pending import Outdated, PendingImport


def play_on(pending: PendingImport, match_id: str, hands: Sequence[Hand], running: Sequence[Score]) -> bool:
    """`running` has the file's totals at the start and after each hand. False if no hand could be added."""
    if pending.phone and not keeps_match(pending.phone, match_id):
        return False
    match = before = find_match(match_id)
    if match is None or before is None or match.standing.totals not in running:
        raise Outdated
    if match.setup["locked"]:
        return False
    there = (at for at, totals in enumerate(running) if totals == before.standing.totals)
    told = []
    for hand in hands[min(there, key=lambda at: abs(at - len(before.lines))) :]:
        try:
            match, entry = add_hand(hand)(replace(match, revision=match.revision + 1))
        except Refusal:
            # The match is over by its own rules.
            break
        told.append(entry)
    if told:
        pending.advance(before, match, told)
    return bool(told)
