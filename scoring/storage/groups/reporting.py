"""Stores the result of a match that was played without Qaid."""

from hashlib import sha256

from sqlalchemy import func, select

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.play.days import table_time
from scoring.play.evenings.stamps import TICK
from scoring.play.standings.reports import Report, reported_record
from scoring.storage.database import db
from scoring.storage.diwaniyas import Group, holding
from scoring.storage.evenings.store import create_evening
from scoring.storage.matches.store import create_match
from scoring.storage.models import entries, evenings, matches
from scoring.storage.players import group_names, seat_players


def add_result(group: Group, report: Report, request_id: str) -> str:
    """Returns the match's id. The same form, sent again, adds nothing; changed after going Back, it is another."""
    record, sheet = reported_record(report, group.rules_for(GAMES[report.game]))
    origin = sha256(f"{request_id} {report}".encode()).hexdigest()[:32]
    midnight = table_time(report.day, report.zone).timestamp()
    with holding(group.id):
        evening_id = _evening_of(group.id, midnight, report.zone)
        that_day = matches.c.evening_id == evening_id
        if sent := db.session.scalar(
            select(matches.c.id).join(entries).where(that_day, entries.c.request_id == origin)
        ):
            return str(sent)
        # It is stamped with its own day, so that it is not taken for the match that the table played last.
        last = db.session.scalar(select(func.max(matches.c.created_at)).where(that_day))
        stamp, seats = last + TICK if last else midnight, _seats(group.id, report)
        return create_match(record, sheet, group.id, evening_id, seats=seats, stamp=stamp, origin=origin)


def _seats(group_id: str, report: Report) -> list[str | None]:
    winners, losers = (
        [*known, *(seat_players(group_id, [name])[0] for name in typed)]
        for known, typed in zip(report.players, report.names, strict=True)
    )
    seats, names = [player for pair in zip(winners, losers, strict=True) for player in pair], group_names(group_id)
    for at, player in enumerate(seats):
        if player not in names:
            raise Refusal(Fault("no_such_player", "players"))
        if player in seats[:at]:
            raise Refusal(Fault("chosen_twice", "players", {"player": names[player]}))
    return seats


def _evening_of(group_id: str, midnight: float, zone: str) -> str:
    """A day's results share an evening. It is closed, so that tonight's play never joins it."""
    same = select(evenings.c.id).filter_by(group_id=group_id, created_at=midnight, zone=zone, closed=True, name="")
    evening_id: str | None = db.session.scalar(same.limit(1))
    return evening_id or create_evening(group_id, zone, closed=True, created_at=midnight)
