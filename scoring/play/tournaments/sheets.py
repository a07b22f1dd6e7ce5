"""A fixture's matches are ordinary ones. Side `a` is the team with the lower number.

The desk never changes a hand. It locks a sheet, stops it for time, sets it aside and brings it back.
"""

from collections.abc import Sequence
from dataclasses import replace

from referee.game import Standing
from referee.record import MOST_POINTS, REPORTED, Record, Stopped
from referee.sides import NOTHING, SIDES, Score, Side, other
from scoring.formats.tournaments import Pair, Tournament
from scoring.play.matches.agreements import agree
from scoring.play.matches.changes import remove_hand
from scoring.play.matches.entries import Change, Entry, as_change
from scoring.play.matches.locking import lock
from scoring.play.matches.match import Match
from scoring.play.matches.stopping import resume, stop
from scoring.play.matches.substitutes import substitute
from scoring.play.people import Player
from scoring.play.standings.feats import ends_on_paper
from scoring.play.tournaments.fixtures import Fixture

# The reason on a sheet that the tournament stopped, and not its table.
DESK = "desk"


def side_of_team(fixture: Fixture, team: int) -> Side:
    return "a" if team == min(fixture.teams) else "b"


def by_team(fixture: Fixture, totals: Score) -> Pair:
    first, second = (totals.of(side_of_team(fixture, team)) for team in fixture.teams)
    return first, second


def by_side(fixture: Fixture, score: Pair) -> Score:
    return Score(*(score if fixture.teams[0] < fixture.teams[1] else score[::-1]))


def team_names(tournament: Tournament, fixture: Fixture) -> dict[Side, str]:
    """A team with no name goes by whoever sits for it."""
    names = (tournament.teams[team - 1].name for team in sorted(fixture.teams))
    return {side: name for side, name in zip(SIDES, names, strict=True) if name}


def lineup(tournament: Tournament, fixture: Fixture) -> list[Player | None]:
    """Who plays now, in seat order. Empty if nobody is named."""
    teams = [tournament.teams[team - 1] for team in sorted(fixture.teams)]
    seated = [
        Player(player, team.players[at]) if team.player_ids and (player := team.player_ids[at]) else None
        for at in range(tournament.team_size)
        for team in teams
    ]
    return seated if any(seated) else []


def new_record(tournament: Tournament, fixture: Fixture) -> Record:
    return Record(tournament.game, tournament.preset, tournament.rules, teams=team_names(tournament, fixture))


def recorded_totals(standing: Standing, stopped: Stopped | None) -> Score:
    """A side that wins early, other than by the clock, is given the target, or one more than the loser has."""
    totals, winner = standing.totals, standing.winner
    timed = (
        standing.ending == "stopped"
        and stopped
        and (stopped.get("winner") == "leader" or stopped.get("reason") == "time")
    )
    if winner is None or (timed and totals.ahead == winner):
        return totals
    lost = totals.of(other(winner))
    return Score.read({winner: max(totals.of(winner), int(standing.rules["target"]), lost + 1), other(winner): lost})


def final_totals(match: Match) -> Score:
    """The score that every screen gives. Only a tournament's match has another than its hands add up to."""
    return recorded_totals(match.standing, match.setup["stopped"]) if match.setup["locked"] else match.standing.totals


def is_abandoned(match: Match) -> bool:
    return match.standing.over and match.standing.winner is None


def has_begun(match: Match) -> bool:
    return bool(match.standing.hands or match.bid or match.standing.over)


@as_change
def by_desk(match: Match, change: Change) -> tuple[Match, Entry]:
    """The table's Undo passes over it."""
    after, entry = change(match)
    return replace(after, reversible=match.reversible, redoable=match.redoable), entry


def towards_rest(match: Match, counts: bool) -> Change | None:
    """The next change that locks a sheet. One that does not count is set aside as a friendly, just as it stands."""
    if match.setup["friendly"] == counts:
        return agree(friendly=not counts)
    if counts and not match.standing.over:
        return stop("leader", DESK)
    return None if match.setup["locked"] == "sheet" else lock("sheet")


def towards_paper(match: Match, totals: Score, seated: Sequence[Player | None]) -> Change | None:
    """The next change that makes a sheet with no hands hold a typed score. No sheet can hold every score."""
    start = totals if min(totals) >= 0 and max(totals) <= MOST_POINTS else NOTHING
    if match.setup["stopped"] is not None and (match.standing.totals, match.standing.winner) != (start, totals.ahead):
        return resume
    if match.standing.totals != start or (match.setup["friendly"] and match.seated != seated):
        return agree(start=start, seated=seated if match.setup["friendly"] else None)
    if start == NOTHING and not match.standing.over:
        return stop(totals.ahead, REPORTED)
    return towards_rest(match, counts=True)


def towards_play(match: Match, tournament: Tournament, fixture: Fixture) -> Change | None:
    """The next change that readies a sheet, new or reopened, for its table."""
    setup, seated = match.setup, lineup(tournament, fixture)
    if setup["stopped"] is not None and setup["stopped"].get("reason") == DESK and setup["locked"] == "sheet":
        return resume
    # Release 1.1.0 wrote a typed score on the table's sheet, as a last adjustment or as its start.
    if setup["locked"] == "sheet" and ends_on_paper(match.record):
        return remove_hand(number=match.standing.hands)
    if setup["friendly"] or any(setup["start"].values()):
        return agree(friendly=False, start=NOTHING)
    if not match.standing.hands and setup["rules"] != tournament.rules:
        return agree(rules=tournament.rules)
    if change := _reseating(match, seated):
        return change
    return None if setup["locked"] == "terms" else lock("terms")


def _reseating(match: Match, seated: list[Player | None]) -> Change | None:
    """A seat that had no name is named. In any other, the newcomer is a substitute from the next hand."""
    now = match.seated or [None] * len(seated)
    seated = seated or [None] * len(now)
    if now == seated:
        return None
    named = [old or new for old, new in zip(now, seated, strict=True)] if match.standing.hands else seated
    if named != now:
        return agree(seated=named)
    return None if match.standing.over else substitute(seated)
