"""Stores the matches of a CSV or JSON file that a phone has brought."""

import time
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import insert, select

from referee.record import Record
from referee.sheet import Sheet
from scoring.formats.records import write_record
from scoring.play.days import moment_of
from scoring.play.evenings.evening import LONGEST_PAUSE
from scoring.storage.database import db, new_id
from scoring.storage.evenings.store import create_group
from scoring.storage.keepers import grant, hold
from scoring.storage.matches.store import create_match
from scoring.storage.models import evenings, matches

Scored = tuple[Record, Sheet]


class Brought(NamedTuple):
    # The last of them.
    evening_id: str
    match_ids: list[str]
    # How many were left out because the same evening had been brought before.
    known: int


def bring(scored: Sequence[Scored], phone: str, group_id: str | None, zone: str) -> Brought:
    """Each evening goes into this group, or else a new one. It is closed, so that tonight's play never joins it."""
    hold(phone, group_id)
    home, evening_id, match_ids = group_id, "", []
    for played in _evenings(scored, zone):
        # The id comes from the contents, so that a second tap or a second upload finds the first.
        facts = [write_record(record) for record, _ in played]
        evening_id = sha256(ascii((group_id or phone, facts)).encode()).hexdigest()[:32]
        if db.session.scalar(select(matches.c.id).where(matches.c.evening_id == evening_id).limit(1)):
            continue
        if db.session.scalar(select(evenings.c.id).where(evenings.c.id == evening_id)):
            evening_id = new_id()
        home = home or create_group()
        evening = {"id": evening_id, "key": new_id(), "group_id": home, "zone": zone, "created_at": time.time()}
        db.session.execute(insert(evenings), evening | {"closed": True})
        match_ids += [create_match(record, sheet, home, evening_id) for record, sheet in played]
        grant(phone, home, evening_id)
    db.session.commit()
    return Brought(evening_id, match_ids, len(scored) - len(match_ids))


def _evenings(scored: Sequence[Scored], zone: str) -> Iterator[list[Scored]]:
    played: list[Scored] = []
    last = None
    for record, sheet in scored:
        when = moment_of(record.played_at, 0, zone).timestamp() if record.played_at else last
        if last is not None and when is not None and abs(when - last) >= LONGEST_PAUSE:
            yield played
            played = []
        played.append((record, sheet))
        last = when
    yield played
