"""A tournament that is being run: its tables, who is called to each, and the clock."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import Annotated, Any, NotRequired, cast

from annotated_types import Interval, Len, MaxLen, Predicate
from typing_extensions import TypedDict

from scoring.formats.tournaments import MOST_TEAMS, Result, Tournament
from scoring.play.refusals import NotFound
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.progress import Progress

MOST_TABLES = MOST_TEAMS // 2
# Only the latest can matter to a table's clock.
MOST_PAUSES = 100
# An archive's hall is checked against these bounds.
Key = Annotated[str, Predicate(re.compile("(groups|knockout)(-[0-9]{1,4}){2}").fullmatch)]
Table = Annotated[int, Interval(ge=1, le=MOST_TABLES)]
Number = Annotated[int, Interval(ge=0, le=10**10)]
Time = Annotated[float, Interval(ge=0, le=10**10)]
Sheets = Annotated[list[str | None], MaxLen(5)]


class Call(TypedDict):
    """A table has called the head referee, perhaps from a verdict: that page's topic and query."""

    at: Time
    table: Table
    topic: Annotated[str, Predicate(re.compile("[a-z_]{0,40}").fullmatch)]
    query: Annotated[str, Predicate(re.compile("[!-~]{0,4000}").fullmatch)]


class Sitting(TypedDict):
    """A fixture at a table."""

    table: Table
    # When its present match was called, or called again.
    since: Time
    # Whether the table has said that both teams are there.
    present: bool
    # The minutes with which its present match began, if the tournament's have since been cut.
    limit: NotRequired[Number]


class Signed(TypedDict):
    """The teams that have confirmed a fixture's scores, and how many wrong codes have been typed for it."""

    scores: list[list[int]]
    teams: list[int]
    tries: int


class SetAside(TypedDict):
    """The sheets and clocks of a fixture that was cleared or called off."""

    fixture: Key
    numbering: Number
    sheets: Sheets
    clocks: list[Number]


class Hall(TypedDict):
    """What a record does not tell. Fixtures are named by key."""

    tables: Table
    hours: Number
    drawn: bool
    started: bool
    # Raised whenever the teams get other numbers.
    numbering: Number
    # Minutes to appear, and for a match. 0 is no limit.
    appear: Number
    limit: Number
    # Each is [from, to]. One that is going on has only its start.
    pauses: Annotated[list[Annotated[list[Time], Len(1, 2)]], MaxLen(MOST_PAUSES)]
    # No fixture of a later round is called. Rounds run on from the groups into the knockout; 0 opens them all.
    open_round: Number
    postponed: list[Key]
    sittings: dict[Key, Sitting]
    calls: dict[Key, Call]
    signed: dict[Key, Signed]
    # The id of the table's own sheet for each of a fixture's matches. No correction takes one out of its place.
    sheets: dict[Key, Sheets]
    # In a diwaniya, the sheet that holds each score that was typed at the desk.
    papers: dict[Key, Sheets]
    # The seconds that each match had lasted when it last left its table.
    clocks: dict[Key, list[Number]]
    set_aside: list[SetAside]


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
        calls={},
        signed={},
        sheets={},
        papers={},
        clocks={},
        set_aside=[],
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
    # Its evening's revision, which is raised when a player is renamed, merged or erased.
    names_revision: int = 1
    # Its evening's key. Each table's card and each team's link follow from it.
    referee_key: str = ""

    @property
    def shown_revision(self) -> int:
        """Rises with every change to its record, the players' names included."""
        return self.revision + self.names_revision - 1

    def with_hall(self, **changes: Any) -> "Run":
        return replace(self, hall=cast("Hall", {**self.hall, **changes}))

    def with_entry(self, part: str, key: str, entry: object) -> "Run":
        """With this for one fixture, in one part of its hall."""
        hall: Any = self.hall
        return self.with_hall(**{part: hall[part] | {key: entry}})

    def without(self, key: str, *parts: str) -> "Run":
        """With one fixture taken out of these parts of its hall."""
        hall: Any = self.hall
        return self.with_hall(**{part: {k: entry for k, entry in hall[part].items() if k != key} for part in parts})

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

    def result_of(self, key: str) -> Result | None:
        return next((result for result in self.tournament.results if result.key == key), None)

    def set_aside_from(self, key: str) -> list[SetAside]:
        drawn = key, self.hall["numbering"]
        return [each for each in self.hall["set_aside"] if (each["fixture"], each["numbering"]) == drawn]

    def seated(self) -> list[tuple[int, str]]:
        """Each table that is in use, in order, with its fixture's key."""
        return sorted((sitting["table"], key) for key, sitting in self.hall["sittings"].items())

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

    def next_calls(self, most: int) -> list[Fixture]:
        return list(islice(self.waiting(), most))

    def is_held(self, fixture: Fixture) -> bool:
        return 0 < self.hall["open_round"] < self.round_of(fixture)

    def awaiting(self) -> dict[int, str]:
        """What each team that may yet get another fixture is waiting for."""
        if not self.progress.groups_over:
            return dict.fromkeys(range(1, len(self.tournament.teams) + 1), "groups_going")
        ties = [*(tie for ties in self.progress.bracket for tie in ties), *filter(None, [self.progress.play_off])]
        return {team: "opponent" for tie in ties if None in tie.entrants for team in tie.entrants if team}

    def is_out(self, team: int) -> bool:
        to_play = any(team in each.teams and not each.decided for each in self.progress.fixtures.values())
        return team in self.tournament.withdrawn or not (to_play or team in self.awaiting())

    def fixed_table(self, fixture: Fixture) -> int:
        """Or 0. If both teams have one, it is that of the team drawn first."""
        return next(filter(None, (self.tournament.teams[team - 1].table for team in sorted(fixture.teams))), 0)

    def seconds_between(self, since: float, until: float) -> float:
        """On the tournament's clock, which stands still in a pause."""
        pauses = ((pause[0], pause[1] if len(pause) > 1 else until) for pause in self.hall["pauses"])
        return until - since - sum(max(0.0, min(end, until) - max(start, since)) for start, end in pauses)


