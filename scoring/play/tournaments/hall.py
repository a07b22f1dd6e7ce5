"""A tournament that is being run: its tables, who is called to each, and the clock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypedDict, cast

from scoring.formats.tournaments import Tournament
from scoring.play.refusals import NotFound
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.progress import Progress

MOST_TABLES = 512


class Call(TypedDict):
    """A table has called the head referee, perhaps from a verdict: that page's topic and query."""

    at: float
    topic: str
    query: str


class Sitting(TypedDict):
    """A fixture at a table."""

    table: int
    # When its present match was called.
    since: float
    # Whether the table has said that both teams are there.
    present: bool
    call: Call | None


class Hall(TypedDict):
    """What a record does not tell. Fixtures are named by key."""

    tables: int
    hours: int
    drawn: bool
    started: bool
    # Raised whenever the teams get other numbers.
    numbering: int
    # Minutes to appear, and for a match. 0 is no limit.
    appear: int
    limit: int
    # Each is [from, to]. One that is going on has only its start.
    pauses: list[list[float]]
    # No fixture of a later round is called. Rounds run on from the groups into the knockout; 0 opens them all.
    open_round: int
    postponed: list[str]
    sittings: dict[str, Sitting]
    # The id of the match behind each of a fixture's scores, if it has one, and then of the match in play.
    sheets: dict[str, list[str | None]]


def new_hall(tables: int, hours: int = 4, drawn: bool = False) -> Hall:
    return Hall(
        tables=min(max(tables, 1), MOST_TABLES),
        hours=hours,
        drawn=drawn,
        started=False,
        numbering=0,
        appear=0,
        limit=0,
        pauses=[],
        open_round=0,
        postponed=[],
        sittings={},
        sheets={},
    )


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    key: str
    group_id: str
    # The evening that holds its matches.
    evening_id: str
    revision: int
    tournament: Tournament
    progress: Progress
    hall: Hall
    # Its evening's revision, which is raised when a player is renamed.
    names_revision: int = 0

    def but(self, **changes: Any) -> "Run":
        """With these changes to its hall."""
        return replace(self, hall=cast("Hall", {**self.hall, **changes}))

    @property
    def paused(self) -> bool:
        return bool(self.hall["pauses"]) and len(self.hall["pauses"][-1]) == 1

    @property
    def over(self) -> bool:
        return self.hall["drawn"] and self.progress.over

    def fixture(self, key: str) -> Fixture:
        if not self.hall["drawn"] or key not in self.progress.fixtures:
            raise NotFound("fixture_gone")
        return self.progress.fixtures[key]

    def at_table(self, table: int) -> str | None:
        return next((key for key, sitting in self.hall["sittings"].items() if sitting["table"] == table), None)

    def sheet_in_play(self, key: str) -> str | None:
        fixture, sheets = self.progress.fixtures[key], self.hall["sheets"].get(key, [])
        return None if fixture.decided or len(sheets) <= len(fixture.scores) else sheets[len(fixture.scores)]

    def sheets_in_play(self) -> dict[str, str]:
        return {key: match_id for key in self.hall["sheets"] if (match_id := self.sheet_in_play(key))}

    def fixture_of(self, match_id: str) -> str | None:
        return next((key for key, sheets in self.hall["sheets"].items() if match_id in sheets), None)

    def round_of(self, fixture: Fixture) -> int:
        if fixture.group or not self.progress.groups:
            return fixture.round
        largest = max(map(len, self.progress.groups))
        return largest - 1 + largest % 2 + fixture.round

    def waiting(self) -> Iterator[Fixture]:
        """The fixtures that have no table yet, in the order in which they will get one."""
        away = {*self.hall["sittings"], *self.hall["postponed"]}
        return (each for key, each in self.progress.fixtures.items() if key not in away and not each.decided)

    def is_held(self, fixture: Fixture) -> bool:
        return 0 < self.hall["open_round"] < self.round_of(fixture)

    def seconds_between(self, since: float, until: float) -> float:
        """On the tournament's clock, which stands still in a pause."""
        pauses = ((pause[0], pause[1] if len(pause) > 1 else until) for pause in self.hall["pauses"])
        return until - since - sum(max(0.0, min(end, until) - max(start, since)) for start, end in pauses)


def called(run: Run, now: float) -> Run:
    """Decided fixtures leave their tables, and each free table takes the next fixture whose teams are both free."""
    fixtures = run.progress.fixtures
    undecided = {key for key, fixture in fixtures.items() if not fixture.decided}
    sittings = {key: sitting for key, sitting in run.hall["sittings"].items() if key in undecided}
    run = run.but(
        sittings=dict(sittings),
        postponed=[key for key in run.hall["postponed"] if key in undecided],
        sheets=dict(_sheets_left(run.hall["sheets"], fixtures)),
    )
    if not run.hall["started"] or run.paused:
        return run
    taken = {sitting["table"] for sitting in sittings.values()}
    free = [table for table in range(run.hall["tables"], 0, -1) if table not in taken]
    busy = {team for key in sittings for team in fixtures[key].teams}
    for fixture in run.waiting():
        if not free or run.is_held(fixture):
            break
        if busy.isdisjoint(fixture.teams):
            sittings[fixture.key] = Sitting(table=free.pop(), since=now, present=False, call=None)
            busy.update(fixture.teams)
    return run.but(sittings=sittings)


def _sheets_left(
    sheets: Mapping[str, list[str | None]], fixtures: Mapping[str, Fixture]
) -> Iterator[tuple[str, list[str | None]]]:
    for key, ids in sheets.items():
        if fixture := fixtures.get(key):
            # A forfeited fixture keeps its sheets, in case it is reopened.
            yield key, ids if fixture.absent else ids[: len(fixture.scores) + (not fixture.decided)]
