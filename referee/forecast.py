"""How a match ends and how its deal moves, as tables, for a phone whose hands have not reached the server.

Each table is made by trying the game's own functions, so it repeats none of their rules.
"""

from dataclasses import replace
from itertools import product
from typing import Any

from referee.game import Game, Standing
from referee.rulings import Ruling
from referee.sheet import enter
from referee.sides import SIDES, Score, Side
from referee.switches import Rules


def forecast(game: Game, rules: Rules) -> dict[str, Any]:
    """The game's table of results, with these beside it:

    wins        the outcomes that win the match at once, in the `first` hand and in a `later` one
    shutout     the least total that wins against nothing
    deal_moves  by `taker|leader` after the hand, when side a dealt it; "" is neither side
    redeals     whether each kind of redeal moves the deal
    """
    table = game.lookup(rules)
    level = Standing(rules, Score(1, 1), dealer=1, dealer_named=True, first_hand=False)

    def winning(standing: Standing) -> list[str]:
        return [outcome for outcome in table["decisive"] if game.early_win(Ruling(outcome, (), "a"), standing)]

    def moves(taker: Side | None, leader: Side | None) -> bool:
        totals = Score.to(leader, 2, 1) if leader else level.totals
        return game.moves_deal(Ruling("made", (), taker), replace(level, totals=totals))

    unanswered = (n for n in range(1, rules["target"]) if game.early_win(None, replace(level, totals=Score(n, 0))))
    either = (*SIDES, None)
    return {
        **table,
        "wins": {"first": winning(replace(level, first_hand=True)), "later": winning(level)},
        "shutout": next(unanswered, rules["target"]),
        "deal_moves": {
            f"{taker or ''}|{leader or ''}": moves(taker, leader) for taker, leader in product(either, either)
        },
        "redeals": {kind: enter(game, level, {"redeal": kind})[1].dealer != level.dealer for kind in game.redeals},
    }
