"""Short ways to put hands to the referee. Side a buys or bids unless a test says otherwise."""

from itertools import product

import pytest

from referee.games import GAMES
from referee.record import Record
from referee.rulings import Refusal
from referee.sheet import fold
from referee.sides import Score

SWAP = {"a": "b", "b": "a"}


def sun(count=None, **more):
    return {"contract": "sun", "buyer": "a", **({} if count is None else {"count": {"a": count}}), **more}


def hokum(count=None, **more):
    return sun(count, contract="hokum", **more)


def bid(name, **more):
    return {"bid": name, "bidder": "a", **more}


def typed(a, b, **more):
    return {"points": {"a": a, "b": b}, **more}


def adjust(**by):
    return {"adjust": by, "reason": "miscounted"}


def rules_of(game, preset=None, **switches):
    return {**GAMES[game].presets[preset or GAMES[game].default_preset], **switches}


def play(game, *hands, start=(0, 0), dealer=None, preset=None, **switches):
    rules = rules_of(game, preset, **switches)
    return fold(Record(game, preset or GAMES[game].default_preset, rules, hands, dealer=dealer, start=Score(*start)))


def row(hand, **options):
    return play("kout" if "bid" in hand or "bidder" in hand else "baloot", hand, **options).rows[0]


def points(hand, **options):
    return tuple(row(hand, **options).points)


def codes(steps):
    return [step.code for step in steps]


def refusal(hand, **options):
    with pytest.raises(Refusal) as refused:
        row(hand, **options)
    return codes(refused.value.faults)


def mirrored(value):
    """The same hand with the sides exchanged."""
    if isinstance(value, dict):
        return {mirrored(name): mirrored(each) for name, each in value.items()}
    return SWAP.get(value, value) if isinstance(value, str) else value


def tables(game, *names):
    """The rules under every combination of these switches."""
    choices = {switch.name: switch.choices for switch in GAMES[game].switches}
    for values in product(*(choices[name] for name in names)):
        yield rules_of(game, **dict(zip(names, values, strict=True)))
