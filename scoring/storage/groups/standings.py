"""Keeps a group's results and ledgers in step with its matches. Saving a hand knows nothing of this.

A reader notices changes from the matches' revisions, works out those results again, and drops every stored
ledger from the earliest changed match on. Folding then goes on from the last ledger that is left.

All is worked out before the group is held, and stored only if the version in `countings` has not moved meanwhile.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from math import inf
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Select, Text, cast, delete, func, select, update
from sqlalchemy.exc import IntegrityError

from referee.rulings import Ruling
from referee.sheet import Row
from referee.sides import Score
from scoring.play.days import days_of_evening, moment_of
from scoring.play.matches.match import Line, named_in
from scoring.play.standings.careers import Career, career_in
from scoring.play.standings.ledger import Ledger, enter, new_ledger
from scoring.play.standings.periods import ALL_TIME, Period
from scoring.play.standings.results import DatedResult, result_of, turn_of
from scoring.progress import counted
from scoring.storage.bulk import Bulk
from scoring.storage.database import db, in_batches, upsert
from scoring.storage.diwaniyas import holding
from scoring.storage.evenings.store import BEGUN
from scoring.storage.matches.store import match_from
from scoring.storage.models import countings, evenings, ledgers, lines, matches, results
from scoring.storage.players import group_names

# Raise it when a result or a ledger changes in shape or meaning: everything stored is then worked out again.
METHOD = 5
# Matches read at once.
_BATCH = 50
# Besides the latest ledger, one in so many is kept, so that a correction is folded from near its match.
_SNAPSHOT_EVERY = 100
# A reader tries again only when another has counted first, so few tries are ever needed.
_TRIES = 20
# The revision of a result that must be worked out again though its match has not changed.
_DOUBTED = 0
_COUNTS = results.c.result.is_not(None)


class _State(NamedTuple):
    version: int | None
    # Whether its results were all worked out by this method, and none has since been deleted with its match.
    whole: bool
    current: bool


class _Dated(NamedTuple):
    revision: int
    moment: datetime
    day: str


def catch_up(group_id: str, most: float = inf) -> bool:
    """Call before reading a group's results or ledgers. With more than `most` matches to count, it only says False."""
    for _ in range(_TRIES):
        state = _state(group_id)
        if not state.whole:
            _start_again(group_id)
            state = _state(group_id)
        stale = {} if state.current else _stale(group_id)
        if len(stale) > most:
            return False
        # The database refuses the result of a match that was deleted meanwhile.
        with suppress(IntegrityError):
            if not stale or _count(group_id, stale, state.version):
                break
    return True


def _sums(table: Any, group_id: str) -> list[Any]:
    sums = func.count(), func.coalesce(func.sum(table.c.revision), 0)
    return [select(each).where(table.c.group_id == group_id).scalar_subquery() for each in sums]


def _state(group_id: str) -> _State:
    """One statement, so that all its figures are of one moment."""
    figures = (*countings.c["version", "method", "results"], *_sums(results, group_id), *_sums(matches, group_id))
    found = db.session.execute(select(*figures).where(countings.c.group_id == group_id)).first()
    if found is None:
        return _State(None, whole=False, current=False)
    version, method, noted, *sums = found
    # A result never has a later revision than its match, so equal sums mean that none is behind.
    return _State(version, whole=(method, noted) == (METHOD, sums[0]), current=sums[:2] == sums[2:])


def _start_again(group_id: str) -> None:
    with holding(group_id):
        if _state(group_id).whole:
            return
        db.session.execute(delete(ledgers).filter_by(group_id=group_id))
        db.session.execute(update(results).filter_by(group_id=group_id).values(revision=_DOUBTED))
        state = {"results": _sums(results, group_id)[0], "method": METHOD}
        noting = upsert(countings).values(group_id=group_id, version=0, **state)
        later = state | {"version": countings.c.version + 1}
        db.session.execute(noting.on_conflict_do_update(index_elements=["group_id"], set_=later))


