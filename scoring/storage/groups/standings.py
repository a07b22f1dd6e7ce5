"""Keeps a group's results and ledgers in step with its matches. Saving a hand knows nothing of this.

A reader notices changes from the matches' revisions, works out those results again, and drops every stored
ledger from the earliest changed match on. Folding then goes on from the last ledger that is left.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from importlib import import_module
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, insert, literal, or_, select, update

from scoring.formats.stored_rows import load_row
from scoring.play.days import moment_of
from scoring.play.matches.match import Line, Match
from scoring.play.people import Player
from scoring.play.standings.careers import Career, career_in
from scoring.play.standings.ledger import ALL_TIME, Ledger, enter, new_ledger
from scoring.play.standings.results import DatedResult, result_of, turn_of
from scoring.progress import counted, foresee_long
from scoring.storage.database import db
from scoring.storage.groups.players import group_names
from scoring.storage.matches.store import match_from
from scoring.storage.models import countings, evenings, groups, ledgers, lines, matches, results
from scoring.storage.steps import among, in_steps

# Raise it when a result or a ledger changes in shape or meaning: everything stored is then worked out again.
METHOD = 4
# Matches read at once.
_BATCH = 100
# So many matches to count, or results to fold, take some tenths of a second.
_LONG_COUNT, _LONG_FOLD = 100, 500
# Ledgers are kept close together among the latest matches, where nearly all corrections fall.
_NEAR, _NEAR_STEP, _FAR_STEP = 200, 20, 250


def catch_up(group_id: str) -> None:
    """Call before reading a group's results or ledgers."""
    noted = db.session.execute(select(countings).where(countings.c.group_id == group_id)).first()
    stored, revisions = _sums(results, group_id)
    if noted and noted.method != METHOD:
        _drop_results(group_id)
    if noted is None or (noted.results, noted.method) != (stored, METHOD):
        if lock(group_id):
            _start_again(group_id)
        db.session.commit()
    # A result never has a later revision than its match, so equal sums mean that none is behind.
    elif (stored, revisions) == _sums(matches, group_id):
        return
    behind = or_(results.c.revision.is_(None), results.c.revision != matches.c.revision)
    query = select(matches.c.id).outerjoin_from(matches, results).where(matches.c.group_id == group_id, behind)
    stale = db.session.scalars(query).all()
    if len(stale) > _LONG_COUNT:
        foresee_long()
    batches = (stale[first : first + _BATCH] for first in range(0, len(stale), _BATCH))
    worked_out = (row for batch in batches for row in _worked_out(group_id, batch))
    for rows in in_steps(counted("counting", worked_out, len(stale))):
        if lock(group_id):
            wanted = among(matches, group_id, [row["match_id"] for row in rows])
            left = set(db.session.scalars(select(matches.c.id).where(wanted)))
            _replace(group_id, list(left), [row for row in rows if row["match_id"] in left])


def _drop_results(group_id: str) -> None:
    """Takes most of an older method's results away in steps, so that starting again is short."""
    outdated = db.session.scalars(select(results.c.match_id).where(results.c.group_id == group_id)).all()
    if len(outdated) > _LONG_COUNT:
        foresee_long()
    for batch in in_steps(outdated):
        # Another reader may have finished this, and be storing new results.
        if lock(group_id) and _method(group_id) != METHOD:
            db.session.execute(delete(results).where(results.c.match_id.in_(batch)))


def _method(group_id: str) -> int | None:
    method: int | None = db.session.scalar(select(countings.c.method).where(countings.c.group_id == group_id))
    return method


def _sums(table: Any, group_id: str) -> tuple[int, int]:
    query = select(func.count(), func.sum(table.c.revision)).where(table.c.group_id == group_id)
    rows, revisions = db.session.execute(query).one()
    return rows, revisions or 0


def lock(group_id: str) -> bool:
    """Holds the group's derived rows until the commit. False if the group has gone."""
    dialect = import_module(f"sqlalchemy.dialects.{db.engine.dialect.name}")
    first = select(groups.c.id, *map(literal, (0, 0, METHOD))).where(groups.c.id == group_id)
    upsert = dialect.insert(countings).from_select(list(countings.c), first)
    upsert = upsert.on_conflict_do_update(index_elements=["group_id"], set_={"version": countings.c.version + 1})
    return db.session.execute(upsert.returning(countings.c.version)).first() is not None


