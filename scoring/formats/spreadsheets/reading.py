"""Reads a listing by its layout, as records of typed points or of results."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from referee.games import GAMES
from referee.record import MOST_POINTS, REPORTED
from referee.rulings import Fault, Refusal
from referee.sides import SIDES, Score, other
from scoring.formats.documents import shown
from scoring.formats.filed import Filed
from scoring.formats.many_records import read_one_of_many
from scoring.formats.spreadsheets.cutting import Odds, Part, cut, likeliest, with_target
from scoring.formats.spreadsheets.dates import read_date
from scoring.formats.spreadsheets.figures import MOST_FAULTS, Break, Figures, RowReader, pairs_of
from scoring.formats.spreadsheets.grids import GridRow, figure_in
from scoring.formats.spreadsheets.layouts import Choices, Layout, RowKind
from scoring.formats.spreadsheets.names import Names
from scoring.formats.spreadsheets.words import is_total_label, names_both_sides, number_in


class Reading:
    """Gives each match of one listing, or the refusal that stands in its place."""

    def __init__(self, layout: Layout, choices: Choices) -> None:
        self.layout, self.choices = layout, choices
        # What its rows were taken to be, once that is settled.
        self.kind: RowKind | None = choices.rows
        self.cancelled: list[GridRow] = []

    def __iter__(self) -> Iterator[Filed | Refusal]:
        layout, header = self.layout, self.layout.listing.header
        if layout.doubt:
            raise Refusal(layout.doubt)
        game = GAMES[layout.listing.game or self.choices.game or next(iter(GAMES))]
        for pair in pairs_of(layout):
            reader = RowReader(layout, pair, game)
            listed = reader.read()
            rows = [each for each in listed if each.kind != "cancelled"]
            self.cancelled += [each.row for each in listed if each.kind == "cancelled"]
            odds = {name: self._odds(rows, name) for name in {game.name, *(each.about.game for each in rows)}}
            if self.choices.rows:
                parts = cut(rows, odds, self.choices.rows)
            else:
                self.kind, parts = likeliest(rows, odds, headed_totals=reader.headed_totals)
            if self.kind != "matches":
                _check_numbers(listed)
            elif layout.strange:
                raise Refusal(header.fault("csv_strange_columns", names=list(map(layout.heading, layout.strange))))
            if not parts and (listed or not names_both_sides(header)):
                raise Refusal(header.fault("csv_no_hands"))
            for part in parts or [Part(Figures(header, about=reader.about), odds[game.name])]:
                try:
                    yield self._filed(part)
                except Refusal as refusal:
                    yield Refusal(*refusal.faults[:MOST_FAULTS])

    def _odds(self, rows: Sequence[Figures], name: str) -> Odds:
        game, theirs = GAMES[name], [each for each in rows if each.about.game == name]
        return with_target([] if self.choices.target else theirs, game, self.choices.rules_for(game))

    def _filed(self, part: Part) -> Filed:
        if part.faults:
            raise Refusal(*part.faults)
        about, game, rules = part.first.about, part.odds.game, part.odds.rules
        # A hand takes its names from the rows above, but a result has only its own.
        names = about.names if self.kind != "matches" or part.first.named is not False else Names()
        teams, players, size = names.fields(game, rules)
        if long := [name for name in (*teams.values(), *players) if len(name) > 60]:
            header = self.layout.listing.header
            row = header if long[0] in header.cells.values() else part.first.row
            raise Refusal(row.fault("csv_long_name", cell=shown(long[0])))
        fields: dict[str, Any] = {"game": game.name, "preset": game.preset_of(rules), "rules": {**rules, **size}}
        fields |= {"teams": teams, "players": players, "played_at": about.when.isoformat() if about.when else None}
        fields |= {"start": part.start.as_dict(), "friendly": any(each.friendly for each in (part.first, *part.hands))}
        fields |= self._result(part) if self.kind == "matches" else self._hands(part)
        return Filed(*read_one_of_many(fields), table=about.table or 1)

    def _result(self, part: Part) -> dict[str, Any]:
        each = part.first
        if min(each.score) < 0:
            raise Refusal(each.row.fault("csv_out_of_range", most=MOST_POINTS))
        # A result that was typed from right to left may have its figures the wrong way round.
        if each.winner and each.score.ahead == other(each.winner):
            raise Refusal(each.row.fault("csv_wrong_winner", cell=shown(self.layout.cell(each.row, "winner"))))
        fields = {"hands": [], "note": each.note[:500]}
        if hand := part.odds.outright.get(each.score):
            return fields | {"start": {}, "hands": [dict(hand)]}
        if not part.odds.ends_match(each.score):
            if (day := self.layout.cell(each.row, "date")) and not read_date(day, self.layout.month_first):
                raise Refusal(each.row.fault("csv_not_date", cell=shown(day)))
            if each.winner:
                return fields | {"stopped": {"winner": each.winner} | ({} if any(each.score) else {"reason": REPORTED})}
        return fields

    def _hands(self, part: Part) -> dict[str, Any]:
        """Figures in a column of sums must follow from the points, or they may be points themselves."""
        points = [each.score for each in part.hands]
        totals = list(accumulate(points, Score.plus, initial=part.start))[1:]
        for at in self.layout.having("sum"):
            ways = [[each.of(side) for each in totals] for side in SIDES]
            if is_total_label(self.layout.listing.header.cells.get(at, "")):
                ways += [list(map(sum, points)), list(map(sum, totals))]
            given = [figure_in(each.row.cells.get(at, "")) for each in part.hands]
            misses = [[n for n, figure in enumerate(given) if figure and figure != way[n]] for way in ways]
            if all(misses):
                row = part.hands[max(miss[0] for miss in misses)].row
                raise Refusal(row.fault("csv_stray_figure", cell=shown(row.cells[at])))
        return {"hands": list(map(_hand, part.hands))}


def _hand(each: Figures) -> dict[str, Any]:
    if min(each.score) >= 0:
        return {"points": each.score.as_dict(), "note": each.note[:500]}
    moved = {side: points for side, points in each.score.as_dict().items() if points}
    return {"adjust": moved, "reason": (each.note or each.label * (each.kind != "hand") or "—")[:500]}


def _check_numbers(rows: Sequence[Figures]) -> None:
    faults: list[Fault] = []
    # A row with no number may or may not have been counted.
    last, unnumbered = None, 0
    for each in (each for each in rows if each.kind not in ("total", "start")):
        number, last = number_in(each.label), None if each.above == Break.NEW_MATCH else last
        if number is None and each.label and min(each.score) >= 0 and each.kind != "cancelled":
            faults.append(each.row.fault("csv_unknown_label", cell=shown(each.label)))
        elif number is not None and last is not None and not last < number <= last + 1 + unnumbered:
            faults.append(each.row.fault("csv_hand_number", number=number, expected=last + 1))
        last, unnumbered = (last, unnumbered + 1) if number is None else (number, 0)
    if faults:
        raise Refusal(*faults[:MOST_FAULTS])
