"""A tournament's record as it is stored. Players are named by id, so that a name can be changed or erased."""

from collections.abc import Mapping
from dataclasses import replace
from secrets import token_hex
from typing import Any

from referee.games import GAMES
from scoring.formats.tournaments import Team, Tournament, penalty_from, result_from, write_tournament
from scoring.storage.players import seat_players

_OF_A_TEAM = ("name", "table", "seed", "checked_in", "token")


def save_record(tournament: Tournament) -> dict[str, Any]:
    teams = [
        {"seats": list(team.player_ids)} | {name: getattr(team, name) for name in _OF_A_TEAM}
        for team in tournament.teams
    ]
    return write_tournament(replace(tournament, teams=())) | {"teams": teams}


def load_record(stored: Mapping[str, Any], names: Mapping[str, str]) -> Tournament:
    return Tournament(
        **{name: stored[name] for name in ("game", "preset", "name", "groups", "advance", "third_place", "best_of")},
        rules=GAMES[stored["game"]].completed(stored["rules"]),
        teams=tuple(load_team({"token": f"{at:08}", **team}, names) for at, team in enumerate(stored["teams"])),
        results=tuple(map(result_from, stored["results"])),
        withdrawn={each["team"]: each["phase"] for each in stored["withdrawn"]},
        penalties=tuple(map(penalty_from, stored.get("penalties", ()))),
    )


def load_team(stored: Mapping[str, Any], names: Mapping[str, str]) -> Team:
    ids = tuple(player if player in names else None for player in stored["seats"])
    players = tuple(names[player] if player else "" for player in ids)
    return Team(players=players, player_ids=ids, **{name: stored[name] for name in _OF_A_TEAM if name in stored})


def enrolled(tournament: Tournament, group_id: str) -> Tournament:
    """Gives each new team its token, and finds each new name among the group's people or adds it."""
    ids = [list(team.player_ids or [None] * len(team.players)) for team in tournament.teams]
    new = [
        (seats, at, name)
        for team, seats in zip(tournament.teams, ids, strict=True)
        for at, name in enumerate(team.players)
        if name and not seats[at]
    ]
    playing = {player for seats in ids for player in seats if player}
    found = seat_players(group_id, [name for _, _, name in new], busy=playing) if new else []
    for (seats, at, _), player in zip(new, found, strict=True):
        seats[at] = player
    teams = (
        replace(team, player_ids=tuple(seats), token=team.token or token_hex(4))
        for team, seats in zip(tournament.teams, ids, strict=True)
    )
    return replace(tournament, teams=tuple(teams))
