"""A fixture's matches are ordinary ones. Side `a` is the team with the lower number."""

from dataclasses import dataclass
from typing import Any

from referee.record import MOST_HANDS, MOST_POINTS, Record
from referee.sides import NOTHING, SIDES, Score, Side, other
from scoring.formats.tournaments import Pair, Tournament
from scoring.play.matches.agreements import agree
from scoring.play.matches.changes import add_hand, remove_hand
from scoring.play.matches.entries import Change
from scoring.play.matches.locking import lock
from scoring.play.matches.match import Match
from scoring.play.matches.stopping import resume, stop
from scoring.play.people import Player
from scoring.play.standings.feats import ends_on_paper
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.hall import Run
from scoring.wording.hands import FROM_PAPER


def side_of_team(fixture: Fixture, team: int) -> Side:
    return "a" if team == min(fixture.teams) else "b"


def by_team(fixture: Fixture, totals: Score) -> Pair:
    first, second = (totals.of(side_of_team(fixture, team)) for team in fixture.teams)
    return first, second


def by_side(fixture: Fixture, score: Pair) -> Score:
    return Score(*(score if fixture.teams[0] < fixture.teams[1] else score[::-1]))


def lineup(tournament: Tournament, fixture: Fixture) -> dict[str, Any]:
    """The `teams` and the players `seated`, as `agree` takes them."""
    teams = [tournament.teams[team - 1] for team in sorted(fixture.teams)]
    seated = [
        Player(player, team.players[at]) if team.player_ids and (player := team.player_ids[at]) else None
        for at in range(tournament.team_size)
        for team in teams
    ]
    return {"teams": {side: team.label for side, team in zip(SIDES, teams, strict=True)}, "seated": seated}


def new_record(tournament: Tournament, fixture: Fixture) -> Record:
    return Record(tournament.game, tournament.preset, tournament.rules, teams=lineup(tournament, fixture)["teams"])


def final_totals(match: Match) -> Score:
    """In a record the higher total wins, so one that won from behind, by gahwa or concession, is given the target."""
    totals, winner = match.standing.totals, match.standing.winner
    if not match.setup["locked"] or winner is None or totals.ahead == winner:
        return totals
    lost = totals.of(other(winner))
    return Score.read({winner: max(int(match.standing.rules["target"]), lost + 1), other(winner): lost})


def towards_result(match: Match, totals: Score | None, reason: str) -> Change | None:
    """The next change that brings a sheet into line with the tournament's record. Without `totals` it is void.

    So the diwaniya's ratings count the same result as the tournament. An adjustment takes the table's hands to totals
    that were typed from paper. A hand that is taken off stays in the sheet's history.
    """
    winner, standing = totals.ahead if totals else None, match.standing
    typed = totals if totals and min(totals) >= 0 and max(totals) <= MOST_POINTS else NOTHING
    wrong_start = not standing.hands and standing.totals != typed
    gap = _gap(match, typed) if standing.hands and typed not in (NOTHING, final_totals(match)) else None
    wrong_end = gap or (standing.over and standing.winner != winner)
    if match.setup["stopped"] is not None and (wrong_end or wrong_start):
        return resume
    if wrong_start:
        return agree(start=typed)
    if wrong_end and (standing.over or ends_on_paper(match.record)):
        return remove_hand(number=standing.hands)
    if gap:
        return add_hand({"adjust": gap, "reason": FROM_PAPER})
    if not standing.over:
        return stop(winner, reason)
    return None if match.setup["locked"] == "sheet" else lock("sheet")


def _gap(match: Match, typed: Score) -> dict[Side, int] | None:
    """The adjustment that leads to these totals, if the sheet can take it."""
    gap = {side: by for side in SIDES if (by := typed.of(side) - match.standing.totals.of(side))}
    return gap if match.standing.hands < MOST_HANDS and all(abs(by) <= MOST_POINTS for by in gap.values()) else None


def towards_play(match: Match, tournament: Tournament, fixture: Fixture) -> Change | None:
    """The next change that readies a sheet, new or reopened, for its table."""
    if match.setup["locked"] != "terms" and match.setup["stopped"] is not None:
        return resume
    if match.setup["locked"] != "terms" and ends_on_paper(match.record):
        return remove_hand(number=match.standing.hands)
    if not match.standing.hands:
        wanted = lineup(tournament, fixture)
        seats = wanted["seated"] if any(wanted["seated"]) else []
        if (match.setup["teams"], match.seated, match.standing.totals) != (wanted["teams"], seats, NOTHING):
            return agree(start=NOTHING, **wanted)
    return None if match.setup["locked"] == "terms" else lock("terms")


@dataclass(frozen=True, slots=True)
class InPlay:
    """A fixture that is not decided, with the head of its present match if a phone has opened one."""

    run: Run
    fixture: Fixture
    match: Match | None
    now: float
    # When its last hand was saved, and the tag of the phone that last changed its score.
    hand_at: float = 0
    scorer: str | None = None

    @property
    def table(self) -> int | None:
        sitting = self.run.hall["sittings"].get(self.fixture.key)
        return sitting["table"] if sitting else None

    @property
    def call(self) -> Any:
        return self.run.hall["sittings"][self.fixture.key]["call"] if self.table else None

    @property
    def begun(self) -> bool:
        return bool(self.match and (self.match.standing.hands or self.match.bid or self.match.standing.over))

    @property
    def score(self) -> Pair:
        return by_team(self.fixture, final_totals(self.match) if self.match else NOTHING)

    @property
    def awaited(self) -> bool:
        """Nothing shows yet that both teams have come."""
        sitting = self.run.hall["sittings"].get(self.fixture.key)
        return bool(sitting and not (sitting["present"] or self.begun or self.fixture.scores))

    def seconds_left(self, minutes: int, at: float | None = None) -> float | None:
        """Of a limit, if there is one. Below zero once it has run out."""
        if not (minutes and self.table):
            return None
        since = self.run.hall["sittings"][self.fixture.key]["since"]
        return 60 * minutes - self.run.seconds_between(since, self.now if at is None else max(at, since))

    @property
    def late(self) -> bool:
        left = self.seconds_left(self.run.hall["appear"])
        return self.awaited and left is not None and left <= 0

    @property
    def over_time(self) -> bool:
        left = self.seconds_left(self.run.hall["limit"])
        return left is not None and left <= 0

    @property
    def tied_at_time(self) -> bool:
        return self._last_hand_played and self.score[0] == self.score[1]

    @property
    def _last_hand_played(self) -> bool:
        left = self.seconds_left(self.run.hall["limit"], self.hand_at)
        return left is not None and left <= 0

    @property
    def finished(self) -> bool:
        """At time the hand is finished; if the teams are then level, one more is played."""
        ended = bool(self.match and self.match.standing.over) or self._last_hand_played
        return ended and self.score[0] != self.score[1]

    @property
    def decides(self) -> bool:
        """Whether this match, as it stands, would end the fixture."""
        return self.fixture.matches_won[self.score[1] > self.score[0]] + 1 == self.fixture.needed

    @property
    def concerns(self) -> list[str]:
        """What needs a referee, the most pressing first."""
        flags = {
            "calling": self.call,
            "confirm": self.finished and self.decides,
            "late": self.late,
            "over_time": self.over_time and not self.finished and not self.late,
        }
        return [name for name, flag in flags.items() if flag]
