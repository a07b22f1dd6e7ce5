"""Merges two players, and erases a player, a match or a group.

Each commits. A large one goes in steps, between which the data is whole and tables go on saving. It is noted first,
so that `finish_erasing` can finish one that was cut off.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flask import current_app
from sqlalchemy import Table, delete, exists, func, select

from referee.rulings import Fault, Refusal
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.progress import counted, foresee_long
from scoring.storage.database import db
from scoring.storage.disk import clear_log
from scoring.storage.evenings.store import BEGUN, must_find
from scoring.storage.groups.players import group_names, pass_on_crests
from scoring.storage.groups.reseating import evenings_naming, in_matches, in_rosters, matches_naming, naming
from scoring.storage.groups.standings import lock, uncount
from scoring.storage.installation import begin_task, end_task, unfinished_tasks
from scoring.storage.keepers import revoke
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.models import evenings, groups, keepers, matches, players
from scoring.storage.steps import giving_way, in_steps
from scoring.storage.tournaments.erasing import in_tournaments
from scoring.storage.tournaments.models import tournaments

# So many matches are changed in one transaction, and a group of more than `_MANY` is long work.
_FEW, _MANY = 20, 200
_REPLACING, _DELETING = "replacing", "deleting"


def shared_matches(group_id: str, one: str, another: str) -> Sequence[str]:
    both = (naming(matches.c.setup, one), naming(matches.c.setup, another))
    return db.session.scalars(select(matches.c.id).where(matches.c.group_id == group_id, BEGUN, *both)).all()


def merge_players(group_id: str, gone: str, kept: str) -> None:
    """Everything that `gone` played becomes `kept`'s."""
    _foresee(group_id)
    _must_have(group_id, gone, kept)
    if gone == kept or shared_matches(group_id, gone, kept):
        raise Refusal(Fault("players_sat_together"))
    _replace_player(group_id, gone, kept)


def erase_player(group_id: str, player: str) -> None:
    """His matches stay, with his seat unnamed."""
    _foresee(group_id)
    _must_have(group_id, player)
    _replace_player(group_id, player, None)


def finish_erasing() -> None:
    """Finishes whatever a crash cut off. Another process may be doing the same."""
    for group_id, old, new in unfinished_tasks(_REPLACING):
        try:
            _replace_player(group_id, old, new)
        except NotFound:
            end_task(_REPLACING, group_id, old, new)
            db.session.commit()
    for (group_id,) in unfinished_tasks(_DELETING):
        delete_group(group_id)
    clear_log(db.engine)


def _foresee(group_id: str) -> None:
    if db.session.execute(select(matches.c.id).where(matches.c.group_id == group_id).offset(_MANY).limit(1)).first():
        foresee_long(first_change=True)


def _must_have(group_id: str, *people: str | None) -> None:
    if not set(filter(None, people)) <= group_names(group_id).keys():
        raise NotFound("no_such_player")


def _replace_player(group_id: str, old: str, new: str | None) -> None:
    def locked(change: Callable[[Sequence[str]], None], ids: Sequence[str]) -> None:
        lock(group_id)
        # Another keeper may have erased either of them.
        _must_have(group_id, old, new)
        change(ids)

    def finish(ids: Sequence[str]) -> None:
        in_rosters(old, new, db.session.scalars(evenings_naming(group_id, old)).all())
        moved = [match_id for match_id, revision in _revisions(group_id).items() if seen.get(match_id) != revision]
        in_matches(group_id, old, new, list({*ids, *moved}))
        in_tournaments(group_id, old, new)
        pass_on_crests({old: new} if new else {})
        db.session.execute(delete(players).where(players.c.id == old))
        end_task(_REPLACING, group_id, old, new)

    # Searching the histories is slow, so it is done without the lock. The last step adds what has moved since.
    seen, named = _revisions(group_id), db.session.scalars(matches_naming(group_id, old)).all()
    rosters = db.session.scalars(evenings_naming(group_id, old)).all()
    if len(named) + len(rosters) > _FEW:
        begin_task(_REPLACING, group_id, old, new)
        for batch in in_steps(rosters):
            giving_way(locked, partial(in_rosters, old, new), batch)
        for batch in in_steps(counted("reseating", named)):
            giving_way(locked, partial(in_matches, group_id, old, new), batch)
        seen, named = _revisions(group_id), db.session.scalars(matches_naming(group_id, old)).all()
    giving_way(locked, finish, named)
    _commit_for_good()
    for match_id, revision in _watched(group_id):
        commit_and_tell(match_id, revision)


