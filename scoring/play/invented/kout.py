"""Plausible Kout hands."""

from random import Random
from typing import Any

from referee.sides import Side

MATCHES_IN_AN_EVENING = (1, 3)


def invented_hand(chance: Random, bidder: Side, edge: float) -> dict[str, Any]:
    odds = {"malzoom": 0.45, "bab": 0.8, "six": 0.72, "seven": 0.65, "eight": 0.6, "bawn": 0.55}
    (bid,) = chance.choices(list(odds), (8, 25, 36, 22, 7, 2))
    return {"bid": bid, "bidder": bidder, "made": chance.random() < odds[bid] + edge}
