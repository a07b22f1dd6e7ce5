"""Cuts a list of hands into its matches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, takewhile

from referee.record import MOST_HANDS
from referee.sides import NOTHING, Score
from scoring.formats.spreadsheets.layouts import RowKind
from scoring.formats.spreadsheets.sums import Break, Figures, Odds, steps_of, sum_of
from scoring.formats.spreadsheets.words import number_in

Rows = Sequence[Figures]
# A match with a sum after each hand, and as many spare rows again.
MOST_ROWS = 4 * MOST_HANDS


def stretches(rows: Rows, at_least: Break = Break.NEW_MATCH) -> Iterator[list[Figures]]:
    """The rows between breaks. Hand numbers that begin again are a break too."""
    stretch: list[Figures] = []
    first = last = None
    for each in rows:
        number = number_in(each.label)
        again = number == 1 == first and last != 1
        if stretch and (each.above >= at_least or again or each.kind == "start"):
            yield stretch
            stretch, first = [], None
        stretch.append(each)
        first, last = first or number, number or last
    if stretch:
        yield stretch


def matches_in(stretch: Rows, odds: Odds, kind: RowKind | None) -> Iterator[Rows]:
    begin = 0
    while begin < len(stretch):
        rows = stretch[begin : begin + MOST_ROWS + 1]
        size = _size_by_totals(rows, odds) if kind == "totals" else _size_by_hands(rows, odds, kind, is_first=not begin)
        yield rows[:size]
        begin += size


def _is_hand(each: Figures) -> bool:
    return each.kind not in ("total", "start") and not each.blank


def _size_by_totals(rows: Rows, odds: Odds) -> int:
    totals = NOTHING
    for at, each in enumerate(rows):
        if each.kind != "total" and not each.blank:
            now = Score(each.score.a or totals.a, each.score.b or totals.b)
            if at and now != totals and (odds.ends_match(totals) or (each.above and min(now.minus(totals)) < 0)):
                return at
            totals = now
    return len(rows)


def _size_by_hands(rows: Rows, odds: Odds, kind: RowKind | None, is_first: bool) -> int:
    start = rows[0].score if rows[0].kind == "start" else NOTHING
    totals, hands, over = start, 0, False
    summed = kind == "sums" or _has_sums(rows, start)
    for at, each in enumerate(rows):
        if not _is_hand(each):
            continue
        could_be_sum = kind != "hands" and not each.kind and hands > 1 and each.score == totals
        if could_be_sum and (summed or over or not odds.usual(totals)):
            continue
        if over and not kind and (rising := _rising(rows, start)) > max(at, 2):
            # They may be running totals, which must be judged together.
            return rising
        if over and not _is_left_over(rows, at, totals, odds, is_first):
            return at
        after_gap = each.above or rows[at - 1].kind == "total"
        if not over and hands and after_gap and _begins_anew(rows, at, totals, odds, is_first):
            return at
        totals, hands = totals.plus(each.score), hands + 1
        over = over or odds.ends_match(totals)
    return len(rows)


def _has_sums(rows: Rows, start: Score) -> bool:
    """The way of a paper sheet: two hands, their sum, a hand, the new sum."""
    top = list(islice(filter(_is_hand, rows), 5))
    return len(top) == 5 and top[2].score == sum_of(top[:2], start) and top[4].score == sum_of(top[2:4])


def _rising(rows: Rows, start: Score) -> int:
    """How many rows there are before one whose figures are no higher than the last."""
    for at, each in enumerate(rows):
        if _is_hand(each):
            (step,) = steps_of([each], start)
            if min(step.score) < 0 or not any(step.score):
                return at
            start = start.plus(step.score)
    return len(rows)


def _rows_after(rows: Rows, at: int) -> Iterator[Figures]:
    """As far as the next gap or total."""
    return takewhile(lambda each: not each.above and each.kind != "total", islice(rows, at + 1, None))


def _run_from(rows: Rows, at: int) -> tuple[list[Figures], Score | None]:
    """The hands from here to the next gap or total, and that total."""
    run = [rows[at], *_rows_after(rows, at)]
    after = rows[at + len(run) : at + len(run) + 1]
    return list(filter(_is_hand, run)), after[0].score if after and after[0].kind == "total" else None


def _ending(hands: Iterable[Figures], start: Score, odds: Odds) -> int | None:
    """How many of the hands it takes to end a match."""
    running = enumerate(accumulate((each.score for each in hands), Score.plus, initial=start))
    return next((count for count, totals in running if odds.ends_match(totals)), None)


def is_whole_match(rows: Rows, odds: Odds, start: Score = NOTHING) -> bool:
    hands = list(filter(_is_hand, rows))
    if len(hands) > 2 and hands[-1].score == sum_of(hands[:-1], start):
        hands.pop()
    return _ending(hands, start, odds) == len(hands)


def _is_left_over(rows: Rows, at: int, totals: Score, odds: Odds, is_first: bool) -> bool:
    """Whether a row after the end of a match still belongs to it, as a hand played too late or a wrong total."""
    if rows[at].above or rows[at - 1].kind == "total":
        return False
    is_alone = not any(map(_is_hand, _rows_after(rows, at)))
    if is_alone and not rows[at].kind and not odds.usual(rows[at].score) and min(rows[at].score) >= 0:
        return True
    if _ending(filter(_is_hand, chain([rows[at]], _rows_after(rows, at))), NOTHING, odds) is not None:
        return False
    run, total = _run_from(rows, at)
    if total is not None:
        return total != sum_of(run)
    numbered_on = rows[at].kind == "hand" and number_in(rows[at].label) != 1
    return is_first and (len(run) == 1 or numbered_on)


def _begins_anew(rows: Rows, at: int, totals: Score, odds: Odds, is_first: bool) -> bool:
    """Whether a gap or a total parts an unfinished match from the next."""
    run, total = _run_from(rows, at)
    if total is not None and total in (sum_of(run), sum_of(run, totals)):
        return total == sum_of(run)
    if rows[at].above and rows[at - 1].kind == "total":
        return True
    ending = _ending(run, totals, odds)
    carries_on = is_whole_match(run, odds, totals) or is_whole_match(run[ending or len(run) :], odds)
    gaps_part_matches = not is_first and rows[0].above and not rows[1].above
    return bool(gaps_part_matches or is_whole_match(run, odds)) and not carries_on