def _revisions(group_id: str) -> dict[str, int]:
    query = select(matches.c.id, matches.c.revision).where(matches.c.group_id == group_id)
    return {each.id: each.revision for each in db.session.execute(query).all()}


def _watched(group_id: str) -> Sequence[Any]:
    """Only a table that is still being played has anyone waiting for news."""
    latest = select(matches.c.id, matches.c.revision).where(matches.c.group_id == group_id)
    return db.session.execute(latest.order_by(matches.c.changed_at.desc()).limit(10)).all()


def delete_match(match: Match) -> None:
    """An evening goes with its last match, unless people are waiting to play. So does an unnamed group."""
    giving_way(_delete_match, match)
    _commit_for_good()
    commit_and_tell(match.id, match.revision + 1)


def _delete_match(match: Match) -> None:
    lock(match.group_id)
    # As starting a match does, or one that is starting would be deleted with an evening that looked empty.
    for table, its_id in ((groups, match.group_id), (evenings, match.evening_id)):
        db.session.execute(select(table.c.id).where(table.c.id == its_id).with_for_update(key_share=True))
    uncount(match.group_id, [match.id])
    db.session.execute(delete(matches).where(matches.c.id == match.id))
    revoke(match.id)
    named = db.session.scalar(select(groups.c.name).where(groups.c.id == match.group_id))
    empty = select(evenings).where(
        evenings.c.id == match.evening_id, ~exists().where(matches.c.evening_id == evenings.c.id)
    )
    evening = db.session.execute(empty).first()
    if evening and not (evening.roster.get("guests") and must_find(evening.id).going):
        db.session.execute(delete(evenings).where(evenings.c.id == evening.id))
        revoke(evening.id)
    if not named:
        # Nobody keeps a list of an unnamed group's players, so a name would stay for ever, unseen.
        strays = [player for player in group_names(match.group_id) if not _is_named(match.group_id, player)]
        db.session.execute(delete(players).where(players.c.id.in_(strays)))
        if not db.session.scalar(select(exists().where(evenings.c.group_id == match.group_id))):
            db.session.execute(delete(groups).where(groups.c.id == match.group_id))
            revoke(match.group_id)


def _is_named(group_id: str, player: str) -> bool:
    places = (evenings_naming(group_id, player), matches_naming(group_id, player))
    return any(db.session.execute(query.limit(1)).first() for query in places)


def delete_group(group_id: str) -> None:
    def delete_some(table: Table, ids: Any) -> None:
        lock(group_id)
        # A tournament goes with its evening.
        held = select(tournaments.c.id).where(tournaments.c.evening_id.in_(ids))
        for kept in (ids, held):
            db.session.execute(delete(keepers).where(keepers.c.kept_id.in_(kept)))
        db.session.execute(delete(table).where(table.c.id.in_(ids)))

    def finish() -> None:
        for table in (matches, evenings):
            delete_some(table, select(table.c.id).where(table.c.group_id == group_id))
        delete_some(groups, [group_id])
        end_task(_DELETING, group_id)

    _foresee(group_id)
    watched = _watched(group_id)
    if (db.session.scalar(select(func.count()).where(matches.c.group_id == group_id)) or 0) > _FEW:
        begin_task(_DELETING, group_id)
        for table in (matches, evenings):
            # The newest first, so that a table in play learns at once that its match has gone.
            theirs = select(table.c.id).where(table.c.group_id == group_id).order_by(table.c.created_at.desc())
            ids = db.session.scalars(theirs).all()
            for batch in in_steps(counted("deleting", ids) if table is matches else ids):
                giving_way(delete_some, table, batch)
    giving_way(finish)
    _commit_for_good()
    for match_id, revision in watched:
        commit_and_tell(match_id, revision + 1)


def _commit_for_good() -> None:
    db.session.commit()
    if not current_app.config["ALONE"]:
        clear_log(db.engine)
