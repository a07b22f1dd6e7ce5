"""Plausible Baloot hands."""

from random import Random
from typing import Any

from referee.baloot.contracts import CONTRACTS, ContractName
from referee.sides import Side, other

MATCHES_IN_AN_EVENING = (4, 6)


def invented_hand(chance: Random, buyer: Side, edge: float) -> dict[str, Any]:
    contracts: list[ContractName] = ["hokum", "sun", "ashkal"]
    (contract,) = chance.choices(contracts, (12, 9, 1))
    hand: dict[str, Any] = {"contract": contract, "buyer": buyer}
    if chance.random() < 0.3:
        projects = chance.choices(["sira", "fifty", "hundred", "four_hundred"], (40, 12, 5, int(contract != "hokum")))
        hand["projects"] = {buyer if chance.random() < 0.65 else other(buyer): projects}
    if contract == "hokum" and chance.random() < 0.08:
        (hand["raised"],) = chance.choices(["double", "three", "four", "gahwa"], (20, 4, 1, 1))
    share, abnat = chance.gauss(0.63 + edge / 2, 0.16), CONTRACTS[contract].abnat
    if share > 0.92:
        return hand | {"kaboot": buyer}
    return hand | {"count": {buyer: max(10, round(share * abnat))}}