def _start_again(group_id: str) -> None:
    """A match has been deleted, and its result with it, so no ledger can be trusted."""
    this = countings.c.group_id == group_id
    if _method(group_id) != METHOD:
        db.session.execute(delete(results).where(results.c.group_id == group_id))
    db.session.execute(delete(ledgers).where(ledgers.c.group_id == group_id))
    db.session.execute(update(countings).where(this).values(results=_sums(results, group_id)[0], method=METHOD))


def uncount(group_id: str, match_ids: Sequence[str]) -> None:
    """Takes these matches out of everything derived. The caller holds the `lock`, and commits."""
    _replace(group_id, match_ids, [])


def _worked_out(group_id: str, match_ids: Sequence[str]) -> list[dict[str, Any]]:
    # Heads before lines: if a hand is saved in between, the result has the older revision and is redone.
    stored = db.session.execute(select(matches).where(matches.c.id.in_(match_ids))).all()
    names = group_names(group_id)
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
            {"match_id": head.id, "group_id": group_id, "revision": head.revision, "game": head.game.name}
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
    db.session.execute(noted.values(results=countings.c.results + len(come) - len(gone)))


def _finished(group_id: str, game: str, period: str, *only: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    wanted = (results.c.group_id == group_id, results.c.game == game, results.c.result.is_not(None), *only)
    query = select(results.c.match_id, results.c.turn, results.c.day, results.c.result).where(*wanted)
    return query.where(results.c.day.startswith(period)) if period else query


def results_of(group_id: str, game: str, period: str, *only: ColumnElement[bool]) -> list[DatedResult]:
    """Finished matches in the order of play. A period is the start of a date: `2026`, `2026-03`, or empty."""
    query = _finished(group_id, game, period, *only).order_by(results.c.turn)
    return [DatedResult(*each) for each in db.session.execute(query)]


def ledger_of(group_id: str, game: str, period: str = ALL_TIME) -> Ledger:
    this = countings.c.group_id == group_id
    version = db.session.scalar(select(countings.c.version).where(this))
    key = {"group_id": group_id, "game": game, "period": period}
    last = db.session.execute(select(ledgers).filter_by(**key).order_by(ledgers.c.turn.desc()).limit(1)).first()
    ledger: Ledger = last.ledger if last else new_ledger()
    later = results.c.turn > (last.turn if last else "")
    if db.session.execute(_finished(group_id, game, period, later).offset(_LONG_FOLD).limit(1)).first():
        foresee_long()
    since = results_of(group_id, game, period, later)
    total, kept = ledger["matches"] + len(since), []
    for played in counted("ranking", since):
        enter(ledger, played, rate=period == ALL_TIME)
        done = ledger["matches"]
        if done == total or not done % (_NEAR_STEP if total - done < _NEAR else _FAR_STEP):
            kept.append(
                key | {"turn": played.turn, "matches": done, "ledger": ledger if done == total else deepcopy(ledger)}
            )
    if kept:
        # The fold ran without the lock. If anyone has counted since, it is shown but not stored.
        unmoved = update(countings).where(this, countings.c.version == version).values(version=countings.c.version + 1)
        if db.session.execute(unmoved.returning(countings.c.version)).first():
            spare = or_(ledgers.c.matches % _NEAR_STEP != 0, ledgers.c.matches <= total - _NEAR)
            db.session.execute(delete(ledgers).filter_by(**key).where(spare, ledgers.c.matches % _FAR_STEP != 0))
            db.session.execute(insert(ledgers), kept)
        db.session.commit()
    return ledger


def risen_in(match: Match) -> list[tuple[Player, int]]:
    """Those whom this match promoted, each with his rank, for as long as he holds it."""
    seated = {player.id: player for player in match.seated if player}
    if not (match.standing.winner and seated):
        return []
    catch_up(match.group_id)
    latest = (each for each in ledger_of(match.group_id, match.game.name)["promotions"] if each["match_id"] == match.id)
    return [(seated[each["player"]], each["rank"]) for each in latest if each["player"] in seated]


def career_of(group_id: str, game: str, period: str, people: Sequence[str]) -> Career:
    theirs = (results.c.seats.contains(player) for player in people)
    return career_in(results_of(group_id, game, period, *theirs), people)
