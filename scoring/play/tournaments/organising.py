"""The organiser's changes to the field, the format and the draw."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from random import Random
from typing import Any

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import MOST_TEAMS, Team, Tournament, must_be_whole
from scoring.play.people import name_key
from scoring.play.refusals import NotFound
from scoring.play.tournaments.changes import Changed, Moment, Note, with_record
from scoring.play.tournaments.hall import Run, Sitting, set_aside
from scoring.play.tournaments.progress import progress_of


def team_of(run: Run, number: int) -> Team:
    if not 1 <= number <= len(run.tournament.teams):
        raise NotFound("team_gone")
    return run.tournament.teams[number - 1]


def must_be_a_field(teams: tuple[Team, ...], size: int) -> None:
    """Teams that a hall can tell apart."""
    must_be_whole(teams, size)
    if len(teams) > MOST_TEAMS:
        raise Refusal(Fault("too_long", "teams", {"name": "teams", "most": MOST_TEAMS}))
    first: dict[str, int] = {}
    if twice := [team for at, team in enumerate(teams) if first.setdefault(name_key(team.label), at) != at]:
        raise Refusal(*(Fault("team_twice", "teams", {"team": team.label}) for team in twice[:20]))


def _staying(tournament: Tournament) -> list[Team]:
    return [team for number, team in enumerate(tournament.teams, 1) if number not in tournament.withdrawn]


def _with_field(moment: Moment, teams: Sequence[Team], drawn: bool = False, **terms: Any) -> Run:
    """The teams get other numbers, and whatever was called to a table is called off."""
    if moment.play_has_begun:
        raise Refusal(Fault("play_has_begun"))
    tournament = replace(moment.run.tournament, teams=tuple(teams), withdrawn={}, penalties=(), **terms)
    run = reduce(set_aside, moment.run.hall["sheets"], moment.run)
    run = replace(run, tournament=tournament, progress=progress_of(tournament))
    numbering, open_round = run.hall["numbering"] + 1, min(run.hall["open_round"], 1)
    emptied: dict[str, Any] = {"sittings": {}, "calls": {}, "papers": {}, "clocks": {}, "postponed": [], "pauses": []}
    return run.with_hall(drawn=drawn, started=False, numbering=numbering, open_round=open_round, **emptied)


def draw(moment: Moment, chance: Random, **terms: Any) -> Changed:
    """Seeds first, in their order; the rest, and equal seeds, by lot. `terms` are fields of the record."""
    teams = _staying(moment.run.tournament)
    chance.shuffle(teams)
    teams.sort(key=lambda team: team.seed or MOST_TEAMS + 1)
    return _with_field(moment, teams, drawn=True, **terms), Note("redraw" if moment.run.hall["drawn"] else "draw")


def _byes(run: Run) -> int:
    return (1 << len(run.progress.bracket)) - len(run.tournament.teams)


def has_room_for(run: Run, teams: Sequence[Team]) -> bool:
    return bool(run.tournament.groups) or len(teams) <= _byes(run)


def add_teams(moment: Moment, teams: Sequence[Team]) -> Changed:
    """After the draw they come last in its order. Only before the start can one that has no place undo the draw."""
    run, tournament, note = moment.run, moment.run.tournament, Note("add_teams", facts={"count": len(teams)})
    must_be_a_field((*tournament.teams, *teams), tournament.team_size)
    if run.hall["drawn"] and has_room_for(run, teams):
        try:
            return with_record(moment, replace(tournament, teams=(*tournament.teams, *teams))), note
        except Refusal as refusal:
            if (fault := refusal.faults[-1]).code != "clear_first":
                raise
            raise Refusal(replace(fault, code="too_late_to_join", field="teams")) from None
    if run.hall["started"] or moment.play_has_begun:
        raise Refusal(Fault("no_bye_left", "teams", {"byes": _byes(run)}))
    return _with_field(moment, (*_staying(tournament), *teams)), note


def remove_team(moment: Moment, number: int) -> Changed:
    gone = team_of(moment.run, number)
    teams = [team for team in _staying(moment.run.tournament) if team is not gone]
    return _with_field(moment, teams), Note("remove_teams", facts={"count": 1})


def remove_missing(moment: Moment) -> Changed:
    """Leaves only the teams that have checked in."""
    teams = [team for team in _staying(moment.run.tournament) if team.checked_in]
    count = len(moment.run.tournament.teams) - len(teams)
    return (_with_field(moment, teams), Note("remove_teams", facts={"count": count})) if count else None


def _with_team(run: Run, number: int, team: Team) -> Run:
    teams = run.tournament.teams
    return replace(run, tournament=replace(run.tournament, teams=(*teams[: number - 1], team, *teams[number:])))


def check_in(moment: Moment, number: int, here: bool) -> Changed:
    team = team_of(moment.run, number)
    note = Note("check_in" if here else "check_out", [number])
    return (_with_team(moment.run, number, replace(team, checked_in=here)), note) if team.checked_in != here else None


def _with_players(run: Run, team: Team, names: Sequence[str]) -> Team:
    """Whoever stays keeps his seat. After the draw, a name from a team that is out is that same person."""
    known = {name_key(name): player for name, player in zip(team.players, team.player_ids, strict=False) if name}
    given = {name_key(name): name for name in names if name}
    if len(given) < sum(map(bool, names)) and tuple(names) != team.players:
        raise Refusal(Fault("player_twice_in_team", "players"))
    if tuple(names) == team.players or not given:
        return team if given else replace(team, players=(), player_ids=())
    coming = [key for key in given if key not in known]
    for number, other in enumerate(run.tournament.teams if run.hall["drawn"] else (), 1):
        for name, player in zip(other.players, other.player_ids, strict=False):
            if name_key(name) in coming and not run.is_out(number):
                raise Refusal(Fault("plays_elsewhere", "players", {"player": name, "team": other.label}))
            if name_key(name) in coming:
                known[name_key(name)] = player
    seats = [name_key(name) for name in team.players] or [""] * len(names)
    seats = [key if key in given and key not in seats[:at] else "" for at, key in enumerate(seats)]
    seats = [key or (coming.pop(0) if coming else "") for key in seats]
    return replace(team, players=tuple(given.get(key, "") for key in seats), player_ids=tuple(map(known.get, seats)))


def must_have_tables(teams: Sequence[Team], tables: int) -> None:
    if beyond := next((team for team in teams if team.table > tables), None):
        raise Refusal(Fault("no_such_table", "table", {"team": beyond.label, "table": beyond.table, "tables": tables}))


def edit_team(moment: Moment, number: int, name: str, players: Sequence[str], seed: int, table: int = 0) -> Changed:
    """A new name in a player's place is a substitute, from the next hand."""
    old = team_of(moment.run, number)
    team = replace(_with_players(moment.run, old, players), name=name, seed=seed, table=table)
    run = _with_team(moment.run, number, team)
    must_be_whole((team,), run.tournament.team_size)
    must_have_tables((team,), run.hall["tables"])
    if team.label != old.label and sum(name_key(t.label) == name_key(team.label) for t in run.tournament.teams) > 1:
        raise Refusal(Fault("team_twice", "name", {"team": team.label}))
    note = Note("substitute" if team.players != old.players else "edit_team", [number])
    return (run, note) if team != old else None


