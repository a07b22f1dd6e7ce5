"""The imports that were made, and taking one back whole."""

from typing import Any, NamedTuple

from sqlalchemy import Text, cast, delete, exists, func, select, update

from scoring.play.matches.entries import Entry
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.storage.database import db, in_batches, new_id
from scoring.storage.disk import leave_no_trace
from scoring.storage.diwaniyas import Group, find_group, holding
from scoring.storage.groups.seasons import remove_seasons
from scoring.storage.keepers import held_by, keeps
from scoring.storage.matches.store import with_state
from scoring.storage.matches.writing import UNPLAYED, delete_matches, revise
from scoring.storage.models import entries, evenings, groups, imported_matches, imports, matches, tournaments
from scoring.storage.transfer.erasing import delete_empty_evenings, delete_if_empty, end_tournament
from scoring.storage.transfer.pending import Effects
from scoring.storage.transfer.reseating import forget_unless_named


class Receipt(NamedTuple):
    id: str
    group_id: str
    group_name: str
    made_at: float
    # How many of the matches that it added or brought up to date are still stored.
    matches: int


class TakenBack(NamedTuple):
    matches: int
    # Those that were played on, corrected or moved since. They stay, so that no hand is lost.
    stayed: list[str]
    # The first group that the import went into, unless that has gone with it.
    group: Group | None


_COUNT = select(func.count()).where(imported_matches.c.import_id == imports.c.id).scalar_subquery()
_RECEIPTS = select(imports.c.id, groups.c.id, groups.c.name, imports.c.made_at, _COUNT).join_from(imports, groups)
# Merging or erasing a player adds a set-up entry to each of his matches. It cannot be undone, and keeps none of them.
_PLAYED_ON = exists().where(
    entries.c.match_id == imported_matches.c.match_id,
    entries.c.revision > imported_matches.c.revision,
    entries.c.kind != "names",
    (entries.c.kind != "setup") | entries.c.reversal.is_not(None) | imported_matches.c.former.is_not(None),
)


def latest_receipts(phone: str | None, group_id: str | None = None, most: int = 10) -> list[Receipt]:
    """Of the groups that this phone keeps, or of all for the host."""
    query = _RECEIPTS.where(groups.c.id == group_id) if group_id else _RECEIPTS
    if phone:
        query = query.where(groups.c.id.in_(held_by(phone)))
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
    """The matches that taking it back would leave: those changed or moved since, and those that a tournament needs."""
    needed = matches.c.evening_id.in_(_lasting_tournaments(import_id))
    query = select(matches.c.id).join(imported_matches).where(imported_matches.c.import_id == import_id)
    return list(db.session.scalars(query.where(_PLAYED_ON | needed)))


def take_back(import_id: str) -> TakenBack:
    this, its = imports.c.id == import_id, imported_matches.c.import_id == import_id
    effects: Effects | None = db.session.scalar(select(imports.c.effects).where(this))
    group_ids = [each for each in effects["groups"] if find_group(each)] if effects else []
    with holding(*group_ids):
        if effects is None or not db.session.scalar(select(exists().where(this))):
            raise NotFound("no_such_import")
        # A hand that is being saved must be seen by `played_on`.
        db.session.execute(select(matches.c.id).join(imported_matches).where(its).with_for_update(of=matches))
        stayed, lasting = played_on(import_id), _lasting_tournaments(import_id)
        going = select(imported_matches.c.match_id).where(its, imported_matches.c.match_id.not_in(stayed))
        advanced = going.add_columns(imported_matches.c.former).where(imported_matches.c.former.is_not(None))
        rewound = {each.match_id: each.former for each in db.session.execute(advanced)}
        for evening_id, (revision, values) in effects["evenings"].items():
            unmoved = update(evenings).filter_by(id=evening_id, revision=revision)
            db.session.execute(unmoved.values(values | {"revision": revision + 1}))
        revise(rewound, lambda match: _rewound(match, rewound[match.id]), lines=True)
        deleted = delete_matches(matches.c.id.in_(going.where(imported_matches.c.former.is_(None))))
        db.session.execute(delete(imports).where(this))
        _delete_unneeded(effects, group_ids, lasting)
        leave_no_trace()
        return TakenBack(deleted + len(rewound), stayed, find_group(effects["groups"][0]))


def _rewound(match: Match, former: Any) -> tuple[Match, Entry]:
    """The history keeps the import's entries, marked so that the same file can bring its hands again."""
    marked = update(entries).where(entries.c.match_id == match.id, entries.c.revision > former["state"]["revision"])
    db.session.execute(marked.values(request_id=UNPLAYED + cast(entries.c.revision, Text)))
    after = with_state(match, former["state"], former["lines"])
    was, now = ({"totals": each.standing.totals.as_dict()} for each in (match, after))
    return after, Entry("restore", was, now, request_id=UNPLAYED + new_id())


def _delete_unneeded(effects: Effects, group_ids: list[str], lasting: list[str]) -> None:
    """What else came with the import, unless something that stays needs it."""
    added = effects["added"]
    for batch in in_batches(added.get("tournament", ())):
        spare = select(tournaments).where(tournaments.c.id.in_(batch), tournaments.c.evening_id.not_in(lasting))
        for each in db.session.execute(spare).all():
            # One that came with its evening goes with it.
            if each.evening_id not in added.get("evening", ()):
                end_tournament(each.id, each.evening_id, each.group_id)
    for batch in in_batches(set(added.get("evening", ())) - set(lasting)):
        delete_empty_evenings(evenings.c.id.in_(batch))
    for group_id in group_ids:
        if seasons := effects.get("seasons", {}).get(group_id):
            remove_seasons(group_id, seasons)
        forget_unless_named(group_id, added.get("player", ()))
        if group_id in added.get("group", ()):
            delete_if_empty(group_id)
