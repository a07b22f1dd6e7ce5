"""How a Kout match ends early, and when its deal moves."""

from referee.game import Standing
from referee.rulings import Ruling
from referee.sides import Side, side_of


def early_win(ruling: Ruling | None, standing: Standing) -> tuple[Side, str] | None:
    rules, totals = standing.rules, standing.totals
    if ruling and ruling.taker and ruling.outcome == "bawn" and standing.first_hand and rules["first_bawn_wins"]:
        return ruling.taker, "first_bawn"
    if rules["shutout"] and totals.ahead and min(totals) == 0 and 2 * max(totals) > rules["target"]:
        return totals.ahead, "shutout"
    return None


def moves_deal(ruling: Ruling, standing: Standing) -> bool:
    dealers = side_of(standing.dealer)
    if standing.rules["next_dealer"] == "trailing":
        return standing.totals.ahead == dealers
    if standing.rules["next_dealer"] == "loser":
        return ruling.taker == dealers
    return True
