"""What one finished match adds to its group's records. It reads the stored sheet and scores nothing."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple, TypedDict

from referee.record import Hand
from referee.sides import SIDES, Side, other, side_of
from scoring.play.matches.match import Match
from scoring.play.standings.feats import (
    Feat,
    comeback,
    ends_on_paper,
    gains,
    hand_feats,
    is_bare_result,
    margin,
    played_rows,
)


class Result(TypedDict):
    winner: Side
    totals: dict[Side, int]
    target: int
    # The named players of each side, and how many seats a side has.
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
    winner = match.standing.winner
    if winner is None:
        return None
    seats = {seat: player.id for seat, player in enumerate(match.seated, 1) if player}
    return Result(
        winner=winner,
        totals=match.standing.totals.as_dict(),
        target=match.standing.rules["target"],
        sides={side: [player for seat, player in seats.items() if side_of(seat) == side] for side in SIDES},
        size=match.game.seats(match.standing.rules) // 2,
        feats=[*_match_feats(match, winner), *_hand_feats(match)],
        contracts=[
            (kind, side, seats.get(hand.get("seat", 0)), taker == side, number)
            for number, hand, kind, side, taker in _contracts(match)
        ],
    )


def _match_feats(match: Match, winner: Side) -> Iterator[Feat]:
    record, sheet = match.record, match.sheet
    played = played_rows(sheet)
    if back := comeback(record, sheet):
        yield back
    if played and match.standing.ending in ("target", "shutout"):
        yield Feat("rout", winner, margin(sheet), None)
        yield Feat("whisker", winner, margin(sheet), played[-1][0])
    # A match that began short, was partly on paper, or was stopped, has hands that nobody counted.
    partial = any(record.start) or ends_on_paper(record) or is_bare_result(record, sheet)
    if played and not partial and match.standing.ending != "stopped":
        yield Feat("lightning", winner, len(played), None)
        yield Feat("marathon", winner, len(played), None)


def _hand_feats(match: Match) -> Iterator[Feat]:
    """Each side's biggest hand, and how often it did each feat, with the last hand in which it did."""
    sheet = match.sheet
    for side in SIDES:
        if own := [gain for gain in gains(match.record, sheet) if gain.side == side]:
            yield max(own)
    done: dict[tuple[str, Side], list[int | None]] = {}
    for feat in hand_feats(match.record, sheet):
        done.setdefault((feat.name, feat.side), []).append(feat.hand)
    for number, _, _, side, taker in _contracts(match):
        if taker == other(side):
            done.setdefault(("wall", other(side)), []).append(number)
    yield from (Feat(name, side, len(numbers), numbers[-1]) for (name, side), numbers in done.items())


def _contracts(match: Match) -> Iterator[tuple[int, Hand, str, Side, Side | None]]:
    """Each hand that was bought or bid: its number, the hand, its contract, whose that was, and who won."""
    for number, row in played_rows(match.sheet):
        hand = match.lines[number - 1].hand
        # A foul stops the hand before its contract is made or lost.
        if match.game.declarer in hand and row.ruling.outcome != "foul":
            yield number, hand, hand[match.game.contract_field], hand[match.game.declarer], row.ruling.taker
