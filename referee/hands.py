"""One hand of any game: its faults, its ruling and its warnings. Played hands go on to their game."""

from collections.abc import Iterator

from referee.game import Game, Standing
from referee.record import MOST_POINTS, Hand
from referee.rulings import Fault, Ruling, Step
from referee.sides import SIDES, Score, side_of
from referee.switches import Rules

PLAIN_KINDS = ("points", "redeal", "adjust")


def kind_of(hand: Hand) -> str:
    """`points`, `redeal`, `adjust`, or `played`."""
    return next((kind for kind in PLAIN_KINDS if kind in hand), "played")


def hand_faults(game: Game, hand: Hand, rules: Rules) -> Iterator[Fault]:
    yield from _seat_faults(game, hand, game.seats(rules))
    kinds = [kind for kind in PLAIN_KINDS if kind in hand]
    kinds += [name for name in game.play_fields if name in hand][:1]
    if not kinds:
        yield Fault("empty_hand")
    elif len(kinds) > 1:
        yield Fault("mixed_hand", kinds[1], {"first": kinds[0], "second": kinds[1]})
    elif "points" in hand:
        yield from pair_faults(hand, "points", 0)
    elif "adjust" in hand:
        yield from pair_faults(hand, "adjust", -MOST_POINTS)
        if not hand.get("reason"):
            yield Fault("adjust_needs_reason", "reason")
    elif "redeal" not in hand:
        yield from game.faults(hand, rules)


def pair_faults(fields: Hand, name: str, least: int) -> Iterator[Fault]:
    if not fields[name]:
        yield Fault("missing", name, {"name": name})
    for value in fields[name].values():
        if not least <= value <= MOST_POINTS:
            yield Fault("out_of_range", name, {"name": name, "value": value, "least": least, "most": MOST_POINTS})


def _seat_faults(game: Game, hand: Hand, seats: int) -> Iterator[Fault]:
    for name in ("dealer", "seat"):
        if name in hand and not 1 <= hand[name] <= seats:
            yield Fault("out_of_range", name, {"name": name, "value": hand[name], "least": 1, "most": seats})
    if 1 <= hand.get("seat", 0) <= seats and hand.get(game.declarer) not in (None, side_of(hand["seat"])):
        yield Fault("seat_on_other_side", "seat", {"seat": hand["seat"], "side": hand[game.declarer]})


def rule_on(game: Game, hand: Hand, rules: Rules) -> Ruling:
    """The ruling on a hand that has no faults. It depends on nothing but the hand and the rules."""
    kind = kind_of(hand)
    if kind == "points":
        points = Score.read(hand["points"])
        return Ruling("points", (Step("typed_points", points._asdict(), points),), points.ahead)
    if kind == "adjust":
        moved = [(side, hand["adjust"][side]) for side in SIDES if side in hand["adjust"]]
        return Ruling("adjust", tuple(Step("adjusted", {"side": s, "by": n}, Score.to(s, n)) for s, n in moved))
    if kind == "redeal":
        redeal = hand["redeal"]
        if game.redeal_moves(redeal, rules) != game.redeals[redeal]:
            return Ruling("redeal", (Step(f"redeal_{redeal}_moves", switch=f"{redeal}_deal"),))
        return Ruling("redeal", (Step(f"redeal_{redeal}"),))
    return game.score(hand, rules)


def hand_warnings(game: Game, hand: Hand, standing: Standing) -> tuple[Step, ...]:
    kind = kind_of(hand)
    if kind == "played":
        return tuple(game.warnings(hand, standing))
    if kind == "points" and not game.gives(points := Score.read(hand["points"]), standing.rules):
        return (Step("no_hand_gives", points._asdict()),)
    return ()
