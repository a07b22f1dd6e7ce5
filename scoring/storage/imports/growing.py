"""Carries a stored, unfinished match on with the hands that a file has after its own."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from sqlalchemy import select

from referee.record import Hand
from referee.rulings import Refusal
from referee.sides import Score
from scoring.formats.stored_rows import save_standing
from scoring.play.matches.changes import add_hand
from scoring.storage.database import db, new_id
from scoring.storage.imports.staging import Raced, Stage
from scoring.storage.keepers import keeps_match
from scoring.storage.matches.store import line_values, match_from, with_lines
from scoring.storage.models import entries, matches

_STATE = ("revision", "setup", "last_place", "bid", "reversible", "redoable")


def play_on(stage: Stage, match_id: str, hands: Sequence[Hand], running: Sequence[Score]) -> bool:
    """`running` has the file's totals at the start and after each hand. False if no hand could be added."""
    if stage.phone and not keeps_match(stage.phone, match_id):
        return False
    stored = db.session.execute(select(matches).where(matches.c.id == match_id)).first()
    match = with_lines(match_from(stored)) if stored else None
    if match is None or match.standing.totals not in running:
        raise Raced
    if match.setup["locked"]:
        return False
    entered = len(match.lines)
    there = (at for at, totals in enumerate(running) if totals == match.standing.totals)
    told = []
    for hand in hands[min(there, key=lambda at: abs(at - entered)) :]:
        try:
            match, entry = add_hand(hand)(replace(match, revision=match.revision + 1))
        except Refusal:
            # The match is over by its own rules.
            break
        fields = asdict(entry) | {"revision": match.revision, "request_id": new_id()}
        told.append({name: value for name, value in fields.items() if name in entries.c})
    if told:
        state = {name: getattr(match, name) for name in _STATE} | {"standing": save_standing(match.standing)}
        stage.advance(stored, state, [line_values(match_id, line) for line in match.lines], told)
    return bool(told)
