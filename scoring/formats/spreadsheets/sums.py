"""Tells the hands of a two-column sheet from the sums that people write among them. When in doubt, it asks."""

from collections.abc import Sequence
from datetime import datetime
from enum import IntEnum
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from referee.game import Game
from referee.record import Record
from referee.rulings import Refusal
from referee.sheet import opening
from referee.sides import NOTHING, Score
from referee.switches import Rules
from scoring.formats.spreadsheets.grids import GridRow
from scoring.formats.spreadsheets.layouts import RowKind
from scoring.formats.spreadsheets.names import Names


class About(NamedTuple):
    """What the sheet says of the match that a row belongs to."""

    names: Names = Names()
    game: str = ""
    when: datetime | None = None
    table: int | None = None
    match: str = ""


class Break(IntEnum):
    NONE = 0
    # An empty row or the like, which may or may not part two matches.
    GAP = 1
    NEW_MATCH = 2


class Figures(NamedTuple):
    row: GridRow
    score: Score
    # `total` and `start` where the row says so; `hand` where it has a hand's number; otherwise empty.
    kind: str = ""
    note: str = ""
    # What stands in the column of hand numbers.
    label: str = ""
    # It is numbered, and no more.
    blank: bool = False
    about: About = About()
    above: Break = Break.NONE
    # False where the row leaves the columns of names empty.
    named: bool = True


