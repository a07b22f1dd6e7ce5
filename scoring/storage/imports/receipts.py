"""The imports that were made, and taking one back whole."""

import time
from typing import Any, NamedTuple

from flask import current_app
from sqlalchemy import delete, exists, func, insert, select, update

from scoring.play.refusals import NotFound
from scoring.storage.database import db, new_id
from scoring.storage.disk import clear_log
from scoring.storage.groups.reseating import evenings_naming, matches_naming, naming
from scoring.storage.groups.standings import lock
from scoring.storage.imports.models import imported_matches, imports
from scoring.storage.imports.staging import Effects, hidden_id, replace_sheet, sweep
from scoring.storage.keepers import keeps, revoke
from scoring.storage.matches.notifications import commit_and_tell
from scoring.storage.models import entries, evenings, groups, keepers, ledgers, matches, players, results
from scoring.storage.steps import in_steps
from scoring.storage.tournaments.models import tournaments


class Receipt(NamedTuple):
    id: str
    group_id: str
    group_name: str
    made_at: float
    # How many of the matches that it added or brought up to date are still stored.
    matches: int


class TakenBack(NamedTuple):
    matches: int
    # Those that were played on or corrected since. They stay, so that no hand is lost.
    stayed: list[str]


_COUNT = select(func.count()).where(imported_matches.c.import_id == imports.c.id).scalar_subquery()
_RECEIPTS = select(imports.c.id, groups.c.id, groups.c.name, imports.c.made_at, _COUNT).join_from(imports, groups)
# Merging or erasing a player adds a set-up entry to each of his matches, and that alone keeps none of them.
_PLAYED_ON = exists().where(
    entries.c.match_id == imported_matches.c.match_id,
    entries.c.revision > imported_matches.c.revision,
    (entries.c.kind != "setup") | imported_matches.c.former.is_not(None),
)


def latest_receipts(phone: str | None, group_id: str | None = None, most: int = 10) -> list[Receipt]:
    """Of the groups that this phone keeps, or of all for the host."""
    query = _RECEIPTS.where(groups.c.id == group_id) if group_id else _RECEIPTS
    if phone:
        query = query.where(groups.c.id.in_(select(keepers.c.kept_id).where(keepers.c.phone == phone)))
    return [Receipt(*each) for each in db.session.execute(query.order_by(imports.c.made_at.desc()).limit(most))]


def find_receipt(import_id: str, phone: str | None) -> Receipt | None:
    """None unless the phone keeps every group that the import went into."""
    found = db.session.execute(_RECEIPTS.add_columns(imports.c.effects).where(imports.c.id == import_id)).first()
    if found is None:
        return None
    still_stored = select(groups.c.id).where(groups.c.id.in_(found.effects["groups"]))
    if phone and not all(keeps(phone, each) for each in db.session.scalars(still_stored).all()):
        return None
    return Receipt(*found[:-1])


def _lasting_tournaments(import_id: str) -> list[str]:
    """The evenings of the tournaments that the import did not bring, or that have gone on since."""
    made = db.session.execute(select(imports).where(imports.c.id == import_id)).one()
    others = tournaments.c.id.not_in(made.effects["added"].get("tournament", ()))
    theirs = select(tournaments.c.evening_id).where(tournaments.c.group_id.in_(made.effects["groups"]))
    return list(db.session.scalars(theirs.where(others | (tournaments.c.changed_at > made.made_at))))


def played_on(import_id: str) -> list[str]:
    """The matches that taking it back would leave: those changed since, and those that a tournament needs."""
    needed = matches.c.evening_id.in_(_lasting_tournaments(import_id))
    query = select(matches.c.id).join(imported_matches).where(imported_matches.c.import_id == import_id)
    return list(db.session.scalars(query.where(_PLAYED_ON | needed)))


