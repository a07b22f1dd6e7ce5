"""How many of tonight's matches each of two sides has won from the other."""

from collections import Counter
from collections.abc import Hashable

from referee.sides import SIDES, Score
from scoring.play.evenings.evening import Evening
from scoring.play.evenings.lineups import side_in
from scoring.play.matches.match import Match


def _sides_of(evening: Evening, match: Match) -> list[Hashable]:
    """A side is known by its players, or else by its name, or else by where it sits."""
    seats, teams = evening.seats_of(match), match.setup["teams"]
    return [side_in(seats, side) or teams.get(side) or (match.table_number, side) for side in SIDES]


def tally(evening: Evening, match: Match) -> Score:
    ours = _sides_of(evening, match)
    wins: Counter[Hashable] = Counter()
    for each in evening.matches:
        counts = each.game is match.game and not each.setup["friendly"]
        theirs = _sides_of(evening, each)
        if counts and each.standing.winner and set(theirs) == set(ours):
            wins[theirs[SIDES.index(each.standing.winner)]] += 1
    return Score(*(wins[side] for side in ours))
