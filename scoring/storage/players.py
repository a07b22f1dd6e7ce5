"""A group's people. Matches name them by id, so that a name can be changed or erased."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select, update

from scoring.play.crests import Crest, crest_of
from scoring.play.people import Directory, former_among, name_key
from scoring.storage.database import db, in_batches, new_id, upsert
from scoring.storage.models import players

_NAMED = select(players).where(players.c.id.in_(bindparam("ids", expanding=True)))


class People(NamedTuple):
    """Both are by id. Only those who have chosen a crest have one."""

    names: dict[str, str]
    crests: dict[str, Crest]


def _people(rows: Sequence[Any]) -> People:
    crests = {each.id: crest for each in rows if (crest := crest_of(each.emblem, each.colour))}
    return People({each.id: each.name for each in rows}, crests)


def people_of(ids: Iterable[str | None]) -> People:
    batches = in_batches(filter(None, ids))
    return _people([each for batch in batches for each in db.session.execute(_NAMED, {"ids": batch})])


def group_people(group_id: str) -> People:
    theirs = select(players).where(players.c.group_id == group_id).order_by(players.c.id)
    return _people(db.session.execute(theirs).all())


def names_of(ids: Iterable[str | None]) -> dict[str, str]:
    return people_of(ids).names


def group_names(group_id: str) -> dict[str, str]:
    return group_people(group_id).names


def former_names(group_ids: Sequence[str]) -> dict[str, list[str]]:
    """By id."""
    theirs = select(players.c.id, players.c.former_names).where(players.c.group_id.in_(group_ids))
    return dict(db.session.execute(theirs.order_by(players.c.id)).all())


def remember_names(player: str, names: Sequence[str]) -> None:
    """Adds to his former names, and takes his present one out of them."""
    for stored in db.session.execute(_NAMED, {"ids": [player]}).all():
        former = former_among([*stored.former_names, *names], stored.name)
        db.session.execute(update(players).where(players.c.id == player).values(former_names=former))


def create_player(group_id: str, name: str, *, namesake: bool = False) -> str:
    """If another phone has just added this name, it is that player's id, unless he is meant to have a `namesake`."""
    row = {"id": new_id(), "group_id": group_id, "name": name, "name_key": None if namesake else name_key(name)}
    adding = upsert(players).values(row)
    adding = adding.on_conflict_do_update(index_elements=["group_id", "name_key"], set_={"name": players.c.name})
    return str(db.session.scalar(adding.returning(players.c.id)))


def seat_players(
    group_id: str, names: Sequence[str], *likeliest: Mapping[str, str], busy: Collection[str] = ()
) -> list[str | None]:
    """The id of each seat's name, adding newcomers to the group. `likeliest` outrank their namesakes in it.

    Those who are `busy` cannot be meant.
    """
    known = group_names(group_id) if any(names) else {}
    seats = Directory(*likeliest, known).seat(names, busy)
    taken = set(map(name_key, known.values()))
    for at, name in enumerate(names):
        if name and not seats[at]:
            seats[at] = create_player(group_id, name, namesake=name_key(name) in taken)
            taken.add(name_key(name))
    return seats


def pass_on_crests(heirs: Mapping[str, str]) -> None:
    """Gives each player's crest to his heir, unless that one has chosen his own."""
    for player, crest in people_of(heirs).crests.items():
        bare = update(players).where(players.c.id == heirs[player], players.c.emblem.is_(None))
        db.session.execute(bare.values(crest._asdict()))
