"""Cuts a listing's rows into matches. They are read in each way that they might be meant, and the most lawful wins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate

from referee.game import Game
from referee.record import MOST_HANDS, Hand, Record
from referee.rulings import Fault, Refusal
from referee.sheet import fold, opening
from referee.sides import NOTHING, Score
from referee.switches import Rules
from scoring.formats.spreadsheets.figures import Break, Figures
from scoring.formats.spreadsheets.grids import is_figure
from scoring.formats.spreadsheets.layouts import RowKind

Rows = Sequence[Figures]
# None where the rows are hands, but for any that could only be a sum.
Way = RowKind | None


class Odds:
    """Whether a pair of figures could be one hand's points, or a match's."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game, self.rules = game, rules
        # The sheet does not say by which preset its table counts.
        self._tables = [rules, *({**rules, **game.marks_of(preset)} for preset in game.presets)]
        # A long sheet asks about the same few figures again and again.
        self.possible, self.ends_match = cache(self._possible), cache(self._ends_match)
        sheets = ((hand, fold(self._record(hands=(hand,)))) for hand in game.first_hand_wins)
        self.outright = {sheet.standing.totals: hand for hand, sheet in sheets if sheet.standing.over}

    def _record(self, start: Score = NOTHING, hands: tuple[Hand, ...] = ()) -> Record:
        return Record(self.game.name, self.game.default_preset, self.rules, start=start, hands=hands)

    def _possible(self, points: Score) -> bool:
        return min(points) >= 0 and any(points) and any(self.game.gives(points, each) for each in self._tables)

    def usual(self, points: Score) -> bool:
        """Two sides seldom share a third of a match in one hand, though piled-up projects can do it."""
        target: int = self.game.presets[self.game.default_preset]["target"]
        return not (min(points) and 3 * sum(points) > target) and self.possible(points)

    def _ends_match(self, totals: Score) -> bool:
        # No match ends before half its target, and this spares nearly every row the referee.
        return 2 * max(totals) >= self.rules["target"] and opening(self._record(totals)).over

    def is_result(self, totals: Score) -> bool:
        return self.ends_match(totals) or totals in self.outright

    def is_whole_match(self, hands: Rows, start: Score = NOTHING) -> bool:
        *before, totals = accumulate((each.score for each in hands), Score.plus, initial=start)
        if len(hands) > 2 and hands[-1].score == before[-1]:
            totals = before.pop()
        return self.ends_match(totals) and not any(map(self.ends_match, before))


