"""Keeps a group's results and ledgers in step with its matches. Saving a hand knows nothing of this.

A reader notices changes from the matches' revisions, works out those results again, and drops every stored
ledger from the earliest changed match on. Folding then goes on from the last ledger that is left.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from math import inf
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, insert, or_, select, update

from scoring.formats.stored_rows import load_row
from scoring.play.days import moment_of
from scoring.play.matches.match import Line
from scoring.play.standings.careers import Career, career_in
from scoring.play.standings.ledger import ALL_TIME, Ledger, enter, new_ledger
from scoring.play.standings.results import DatedResult, result_of, turn_of
from scoring.progress import counted
from scoring.storage.database import db, in_batches, upsert
from scoring.storage.diwaniyas import holding
from scoring.storage.matches.store import match_from
from scoring.storage.models import countings, evenings, ledgers, lines, matches, results
from scoring.storage.players import group_names

# Raise it when a result or a ledger changes in shape or meaning: everything stored is then worked out again.
METHOD = 4
# Matches read at once.
_BATCH = 100
# Ledgers are kept close together among the latest matches, where nearly all corrections fall.
_NEAR, _NEAR_STEP, _FAR_STEP = 200, 20, 250


def catch_up(group_id: str, most: float = inf) -> bool:
    """Call before reading a group's results or ledgers. With more than `most` matches to count, it only says False."""
    noted = _noted(group_id)
    stored, revisions = _sums(results, group_id)
    # A result never has a later revision than its match, so equal sums mean that none is behind.
    if noted == (stored, METHOD) and (stored, revisions) == _sums(matches, group_id):
        return True
    query = select(matches.c.id).outerjoin_from(matches, results).where(matches.c.group_id == group_id)
    behind = or_(results.c.revision.is_(None), results.c.revision != matches.c.revision)
    stale = db.session.scalars(query.where(behind) if noted and noted.method == METHOD else query).all()
    if len(stale) > most:
        return False
    names = group_names(group_id)
    rows = [row for batch in in_batches(counted("counting", stale), _BATCH) for row in _worked_out(batch, names)]
    with holding(group_id):
        _start_again_unless_whole(group_id)
        # A match may have been changed, moved or deleted since it was read.
        now = {each.id: each.revision for each in db.session.execute(query.add_columns(matches.c.revision))}
        for batch in in_batches(row for row in rows if now.get(row["match_id"]) == row["revision"]):
            _replace(group_id, [row["match_id"] for row in batch], batch)
    return True


def _noted(group_id: str) -> Any:
    return db.session.execute(select(*countings.c["results", "method"]).filter_by(group_id=group_id)).first()


def _start_again_unless_whole(group_id: str) -> None:
    """If a match has been deleted, and its result with it, no ledger can be trusted."""
    if (noted := _noted(group_id)) == (_sums(results, group_id)[0], METHOD):
        return
    for table in (ledgers,) if noted and noted.method == METHOD else (ledgers, results):
        db.session.execute(delete(table).where(table.c.group_id == group_id))
    state = {"results": _sums(results, group_id)[0], "method": METHOD}
    noting = upsert(countings).values(group_id=group_id, version=0, **state)
    later = state | {"version": countings.c.version + 1}
    db.session.execute(noting.on_conflict_do_update(index_elements=["group_id"], set_=later))


def _sums(table: Any, group_id: str) -> tuple[int, int]:
    query = select(func.count(), func.sum(table.c.revision)).where(table.c.group_id == group_id)
    rows, revisions = db.session.execute(query).one()
    return rows, revisions or 0


def uncount(group_id: str, match_ids: Sequence[str]) -> None:
    """Takes these matches out of everything derived. The caller is `holding` the group."""
    for batch in in_batches(match_ids):
        _replace(group_id, batch, [])


def _worked_out(match_ids: Sequence[str], names: Mapping[str, str]) -> list[dict[str, Any]]:
    # Heads before lines: if a hand is saved in between, the result has the older revision and is redone.
    stored = db.session.execute(select(matches).where(matches.c.id.in_(match_ids))).all()
    heads = [match_from(each, names) for each in stored]
    theirs = select(evenings.c.id, evenings.c.zone).where(evenings.c.id.in_({head.evening_id for head in heads}))
    zones = {each.id: each.zone for each in db.session.execute(theirs)}
    # A match goes with its evening, which may have been deleted just now.
    heads = [head for head in heads if head.evening_id in zones]
    sheets: dict[str, list[Line]] = {head.id: [] for head in heads if head.standing.winner}
    for each in db.session.execute(select(lines).where(lines.c.match_id.in_(sheets)).order_by(lines.c.place)):
        sheets[each.match_id].append(Line(each.place, each.hand, load_row(each.scored)))
    rows = []
    for head in heads:
        moment = moment_of(head.setup["played_at"], head.created_at, zones[head.evening_id])
        rows.append(
            {"match_id": head.id, "group_id": head.group_id, "revision": head.revision, "game": head.game.name}
            | {"turn": turn_of(head, moment), "day": moment.date().isoformat()}
            | {"seats": " ".join(filter(None, head.setup["seats"]))}
            | {"result": result_of(replace(head, lines=tuple(sheets.get(head.id, ()))))}
        )
    return rows


