"""A fixture in play: its score, its clock, and whether it needs a referee."""

from dataclasses import dataclass

from referee.sides import NOTHING
from scoring.formats.tournaments import Pair
from scoring.play.matches.match import Match
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.hall import Call, Run, Sitting
from scoring.play.tournaments.sheets import by_team, final_totals, has_begun, is_abandoned

# A code is short, so guessing has to end.
MOST_TRIES = 5
# What needs a referee, the most pressing first.
CONCERNS = ("calling", "abandoned", "confirm", "late", "over_time")


@dataclass(frozen=True, slots=True)
class InPlay:
    """A fixture, with the head of its present match if it is not decided and a phone has opened one."""

    run: Run
    fixture: Fixture
    match: Match | None
    now: float
    # When the last hand on its sheet was played.
    hand_at: float = 0

    @property
    def sitting(self) -> Sitting | None:
        return self.run.hall["sittings"].get(self.fixture.key)

    @property
    def table(self) -> int | None:
        return self.sitting["table"] if self.sitting else None

    @property
    def call(self) -> Call | None:
        return self.run.hall["calls"].get(self.fixture.key)

    @property
    def begun(self) -> bool:
        return bool(self.match and has_begun(self.match))

    @property
    def abandoned(self) -> bool:
        return bool(self.match and is_abandoned(self.match))

    @property
    def score(self) -> Pair:
        return by_team(self.fixture, final_totals(self.match) if self.match else NOTHING)

    @property
    def scores(self) -> list[list[int]]:
        """Of the earlier matches, and of this one."""
        return [list(each) for each in (*self.fixture.scores, self.score)]

    @property
    def signed(self) -> list[int]:
        """The teams that have confirmed the scores as they now stand."""
        signed = self.run.hall["signed"].get(self.fixture.key)
        return signed["teams"] if signed and signed["scores"] == self.scores else []

    @property
    def tries(self) -> int:
        signed = self.run.hall["signed"].get(self.fixture.key)
        return signed["tries"] if signed else 0

    @property
    def takes_codes(self) -> bool:
        return self.tries < MOST_TRIES

    @property
    def awaited(self) -> bool:
        """Nothing shows yet that both teams have come."""
        return bool(self.sitting and not (self.sitting["present"] or self.begun or self.fixture.scores))

    def _seated_for(self, at: float) -> float:
        return self.run.seconds_between(self.sitting["since"], max(at, self.sitting["since"])) if self.sitting else 0

    def lasted(self, at: float) -> float:
        """The seconds that the present match has had, at this table and any before it."""
        earlier = self.run.hall["clocks"].get(self.fixture.key, [])[len(self.fixture.scores) :]
        return sum(earlier[:1]) + self._seated_for(at)

    @property
    def limit(self) -> int:
        return self.sitting.get("limit", self.run.hall["limit"]) if self.sitting else self.run.hall["limit"]

    @property
    def seconds_left(self) -> float | None:
        """For the match, if it has a limit. Below zero once that has run out."""
        return 60 * self.limit - self.lasted(self.now) if self.limit and not self.fixture.decided else None

    @property
    def seconds_to_appear(self) -> float | None:
        appear = self.run.hall["appear"]
        return 60 * appear - self._seated_for(self.now) if appear and self.awaited else None

    @property
    def late(self) -> bool:
        return self.seconds_to_appear is not None and self.seconds_to_appear <= 0

    @property
    def over_time(self) -> bool:
        return self.seconds_left is not None and self.seconds_left <= 0

    @property
    def tied_at_time(self) -> bool:
        return self.last_hand_played and self.score[0] == self.score[1]

    @property
    def last_hand_played(self) -> bool:
        return bool(self.limit and self.hand_at) and self.lasted(self.hand_at) >= 60 * self.limit

    @property
    def finished(self) -> bool:
        """At time the hand is finished; if the teams are then level, one more is played."""
        if self.match and self.match.standing.over:
            return not self.abandoned
        return self.last_hand_played and self.score[0] != self.score[1]

    @property
    def decides(self) -> bool:
        """Whether this match, as it stands, would end the fixture."""
        return self.fixture.matches_won[self.score[1] > self.score[0]] + 1 == self.fixture.needed

    @property
    def concerns(self) -> list[str]:
        over_time = self.over_time and not (self.finished or self.late or self.abandoned)
        flags = (self.call, self.abandoned, self.finished and self.decides, self.late, over_time)
        return [name for name, flag in zip(CONCERNS, flags, strict=True) if flag]
