"""Keeps a tournament's matches in step with its record, within the transaction that changes it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from sqlalchemy import select

from referee.sheet import fold
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.sheets import by_side, lineup, new_record, towards_play, towards_result
from scoring.storage.database import db, new_id
from scoring.storage.matches.store import create_match, find_head, find_match
from scoring.storage.matches.writing import Request, write
from scoring.storage.models import groups


@dataclass(slots=True)
class Sheets:
    by: str | None
    # The heads that the change was decided on. If a table has saved since, the whole change is refused.
    seen: dict[str, Match] = field(default_factory=dict)

    def follow(self, before: Run, after: Run, reason: str) -> Run:
        """Returns the tournament with the ids of any sheets that were made for it."""
        old, sheets = before.hall["sheets"], dict(after.hall["sheets"])
        for key, ids in old.items():
            for match_id in ids:
                if match_id and match_id not in sheets.get(key, ()) and (match := self._head(after, match_id)):
                    self.bring(match, partial(towards_result, totals=None, reason=reason))
        # A typed score needs a sheet only where matches count towards ratings.
        rated = bool(db.session.scalar(select(groups.c.name).where(groups.c.id == after.group_id)))
        for key, fixture in after.progress.fixtures.items():
            if (key in sheets or (rated and fixture.scores)) and _facts(before, key) != _facts(after, key):
                ids = sheets.get(key, [])
                ids = [*ids, *[None] * (len(fixture.scores) - len(ids))]
                sheets[key] = [self._follow(after, fixture, at, each, rated, reason) for at, each in enumerate(ids)]
        return after.but(sheets=sheets)

    def _follow(
        self, run: Run, fixture: Fixture, at: int, match_id: str | None, rated: bool, reason: str
    ) -> str | None:
        scored, match = at < len(fixture.scores), self._head(run, match_id) if match_id else None
        sitting = run.hall["sittings"].get(fixture.key)
        if match is None:
            if not (rated if scored else match_id and not fixture.decided):
                return None
            match = _new_sheet(run, fixture, sitting["table"] if sitting else 1)
        if scored or fixture.decided:
            totals = by_side(fixture, fixture.scores[at]) if scored else None
            self.bring(match, partial(towards_result, totals=totals, reason=reason))
        else:
            self.bring(match, partial(towards_play, tournament=run.tournament, fixture=fixture))
            if sitting and sitting["table"] != match.table_number:
                self.write(self.seen.get(match.id, match), partial(_at_table, sitting["table"]))
        return match.id

    def _head(self, run: Run, match_id: str) -> Match | None:
        match = self.seen.get(match_id) or find_head(match_id)
        # An archive may name any match.
        return match if match and match.evening_id == run.evening_id else None

    def bring(self, match: Match, next_change: Callable[[Match], Change | None]) -> None:
        if match.standing.hands and not match.lines and (whole := find_match(match.id)):
            match = replace(match, lines=whole.lines)
        while change := next_change(match):
            match = self.write(match, change)

    def write(self, match: Match, change: Change) -> Match:
        request = Request(match.revision, new_id(), by=self.by, overrules=True)
        match = self.seen[match.id] = write(match.id, request, change).match
        return match


def _at_table(table: int, match: Match) -> tuple[Match, Entry]:
    return replace(match, table_number=table), Entry("table")


def _facts(run: Run, key: str) -> object:
    """All that a fixture's sheets depend on."""
    if (fixture := run.progress.fixtures.get(key)) is None:
        return None
    teams = [run.tournament.teams[team - 1] for team in fixture.teams]
    sitting = run.hall["sittings"].get(key)
    return fixture, teams, run.hall["sheets"].get(key), sitting and sitting["table"]


def _new_sheet(run: Run, fixture: Fixture, table: int) -> Match:
    record, seated = new_record(run.tournament, fixture), lineup(run.tournament, fixture)["seated"]
    seats = [player.id if player else None for player in seated] if any(seated) else []
    match = find_head(create_match(record, fold(record), run.group_id, run.evening_id, seats=seats, table_number=table))
    assert match
    return match