def _stale(group_id: str) -> dict[str, _Dated]:
    """The matches that have changed, and any others whose day those changes have moved."""
    behind = func.coalesce(results.c.revision, _DOUBTED) != matches.c.revision
    stirred = select(matches.c.evening_id).outerjoin(results).where(matches.c.group_id == group_id, behind)
    query = select(*matches.c["id", "evening_id", "revision", "created_at"], evenings.c.zone, results.c.day)
    played_at = matches.c.setup["played_at"].as_string().label("played_at")
    query = query.add_columns(played_at, behind.label("behind"), BEGUN.label("begun"))
    query = query.join_from(matches, evenings).outerjoin(results)
    by_evening = defaultdict(list)
    for each in db.session.execute(query.where(matches.c.evening_id.in_(stirred.correlate(None)))).all():
        by_evening[each.evening_id].append((each, moment_of(each.played_at, each.created_at, each.zone)))
    stale = {}
    for timed in by_evening.values():
        days = days_of_evening(moment for each, moment in timed if each.begun)
        for each, moment in timed:
            if (day := days.get(moment, moment.date()).isoformat()) != each.day or each.behind:
                stale[each.id] = _Dated(each.revision, moment, day)
    return stale


def _count(group_id: str, stale: Mapping[str, _Dated], version: int | None) -> bool:
    """False if the results were overtaken, and so not stored."""
    names, rows, counts = group_names(group_id), Bulk(), []
    for batch in in_batches(counted("counting", stale), _BATCH):
        for row in _worked_out(batch, stale, names):
            rows.add(results, row)
            counts.append((row["game"], row["turn"], bool(row["result"])))
    with holding(group_id):
        if not _move_on(group_id, len(counts), countings.c.version == version):
            return False
        _take_out(group_id, stale)
        rows.store()
        _drop_ledgers(group_id, counts)
    return True


def _worked_out(
    batch: Sequence[str], dated: Mapping[str, _Dated], names: Mapping[str, str]
) -> Iterator[dict[str, Any]]:
    heads = db.session.execute(select(matches).where(matches.c.id.in_(batch))).all()
    # These are read as text, and parsed one match at a time: pydantic does it in less than half the time, and
    # objects that die young spare the garbage collector.
    query = select(lines.c.match_id, lines.c.place, cast(lines.c.hand, Text), cast(lines.c.scored, Text))
    sheets = defaultdict(list)
    # In the order of the key, which needs no sorting.
    query = query.where(lines.c.match_id.in_(batch)).order_by(lines.c.match_id, lines.c.place)
    for match_id, place, hand, scored in db.session.connection().execute(query):
        sheets[match_id].append((place, hand, scored))
    for head in (match_from(each, names) for each in heads):
        # The revision that was read first: if the match has changed since, its result is behind and is redone.
        revision, moment, day = dated[head.id]
        sheet = (Line(place, from_json(hand), _bare_row(from_json(scored))) for place, hand, scored in sheets[head.id])
        result = result_of(replace(head, lines=tuple(sheet))) if head.standing.winner else None
        yield (
            {"match_id": head.id, "group_id": head.group_id, "revision": revision, "game": head.game.name}
            | {"turn": turn_of(head, moment), "day": day, "result": result}
            | {"seats": " ".join(sorted(named_in(head.setup)))}
        )


def _bare_row(saved: dict[str, Any]) -> Row:
    """Without its steps and warnings, which would take longer to load than the match takes to count."""
    ruling = Ruling(saved["outcome"], (), saved["taker"])
    return Row(ruling, Score(*saved["totals"]), saved["dealer"], saved["counted"], ())


def _move_on(group_id: str, more: int, *only: ColumnElement[bool]) -> bool:
    """Raises the version, and notes how many `more` results there are."""
    noted = update(countings).where(countings.c.group_id == group_id, *only).returning(countings.c.version)
    later = noted.values(results=countings.c.results + more, version=countings.c.version + 1)
    return db.session.execute(later).first() is not None


def _drop_ledgers(group_id: str, changed: Iterable[tuple[str, str, bool]]) -> None:
    """Takes each changed result's game and turn, and whether it counts. Drops the ledgers from the earliest on."""
    earliest = {game: turn for game, turn, counts in sorted(changed, reverse=True) if counts}
    for game, turn in earliest.items():
        db.session.execute(delete(ledgers).filter_by(group_id=group_id, game=game).where(ledgers.c.turn >= turn))