def take_back(import_id: str) -> TakenBack:
    """One short transaction hides all that the import added. It is then deleted in steps."""
    this, its = imports.c.id == import_id, imported_matches.c.import_id == import_id
    locked = update(imports).where(this, imports.c.published).values(published=True).returning(imports.c.effects)
    effects: Effects | None = db.session.scalar(locked)
    if effects is None:
        db.session.rollback()
        raise NotFound("no_such_import")
    for group_id in sorted(effects["groups"]):
        lock(group_id)
    if db.engine.dialect.name == "postgresql":
        # A hand that is being saved must be seen by `played_on`. SQLite has one writer, and that is this one.
        db.session.execute(select(matches.c.id).join(imported_matches).where(its).with_for_update(of=matches))
    stayed = played_on(import_id)
    going = select(imported_matches.c.match_id).where(its, imported_matches.c.match_id.not_in(stayed))
    db.session.execute(delete(results).where(results.c.match_id.in_(going)))
    db.session.execute(delete(ledgers).where(ledgers.c.group_id.in_(effects["groups"])))
    advanced = going.add_columns(*imported_matches.c["revision", "former"]).where(
        imported_matches.c.former.is_not(None)
    )
    rewound = _rewind(db.session.execute(advanced).all(), effects)
    hidden = _hide(going.where(imported_matches.c.former.is_(None)), effects, _lasting_tournaments(import_id))
    db.session.execute(delete(imports).where(this))
    db.session.commit()
    for match_id, revision in rewound.items():
        commit_and_tell(match_id, revision)
    sweep()
    _forget(effects)
    if not current_app.config["ALONE"]:
        clear_log(db.engine)
    return TakenBack(hidden + len(rewound), stayed)


def _rewind(advanced: Any, effects: Effects) -> dict[str, int]:
    for match_id, revision, former in advanced:
        replace_sheet(match_id, revision, former["state"], former["lines"])
        later = entries.c.revision > former["state"]["revision"]
        db.session.execute(delete(entries).where(entries.c.match_id == match_id, later))
    for evening_id, (revision, values) in effects["evenings"].items():
        db.session.execute(update(evenings).filter_by(id=evening_id, revision=revision).values(values))
    return {match_id: former["state"]["revision"] for match_id, _, former in advanced}


def _hide(match_ids: Any, effects: Effects, lasting: list[str]) -> int:
    """Moves these matches, and what else the import added unless a match still needs it, into a hidden group."""
    unowned = new_id()
    group_id, evening_id = hidden_id(unowned, 0), hidden_id(unowned, 1)
    row = {"key": "", "created_at": time.time()}
    db.session.execute(insert(groups), row | {"id": group_id})
    db.session.execute(insert(evenings), row | {"id": evening_id, "group_id": group_id, "zone": "UTC", "closed": True})
    moved = update(matches).where(matches.c.id.in_(match_ids)).values(group_id=group_id, evening_id=evening_id)
    count = len(db.session.execute(moved.returning(matches.c.id)).all())
    for kind, evening in (("tournament", tournaments.c.evening_id), ("evening", evenings.c.id)):
        table, ids = evening.table, effects["added"].get(kind, [])
        spare = update(table).where(evening.not_in(lasting), ~exists().where(matches.c.evening_id == evening))
        for first in range(0, len(ids), 5000):
            db.session.execute(spare.where(table.c.id.in_(ids[first : first + 5000])).values(group_id=group_id))
    return count


def _forget(effects: Effects) -> None:
    """The players and groups that came with the import, unless something that stays names them."""
    for batch in in_steps(filter(_is_unnamed, effects["added"].get("player", ()))):
        db.session.execute(delete(players).where(players.c.id.in_(batch)))
    for batch in in_steps(effects["added"].get("group", ())):
        empty = delete(groups).where(groups.c.id.in_(batch), ~exists().where(evenings.c.group_id == groups.c.id))
        revoke(*db.session.scalars(empty.returning(groups.c.id)).all())


def _is_unnamed(player: str) -> bool:
    group_id = db.session.scalar(select(players.c.group_id).where(players.c.id == player)) or ""
    entered = select(tournaments.c.id).where(tournaments.c.group_id == group_id, naming(tournaments.c.record, player))
    places = (evenings_naming(group_id, player), matches_naming(group_id, player), entered)
    return not any(db.session.execute(query.limit(1)).first() for query in places)
