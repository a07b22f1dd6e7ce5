"""A tournament's record as it is stored. Players are named by id, so that a name can be changed or erased."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.games import GAMES
from scoring.formats.tournaments import Team, Tournament, result_from, write_tournament
from scoring.storage.players import names_of, seat_players


def save_record(tournament: Tournament) -> dict[str, Any]:
    teams = [
        {"name": team.name, "seats": list(team.player_ids), "seed": team.seed, "checked_in": team.checked_in}
        for team in tournament.teams
    ]
    return write_tournament(replace(tournament, teams=())) | {"teams": teams}


def load_record(stored: Mapping[str, Any], names: Mapping[str, str] | None = None) -> Tournament:
    known = names_of(player for team in stored["teams"] for player in team["seats"]) if names is None else names
    return Tournament(
        **{name: stored[name] for name in ("game", "preset", "name", "groups", "advance", "third_place", "best_of")},
        rules=GAMES[stored["game"]].completed(stored["rules"]),
        teams=tuple(load_team(team, known) for team in stored["teams"]),
        results=tuple(map(result_from, stored["results"])),
        withdrawn={each["team"]: each["phase"] for each in stored["withdrawn"]},
    )


def load_team(stored: Mapping[str, Any], names: Mapping[str, str]) -> Team:
    ids = tuple(player if player in names else None for player in stored["seats"])
    players = tuple(names[player] if player else "" for player in ids)
    return Team(stored["name"], players, ids, stored["seed"], stored["checked_in"])


def with_player_ids(tournament: Tournament, group_id: str) -> Tournament:
    """Finds each new name among the group's people, or adds it. Two teams never share a player."""
    ids = [list(team.player_ids or [None] * len(team.players)) for team in tournament.teams]
    new = [
        (seats, at, name)
        for team, seats in zip(tournament.teams, ids, strict=True)
        for at, name in enumerate(team.players)
        if name and not seats[at]
    ]
    if not new:
        return tournament
    playing = {player for seats in ids for player in seats if player}
    found = seat_players(group_id, [name for _, _, name in new], busy=playing)
    for (seats, at, _), player in zip(new, found, strict=True):
        seats[at] = player
    teams = (replace(team, player_ids=tuple(seats)) for team, seats in zip(tournament.teams, ids, strict=True))
    return replace(tournament, teams=tuple(teams))
