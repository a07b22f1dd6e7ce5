"""Creating a tournament and reading it. Changes go through `writing`."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, func, insert, or_, select

from referee.games import GAMES
from referee.sides import SIDES, Score
from scoring.cache import cached
from scoring.formats.stored_rows import load_standing
from scoring.formats.tournaments import Penalty, Tournament
from scoring.play.days import DEFAULT_ZONE
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.play.tournaments.hall import Hall, Run
from scoring.play.tournaments.playing import InPlay
from scoring.play.tournaments.progress import progress_of, unchecked_progress
from scoring.play.tournaments.sheets import has_begun, recorded_totals
from scoring.storage.database import as_json, db, in_batches, new_id, transaction
from scoring.storage.diwaniyas import create_group, holding
from scoring.storage.evenings.store import create_evening
from scoring.storage.keepers import grant, held_by
from scoring.storage.matches.store import heads_from, match_from
from scoring.storage.models import entries, evenings, lines, matches, tournament_notes, tournaments
from scoring.storage.players import names_of
from scoring.storage.quota import charge
from scoring.storage.tournaments.rows import enrolled, load_record, save_record
from scoring.wording.hands import FROM_PAPER

_STAMP = select(*tournaments.c["id", "key", "changed_at"], *evenings.c["revision", "key"]).join(evenings)
_BY_ID = _STAMP.where(tournaments.c.id == bindparam("id"))
_BY_EVENING = _STAMP.where(tournaments.c.evening_id == bindparam("id"))
# For its players' rows.
_BYTES_A_TEAM = 500


@transaction()
def create_tournament(
    tournament: Tournament,
    hall: Hall,
    phone: str | None = None,
    group_id: str | None = None,
    zone: str = DEFAULT_ZONE,
    tournament_id: str | None = None,
) -> str:
    """In this diwaniya, or else in a group of its own. The phone becomes its organiser."""
    progress_of(tournament)
    tournament_id, now = tournament_id or new_id(), time.time()
    group_id = group_id or create_group()
    with holding(group_id):
        record = save_record(enrolled(tournament, group_id))
    charge(_BYTES_A_TEAM * len(tournament.teams) + len(as_json(record)))
    evening_id = create_evening(group_id, zone, name=tournament.name, roster={"tournament": True})
    ids = {"id": tournament_id, "key": new_id(), "group_id": group_id, "evening_id": evening_id}
    state = {"revision": 1, "record": record, "hall": hall}
    db.session.execute(insert(tournaments), ids | state | {"created_at": now, "changed_at": now})
    note = {"tournament_id": tournament_id, "revision": 1, "request_id": new_id(), "kind": "create", "facts": {}}
    db.session.execute(insert(tournament_notes), note | {"role": "organiser" if phone else "program", "made_at": now})
    if phone:
        grant(phone, tournament_id, evening_id)
    return tournament_id


def find_run(tournament_id: str) -> Run | None:
    return _run_at(db.session.execute(_BY_ID, {"id": tournament_id}).first())


def run_of_evening(evening_id: str) -> Run | None:
    return _run_at(db.session.execute(_BY_EVENING, {"id": evening_id}).first())


def must_find(tournament_id: str) -> Run:
    if (run := find_run(tournament_id)) is None:
        raise NotFound("no_such_tournament")
    return run


def _run_at(stamp: Any) -> Run | None:
    """Every table of a hall asks about the same tournament, so each process works it out once for each change."""

    def read() -> Run | None:
        if (stored := db.session.execute(select(tournaments).where(tournaments.c.id == stamp.id)).first()) is None:
            return None
        # A result changes no name, and a large hall has a thousand to read.
        seats = [player for team in stored.record["teams"] for player in team["seats"]]
        names = cached(("entrants", stamp.id), (stamp.revision, seats), lambda: names_of(seats))
        tournament = load_record(stored.record, names)
        ids = stored.id, stored.key, stored.group_id, stored.evening_id
        return Run(*ids, stored.revision, tournament, unchecked_progress(tournament), stored.hall, *stamp[-2:])

    return cached(("tournament", stamp.id), tuple(stamp), read) if stamp else None


def remember(run: Run, changed_at: float) -> None:
    """Spares the next reader the work that the writer has just done."""
    cached(("tournament", run.id), (run.id, run.key, changed_at, run.names_revision, run.referee_key), lambda: run)


def _sheets(run: Run, match_ids: Iterable[str]) -> ColumnElement[bool]:
    return matches.c.id.in_(list(match_ids)) & (matches.c.evening_id == run.evening_id)


def in_play(run: Run, keys: Iterable[str] | None = None) -> dict[str, InPlay]:
    """These fixtures with their sheets, or else all that the desk shows, by table."""
    now = time.time()
    if keys is None:
        keys = [*(key for _, key in run.seated()), *run.hall["postponed"], *run.sheets_in_play()]
        keys += [key for key in run.hall["calls"] if key in run.progress.fixtures]
    found = {key: InPlay(run, run.fixture(key), None, now) for key in keys}
    wanted = {match_id: key for key in found if (match_id := run.sheet_in_play(key))}
    if not wanted:
        return found
    teams = (run.tournament.teams[team - 1] for key in wanted.values() for team in found[key].fixture.teams)
    names = {
        player: name for team in teams for player, name in zip(team.player_ids, team.players, strict=False) if player
    }
    for stored in db.session.execute(select(matches).where(_sheets(run, wanted))).all():
        each = replace(found[wanted[stored.id]], match=match_from(stored, names))
        found[each.fixture.key] = replace(each, hand_at=_last_hand_at(stored.id)) if each.over_time else each
    return found


def _last_hand_at(match_id: str) -> float:
    """When the last hand of cards that is still on the sheet was played, or 0."""
    added = (entries.c.match_id == lines.c.match_id) & (entries.c.place == lines.c.place) & (entries.c.kind == "add")
    query = select(lines.c.hand, entries.c.made_at).join_from(lines, entries, added).where(lines.c.match_id == match_id)
    return max((at for hand, at in db.session.execute(query) if not hand.keys() & {"adjust", "redeal"}), default=0)


def totals_in_play(run: Run) -> dict[str, Score]:
    """Only the score of each sheet in play that has one, by fixture: all that a spectator is shown."""
    keys, game = {match_id: key for key, match_id in run.sheets_in_play().items()}, GAMES[run.tournament.game]
    query = select(matches.c.id, matches.c.standing, matches.c.setup["stopped"]).where(_sheets(run, keys))
    found = db.session.execute(query) if keys else ()
    return {
        keys[match_id]: recorded_totals(load_standing(game, standing), stopped)
        for match_id, standing, stopped in found
        if standing["hands"] or standing["ending"]
    }


def sheets_of(run: Run, match_ids: Iterable[str | None]) -> dict[str, Match]:
    """The heads of those on which anything was played."""
    found = (
        match
        for batch in in_batches(filter(None, match_ids))
        for match in heads_from(db.session.execute(select(matches).where(_sheets(run, batch))).all())
    )
    return {match.id: match for match in found if has_begun(match)}


def with_penalties(run: Run) -> Tournament:
    """Its record, with the points that were taken off on its fixtures' sheets."""
    keys = {match_id: key for key, ids in run.hall["sheets"].items() for match_id in ids}
    taken = lines.c.hand["adjust"].as_string().is_not(None), matches.c.evening_id == run.evening_id
    query = select(lines.c.match_id, lines.c.hand).join(matches).where(*taken)
    penalties = list(run.tournament.penalties)
    for match_id, hand in db.session.execute(query.order_by(matches.c.created_at, lines.c.place)):
        if match_id in keys and hand.get("reason") != FROM_PAPER:
            fixture = run.fixture(keys[match_id])
            for side, team in zip(SIDES, sorted(fixture.teams), strict=True):
                if (points := -hand["adjust"].get(side, 0)) > 0:
                    penalties.append(Penalty(fixture.phase, fixture.teams, team, points, hand.get("reason", "")))
    return replace(run.tournament, penalties=tuple(penalties))


