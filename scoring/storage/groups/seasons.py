"""The periods that a group's keeper has named."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, select, update

from referee.rulings import Fault, Refusal
from scoring.play.refusals import NotFound
from scoring.play.standings.periods import MOST_SEASONS, Season, new_among, period_of
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import holding
from scoring.storage.models import groups, ledgers


def seasons_of(group_id: str) -> list[Season]:
    return db.session.scalar(select(groups.c.seasons).where(groups.c.id == group_id)) or []


def save_season(group_id: str, season_id: str | None, name: str, first_day: str, last_day: str) -> None:
    """Without an id it is a new one, unless one of that name has some of its days, as after going Back to its form."""
    with holding(group_id):
        stored = seasons_of(group_id)
        overlapping = (each for each in stored if each["first_day"] <= last_day and first_day <= each["last_day"])
        season_id = season_id or next((each["id"] for each in overlapping if each["name"] == name), None)
        season = Season(id=season_id or new_id(), name=name, first_day=first_day, last_day=last_day)
        others = [each for each in stored if each["id"] != season_id]
        if season_id and others == stored:
            raise NotFound("no_such_season")
        for twin in (each for each in others if period_of(each).key == period_of(season).key):
            raise Refusal(Fault("season_has_those_days", "last_day", {"season": twin["name"]}))
        if len(others) >= MOST_SEASONS:
            raise Refusal(Fault("too_many_seasons", "name", {"most": MOST_SEASONS}))
        _store(group_id, stored, [*others, season])


def join_seasons(group_id: str, brought: Sequence[Season]) -> None:
    """Adds those of an archive's seasons that are new. A stored one keeps its name and dates."""
    with holding(group_id):
        stored = seasons_of(group_id)
        _store(group_id, stored, [*stored, *new_among(stored, brought)])


def remove_seasons(group_id: str, season_ids: Collection[str]) -> None:
    with holding(group_id):
        stored = seasons_of(group_id)
        _store(group_id, stored, [each for each in stored if each["id"] not in season_ids])


def _store(group_id: str, before: Sequence[Season], after: Sequence[Season]) -> None:
    db.session.execute(update(groups).where(groups.c.id == group_id).values(seasons=after))
    unused = {period_of(each).key for each in before} - {period_of(each).key for each in after}
    db.session.execute(delete(ledgers).where(ledgers.c.group_id == group_id, ledgers.c.period.in_(unused)))
