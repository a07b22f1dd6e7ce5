"""Stores a change to a tournament: lock it, apply the change, call the next fixtures and bring the sheets into line."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Concatenate, ParamSpec

from sqlalchemy import delete, insert, select, update

from referee.rulings import Fault, Refusal
from scoring.play.matches.changes import add_hand
from scoring.play.refusals import Conflict, NotFound
from scoring.play.tournaments.changes import Changed, Moment, Note, open_sheet
from scoring.play.tournaments.hall import Run, call_fixtures
from scoring.play.tournaments.playing import InPlay
from scoring.play.tournaments.sheets import side_of_team
from scoring.storage.database import after_commit, db, new_id, transaction
from scoring.storage.diwaniyas import holding
from scoring.storage.evenings.store import store
from scoring.storage.keepers import grant, revoke, stop_others
from scoring.storage.models import keepers, matches, tournament_notes, tournaments
from scoring.storage.tournaments.rows import enrolled, save_record
from scoring.storage.tournaments.sheets import Sheets
from scoring.storage.tournaments.store import in_play, must_find, remember

MOST_CHANGES = 200_000
Facts = ParamSpec("Facts")
# A function of `play.tournaments.changes`, or one like them.
Change = Callable[Concatenate[Moment, Facts], Changed]


@dataclass(frozen=True, slots=True)
class Asker:
    role: str
    # The tag of the phone.
    by: str | None = None
    # It makes a retry harmless.
    request_id: str = field(default_factory=new_id)
    # What the asker saw, where that matters. A page gives only the numbering: a hall changes too often for more.
    revision: int | None = None
    numbering: int | None = None


def moment_of(run: Run, sheets: Sheets | None = None) -> Moment:
    @cache
    def playing(key: str) -> InPlay:
        found = in_play(run, [key])[key]
        if sheets and found.match:
            sheets.seen[found.match.id] = found.match
        return found

    return Moment(run, playing, time.time())


@contextmanager
def held(tournament_id: str) -> Iterator[Run]:
    """The second of two phones waits, and sees what the first did."""
    group_id = db.session.scalar(select(tournaments.c.group_id).where(tournaments.c.id == tournament_id))
    if group_id is None:
        raise NotFound("no_such_tournament")
    with holding(group_id):
        yield must_find(tournament_id)


def write(tournament_id: str, asker: Asker, change: Change[Facts], *facts: Facts.args, **more: Facts.kwargs) -> Run:
    with held(tournament_id) as run:
        if _is_retry(run, asker):
            return run
        moment = moment_of(run, sheets := Sheets(asker.by))
        changed = change(moment, *facts, **more)
        return _store(moment, *changed, asker, sheets) if changed else run


def _is_retry(run: Run, asker: Asker) -> bool:
    asked = tournament_notes.c.tournament_id == run.id, tournament_notes.c.request_id == asker.request_id
    if db.session.scalar(select(tournament_notes.c.revision).where(*asked)):
        return True
    if asker.revision not in (None, run.shown_revision):
        raise Conflict
    if asker.numbering not in (None, run.hall["numbering"]):
        raise Refusal(Fault("drawn_again"))
    if run.revision >= MOST_CHANGES:
        raise Refusal(Fault("too_many_changes", values={"most": MOST_CHANGES}))
    return False


def _store(moment: Moment, run: Run, note: Note, asker: Asker, sheets: Sheets) -> Run:
    before = moment.run
    if run.tournament.teams != before.tournament.teams:
        run = replace(run, tournament=enrolled(run.tournament, run.group_id))
    run = sheets.follow(before, call_fixtures(run, moment.now))
    run = replace(run, revision=before.revision + 1)
    state = {"revision": run.revision, "hall": run.hall, "changed_at": moment.now}
    state |= {} if run.tournament is before.tournament else {"record": save_record(run.tournament)}
    db.session.execute(update(tournaments).where(tournaments.c.id == run.id), state)
    facts = {**note.facts, "teams": list(note.teams), "numbering": run.hall["numbering"]}
    told = {"kind": note.kind, "facts": facts, "made_at": moment.now}
    asked = {"request_id": asker.request_id, "role": asker.role, "by": asker.by}
    db.session.execute(insert(tournament_notes), told | asked | {"tournament_id": run.id, "revision": run.revision})
    if run.tournament.name != before.tournament.name:
        store(run.evening_id, name=run.tournament.name)
    after_commit(partial(remember, run, moment.now))
    return run


def sheet_for(run: Run, key: str, asker: Asker, phone: str | None = None) -> str | None:
    """The id of the match that is to be played in this fixture, which is made if need be. The phone may score it."""
    if in_play(run, [key])[key].match is None:
        run = write(run.id, asker, open_sheet, key, new_id())
    match_id = run.sheet_in_play(key) if key in run.progress.fixtures else None
    if match_id and phone:
        with transaction():
            _leave_other_tables(run, key, phone)
            grant(phone, match_id)
    return match_id


def _leave_other_tables(run: Run, key: str, phone: str) -> None:
    """Players move from table to table. One who has moved on must not go on scoring where he sat before."""
    table = run.hall["sittings"][key]["table"] if key in run.hall["sittings"] else 0
    elsewhere = select(matches.c.id).where(matches.c.evening_id == run.evening_id, matches.c.table_number != table)
    finished = elsewhere.where(matches.c.id.not_in(run.sheets_in_play().values()))
    db.session.execute(delete(keepers).where(keepers.c.phone == phone, keepers.c.kept_id.in_(finished)))


def penalise(run: Run, asker: Asker, key: str, team: int, points: int, reason: str) -> None:
    """Takes points off a team, as an adjustment on the sheet in play."""
    with held(run.id) as latest:
        if _is_retry(latest, asker):
            return
        sheet_for(latest, key, replace(asker, request_id=new_id()))
        moment = moment_of(must_find(run.id), sheets := Sheets(asker.by))
        if (match := moment.playing(key).match) is None:
            raise Refusal(Fault("not_at_table"))
        sheets.write(match, add_hand({"adjust": {side_of_team(run.fixture(key), team): -points}, "reason": reason}))
        _store(moment, moment.run, Note("penalty", [team], {"points": points, "reason": reason}), asker, sheets)


@transaction()
def replace_links(run: Run, phone: str) -> None:
    """Every link but the watch link stops working, and so does every table's card."""
    db.session.execute(update(tournaments).where(tournaments.c.id == run.id).values(key=new_id()))
    revoke(run.id)
    grant(phone, run.id, run.evening_id)
    stop_others(phone, run.evening_id)
