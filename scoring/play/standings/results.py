"""What one finished match adds to its group's records. It reads the stored sheet and scores nothing."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, TypedDict

from referee.record import Record
from referee.sheet import Row, Sheet
from referee.sides import SIDES, Side, side_of
from scoring.play.matches.match import Match
from scoring.play.standings.feats import (
    Feat,
    biggest_hands,
    comeback,
    ends_on_paper,
    hand_feats,
    is_bare_result,
    margin,
    played_rows,
)

# A hand that was bought or bid: its kind, its side, who sat in its seat then, the side that won it, and its number.
_Contract = tuple[str, Side, str | None, Side | None, int]


class Result(TypedDict):
    winner: Side
    totals: dict[Side, int]
    target: int
    # The named players who get each side's result, and how many seats a side has.
    sides: dict[Side, list[str]]
    size: int
    # Each is [award, side, value, number of the hand or None].
    feats: list[tuple[str, Side, int, int | None]]
    # Each is [kind, side, player or None, whether it was made, number of the hand].
    contracts: list[tuple[str, Side, str | None, bool, int]]


class DatedResult(NamedTuple):
    match_id: str
    turn: str
    day: str
    result: Result


def turn_of(match: Match, moment: datetime) -> str:
    """Digits and hex of one width, so that every database's collation sorts it alike."""
    return f"{int(moment.timestamp()) + 10**10:012d}{match.created_at * 1e6:018.0f}{match.id}"


def result_of(match: Match) -> Result | None:
    """None for a match that counts for nobody."""
    winner = match.standing.winner
    if winner is None or match.setup["friendly"]:
        return None
    record, sheet = match.record, match.sheet
    played = played_rows(sheet)
    contracts = list(_contracts(match, played))
    seats = [(side_of(seat), player.id) for seat, player in enumerate(match.credited, 1) if player]
    return Result(
        winner=winner,
        totals=match.standing.totals.as_dict(),
        target=match.standing.rules["target"],
        # One who has changed seats may have sat longest in two of them.
        sides={side: [player for its, player in dict.fromkeys(seats) if its == side] for side in SIDES},
        size=match.game.seats(match.standing.rules) // 2,
        feats=[*_match_feats(record, sheet, played, winner), *_hand_feats(record, sheet, contracts)],
        contracts=[(kind, side, player, taker == side, number) for kind, side, player, taker, number in contracts],
    )


def _match_feats(record: Record, sheet: Sheet, played: Sequence[tuple[int, Row]], winner: Side) -> Iterator[Feat]:
    if back := comeback(record, sheet):
        yield back
    if played and sheet.standing.ending in ("target", "shutout"):
        yield Feat("rout", winner, margin(sheet), None)
        yield Feat("whisker", winner, margin(sheet), played[-1][0])
    # A match that began short, was partly on paper, or was stopped, has hands that nobody counted.
    partial = any(record.start) or ends_on_paper(record) or is_bare_result(record, sheet)
    if played and not partial and sheet.standing.ending != "stopped":
        yield Feat("lightning", winner, len(played), None)
        yield Feat("marathon", winner, len(played), None)


def _hand_feats(record: Record, sheet: Sheet, contracts: Sequence[_Contract]) -> Iterator[Feat]:
    """Each side's biggest hand, and how often it did each feat, with the last hand in which it did."""
    yield from biggest_hands(record, sheet)
    done: dict[tuple[str, Side], list[int | None]] = {}
    for feat in hand_feats(record, sheet):
        done.setdefault((feat.name, feat.side), []).append(feat.hand)
    for _, side, _, taker, number in contracts:
        if taker and taker != side:
            done.setdefault(("wall", taker), []).append(number)
    yield from (Feat(name, side, len(numbers), numbers[-1]) for (name, side), numbers in done.items())


def _contracts(match: Match, played: Sequence[tuple[int, Row]]) -> Iterator[_Contract]:
    game = match.game
    for number, row in played:
        line = match.lines[number - 1]
        hand = line.hand
        # A foul stops the hand before its contract is made or lost.
        if game.declarer in hand and row.ruling.outcome != "foul":
            sat = match.seats_at(line.place)[hand["seat"] - 1] if "seat" in hand else None
            player = sat if match.names.get(sat or "") else None
            yield hand[game.contract_field], hand[game.declarer], player, row.ruling.taker, number
