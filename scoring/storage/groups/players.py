"""A group's people. Matches name them by id, so that a name can be changed or erased."""

from collections.abc import Iterable, Sequence

from sqlalchemy import bindparam, insert, select

from scoring.storage.database import db, new_id
from scoring.storage.models import players

_NAMES = select(players.c.id, players.c.name).where(players.c.id.in_(bindparam("ids", expanding=True)))


def names_of(ids: Iterable[str | None]) -> dict[str, str]:
    wanted = [player for player in ids if player]
    return {each.id: each.name for each in db.session.execute(_NAMES, {"ids": wanted})} if wanted else {}


def group_names(group_id: str) -> dict[str, str]:
    found = db.session.execute(select(players).where(players.c.group_id == group_id).order_by(players.c.id))
    return {each.id: each.name for each in found}


def seat_players(group_id: str, names: Sequence[str], taken: Sequence[str | None] = ()) -> list[str | None]:
    """The id of each name, adding newcomers to the group. Two seats with one name are two people."""
    free = {k: v for k, v in group_names(group_id).items() if k not in taken} if any(names) else {}
    seats: list[str | None] = []
    for name in names:
        player = next((each for each, known in free.items() if known == name), None) if name else None
        if player:
            del free[player]
        elif name:
            player = new_id()
            db.session.execute(insert(players), {"id": player, "group_id": group_id, "name": name})
        seats.append(player)
    return seats
