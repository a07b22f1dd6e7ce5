"""Where matches name players: in their seats, and in what their histories say of the seats."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, bindparam, select, update

from scoring.storage.database import db, in_batches
from scoring.storage.models import entries, matches

_STATES = ("before", "after", "reversal")
# No other kind of entry holds seats or teams.
_MAY_NAME = entries.c.kind.not_in(("create", "add", "bid", "names"))
_TOLD = select(*entries.c["match_id", "revision", *_STATES]).where(_MAY_NAME)
_RETOLD = update(entries).where(entries.c.match_id == bindparam("of"), entries.c.revision == bindparam("at"))


def matches_seating(players: Collection[str], *which: ColumnElement[bool]) -> list[str]:
    """The ids of those in which all of these players now sit."""
    seatings = db.session.execute(select(matches.c.id, matches.c.setup["seats"]).where(*which))
    return [match_id for match_id, seats in seatings if all(player in seats for player in players)]


def players_by_match(which: ColumnElement[bool]) -> dict[str, set[str]]:
    """Everyone who sits in each match, or ever did."""
    seatings = db.session.execute(select(matches.c.id, matches.c.setup["seats"]).where(which))
    named = {match_id: set(filter(None, seats)) for match_id, seats in seatings}
    for match_id, _, *states in db.session.execute(_TOLD.join(matches).where(which)):
        named.setdefault(match_id, set()).update(player for state in states for player in _seated(state))
    return named


def _seated(state: Any) -> Iterator[str]:
    if isinstance(state, dict):
        yield from filter(None, state.get("seats", ()))
        for value in state.values():
            yield from _seated(value)


def rewrite_histories(match_ids: Sequence[str], rewritten: Callable[[str, Any], Any]) -> None:
    """`rewritten` is given a match's id and each state that its entries hold. The matches must be locked."""
    for batch in in_batches(match_ids):
        retold = []
        for match_id, revision, *states in db.session.execute(_TOLD.where(entries.c.match_id.in_(batch))):
            if (changed := [rewritten(match_id, state) for state in states]) != states:
                retold.append({"of": match_id, "at": revision, **dict(zip(_STATES, changed, strict=True))})
        if retold:
            db.session.execute(_RETOLD, retold)
