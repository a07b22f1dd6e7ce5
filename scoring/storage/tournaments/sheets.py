"""Locks, sets aside and reopens a tournament's sheets, within the transaction that changes its record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from referee.sheet import fold
from referee.sides import Score
from scoring.play.matches.agreements import agree
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match
from scoring.play.people import Player
from scoring.play.refusals import Conflict
from scoring.play.tournaments.fixtures import Fixture
from scoring.play.tournaments.hall import Run
from scoring.play.tournaments.sheets import (
    by_desk,
    by_side,
    final_totals,
    is_abandoned,
    lineup,
    new_record,
    team_names,
    towards_paper,
    towards_play,
    towards_rest,
)
from scoring.storage.database import new_id
from scoring.storage.diwaniyas import is_diwaniya
from scoring.storage.matches.store import create_match, find_head, with_lines
from scoring.storage.matches.writing import Request, write

Ids = list[str | None]


@dataclass(slots=True)
class Sheets:
    by: str | None
    # The heads that the change was decided on. If a table has saved since, the whole change is refused.
    seen: dict[str, Match] = field(default_factory=dict)

    def follow(self, before: Run, after: Run) -> Run:
        """Returns the tournament with the ids of any sheets that were made for it."""
        for match_id in sorted(_placed(before) - _placed(after)):
            if match := self._find(after, match_id):
                self._bring(match, partial(towards_rest, counts=False))
        # A typed score needs a sheet only where matches count towards ratings.
        rated = is_diwaniya(after.group_id)
        sheets, papers = dict(after.hall["sheets"]), dict(after.hall["papers"])
        for key, fixture in after.progress.fixtures.items():
            has_sheets = key in sheets or key in papers or (rated and fixture.scores)
            if has_sheets and _facts(before, key) != _facts(after, key):
                followed = [self._follow(before, after, fixture, at, rated) for at in range(fixture.best_of)]
                for by_fixture, ids in zip((sheets, papers), zip(*followed, strict=True), strict=True):
                    if any(ids):
                        by_fixture[key] = list(ids[: max(at for at, each in enumerate(ids, 1) if each)])
        return after.with_hall(sheets=sheets, papers=papers)

    def _follow(self, before: Run, run: Run, fixture: Fixture, at: int, rated: bool) -> tuple[str | None, str | None]:
        """The ids of the table's sheet and of the desk's for one match. At most one of them counts."""
        own_id, paper_id = (_id_at(ids.get(fixture.key, []), at) for ids in (run.hall["sheets"], run.hall["papers"]))
        own, paper, score = self._find(run, own_id), self._find(run, paper_id), _score(run, fixture.key, at)
        seated, counts = lineup(run.tournament, fixture), False
        if own_id and own_id == run.sheet_in_play(fixture.key):
            own = self._in_play(own or _new_sheet(run, fixture, seated), run, fixture)
        elif own:
            confirmed = own.setup["locked"] == "sheet" and not own.setup["friendly"]
            stands = confirmed and score == _score(before, fixture.key, at)
            counts = score is not None and (stands or (score == final_totals(own) and not is_abandoned(own)))
            own = self._bring(own, partial(towards_rest, counts=counts))
            seated = own.credited if own.standing.hands and any(own.credited) else seated
        if rated and score is not None and not counts:
            paper = self._bring(
                paper or _new_sheet(run, fixture, seated), partial(towards_paper, totals=score, seated=seated)
            )
        elif paper:
            paper = self._bring(paper, partial(towards_rest, counts=False))
        names = team_names(run.tournament, fixture)
        for match in filter(None, (own, paper)):
            if match.setup["teams"] != names:
                self.write(match, by_desk(agree(teams=names)))
        return own.id if own else None, paper.id if paper else None

    def _in_play(self, match: Match, run: Run, fixture: Fixture) -> Match:
        match = self._bring(match, partial(towards_play, tournament=run.tournament, fixture=fixture))
        sitting = run.hall["sittings"].get(fixture.key)
        if sitting and sitting["table"] != match.table_number:
            return self.write(match, partial(_at_table, sitting["table"]))
        return match

    def _find(self, run: Run, match_id: str | None) -> Match | None:
        head = (self.seen.get(match_id) or find_head(match_id)) if match_id else None
        # An archive may name any match.
        if head is None or head.evening_id != run.evening_id:
            return None
        if (match := with_lines(head) if head.standing.hands else head) is None:
            raise Conflict
        return match

    def _bring(self, match: Match, next_change: Callable[[Match], Change | None]) -> Match:
        while change := next_change(match):
            match, last = self.write(match, by_desk(change)), match
            assert match.revision > last.revision, "a change that changes nothing would be asked for again"
        return match

    def write(self, match: Match, change: Change) -> Match:
        request = Request(match.revision, new_id(), by=self.by, overrules=True)
        match = self.seen[match.id] = write(match.id, request, change).match
        return match


def _at_table(table: int, match: Match) -> tuple[Match, Entry]:
    return replace(match, table_number=table), Entry("table")


def _id_at(ids: Ids, at: int) -> str | None:
    return ids[at] if at < len(ids) else None


def _score(run: Run, key: str, at: int) -> Score | None:
    fixture = run.progress.fixtures.get(key)
    return by_side(fixture, fixture.scores[at]) if fixture and at < len(fixture.scores) else None


def _placed(run: Run) -> set[str]:
    """The sheets that belong to a fixture."""
    return {each for part in (run.hall["sheets"], run.hall["papers"]) for ids in part.values() for each in ids if each}


def _facts(run: Run, key: str) -> object:
    """All that a fixture's sheets depend on."""
    if (fixture := run.progress.fixtures.get(key)) is None:
        return None
    teams = [run.tournament.teams[team - 1] for team in fixture.teams]
    sitting = run.hall["sittings"].get(key)
    return fixture, teams, run.tournament.rules, run.hall["sheets"].get(key), sitting and sitting["table"]


def _new_sheet(run: Run, fixture: Fixture, seated: Sequence[Player | None]) -> Match:
    record, sitting = new_record(run.tournament, fixture), run.hall["sittings"].get(fixture.key)
    seats, table = [player.id if player else None for player in seated], sitting["table"] if sitting else 1
    match = find_head(create_match(record, fold(record), run.group_id, run.evening_id, seats=seats, table_number=table))
    assert match
    return match
