"""Plausible matches that nobody played. Each game has a module here, named after it, that invents its hands."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from random import Random

from referee.games import GAMES
from referee.record import Record
from referee.sheet import Sheet, enter, opening
from referee.sides import side_of


def invented_match(chance: Random, name: str, players: Sequence[str], knacks: Sequence[float]) -> tuple[Record, Sheet]:
    game = GAMES[name]
    record = Record(name, game.default_preset, game.presets[game.default_preset], players=tuple(players))
    standing, hands, rows = opening(record), [], []
    while not standing.winner:
        seat = chance.randint(1, len(players))
        side = side_of(seat)
        edge = sum(knack if side_of(at) == side else -knack for at, knack in enumerate(knacks, 1))
        hand = import_module(f"{__name__}.{name}").invented_hand(chance, side, edge)
        # Tables often record only the side.
        hands.append(hand | ({"seat": seat} if chance.random() < 0.6 else {}))
        row, standing = enter(game, standing, hands[-1])
        rows.append(row)
    return replace(record, hands=tuple(hands)), Sheet(tuple(rows), standing)


def invented_evening(chance: Random) -> list[str]:
    """The game of each of an evening's matches."""
    usual = {name: import_module(f"{__name__}.{name}").MATCHES_IN_AN_EVENING for name in GAMES}
    return [name for name, (least, most) in usual.items() for _ in range(chance.randint(least, most))]