def history(tournament_id: str, most: int, skip: int = 0) -> list[Any]:
    """The latest first."""
    told = tournament_notes.c.tournament_id == tournament_id, tournament_notes.c.kind != "sheet"
    query = select(tournament_notes).where(*told).order_by(tournament_notes.c.revision.desc())
    return list(db.session.execute(query.limit(most).offset(skip)))


def _listed(which: ColumnElement[bool], most: int) -> list[Row[Any]]:
    named = (tournaments.c.record[name].as_string().label(name) for name in ("name", "game"))
    query = select(*tournaments.c["id", "changed_at"], *named).where(which).order_by(tournaments.c.changed_at.desc())
    return list(db.session.execute(query.limit(most)))


def tournaments_of_phone(phone: str, most: int) -> list[Row[Any]]:
    """Those that this phone organises or referees, the last one played first."""
    return _listed(or_(*(column.in_(held_by(phone)) for column in tournaments.c["id", "evening_id", "group_id"])), most)


def tournaments_of(group_id: str, most: int) -> list[Row[Any]]:
    return _listed(tournaments.c.group_id == group_id, most)


def last_played(run: Run) -> tuple[float, str]:
    """When its latest result was entered, or else when it was made, and its time zone."""
    told = tournament_notes.c.tournament_id == run.id, tournament_notes.c.kind.in_(("create", "result", "confirm"))
    latest = select(func.max(tournament_notes.c.made_at)).where(*told).scalar_subquery()
    at, zone = db.session.execute(select(latest, evenings.c.zone).where(evenings.c.id == run.evening_id)).one()
    return at or time.time(), zone