def _take_out(group_id: str, match_ids: Iterable[str]) -> None:
    for batch in in_batches(match_ids):
        taking = delete(results).where(results.c.match_id.in_(batch))
        gone = db.session.execute(taking.returning(results.c.game, results.c.turn, _COUNTS)).all()
        _drop_ledgers(group_id, [(game, turn, counts) for game, turn, counts in gone])
        _move_on(group_id, -len(gone))


def uncount(group_id: str, match_ids: Sequence[str]) -> None:
    """Takes these matches out of everything derived, before they are deleted or moved. The caller holds the group."""
    _take_out(group_id, match_ids)
    for batch in in_batches(match_ids):
        # One of them may have given its evening its day. One doubted result has the whole evening dated again.
        theirs = select(matches.c.evening_id).where(matches.c.id.in_(batch)).correlate(None)
        left = select(func.min(results.c.match_id)).join(matches).where(matches.c.evening_id.in_(theirs))
        one_each = left.group_by(matches.c.evening_id).correlate(None)
        db.session.execute(update(results).where(results.c.match_id.in_(one_each)).values(revision=_DOUBTED))


def _finished(group_id: str, game: str, period: Period, *only: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    wanted = (results.c.group_id == group_id, results.c.game == game, _COUNTS, *only)
    query = select(results.c.match_id, results.c.turn, results.c.day, cast(results.c.result, Text)).where(*wanted)
    query = query.where(results.c.day >= period.first) if period.first else query
    return query.where(results.c.day <= period.last) if period.last else query


def _parsed(stored: Any) -> DatedResult:
    match_id, turn, day, result = stored
    return DatedResult(match_id, turn, day, from_json(result))


def results_of(group_id: str, game: str, period: Period, *only: ColumnElement[bool]) -> Iterator[DatedResult]:
    """The matches that count, in the order of play. Each is parsed as it is taken."""
    found = db.session.execute(_finished(group_id, game, period, *only).order_by(results.c.turn)).all()
    return map(_parsed, found)


def last_day(group_id: str, game: str) -> str:
    """That of the latest result, or empty."""
    latest = _finished(group_id, game, ALL_TIME).with_only_columns(results.c.day).order_by(results.c.turn.desc())
    return db.session.scalar(latest.limit(1)) or ""


def unfolded(group_id: str, game: str, period: Period) -> int:
    """How many results `ledger_of` would have to fold."""
    last = select(func.max(ledgers.c.turn)).filter_by(group_id=group_id, game=game, period=period.key).scalar_subquery()
    later = _finished(group_id, game, period, results.c.turn > func.coalesce(last, ""))
    return db.session.scalar(later.with_only_columns(func.count())) or 0


def ledger_of(group_id: str, game: str, period: Period = ALL_TIME) -> Ledger:
    """Any reader can choose two dates, so nothing is stored for those."""
    version = db.session.scalar(select(countings.c.version).where(countings.c.group_id == group_id))
    key = {"group_id": group_id, "game": game, "period": period.key}
    last = db.session.execute(select(ledgers).filter_by(**key).order_by(ledgers.c.turn.desc()).limit(1)).first()
    ledger: Ledger = last.ledger if last else new_ledger()
    later = _finished(group_id, game, period, results.c.turn > (last.turn if last else ""))
    since = db.session.execute(later.order_by(results.c.turn)).all()
    total, snapshots = ledger["matches"] + len(since), Bulk()
    for played in map(_parsed, counted("ranking", since)):
        enter(ledger, played, rate=period.key == ALL_TIME.key)
        done = ledger["matches"]
        if period.code and (done == total or not done % _SNAPSHOT_EVERY):
            snapshots.add(ledgers, key | {"turn": played.turn, "matches": done, "ledger": ledger})
    if since and period.code:
        with holding(group_id):
            # If anyone has counted since, the ledger is shown but not stored.
            if _move_on(group_id, 0, countings.c.version == version):
                db.session.execute(delete(ledgers).filter_by(**key).where(ledgers.c.matches % _SNAPSHOT_EVERY != 0))
                snapshots.store()
    return ledger


def career_of(group_id: str, game: str, period: Period, people: Sequence[str]) -> Career:
    theirs = (results.c.seats.contains(player) for player in people)
    return career_in(results_of(group_id, game, period, *theirs), people)
