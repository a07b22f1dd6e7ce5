"""A group's people. Matches name them by id, so that a name can be changed or erased."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import bindparam, insert, select, update

from referee.rulings import Fault, Refusal
from scoring.play.people import find_player, find_seated
from scoring.storage.database import db, new_id
from scoring.storage.models import evenings, players

_NAMES = select(players.c.id, players.c.name).where(players.c.id.in_(bindparam("ids", expanding=True)))


def names_of(ids: Iterable[str | None]) -> dict[str, str]:
    wanted = [player for player in ids if player]
    return {each.id: each.name for each in db.session.execute(_NAMES, {"ids": wanted})} if wanted else {}


def group_names(group_id: str) -> dict[str, str]:
    found = db.session.execute(select(players).where(players.c.group_id == group_id).order_by(players.c.id))
    return {each.id: each.name for each in found}


def create_player(group_id: str, name: str) -> str:
    player = new_id()
    db.session.execute(insert(players), {"id": player, "group_id": group_id, "name": name})
    return player


def seat_players(group_id: str, names: Sequence[str], *likeliest: Mapping[str, str]) -> list[str | None]:
    """The id of each seat's name, adding newcomers to the group. `likeliest` outrank their namesakes in it."""
    found = find_seated(names, *likeliest, group_names(group_id) if any(names) else {})
    return [
        player or (create_player(group_id, name) if name else None) for player, name in zip(found, names, strict=True)
    ]


def _must_be_new(group_id: str, name: str, but: str = "") -> None:
    if find_player(name, {player: known for player, known in group_names(group_id).items() if player != but}):
        raise Refusal(Fault("player_name_taken", "name", {"player": name}))


def add_player(group_id: str, name: str) -> None:
    _must_be_new(group_id, name)
    create_player(group_id, name)
    db.session.commit()


def rename_player(group_id: str, player: str, name: str) -> None:
    _must_be_new(group_id, name, but=player)
    db.session.execute(update(players).where(players.c.id == player, players.c.group_id == group_id).values(name=name))
    # Open pages notice a change by their evening's revision.
    db.session.execute(update(evenings).where(evenings.c.group_id == group_id).values(revision=evenings.c.revision + 1))
    db.session.commit()
