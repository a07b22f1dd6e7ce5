"""The organiser's changes to the field, the format and the draw."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from referee.rulings import Fault, Refusal
from scoring.formats.tournaments import MOST_TEAMS, Team, Tournament, must_be_whole
from scoring.play.people import name_key
from scoring.play.refusals import NotFound
from scoring.play.tournaments.changes import Change, Moment, Note
from scoring.play.tournaments.hall import Run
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


def _recast(moment: Moment, tournament: Tournament, drawn: bool) -> Run:
    """With other teams, another order or another format. Whatever was called to a table is called off."""
    if moment.play_has_begun:
        raise Refusal(Fault("play_has_begun"))
    run = replace(moment.run, tournament=tournament, progress=progress_of(tournament))
    numbering, open_round = run.hall["numbering"] + 1, min(run.hall["open_round"], 1)
    emptied: dict[str, Any] = {"sittings": {}, "sheets": {}, "postponed": [], "pauses": []}
    return run.but(drawn=drawn, started=False, numbering=numbering, open_round=open_round, **emptied)


def _staying(tournament: Tournament) -> list[Team]:
    return [team for number, team in enumerate(tournament.teams, 1) if number not in tournament.withdrawn]


def _with_field(moment: Moment, teams: Sequence[Team], drawn: bool = False) -> Run:
    return _recast(moment, replace(moment.run.tournament, teams=tuple(teams), withdrawn={}), drawn)


def draw(chance: Random) -> Change:
    """Seeds first, in their order, and the rest by lot. Equal seeds are parted by lot too."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        teams = _staying(moment.run.tournament)
        chance.shuffle(teams)
        teams.sort(key=lambda team: team.seed or MOST_TEAMS + 1)
        return _with_field(moment, teams, drawn=True), Note("redraw" if moment.run.hall["drawn"] else "draw")

    return change


def add_teams(teams: Sequence[Team]) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        field = (*_staying(moment.run.tournament), *teams)
        must_be_a_field(field, moment.run.tournament.team_size)
        return _with_field(moment, field), Note("add_teams", {"count": len(teams)})

    return change


def remove_team(number: int) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        gone = team_of(moment.run, number)
        teams = [team for team in _staying(moment.run.tournament) if team is not gone]
        return _with_field(moment, teams), Note("remove_teams", {"count": 1})

    return change


def remove_missing(moment: Moment) -> tuple[Run, Note | None]:
    """Leaves only the teams that have checked in."""
    teams = [team for team in _staying(moment.run.tournament) if team.checked_in]
    count = len(moment.run.tournament.teams) - len(teams)
    return _with_field(moment, teams), Note("remove_teams", {"count": count}) if count else None


def _with_team(run: Run, number: int, team: Team) -> Run:
    teams = run.tournament.teams
    return replace(run, tournament=replace(run.tournament, teams=(*teams[: number - 1], team, *teams[number:])))


def check_in(number: int, here: bool) -> Change:
    def change(moment: Moment) -> tuple[Run, Note | None]:
        team = team_of(moment.run, number)
        note = Note("check_in" if here else "check_out", {"teams": [number]})
        return _with_team(moment.run, number, replace(team, checked_in=here)), note if team.checked_in != here else None

    return change


def edit_team(number: int, name: str, players: Sequence[str], seed: int) -> Change:
    """A new name in a player's place is a substitute. Matches already played stay with whoever played them."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        old = team_of(moment.run, number)
        known = dict(zip(old.players, old.player_ids, strict=False))
        named = tuple(players) if any(players) else ()
        team = replace(
            old, name=name, players=named, player_ids=tuple(known.pop(each, None) for each in named), seed=seed
        )
        run = _with_team(moment.run, number, team)
        must_be_whole((team,), run.tournament.team_size)
        if team.label != old.label and sum(name_key(t.label) == name_key(team.label) for t in run.tournament.teams) > 1:
            raise Refusal(Fault("team_twice", "name", {"team": team.label}))
        note = Note("substitute" if team.players != old.players else "edit_team", {"teams": [number]})
        return run, note if team != old else None

    return change


def arrange(terms: dict[str, Any], hall: dict[str, Any], by_round: bool) -> Change:
    """`terms` are fields of the record. All but its name are settled once play has begun."""

    def change(moment: Moment) -> tuple[Run, Note | None]:
        run = moment.run
        wanted = replace(run.tournament, **terms)
        if replace(wanted, name=run.tournament.name) != run.tournament:
            must_be_whole(wanted.teams, wanted.team_size)
            run = _recast(moment, wanted, run.hall["drawn"])
        undecided = (run.round_of(each) for each in run.progress.fixtures.values() if not each.decided)
        open_round = (run.hall["open_round"] or min(undecided, default=1)) if by_round else 0
        run = replace(run, tournament=wanted).but(open_round=open_round, **hall)
        return run, Note("arrange") if (run.tournament, run.hall) != (moment.run.tournament, moment.run.hall) else None

    return change
