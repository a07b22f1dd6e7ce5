"""What a match is remembered for. The evening's highlights and the group's awards both choose from these."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.games import GAMES
from referee.hands import kind_of
from referee.record import Record
from referee.sheet import Row, Sheet
from referee.sides import SIDES, Score, Side, other
from scoring.wording.hands import FROM_PAPER

# As shares of the target: the least deficit of a comeback, the least points of a big hand, the widest close win,
# and the narrowest rout.
COMEBACK, BIG_HAND, CLOSE, ROUT = 0.1, 0.2, 0.1, 0.5


class Feat(NamedTuple):
    name: str
    side: Side
    # Points, or a number of hands.
    size: int
    # The number of its hand, if it has one.
    hand: int | None


def played_rows(sheet: Sheet) -> list[tuple[int, Row]]:
    """The counted hands of cards, with their numbers on the sheet."""
    numbered = enumerate(sheet.rows, 1)
    return [(number, row) for number, row in numbered if row.counted and row.ruling.outcome not in ("redeal", "adjust")]


def is_bare_result(record: Record, sheet: Sheet) -> bool:
    """A final score that was typed or imported as one row. It was not won in one hand."""
    kinds = [kind_of(record.hands[number - 1]) for number, _ in played_rows(sheet)]
    return kinds == ["points"] and sheet.standing.over and not any(record.start)


def ends_on_paper(record: Record) -> bool:
    """Its result was typed over the table's hands, so they do not tell how it was won."""
    return any(hand.get("reason") == FROM_PAPER for hand in record.hands[-1:])


def comeback(record: Record, sheet: Sheet) -> Feat | None:
    """How far the winners were behind at their worst, if they ever were."""
    winner = sheet.standing.winner
    # A side that is handed the match while it trails has not come back.
    if winner is None or ends_on_paper(record) or (sheet.standing.ending == "stopped" and margin(sheet) <= 0):
        return None
    rows = [row for row in sheet.rows if row.counted]
    totals, adjusted, deficits = [record.start, *(row.totals for row in rows)], 0, []
    for number in reversed(range(len(totals))):
        # What an adjustment gave them later was not won back.
        deficits.append((-_lead(totals[number], winner) - max(adjusted, 0), number))
        if number and rows[number - 1].ruling.outcome == "adjust":
            adjusted += _lead(rows[number - 1].points, winner)
    behind, number = max(deficits)
    return Feat("comeback", winner, behind, number or None) if behind > 0 else None


def _lead(points: Score, side: Side) -> int:
    return points.of(side) - points.of(other(side))


def margin(sheet: Sheet) -> int:
    """The winners' lead at the end."""
    winner, totals = sheet.standing.winner, sheet.standing.totals
    return _lead(totals, winner) if winner else 0


def hand_feats(record: Record, sheet: Sheet) -> Iterator[Feat]:
    """The game's own feats, each with the points that its hand gave that side."""
    game = GAMES[record.game]
    for number, row in played_rows(sheet):
        for name, side in game.feats(record.hands[number - 1], row.ruling):
            yield Feat(name, side, row.points.of(side), number)


def gains(record: Record, sheet: Sheet) -> Iterator[Feat]:
    """The points that each hand gave each side."""
    for number, row in () if is_bare_result(record, sheet) else played_rows(sheet):
        # A hand that is worth the target by rule says nothing of its cards.
        if not any(step.switch == "target" for step in row.ruling.steps):
            gained = zip(SIDES, row.points, strict=True)
            yield from (Feat("big_hand", side, points, number) for side, points in gained if points > 0)
