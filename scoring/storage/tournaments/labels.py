"""A team with no name of its own has its players' names on its sheets, so a sheet must follow a name that changes."""

from typing import Any

from sqlalchemy import ColumnElement, Text, cast, select, update

from referee.sides import SIDES, Side, side_of
from scoring.formats.tournaments import BETWEEN_NAMES, LONGEST_LABEL, Team
from scoring.storage.database import db
from scoring.storage.models import entries, matches, players

_STATES = ("before", "after", "reversal")


def name_of(player: str | None) -> str:
    return db.session.scalar(select(players.c.name).where(players.c.id == player)) or ""


def relabel(player: str, name: str, which: ColumnElement[bool]) -> None:
    """In these matches and their histories. Call while he has his old name; with no `name` it is taken out."""
    old = name_of(player)
    sides: dict[str, tuple[Side, ...]] = {}
    for match_id, setup in db.session.execute(select(*matches.c["id", "setup"]).where(which).with_for_update()).all():
        his = tuple(side_of(seat) for seat, each in enumerate(setup["seats"], 1) if each == player)
        # One who was replaced before the first hand is only in the history.
        sides[match_id] = his or SIDES
        if (changed := _relabelled(setup, his, old, name)) != setup:
            db.session.execute(update(matches).where(matches.c.id == match_id), {"setup": changed})
    told = entries.c.match_id.in_(select(matches.c.id).where(which)), cast(entries.c.before, Text).contains('"teams"')
    for entry in db.session.execute(select(entries).where(*told)).all():
        states = {state: entry._mapping[state] for state in _STATES}
        if (changed := _relabelled(states, sides.get(entry.match_id, ()), old, name)) != states:
            db.session.execute(update(entries).filter_by(match_id=entry.match_id, revision=entry.revision), changed)


def relabel_locked(group_id: str, player: str, name: str) -> None:
    """On the sheets whose names a tournament has set. Any other table chose its teams' names itself."""
    setup = cast(matches.c.setup, Text)
    relabel(player, name, (matches.c.group_id == group_id) & setup.contains(player) & setup.contains('"locked":"'))


def _relabelled(state: Any, sides: tuple[Side, ...], old: str, new: str) -> Any:
    if not isinstance(state, dict):
        return state
    changed = {field: _relabelled(value, sides, old, new) for field, value in state.items()}
    if isinstance(teams := state.get("teams"), dict):
        changed["teams"] = {side: _label(label, old, new) if side in sides else label for side, label in teams.items()}
    return changed


def _label(label: str, old: str, new: str) -> str:
    names = label.split(BETWEEN_NAMES)
    if len(names) > 1 and len(label) == LONGEST_LABEL and old.startswith(names[-1]):
        names[-1] = old
    return Team("", tuple(new if each == old else each for each in names)).label if old in names else label