def _replace(group_id: str, match_ids: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
    these = results.c.match_id.in_(match_ids)
    gone = db.session.execute(delete(results).where(these).returning(results)).all()
    if rows:
        db.session.execute(insert(results), rows)
    # Read back, so that both are compared as JSON gives them.
    come = db.session.execute(select(results).where(these)).all()
    was, now = ({(each.game, each.turn): (each.day, each.result) for each in stored} for stored in (gone, come))
    moved = [key for key in was | now if was.get(key) != now.get(key)]
    earliest = {
        game: turn
        for game, turn in sorted(moved, reverse=True)
        if any(stored.get((game, turn), ("", None))[1] for stored in (was, now))
    }
    for game, turn in earliest.items():
        spoiled = (ledgers.c.group_id == group_id, ledgers.c.game == game, ledgers.c.turn >= turn)
        db.session.execute(delete(ledgers).where(*spoiled))
    noted = update(countings).where(countings.c.group_id == group_id)
    db.session.execute(
        noted.values(results=countings.c.results + len(come) - len(gone), version=countings.c.version + 1)
    )


def _finished(group_id: str, game: str, period: str, *only: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    wanted = (results.c.group_id == group_id, results.c.game == game, results.c.result.is_not(None), *only)
    query = select(results.c.match_id, results.c.turn, results.c.day, results.c.result).where(*wanted)
    return query.where(results.c.day.startswith(period)) if period else query


def results_of(group_id: str, game: str, period: str, *only: ColumnElement[bool]) -> list[DatedResult]:
    """Finished matches in the order of play. A period is the start of a date: `2026`, `2026-03`, or empty."""
    query = _finished(group_id, game, period, *only).order_by(results.c.turn)
    return [DatedResult(*each) for each in db.session.execute(query)]


def unfolded(group_id: str, game: str, period: str) -> int:
    """How many results `ledger_of` would have to fold."""
    last = select(func.max(ledgers.c.turn)).filter_by(group_id=group_id, game=game, period=period).scalar_subquery()
    later = _finished(group_id, game, period, results.c.turn > func.coalesce(last, ""))
    return db.session.scalar(later.with_only_columns(func.count())) or 0


def ledger_of(group_id: str, game: str, period: str = ALL_TIME) -> Ledger:
    this = countings.c.group_id == group_id
    version = db.session.scalar(select(countings.c.version).where(this))
    key = {"group_id": group_id, "game": game, "period": period}
    last = db.session.execute(select(ledgers).filter_by(**key).order_by(ledgers.c.turn.desc()).limit(1)).first()
    ledger: Ledger = last.ledger if last else new_ledger()
    since = results_of(group_id, game, period, results.c.turn > (last.turn if last else ""))
    total, snapshots = ledger["matches"] + len(since), []
    for played in counted("ranking", since):
        enter(ledger, played, rate=period == ALL_TIME)
        done = ledger["matches"]
        if done == total or not done % (_NEAR_STEP if total - done < _NEAR else _FAR_STEP):
            snapshots.append(
                key | {"turn": played.turn, "matches": done, "ledger": ledger if done == total else deepcopy(ledger)}
            )
    if snapshots:
        # The fold ran without the lock. If anyone has counted since, it is shown but not stored.
        unmoved = update(countings).where(this, countings.c.version == version).values(version=countings.c.version + 1)
        spare = or_(ledgers.c.matches % _NEAR_STEP != 0, ledgers.c.matches <= total - _NEAR)
        with holding(group_id):
            if db.session.execute(unmoved.returning(countings.c.version)).first():
                db.session.execute(delete(ledgers).filter_by(**key).where(spare, ledgers.c.matches % _FAR_STEP != 0))
                db.session.execute(insert(ledgers), snapshots)
    return ledger


def career_of(group_id: str, game: str, period: str, people: Sequence[str]) -> Career:
    theirs = (results.c.seats.contains(player) for player in people)
    return career_in(results_of(group_id, game, period, *theirs), people)
