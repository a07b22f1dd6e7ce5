"""Kout's table: what each bid needs, and what it pays."""

from typing import Literal

from referee.switches import Rules

Bid = Literal["malzoom", "bab", "six", "seven", "eight", "bawn"]
TRICKS = 9
NEEDED: dict[Bid, int] = {"malzoom": 5, "bab": 5, "six": 6, "seven": 7, "eight": 8, "bawn": 9}


def tricks_to_break(bid: Bid) -> int:
    return TRICKS - NEEDED[bid] + 1


def made_points(bid: Bid, rules: Rules) -> int:
    return int(rules["made_bawn"]) if bid == "bawn" else NEEDED[bid]


def failed_points(bid: Bid, rules: Rules) -> int:
    return int(rules["failed_malzoom"]) if bid == "malzoom" else 2 * NEEDED[bid]