def arrange(moment: Moment, terms: dict[str, Any], hall: dict[str, Any], by_round: bool) -> Changed:
    """`terms` are fields of the record. The tables play on, and nothing changes for a fixture that has begun."""
    run, wanted = moment.run, replace(moment.run.tournament, **terms)
    if wanted.rules == run.tournament.rules:
        wanted = replace(wanted, preset=run.tournament.preset)
    elif moment.play_has_begun:
        raise Refusal(Fault("play_has_begun"))
    must_have_tables(wanted.teams, hall.get("tables", run.hall["tables"]))
    run = with_record(moment, wanted) if wanted != run.tournament else run
    undecided = (run.round_of(each) for each in run.progress.fixtures.values() if not each.decided)
    open_round = (run.hall["open_round"] or min(undecided, default=1)) if by_round else 0
    run = _keeping_time(moment, run.with_hall(open_round=open_round, **hall))
    return (run, Note("arrange")) if run != moment.run else None


def _keeping_time(moment: Moment, run: Run) -> Run:
    """A match that has begun gets a longer limit at once, but never a shorter one."""
    limit, sittings = run.hall["limit"], dict(run.hall["sittings"])
    if limit == moment.run.hall["limit"]:
        return run
    for key, sitting in sittings.items():
        playing = moment.playing(key)
        sittings[key] = Sitting(table=sitting["table"], since=sitting["since"], present=sitting["present"])
        if limit and not playing.awaited and not 0 < playing.limit <= limit:
            sittings[key]["limit"] = playing.limit
    return run.with_hall(sittings=sittings)
