"""Where matches name players: in their seats, and in what their histories say of the seats."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, bindparam, select, update

from scoring.play.matches.match import MOST_SEATS, Replaced, named_in, seats_at
from scoring.storage.database import db, in_batches
from scoring.storage.models import entries, matches

_STATES = ("before", "after", "reversal")
# No other kind of entry holds seats or teams.
_MAY_NAME = entries.c.kind.not_in(("create", "add", "bid", "names"))
_TOLD = select(*entries.c["match_id", "revision", *_STATES]).where(_MAY_NAME)
_SEATINGS = select(matches.c.id, matches.c.setup["seats"], matches.c.setup["replaced"])
_RETOLD = update(entries).where(entries.c.match_id == bindparam("of"), entries.c.revision == bindparam("at"))


def matches_seating(players: Collection[str], *which: ColumnElement[bool]) -> list[str]:
    """The ids of those in which all of these players sat at one time."""
    seatings = db.session.execute(_SEATINGS.where(*which))
    return [match_id for match_id, *setup in seatings if any(set(players) <= set(each) for each in _lineups(*setup))]


def _lineups(seats: list[str | None], replaced: list[Replaced] | None) -> Iterator[list[str | None]]:
    for place in {0, *(each["place"] for each in replaced or ())}:
        yield seats_at(seats or [None] * MOST_SEATS, replaced or (), place)


def players_by_match(which: ColumnElement[bool]) -> dict[str, set[str]]:
    """Everyone who sits in each match, or ever did."""
    seatings = db.session.execute(_SEATINGS.where(which))
    named = {match_id: named_in({"seats": seats, "replaced": gone or ()}) for match_id, seats, gone in seatings}
    for match_id, _, *states in db.session.execute(_TOLD.join(matches).where(which)):
        named.setdefault(match_id, set()).update(player for state in states for player in _seated(state))
    return named


def _seated(state: Any) -> Iterator[str]:
    if isinstance(state, dict):
        yield from named_in(state)
        for value in state.values():
            yield from _seated(value)


def rewrite_histories(match_ids: Sequence[str], rewritten: Callable[[Any], Any]) -> None:
    """`rewritten` is given each state that their entries hold. The matches must be locked."""
    for batch in in_batches(match_ids):
        retold = []
        for match_id, revision, *states in db.session.execute(_TOLD.where(entries.c.match_id.in_(batch))):
            if (changed := [rewritten(state) for state in states]) != states:
                retold.append({"of": match_id, "at": revision, **dict(zip(_STATES, changed, strict=True))})
        if retold:
            db.session.execute(_RETOLD, retold)