def set_aside(run: Run, key: str) -> Run:
    """The fixture's sheets stop counting, and it has none."""
    sheets, clocks = run.hall["sheets"].get(key, []), run.hall["clocks"].get(key, [])
    if any(sheets):
        earlier = SetAside(fixture=key, numbering=run.hall["numbering"], sheets=sheets, clocks=clocks)
        run = run.with_hall(set_aside=[*run.hall["set_aside"], earlier])
    return run.without(key, "sheets", "clocks", "signed")


def call_fixtures(run: Run, now: float) -> Run:
    """Decided fixtures leave their tables, and each free table takes the next fixture whose teams are both free."""
    fixtures = run.progress.fixtures
    for key in sorted({*run.hall["sheets"], *run.hall["clocks"], *run.hall["papers"]} - fixtures.keys()):
        run = set_aside(run, key).without(key, "papers")
    undecided = {key for key, fixture in fixtures.items() if not fixture.decided}
    run = run.with_hall(
        sittings={key: sitting for key, sitting in run.hall["sittings"].items() if key in undecided},
        signed={key: signed for key, signed in run.hall["signed"].items() if key in undecided},
        postponed=[key for key in run.hall["postponed"] if key in undecided],
    )
    if not run.hall["started"] or run.paused:
        return run
    seated = {key: Sitting(table=table, since=now, present=False) for key, table in _next_tables(run)}
    return run.with_hall(sittings=run.hall["sittings"] | seated)


def _next_tables(run: Run) -> Iterator[tuple[str, int]]:
    """A team with a fixed table has the first claim to it. Others get that table only when no other is free."""
    sittings, fixed = run.hall["sittings"], {team.table for team in run.tournament.teams}
    free = {*range(1, run.hall["tables"] + 1)} - {sitting["table"] for sitting in sittings.values()}
    busy = {team for key in sittings for team in run.progress.fixtures[key].teams}
    waiting: Iterable[Fixture] = takewhile(lambda fixture: not run.is_held(fixture), run.waiting())
    if any(fixed):
        waiting = sorted(waiting, key=lambda fixture: not run.fixed_table(fixture))
    for fixture in waiting:
        if not free:
            return
        if busy.isdisjoint(fixture.teams):
            table = run.fixed_table(fixture) or min(free - fixed or free)
            if table in free:
                free.remove(table)
                busy.update(fixture.teams)
                yield fixture.key, table
