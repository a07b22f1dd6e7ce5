"""What a keeper changes about a player: adding him, his name and his crest."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import insert, update
from sqlalchemy.exc import IntegrityError

from referee.rulings import Fault, Refusal
from scoring.play.crests import Crest
from scoring.play.matches.entries import Entry
from scoring.play.people import Directory, name_key
from scoring.storage.database import db, in_batches, new_id
from scoring.storage.diwaniyas import holding
from scoring.storage.evenings.store import refresh_evenings
from scoring.storage.matches.seats import matches_seating
from scoring.storage.matches.writing import UNPLAYED, revise
from scoring.storage.models import matches, players, results
from scoring.storage.players import group_names, remember_names


@contextmanager
def _taking(group_id: str, name: str, player: str) -> Iterator[None]:
    """A transaction that gives this player a name which nobody else in the group may have."""
    taken = Refusal(Fault("player_name_taken", "name", {"player": name}))
    # The unique key settles a race, but does not cover namesakes.
    if Directory(group_names(group_id)).find(name, but=[player]):
        raise taken
    try:
        with holding(group_id):
            yield
    except IntegrityError:
        raise taken from None


def add_player(group_id: str, name: str) -> None:
    row = {"id": new_id(), "group_id": group_id, "name": name, "name_key": name_key(name)}
    with _taking(group_id, name, row["id"]):
        db.session.execute(insert(players), row)


def rename_player(group_id: str, player: str, name: str) -> None:
    with _taking(group_id, name, player):
        old = group_names(group_id).get(player)
        _change(group_id, player, {"name": name, "name_key": name_key(name)})
        if old:
            remember_names(player, [old])


def set_crest(group_id: str, player: str, crest: Crest | None) -> None:
    with holding(group_id):
        _change(group_id, player, crest._asdict() if crest else dict.fromkeys(Crest._fields))


def _change(group_id: str, player: str, values: dict[str, Any]) -> None:
    """Every page that shows him hears of it, as of a hand."""
    db.session.execute(update(players).where(players.c.id == player, players.c.group_id == group_id).values(values))
    refresh_evenings(group_id)
    his = matches_seating([player], matches.c.group_id == group_id)
    revise(his, lambda match: (match, Entry("names", request_id=UNPLAYED + new_id())))
    for batch in in_batches(his):
        # Results name players by id, so none needs counting again.
        db.session.execute(update(results).where(results.c.match_id.in_(batch)).values(revision=results.c.revision + 1))