@dataclass
class Part:
    """One match, as far as it has been read."""

    first: Figures
    odds: Odds
    start: Score = NOTHING
    totals: Score = NOTHING
    hands: list[Figures] = field(default_factory=list)
    # Its totals when it was won.
    final: Score | None = None
    # The last row that gave its totals, unless a numbered hand has come since.
    summed: Figures | None = None
    faults: list[Fault] = field(default_factory=list)
    # How much in it the rules make unlikely.
    oddness: int = 0

    def take(self, each: Figures, kind: Way) -> None:
        if each.kind == "start":
            self.start = self.totals = each.score
        elif each.kind == "total" or self.is_sum(each, kind):
            self.check(each)
        elif kind == "totals" and not each.blank:
            self.add(each._replace(score=(step := self.step_to(each))))
            self.faults += [each.row.fault("csv_total_falls")] * (min(step) < 0)
            self.oddness += min(step) < 0
        elif self._is_wrong_sum(each, kind):
            self.check(each)
        else:
            self.add(each)

    def add(self, hand: Figures) -> None:
        self.hands.append(hand)
        if not hand.blank:
            self.totals, self.summed = self.totals.plus(hand.score), None if hand.kind else self.summed
            self.final = self.final or (self.totals if self.odds.ends_match(self.totals) else None)
            if min(hand.score) >= 0 and not self.odds.usual(hand.score):
                self.oddness += 1 + self.odds.ends_match(hand.score)

    def check(self, total: Figures) -> None:
        self.summed = total
        # Hands after the end of the match may have been left out of the sum.
        if total.score not in (self.totals, self.final):
            self.faults.append(total.row.fault("csv_wrong_total", said=list(total.score), summed=list(self.totals)))

    def step_to(self, each: Figures) -> Score:
        """What a row of running totals adds. A side that did not score may be left empty."""
        given = zip(each.cells, each.score, self.totals, strict=True)
        return Score(*(now - before if is_figure(cell) else 0 for cell, now, before in given))

    def is_sum(self, each: Figures, kind: Way) -> bool:
        equal = each.score == self.totals != NOTHING and not each.kind and len(self.hands) > 1 and kind != "hands"
        set_apart = equal and self.hands[-1].kind == "hand"
        return equal and bool(kind == "sums" or self.final or set_apart or not self.odds.usual(each.score))

    def _is_wrong_sum(self, each: Figures, kind: Way) -> bool:
        if kind == "hands" or each.kind or len(self.hands) < 2 or min(each.score) < 0:
            return False
        if self.odds.usual(each.score) or not any(each.score):
            return False
        # Sorted, because the two totals may have been written the wrong way round.
        slips = [abs(said - real) for said, real in zip(sorted(each.score), sorted(self.totals), strict=True)]
        is_near = 4 * max(slips) <= sum(self.totals) and not (min(slips) and self.odds.possible(each.score))
        return is_near or self.hands[-1].kind == "hand"

    def ends_before(self, rows: Rows, at: int, kind: Way, *, is_first: bool) -> bool:
        each = rows[at]
        if each.above == Break.NEW_MATCH or each.kind == "start":
            return True
        if each.kind == "total" or each.blank or self.is_sum(each, kind) or not self.hands:
            return False
        if kind == "totals":
            return bool(self.final or (each.above and min(self.step_to(each)) < 0))
        apart = bool(each.above or rows[at - 1].kind == "total")
        if self.final:
            # One hand after a sheet's only match was played too late.
            is_late = is_first and not any(row.kind != "total" and not row.blank for row in rows[at + 1 : at + 50])
            return apart or not (self._is_wrong_sum(each, kind) or (is_late and not self.odds.ends_match(each.score)))
        return apart and self._is_abandoned(rows, at, is_first)

    def _is_abandoned(self, rows: Rows, at: int, is_first: bool) -> bool:
        """Whether the gap or total above this row parts an unfinished match from the next."""
        run = [rows[at]]
        for each in rows[at + 1 : at + MOST_HANDS]:
            if each.kind == "total":
                return each.score == sum_of(run)
            if each.above:
                break
            run += [each] * (not each.blank)
        if rows[at].above and rows[at - 1].kind == "total":
            return True
        gaps_part_matches = not is_first and self.first.above and not [*self.hands[1:2], rows[at]][0].above
        stands_alone = gaps_part_matches or self.odds.is_whole_match(run)
        totals = accumulate((each.score for each in run), Score.plus, initial=self.totals)
        end = next((count for count, each in enumerate(totals) if self.odds.ends_match(each)), len(run))
        carries_on = self.odds.is_whole_match(run, self.totals) or self.odds.is_whole_match(run[end:])
        return bool(stands_alone) and not carries_on


def sum_of(rows: Rows) -> Score:
    return Score(sum(each.score.a for each in rows), sum(each.score.b for each in rows))


def _results(rows: Rows, odds: Mapping[str, Odds]) -> Iterator[Part]:
    given = [each for each in rows if each.kind != "total" and (any(each.score) or each.winner or each.named)]
    if len(given) > 2 and given[-1].score == sum_of(given[:-1]) and not (given[-1].winner or given[-1].named):
        given.pop()
    for each in given:
        part = Part(each, odds[each.about.game], each.score, each.score)
        # A dash is 0 only where that makes a result.
        is_whole = all(map(is_figure, each.cells)) or (all(each.cells) and part.odds.is_result(each.score))
        if not (is_whole or each.blank):
            part.faults.append(each.row.fault("csv_missing_figure"))
        elif any(each.score):
            part.oddness = not part.odds.is_result(each.score)
        elif not each.winner:
            part.faults.append(each.row.fault("csv_no_winner"))
        yield part


def _hands(rows: Rows, odds: Mapping[str, Odds], kind: Way) -> list[Part]:
    rows = [each for each in rows if each.kind or not each.blank]
    # A total may stand above all the hands.
    rows = [*rows[1:], rows[0]] if rows and rows[0].kind == "total" else rows
    parts: list[Part] = []
    for at, each in enumerate(rows):
        if not parts or parts[-1].ends_before(rows, at, kind, is_first=len(parts) == 1):
            parts.append(Part(each, odds[each.about.game]))
        may_total_all = each is rows[-1] and each.kind == "total" and len(parts) > 1
        if not (may_total_all and each.score == sum_of([hand for part in parts for hand in part.hands])):
            parts[-1].take(each, kind)
    for part in parts:
        # Sheets are often numbered in advance.
        while part.hands and part.hands[-1].blank:
            part.hands.pop()
        total, last = part.summed, part.hands[-1].row if part.hands else None
        is_summed = bool(total and last and total.row.number > last.number)
        if total and last and total.kind == "total" and total is not rows[-1] and not is_summed:
            part.faults.append(last.fault("csv_below_total", total=total.row.number))
        part.oddness += kind == "sums" and len(part.hands) > 1 and not is_summed
    return [part for part in parts if part.hands or part.faults or any(part.start)]


