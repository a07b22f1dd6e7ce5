"""What a Kout hand is remembered for."""

from collections.abc import Iterator

from referee.kout.hand import KoutHand
from referee.rulings import Ruling
from referee.sides import Side

HIGHLIGHTS = ("bawn",)
NAMES = (*HIGHLIGHTS, "malzoom")


def feats(hand: KoutHand, ruling: Ruling) -> Iterator[tuple[str, Side]]:
    # A bawn that the defenders concede by a foul was not made.
    if hand.get("bid") in NAMES and "foul" not in hand and ruling.outcome in ("made", "bawn"):
        yield hand["bid"], hand["bidder"]
