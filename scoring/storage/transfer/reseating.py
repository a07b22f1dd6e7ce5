"""Puts another player, or nobody, wherever a player is named. The caller is `holding` the group."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, delete, select, update

from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Match
from scoring.storage.database import db, in_batches
from scoring.storage.evenings.store import refresh_evenings
from scoring.storage.groups.standings import uncount
from scoring.storage.matches.seats import players_by_match, rewrite_histories
from scoring.storage.matches.writing import revise
from scoring.storage.models import evenings, matches, players, tournaments


def _reseated(state: Any, heirs: Mapping[str, str | None]) -> Any:
    """A set-up, or a state in a history, with each of these players' heirs in his seat."""
    if not isinstance(state, dict):
        return state
    changed = {name: _reseated(value, heirs) for name, value in state.items()}
    if "seats" in state:
        # Nobody has two seats: both spellings may have been seated once, by mistake.
        seats = [heirs.get(player, player) for player in state["seats"]]
        seats = [
            None if old != new and new in state["seats"] else new
            for old, new in zip(state["seats"], seats, strict=True)
        ]
        changed["seats"] = seats if any(seats) else []
    if "replaced" in state:
        changed["replaced"] = [
            each | {"player": heirs.get(each["player"], each["player"])} for each in state["replaced"]
        ]
    return changed


def in_matches(source: str, match_ids: Sequence[str], heirs: Mapping[str, str | None], **home: Any) -> None:
    """Their histories too. `source` is their group, and `home` is for matches that leave it."""

    def change(match: Match) -> tuple[Match, Entry]:
        setup = _reseated(match.setup, heirs)
        return replace(match, setup=setup, **home), Entry("setup", {}, {"seats": setup["seats"]})

    uncount(source, match_ids)
    revise(match_ids, change)
    rewrite_histories(match_ids, lambda state: _reseated(state, heirs))


def in_rosters(group_id: str, old: str, new: str | None) -> None:
    changed = []
    for evening_id, roster in db.session.execute(select(*evenings.c["id", "roster"]).filter_by(group_id=group_id)):
        if any(guest["id"] == old for guest in roster.get("guests", ())):
            changed.append({"evening": evening_id, "roster": roster | {"guests": _guests(roster["guests"], old, new)}})
    if changed:
        db.session.execute(update(evenings).where(evenings.c.id == bindparam("evening")), changed)
    refresh_evenings(group_id)


def _guests(listed: list[Any], old: str, new: str | None) -> list[Any]:
    """If both spellings came, he arrived with the first and is as he was last marked."""
    guests: dict[str, Any] = {}
    for guest in sorted(listed, key=lambda guest: float(guest["marked_at"])):
        if player := new if guest["id"] == old else guest["id"]:
            arrived_at = min(guest["arrived_at"], guests.get(player, guest)["arrived_at"])
            guests[player] = {**guest, "id": player, "arrived_at": arrived_at}
    return sorted(guests.values(), key=lambda guest: guest["arrived_at"])


def in_tournaments(group_id: str, old: str, new: str | None) -> None:
    for stored in db.session.execute(select(*tournaments.c["id", "record"]).filter_by(group_id=group_id)).all():
        seatings = [team["seats"] for team in stored.record["teams"]]
        if any(old in seats for seats in seatings):
            # Nobody plays for two teams: both spellings may have been entered, before either had played.
            heir = None if any(new in seats for seats in seatings) else new
            for seats in seatings:
                seats[:] = [heir if player == old else player for player in seats]
            state = {"record": stored.record, "changed_at": time.time()}
            db.session.execute(update(tournaments).where(tournaments.c.id == stored.id), state)


def forget_unless_named(group_id: str, people: Iterable[str]) -> None:
    """Takes these players out of the group, but for those whom a match, a roster or a tournament still names."""
    named = set().union(*players_by_match(matches.c.group_id == group_id).values())
    for roster in db.session.scalars(select(evenings.c.roster).filter_by(group_id=group_id)):
        named.update(guest["id"] for guest in roster.get("guests", ()))
    for record in db.session.scalars(select(tournaments.c.record).filter_by(group_id=group_id)):
        named.update(player for team in record["teams"] for player in team["seats"])
    for batch in in_batches(set(people) - named):
        db.session.execute(delete(players).where(players.c.group_id == group_id, players.c.id.in_(batch)))
