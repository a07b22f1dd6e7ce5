"""What one finished match adds to its group's records. It reads the stored sheet and scores nothing."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, TypedDict
from zoneinfo import ZoneInfo

from referee.sides import SIDES, Score, Side, other, side_of
from scoring.storage.matches.store import Line, Match


class Result(TypedDict):
    winner: Side
    totals: dict[Side, int]
    # The named players of each side, and how many seats a side has.
    sides: dict[Side, list[str]]
    size: int
    # Each is [award, side, value, number of the hand or None].
    feats: list[tuple[str, Side, int, int | None]]
    # Each is [kind, side, player or None, whether it was made, number of the hand].
    contracts: list[tuple[str, Side, str | None, bool, int]]


class Played(NamedTuple):
    match_id: str
    turn: str
    day: str
    result: Result


def moment_of(played_at: str | None, created_at: float, zone: str) -> datetime:
    """When a match was played, by the clock at its table."""
    clock = ZoneInfo(zone)
    if not played_at:
        return datetime.fromtimestamp(created_at, clock)
    moment = datetime.fromisoformat(played_at)
    return moment.astimezone(clock) if moment.tzinfo else moment.replace(tzinfo=clock)


def turn_of(match: Match, moment: datetime) -> str:
    """Digits and hex of one width, so that every database's collation sorts it alike."""
    return f"{int(moment.timestamp()) + 10**10:012d}{match.created_at * 1e6:018.0f}{match.id}"


def result_of(match: Match) -> Result | None:
    winner = match.standing.winner
    if winner is None:
        return None
    seats = _seats(match)
    hands = [(number, line) for number, line in enumerate(match.lines, 1) if line.row.counted]
    return Result(
        winner=winner,
        totals=match.standing.totals.as_dict(),
        sides={side: [p for seat, p in seats.items() if side_of(seat) == side] for side in SIDES},
        size=match.game.seats(match.standing.rules) // 2,
        feats=[*_match_feats(match, winner, hands), *_hand_feats(match, hands)],
        contracts=list(_contracts(match, hands)),
    )


Numbered = Sequence[tuple[int, Line]]
Feats = Iterator[tuple[str, Side, int, int | None]]


def _seats(match: Match) -> dict[int, str]:
    """A match that began while one of its players was being erased may still hold his id, but not his name."""
    return {seat: p for seat, p in enumerate(match.setup["seats"], 1) if p and match.players[seat - 1]}


def _played(hands: Numbered) -> Numbered:
    return [(number, line) for number, line in hands if line.row.ruling.outcome not in ("redeal", "adjust")]


def _match_feats(match: Match, winner: Side, hands: Numbered) -> Feats:
    def behind(totals: Score) -> int:
        return totals.of(other(winner)) - totals.of(winner)

    start, played = Score.read(match.setup["start"]), _played(hands)
    gaps = [(behind(start), 0), *((behind(line.row.totals), number) for number, line in hands)]
    deepest, number = max(gaps)
    if deepest > 0:
        yield "comeback", winner, deepest, number or None
    if played and match.standing.ending in ("target", "shutout"):
        margin = -behind(match.standing.totals)
        yield "rout", winner, margin, None
        yield "whisker", winner, margin, played[-1][0]
    # A match that began on paper, or short, has hands that nobody counted.
    if played and not any(start):
        yield "lightning", winner, len(played), None
        yield "marathon", winner, len(played), None


def _hand_feats(match: Match, hands: Numbered) -> Feats:
    for side in SIDES:
        # A gahwa is worth the target, whatever the cards were.
        gains = [(line.row.points.of(side), n) for n, line in _played(hands) if line.row.ruling.outcome != "gahwa"]
        if gains and max(gains)[0] > 0:
            yield "big_hand", side, *max(gains)
        done: dict[str, list[int]] = {}
        for number, line in hands:
            for feat in _deeds(match, line, side):
                done.setdefault(feat, []).append(number)
        yield from ((feat, side, len(numbers), numbers[-1]) for feat, numbers in done.items())


def _deeds(match: Match, line: Line, side: Side) -> Iterator[str]:
    ruling, declarer = line.row.ruling, line.hand.get(match.game.declarer)
    if "four_hundred" in line.hand.get("projects", {}).get(side, ()):
        yield "four_hundred"
    if ruling.taker != side or ruling.outcome == "foul":
        return
    if ruling.outcome in ("kaboot", "gahwa", "bawn"):
        yield ruling.outcome
    if declarer == side and line.hand.get("bid") == "malzoom":
        yield "malzoom"
    if declarer == other(side):
        yield "wall"


def _contracts(match: Match, hands: Numbered) -> Iterator[tuple[str, Side, str | None, bool, int]]:
    seats = _seats(match)
    for number, line in hands:
        side, ruling = line.hand.get(match.game.declarer), line.row.ruling
        # A foul stops the hand before its contract is made or lost.
        if side and ruling.outcome != "foul":
            kind = line.hand[match.game.play_fields[0]]
            yield kind, side, seats.get(line.hand.get("seat", 0)), ruling.taker == side, number
