"""What a Baloot hand is remembered for."""

from collections.abc import Iterator

from referee.baloot.hand import BalootHand
from referee.rulings import Ruling
from referee.sides import Side

HIGHLIGHTS = ("kaboot", "gahwa")
NAMES = (*HIGHLIGHTS, "four_hundred")


def feats(hand: BalootHand, ruling: Ruling) -> Iterator[tuple[str, Side]]:
    # A gahwa that is won by a kaboot is both.
    if "kaboot" in hand:
        yield "kaboot", hand["kaboot"]
    if ruling.outcome == "gahwa" and ruling.taker:
        yield "gahwa", ruling.taker
    yield from (("four_hundred", side) for side, held in hand.get("projects", {}).items() if "four_hundred" in held)
