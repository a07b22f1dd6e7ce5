"""Tells the hands of a two-column sheet from the sums that people write among them. When in doubt, it refuses."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.rulings import Refusal
from referee.sides import NOTHING, Score
from scoring.formats.grids import GridRow

# Whether one hand can give these points.
Possible = Callable[[Score], bool]


class Figures(NamedTuple):
    row: GridRow
    score: Score
    # `total` and `start` where the row says so; `hand` where it has a hand's number; otherwise empty.
    kind: str = ""
    note: str = ""


def sum_of(rows: Sequence[Figures], start: Score = NOTHING) -> Score:
    return Score(start.a + sum(each.score.a for each in rows), start.b + sum(each.score.b for each in rows))


def wrong_total(total: Figures, summed: Score) -> Refusal:
    return Refusal(total.row.fault("csv_wrong_total", said=list(total.score), summed=list(summed)))


def hands_among(rows: Sequence[Figures], start: Score, possible: Possible, running: bool) -> list[Figures]:
    """Each hand with its own points. Rows that say `total` are left out, for the caller to check."""
    hands = [each for each in rows if each.kind != "total"]
    said = rows[-1].score if rows and rows[-1].kind == "total" else None
    if running:
        return _differences(hands, start)
    if said == sum_of(hands, start):
        return hands
    if _summed_after_each(hands, start, possible):
        return [each for at, each in enumerate(hands) if at < 2 or at % 2]
    steps = _steps(hands, start)
    if len(hands) > 1 and said == sum_of(steps, start) and all(possible(each.score) for each in steps):
        return steps
    if said is None and _ends_in_total(hands, start, possible):
        hands.pop()
    elif said is None:
        _refuse_running_totals(hands, start, possible)
    so_far = start
    for at, each in enumerate(hands):
        if at > 1 and not each.kind and each.score == so_far != NOTHING and not possible(each.score):
            raise Refusal(each.row.fault("csv_hand_or_total"))
        so_far = so_far.plus(each.score)
    return hands


def _steps(rows: Sequence[Figures], start: Score) -> list[Figures]:
    """What each row adds, if the rows are running totals. A side that did not score may be left empty."""
    steps = []
    for each in rows:
        now = Score(each.score.a or start.a, each.score.b or start.b)
        steps.append(each._replace(score=now.minus(start)))
        start = now
    return steps


def _differences(rows: Sequence[Figures], start: Score) -> list[Figures]:
    steps = _steps(rows, start)
    if fallen := [each.row.fault("csv_total_falls") for each in steps if min(each.score) < 0]:
        raise Refusal(*fallen)
    return steps


def _summed_after_each(rows: Sequence[Figures], start: Score, possible: Possible) -> bool:
    """The way of a paper sheet: two hands, their sum, a hand, the new sum, and so on."""
    sums = range(2, len(rows), 2)
    for at in sums:
        above = sum_of(rows[at - 2 : at], start if at == 2 else NOTHING)
        if rows[at].kind or rows[at].score != above:
            return False
    return len(sums) > 1 and any(any(rows[at].score) and not possible(rows[at].score) for at in sums)


def _ends_in_total(rows: Sequence[Figures], start: Score, possible: Possible) -> bool:
    """Whether the last row is a totals row without a label."""
    if len(rows) < 2 or rows[-1].kind:
        return False
    *hands, last = rows
    summed = sum_of(hands, start)
    set_apart = all(each.kind == "hand" for each in hands)
    if last.score == summed and (set_apart or (len(hands) > 1 and not possible(summed))):
        return True
    if len(hands) > 1 and last.score == summed != NOTHING:
        raise Refusal(last.row.fault("csv_hand_or_total"))
    pairs = list(zip(sorted(last.score), sorted(summed), strict=True))
    close = all(4 * abs(said - real) <= sum(summed) for said, real in pairs)
    largest = sum(last.score) > max(sum(each.score) for each in hands)
    if len(hands) > 1 and largest and (set_apart or close) and not possible(last.score):
        _refuse_running_totals(rows, start, possible)
        raise wrong_total(last, summed)
    return False


def _refuse_running_totals(rows: Sequence[Figures], start: Score, possible: Possible) -> None:
    if len(rows) < 2:
        return
    as_points = [possible(each.score) for each in rows[1:]]
    as_totals = [possible(each.score) for each in _steps(rows, start)[1:]]
    rising = all(min(later.score.minus(earlier.score)) >= 0 for earlier, later in pairwise(rows))
    likelier = sum(as_totals) > max(sum(as_points), len(as_totals) / 2)
    # Hands do not grow one after another for long, whatever rules the table plays by.
    climbing = rising and len({each.score for each in rows}) > 4
    if likelier or climbing or (rising and all(as_totals) and len(rows) > 2):
        first = rows[1 + as_points.index(False)] if False in as_points else rows[1]
        raise Refusal(first.row.fault("csv_running_totals"))