def cut(rows: Rows, odds: Mapping[str, Odds], kind: Way) -> list[Part]:
    return list(_results(rows, odds)) if kind == "matches" else _hands(rows, odds, kind)


def likeliest(rows: Rows, odds: Mapping[str, Odds], *, headed_totals: bool) -> tuple[Way, list[Part]]:
    """Refuses with a question where another reading gives other totals and is as lawful."""
    listed = (each for each in rows if each.kind != "total")
    has_result = any(odds[each.about.game].is_result(each.score) or (each.winner and each.blank) for each in listed)
    kinds: list[Way] = ["totals"] if headed_totals else [None, "sums", "totals"]
    readings = {kind: cut(rows, odds, kind) for kind in (["matches", *kinds] if has_result else kinds)}
    odd = {kind: sum(part.oddness + len(part.faults) for part in parts) for kind, parts in readings.items()}
    odd = {kind: count for kind, count in odd.items() if readings[kind]} or odd
    best = min(odd, key=lambda kind: (odd[kind], not _adds_up(readings[kind])))
    rivals = [kind for kind in odd if odd[kind] == odd[best] and kind != best and _adds_up(readings[kind])]
    # Running totals are believed only if a heading or a row of totals says so.
    if best == "totals" and not headed_totals and not any(part.summed for part in readings[best]):
        rivals.append(None)
    is_refused = any(part.faults for part in readings[best])
    for rival in rivals:
        if (row := _first_difference(readings[best], readings[rival])) and not is_refused:
            about = {best, rival}
            code = "hands_or_matches" if "matches" in about else "running_totals" if "totals" in about else ""
            raise Refusal(row.row.fault(f"csv_{code or 'hand_or_total'}"))
    if best != "matches":
        _refuse_results(readings[best])
    return best, readings[best]


def _refuse_results(parts: Sequence[Part]) -> None:
    """Rows that were read as hands are more like results if they are too large, or if each is a match to itself."""
    rows = [part.first for part in parts]
    is_listed = len(rows) > 1 or any(each.named or (each.about.when and not all(each.cells)) for each in rows)
    alone = is_listed and all(len(part.hands) == 1 for part in parts)
    for part in parts:
        for hand in part.hands:
            if alone or (2 * max(hand.score) > part.odds.rules["target"] and not part.odds.possible(hand.score)):
                code = "csv_hands_or_matches" if all(hand.cells) else "csv_missing_figure"
                raise Refusal(*part.faults or [hand.row.fault(code)])


def _adds_up(parts: Sequence[Part]) -> bool:
    return all(fault.code != "csv_wrong_total" for part in parts for fault in part.faults)


def _first_difference(one: Sequence[Part], another: Sequence[Part]) -> Figures | None:
    def points(parts: Sequence[Part]) -> dict[int, Figures]:
        return {each.row.number: each for part in parts for each in part.hands or [part.first]}

    ours, theirs = points(one), points(another)
    differing = (each for number, each in (ours | theirs).items() if ours.get(number) != theirs.get(number))
    return min(differing, key=lambda each: each.row.number, default=None)


def with_target(rows: Rows, game: Game, rules: Rules) -> Odds:
    """The rules' own target, or a lower one that tables play to if the sheet's matches all end at it."""
    odds, scored = Odds(game, rules), [each for each in rows if each.kind not in ("total", "start") and any(each.score)]
    usual = next(switch.choices for switch in game.switches if switch.name == "target")
    lower = sorted((each for each in map(int, usual) if each < rules["target"]), reverse=True)
    if not (lower and scored) or (all(odds.usual(each.score) for each in scored) and odds.is_whole_match(scored)):
        return odds
    begins = [at for at, each in enumerate(scored) if each.above or not at]
    runs = [scored[begin:end] for begin, end in zip(begins, [*begins[1:], None], strict=True)]
    results = [each.score for each in scored if each.score not in odds.outright]
    for each in (odds, *(Odds(game, {**rules, "target": target}) for target in lower)):
        whole = [each.is_whole_match(run) for run in runs]
        if all(each.ends_match(row) and not each.usual(row) for row in results) or (all(whole[:-1]) and sum(whole) > 1):
            return each
    return odds
