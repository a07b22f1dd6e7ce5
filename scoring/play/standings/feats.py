"""What a match is remembered for. The evening's highlights and the group's awards both choose from these.

They read a sheet's totals and never its steps, which a group's count leaves unread.
"""

from collections.abc import Iterator
from typing import NamedTuple

from referee.games import GAMES
from referee.record import Record
from referee.sheet import Row, Sheet
from referee.sides import SIDES, Score, Side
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
    played = played_rows(sheet)
    typed = len(played) == 1 and played[0][1].ruling.outcome == "points"
    return typed and sheet.standing.over and not any(record.start)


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
    leads, adjusted, deficits = [_lead(record.start, winner), *(_lead(row.totals, winner) for row in rows)], 0, []
    for number in reversed(range(len(leads))):
        # What an adjustment gave them later was not won back.
        deficits.append((-leads[number] - max(adjusted, 0), number))
        if number and rows[number - 1].ruling.outcome == "adjust":
            adjusted += leads[number] - leads[number - 1]
    behind, number = max(deficits)
    return Feat("comeback", winner, behind, number or None) if behind > 0 else None


def _lead(points: Score, side: Side) -> int:
    return points.a - points.b if side == "a" else points.b - points.a


def margin(sheet: Sheet) -> int:
    """The winners' lead at the end."""
    winner, totals = sheet.standing.winner, sheet.standing.totals
    return _lead(totals, winner) if winner else 0


def _points(record: Record, sheet: Sheet, number: int, side: Side) -> int:
    before = sheet.rows[number - 2].totals if number > 1 else record.start
    return sheet.rows[number - 1].totals.of(side) - before.of(side)


def hand_feats(record: Record, sheet: Sheet) -> Iterator[Feat]:
    """The game's own feats, each with the points that its hand gave that side."""
    game = GAMES[record.game]
    for number, row in played_rows(sheet):
        for name, side in game.feats(record.hands[number - 1], row.ruling):
            yield Feat(name, side, _points(record, sheet, number, side), number)


def biggest_hands(record: Record, sheet: Sheet) -> Iterator[Feat]:
    """The most that one hand gave each side. Of equal hands, the later."""
    # A hand that is itself the ending, as a gahwa is, is worth the target by rule and says nothing of its cards.
    numbers = [number for number, row in played_rows(sheet) if row.ruling.outcome != sheet.standing.ending]
    for side in SIDES if numbers and not is_bare_result(record, sheet) else ():
        points, number = max((_points(record, sheet, number, side), number) for number in numbers)
        if points > 0:
            yield Feat("big_hand", side, points, number)