class Odds:
    """How much a pair of figures looks like one hand's points, or like a match's."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game, self.rules = game, rules
        # A long sheet asks about the same few figures again and again.
        self.possible, self.ends_match = cache(self._possible), cache(self._ends_match)

    @cached_property
    def _tables(self) -> list[Rules]:
        """The sheet does not say by which preset its table counts."""
        return [self.rules, *({**self.rules, **self.game.marks_of(preset)} for preset in self.game.presets)]

    def _possible(self, points: Score) -> bool:
        return min(points) >= 0 and any(points) and any(self.game.gives(points, each) for each in self._tables)

    def usual(self, points: Score) -> bool:
        """Two sides seldom share a third of a match in one hand, though piled-up projects can do it."""
        target: int = self.game.presets[self.game.default_preset]["target"]
        return not (min(points) and 3 * sum(points) > target) and self.possible(points)

    def _ends_match(self, totals: Score) -> bool:
        # No match ends before half its target, and this spares nearly every row the referee.
        if 2 * max(totals) < self.rules["target"]:
            return False
        return opening(Record(self.game.name, self.game.default_preset, self.rules, start=totals)).over

    @property
    def shorter(self) -> list["Odds"]:
        """The same, for each lower target that tables usually play to, the highest first."""
        usual = next(switch.choices for switch in self.game.switches if switch.name == "target")
        lower = sorted((each for each in map(int, usual) if each < self.rules["target"]), reverse=True)
        return [Odds(self.game, {**self.rules, "target": target}) for target in lower]


def sum_of(rows: Sequence[Figures], start: Score = NOTHING) -> Score:
    return Score(start.a + sum(each.score.a for each in rows), start.b + sum(each.score.b for each in rows))


def wrong_total(total: Figures, summed: Score) -> Refusal:
    return Refusal(total.row.fault("csv_wrong_total", said=list(total.score), summed=list(summed)))


def hands_among(rows: Sequence[Figures], start: Score, odds: Odds, kind: RowKind | None) -> list[Figures]:
    """Each hand with its own points. Rows that say `total` are left out, for the caller to check."""
    hands = [each for each in rows if each.kind != "total"]
    if kind == "totals":
        steps = steps_of(hands, start)
        if fallen := [each.row.fault("csv_total_falls") for each in steps if min(each.score) < 0]:
            raise Refusal(*fallen)
        return steps
    if kind is None:
        return _likeliest_hands(rows, start, odds)
    found: list[Figures] = []
    for each in hands:
        if kind == "hands" or len(found) < 2 or each.score != start:
            found.append(each)
            start = start.plus(each.score)
    return found


def _likeliest_hands(rows: Sequence[Figures], start: Score, odds: Odds) -> list[Figures]:
    hands = [each for each in rows if each.kind != "total"]
    said = rows[-1].score if rows and rows[-1].kind == "total" else None
    steps = steps_of(hands, start)
    if said == sum_of(hands, start):
        return hands
    if _summed_after_each(hands, start, odds):
        return [each for at, each in enumerate(hands) if at < 2 or at % 2]
    if len(hands) > 1 and all(odds.possible(each.score) for each in steps):
        if said == sum_of(steps, start):
            return steps
        if odd := [each for each in hands[:-1] if not odds.possible(each.score)]:
            raise Refusal(odd[0].row.fault("csv_running_totals"))
    if said is None and _ends_in_total(hands, start, odds):
        hands.pop()
    elif said is None:
        _refuse_running_totals(hands, start, odds)
    so_far = start
    for at, each in enumerate(hands):
        if at > 1 and not each.kind and each.score == so_far != NOTHING and not odds.usual(each.score):
            raise Refusal(each.row.fault("csv_hand_or_total"))
        so_far = so_far.plus(each.score)
    return hands


def steps_of(rows: Sequence[Figures], start: Score) -> list[Figures]:
    """What each row adds, if the rows are running totals. A side that did not score may be left empty."""
    steps = []
    for each in rows:
        now = Score(each.score.a or start.a, each.score.b or start.b)
        steps.append(each._replace(score=now.minus(start)))
        start = now
    return steps


def _summed_after_each(rows: Sequence[Figures], start: Score, odds: Odds) -> bool:
    """The way of a paper sheet: two hands, their sum, a hand, the new sum, and so on."""
    sums = range(2, len(rows), 2)
    for at in sums:
        above = sum_of(rows[at - 2 : at], start if at == 2 else NOTHING)
        if rows[at].kind or rows[at].score != above or above == NOTHING:
            return False
    if len(sums) > 1 and all(odds.usual(rows[at].score) for at in sums):
        raise Refusal(rows[2].row.fault("csv_hand_or_total"))
    return len(sums) > 1


def _ends_in_total(rows: Sequence[Figures], start: Score, odds: Odds) -> bool:
    """Whether the last row is a totals row without a label."""
    if len(rows) < 2 or rows[-1].kind:
        return False
    *hands, last = rows
    summed = sum_of(hands, start)
    set_apart = all(each.kind == "hand" for each in hands)
    if last.score == summed and set_apart:
        return True
    if len(hands) < 2 or not any(summed):
        return False
    if last.score == summed and odds.usual(summed):
        raise Refusal(last.row.fault("csv_hand_or_total"))
    if last.score == summed:
        return True
    # Sorted, because the two totals may have been written the wrong way round.
    slips = [abs(said - real) for said, real in zip(sorted(last.score), sorted(summed), strict=True)]
    could_be_hand = odds.usual if set_apart or not min(slips) else odds.possible
    largest = sum(last.score) > max(sum(each.score) for each in hands)
    if largest and (set_apart or 4 * max(slips) <= sum(summed)) and not could_be_hand(last.score):
        _refuse_running_totals(rows, start, odds)
        raise wrong_total(last, summed)
    return False


def _refuse_running_totals(rows: Sequence[Figures], start: Score, odds: Odds) -> None:
    if len(rows) < 2:
        return
    as_points = [odds.possible(each.score) for each in rows[1:]]
    as_totals = [odds.possible(each.score) for each in steps_of(rows, start)[1:]]
    rising = all(min(later.score.minus(earlier.score)) >= 0 for earlier, later in pairwise(rows))
    likelier = sum(as_totals) > max(sum(as_points), len(as_totals) / 2)
    # Hands do not grow one after another for long, whatever rules the table plays by.
    climbing = rising and len({each.score for each in rows}) > 4
    if likelier or climbing or (rising and all(as_totals) and len(rows) > 2):
        first = rows[1 + as_points.index(False)] if False in as_points else rows[1]
        raise Refusal(first.row.fault("csv_running_totals"))
