"""Folds a group's results, in the order of play, into standings. A ledger is plain data, so that it can be stored."""

from collections.abc import Mapping
from itertools import combinations
from typing import TypedDict

from referee.sides import SIDES, other
from scoring.play.standings.awards import Award, offer
from scoring.play.standings.ratings import NEWCOMER, Skill, rank_after, rated, rating_of
from scoring.play.standings.results import DatedResult
from scoring.play.standings.wins import Tally, by_wins, count, ranked

MOST_PROMOTIONS = 12


class Rated(TypedDict):
    skill: Skill
    rating: int
    # What the last match did to the rating.
    moved: int
    rank: int


class Promotion(TypedDict):
    player: str
    rank: int
    match_id: str
    day: str


class Ledger(TypedDict):
    matches: int
    months: list[str]
    players: dict[str, Tally]
    # By `pair_of`.
    pairs: dict[str, Tally]
    # Contracts made by a player whose seat was recorded.
    made: dict[str, int]
    awards: dict[str, Award]
    # These two are kept for all time only: skill does not start again each month.
    ratings: dict[str, Rated]
    promotions: list[Promotion]


def new_ledger() -> Ledger:
    return Ledger(matches=0, months=[], players={}, pairs={}, made={}, awards={}, ratings={}, promotions=[])


def pair_of(first: str, second: str) -> str:
    return "+".join(sorted((first, second)))


def enter(ledger: Ledger, played: DatedResult, *, rate: bool) -> None:
    result, awards = played.result, ledger["awards"]
    ledger["matches"] += 1
    if played.day[:7] not in ledger["months"]:
        ledger["months"].append(played.day[:7])
    for side in SIDES:
        team, won = result["sides"][side], side == result["winner"]
        for player in team:
            offer(awards, "streak", count(ledger["players"], player, won)["run"], [player], played)
        for pair in combinations(team, 2):
            offer(awards, "duo", count(ledger["pairs"], pair_of(*pair), won)["run"], pair, played)
    for name, side, value, hand in result["feats"]:
        offer(awards, name, value, result["sides"][side], played, hand)
    for _, _, declarer, made, hand in result["contracts"]:
        if declarer and made:
            ledger["made"][declarer] = ledger["made"].get(declarer, 0) + 1
            offer(awards, "declarer", ledger["made"][declarer], [declarer], played, hand)
    if rate and any(result["sides"].values()):
        _rate(ledger, played)


def _rate(ledger: Ledger, played: DatedResult) -> None:
    result, ratings = played.result, ledger["ratings"]
    teams = [result["sides"][side] for side in (result["winner"], other(result["winner"]))]
    # An unnamed seat plays as a newcomer, and is then forgotten.
    before = [
        [ratings[player]["skill"] if player in ratings else NEWCOMER for player in team]
        + [NEWCOMER] * (result["size"] - len(team))
        for team in teams
    ]
    if all(player in ratings for team in teams for player in team) and all(teams):
        ours, theirs = (sum(ratings[player]["rating"] for player in team) // len(team) for team in teams)
        offer(ledger["awards"], "upset", theirs - ours, teams[0], played)
    for won, team, olds, news in zip((True, False), teams, before, rated(*before), strict=True):
        for player, old, skill in zip(team, olds, news, strict=False):
            held, rating = ratings[player]["rank"] if player in ratings else 0, rating_of(skill)
            rank = rank_after(held, rating, ledger["players"][player]["played"], won)
            ratings[player] = Rated(skill=skill, rating=rating, moved=rating - rating_of(old), rank=rank)
            if rank != held:
                # A player's latest promotion is shown for as long as he holds that rank.
                others = [each for each in ledger["promotions"] if each["player"] != player]
                new = [Promotion(player=player, rank=rank, match_id=played.match_id, day=played.day)] if won else []
                ledger["promotions"] = [*others, *new][-MOST_PROMOTIONS:]


def latest_promotions(ledger: Ledger) -> list[Promotion]:
    """Those of the last day that had any, newest first."""
    promotions = ledger["promotions"]
    return [each for each in reversed(promotions) if each["day"] == promotions[-1]["day"]]


def ladder(ledger: Ledger, names: Mapping[str, str]) -> list[tuple[int, str, Tally]]:
    """Each player with his place: the most wins first, then the fewest losses. Those who are level go by name."""
    tallies = ledger["players"]
    figures = {
        who: by_wins(tallies[who]) for who in sorted(tallies.keys() & names.keys(), key=lambda who: (names[who], who))
    }
    return [(place, player, tallies[player]) for place, player in ranked(figures)]
