"""A team with no name of its own has its players' names on its sheets, so a sheet must follow a name that changes."""

from collections.abc import Sequence
from typing import Any

from referee.sides import SIDES, Side, side_of
from scoring.formats.tournaments import BETWEEN_NAMES, LONGEST_LABEL, Team


def sides_of(player: str, seats: Sequence[str | None]) -> tuple[Side, ...]:
    return tuple(side_of(seat) for seat, each in enumerate(seats, 1) if each == player)


def relabelled(state: Any, old: str, new: str, sides: tuple[Side, ...] = SIDES) -> Any:
    """A set-up, or a state in a history, with one name for another in these sides' labels."""
    if not isinstance(state, dict):
        return state
    changed = {field: relabelled(value, old, new, sides) for field, value in state.items()}
    if isinstance(teams := state.get("teams"), dict):
        changed["teams"] = {side: _label(label, old, new) if side in sides else label for side, label in teams.items()}
    return changed


def _label(label: str, old: str, new: str) -> str:
    names = label.split(BETWEEN_NAMES)
    if len(names) > 1 and len(label) == LONGEST_LABEL and old.startswith(names[-1]):
        names[-1] = old
    return Team("", tuple(new if each == old else each for each in names)).label if old in names else label
