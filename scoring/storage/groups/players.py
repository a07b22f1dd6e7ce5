"""A group's people. Matches name them by id, so that a name can be changed or erased."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, insert, select, update

from referee.rulings import Fault, Refusal
from scoring.play.crests import Crest, crest_of
from scoring.play.people import find_player, find_seated
from scoring.storage.database import db, new_id
from scoring.storage.models import evenings, players
from scoring.storage.tournaments.labels import relabel_locked

_NAMED = select(players).where(players.c.id.in_(bindparam("ids", expanding=True)))


class People(NamedTuple):
    """Both are by id. Only those who have chosen a crest have one."""

    names: dict[str, str]
    crests: dict[str, Crest]


def _people(rows: Sequence[Any]) -> People:
    crests = {each.id: crest for each in rows if (crest := crest_of(each.emblem, each.colour))}
    return People({each.id: each.name for each in rows}, crests)


def people_of(ids: Iterable[str | None]) -> People:
    wanted = [player for player in ids if player]
    return _people(db.session.execute(_NAMED, {"ids": wanted}).all() if wanted else ())


def group_people(group_id: str) -> People:
    theirs = select(players).where(players.c.group_id == group_id).order_by(players.c.id)
    return _people(db.session.execute(theirs).all())


def names_of(ids: Iterable[str | None]) -> dict[str, str]:
    return people_of(ids).names


def group_names(group_id: str) -> dict[str, str]:
    return group_people(group_id).names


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
    relabel_locked(group_id, player, name)
    _change(group_id, player, name=name)


def set_crest(group_id: str, player: str, crest: Crest | None) -> None:
    _change(group_id, player, **(crest._asdict() if crest else dict.fromkeys(Crest._fields)))


def pass_on_crests(heirs: Mapping[str, str]) -> None:
    """Gives each player's crest to his heir, unless that one has chosen his own. The caller commits."""
    for player, crest in people_of(heirs).crests.items():
        bare = update(players).where(players.c.id == heirs[player], players.c.emblem.is_(None))
        db.session.execute(bare.values(crest._asdict()))


def _change(group_id: str, player: str, **values: str | None) -> None:
    db.session.execute(update(players).where(players.c.id == player, players.c.group_id == group_id).values(values))
    # Open pages notice a change by their evening's revision.
    db.session.execute(update(evenings).where(evenings.c.group_id == group_id).values(revision=evenings.c.revision + 1))
    db.session.commit()
