"""A tournament's places on the ladder of access.

The organiser stands where a group's keeper does, and a diwaniya's keepers organise its tournaments. The head referee
keeps the tournament's evening. A table's card makes a scorer at that table. A team's link, or its code,
confirms for that team and does nothing else.
"""

import hmac
from hashlib import sha256
from uuid import uuid4

from flask import request, session

from scoring.formats.tournaments import Team
from scoring.play.refusals import NotFound
from scoring.play.tournaments.hall import Run
from scoring.storage.keepers import Rung, keeps
from scoring.storage.tournaments.store import must_find
from scoring.storage.tournaments.writing import Asker
from scoring.web.access import WrongKey, is_id, rung_in
from scoring.web.forms import phone_tag, read_request_id
from scoring.web.visitor import phone

ORGANISER, REFEREE = Rung.GROUP_KEEPER, Rung.EVENING_KEEPER


def watched_run(tournament_id: str) -> Run:
    if not is_id(tournament_id):
        raise NotFound("no_such_tournament")
    return must_find(tournament_id)


def rung_of(run: Run, table: int | None = None) -> Rung:
    return ORGANISER if "phone" in session and keeps(session["phone"], run.id) else rung_in(run.evening_id, table)


def run_to_manage(tournament_id: str, least: Rung = ORGANISER) -> Run:
    run = watched_run(tournament_id)
    if rung_of(run) < least:
        raise WrongKey
    return run


def card_key(referee_key: str, table: int) -> str:
    """It follows from the key above it, so replacing that one voids every card."""
    return hmac.new(referee_key.encode(), f"table {table}".encode(), "sha256").hexdigest()[:32]


def team_key(referee_key: str, team: Team) -> str:
    return team.token + hmac.new(referee_key.encode(), f"team {team.token}".encode(), "sha256").hexdigest()[:24]


def code_of(team_key: str) -> str:
    """Four digits, for a team that confirms on the scorer's phone."""
    return f"{int(team_key[8:], 16) % 10_000:04}"


def asker(rung: Rung) -> Asker:
    """Who sent this request, and what his form says that he saw."""
    role = {ORGANISER: "organiser", REFEREE: "referee"}.get(rung, "table")
    return Asker(role, phone_tag(), form_id(), numbering=request.form.get("numbering", type=int))


def form_id() -> str:
    """The same for a form that is sent twice, but not for one that Back brought up and that was then changed."""
    given = read_request_id(request.form.get("request_id") or uuid4().hex)
    typed = [field for field in request.form.items(multi=True) if field[0] != "csrf_token"]
    files = [upload.filename for upload in request.files.values()]
    return sha256(ascii([phone(), given, request.path, typed, files]).encode()).hexdigest()[:32]
