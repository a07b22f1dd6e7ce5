"""Skill in one game, by openskill's Plackett-Luce model, and the named ranks that rest on it."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
Skill = tuple[float, float]
NEWCOMER: Skill = (_MODEL.mu, _MODEL.sigma)
FIRST_RATING = 1000
_SCALE = 40
# A rank is kept until the rating is this far below it, so that one loss does not undo a promotion.
CUSHION = 50


class Rank(NamedTuple):
    name: str
    rating: int
    matches: int


RANKS = (
    Rank("amateur", 0, 0),
    Rank("player", 1050, 5),
    Rank("sharp", 1150, 10),
    Rank("master", 1275, 20),
    Rank("fox", 1400, 40),
    Rank("sheikh", 1550, 80),
)


def rating_of(skill: Sequence[float]) -> int:
    """The estimate less its doubt, so that a few lucky wins count for less than many."""
    return round(FIRST_RATING + _SCALE * (skill[0] - skill[1] - NEWCOMER[0] + NEWCOMER[1]))


def rated(winners: Sequence[Sequence[float]], losers: Sequence[Sequence[float]]) -> list[list[Skill]]:
    """The winners' and the losers' skills after one match."""
    teams = [[_MODEL.rating(mu, sigma) for mu, sigma in team] for team in (winners, losers)]
    return [[(each.mu, each.sigma) for each in team] for team in _MODEL.rate(teams)]


def rank_after(held: int, rating: int, matches: int, won: bool) -> int:
    """The place in `RANKS`. Only a win promotes, and only a loss demotes."""
    while won and held + 1 < len(RANKS) and rating >= RANKS[held + 1].rating and matches >= RANKS[held + 1].matches:
        held += 1
    while not won and held and rating < RANKS[held].rating - CUSHION:
        held -= 1
    return held
