"""Reads what is stored in the form in which matches are recognised."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any

from sqlalchemy import select

from referee.record import REPORTED
from referee.sides import Score
from scoring.play.days import moment_of
from scoring.play.matches.match import seats_at
from scoring.storage.database import db, in_batches
from scoring.storage.keepers import held_by
from scoring.storage.models import entries, evenings, groups, lines, matches, players
from scoring.storage.transfer.bearers import Bearers
from scoring.storage.transfer.likeness import Likeness, course_of, likeness, sides_of
from scoring.storage.transfer.pairing import Stored


def groups_of_keeper(phone: str) -> dict[str, str]:
    """Their names by id, without the demonstration."""
    his = select(groups.c.id, groups.c.name).where(groups.c.id.in_(held_by(phone)), ~groups.c.invented)
    return dict(db.session.execute(his).all())


def stored_in(group_ids: Sequence[str], but: frozenset[str] = frozenset()) -> tuple[list[Stored], Bearers]:
    """The matches of these groups, without those whose ids are in `but`, and their players' names."""
    theirs = matches.c.group_id.in_(group_ids)
    named = db.session.execute(select(players).where(players.c.group_id.in_(group_ids)).order_by(players.c.id)).all()
    names = {each.id: each.name for each in named}
    ids = db.session.scalars(select(matches.c.id).where(theirs).order_by(matches.c.created_at, matches.c.id)).all()
    stored = [each for batch in in_batches(each for each in ids if each not in but) for each in _stored(batch, names)]
    return stored, Bearers([[each.name, *each.former_names] for each in named])


def copy_of(original: str, group_id: str) -> str:
    """The id of an archive's item in another group. It is the same each time, so that a later import finds it."""
    return sha256(f"{group_id} {original}".encode()).hexdigest()[:32]


def _stored(ids: Sequence[str], names: Mapping[str, str]) -> Iterator[Stored]:
    running = defaultdict(list)
    totals = select(lines.c.match_id, lines.c.scored["totals"]).where(lines.c.match_id.in_(ids))
    for match_id, pair in db.session.execute(totals.order_by(lines.c.match_id, lines.c.place)):
        running[match_id].append(pair)
    seatings: dict[str, list[Any]] = defaultdict(list)
    reseated = select(entries.c.match_id, entries.c.before["seats"]).where(entries.c.kind == "setup")
    for match_id, seats in db.session.execute(reseated.where(entries.c.match_id.in_(ids))):
        seatings[match_id] += [seats] * bool(seats)
    first = (entries.c.match_id == matches.c.id) & (entries.c.revision == 1)
    heads = select(matches, evenings.c.zone, entries.c.request_id, entries.c.after["totals"].label("first_totals"))
    heads = heads.join_from(matches, evenings).join(entries, first).where(matches.c.id.in_(ids))
    for head in db.session.execute(heads.order_by(matches.c.created_at, matches.c.id)):
        arrived_with = Score.read(head.first_totals)
        brought = arrived_with.ahead is not None or is_reported(head.setup)
        now = likeness_of(head._mapping, running[head.id], names, head.zone, head.request_id, brought=brought)
        looks = [now]
        if head.revision > 1:
            # A file may be older than a correction of the match's hands or date.
            looks += [now._replace(course=(arrived_with,))] * brought
            looks += [now._replace(when=moment_of(None, head.created_at, head.zone))] * bool(head.setup["played_at"])
        # It may be older than a correction of the players too, or name those who sat down before a substitute.
        seatings[head.id] += [seats_at(head.setup["seats"], gone, 0)] if (gone := head.setup.get("replaced")) else []
        looks += [now._replace(players=sides_of([names.get(at, "") for at in seats])) for seats in seatings[head.id]]
        yield Stored(head.id, head.group_id, head.evening_id, brought, looks)


def is_reported(setup: Mapping[str, Any]) -> bool:
    return bool((setup.get("stopped") or {}).get("reason") == REPORTED)


def likeness_of(
    match: Mapping[Any, Any],
    running: Sequence[Sequence[int]],
    names: Mapping[str, str],
    zone: str,
    origin: str,
    *,
    brought: bool,
) -> Likeness:
    """`match` is a row of `matches`. If it was `brought` in with no date, nobody knows when it was played.

    `origin` is its first entry's request id, which for one that came from an export is the id that it had there.
    """
    setup = match["setup"]
    return likeness(
        match["game"],
        course_of(Score.read(setup["start"]), (Score(*pair) for pair in running)),
        over=match["standing"]["ending"] is not None,
        when=None if brought and not setup["played_at"] else moment_of(setup["played_at"], match["created_at"], zone),
        players=[names.get(player, "") for player in setup["seats"]],
        teams=setup["teams"],
        winner=match["standing"]["winner"],
        friendly=bool(setup.get("friendly")),
        ids=(match["id"], origin),
    )
