"""A diwaniya's seasons and its roll of honour."""

from functools import partial

from flask import Blueprint, request
from werkzeug import Response

from referee.games import GAMES
from referee.rulings import Fault, Refusal
from scoring.play.refusals import NotFound
from scoring.play.standings.periods import Period, latest_first, ramadans
from scoring.storage.diwaniyas import Group
from scoring.storage.groups.seasons import remove_seasons, save_season, seasons_of
from scoring.web.access import group_to_manage, watched_group
from scoring.web.group.pages import champions, count_up, go_to, group_page, read_days, sent_name, today
from scoring.web.replies import refusals_on
from scoring.web.visitor import translator_for

pages = Blueprint("seasons", __name__)


def _ramadans(group: Group) -> list[Period]:
    """This or the next, and the last, unless a season has most of its days already."""
    named, say = latest_first(seasons_of(group.id)), translator_for().say
    return [
        Period(first.isoformat(), last.isoformat(), name=say("season.ramadan", year=str(year)))
        for year, first, last in ramadans(today())
        if not any(each.is_about(first, last) for each in named)
    ]


@pages.get("/g/<group_id>/seasons")
def listed(group_id: str) -> str:
    group = watched_group(group_id)
    count_up(group.id)
    seasons = latest_first(seasons_of(group.id))
    roll = [(season, champions(group.id, season, GAMES)) for season in seasons if season.is_over_season(today())]
    unfinished = [season for season in reversed(seasons) if not season.is_over_season(today())]
    return group_page("seasons", group, roll=roll, unfinished=unfinished, offers=_ramadans(group))


@pages.route("/g/<group_id>/season", methods=["GET", "POST"])
def edit(group_id: str) -> Response | str:
    """The season that `id` names, or a new one. The address may offer its name and dates."""
    group, season_id = group_to_manage(group_id), request.args.get("id")
    stored = next((each for each in seasons_of(group.id) if each["id"] == season_id), None)
    if season_id and stored is None:
        raise NotFound("no_such_season")
    form = partial(group_page, "season", group, season_id=season_id, given=request.form or stored or request.args)
    if request.method != "POST":
        return form()
    with refusals_on(form):
        name, (first, last) = sent_name(), read_days(request.form, "first_day", "last_day")
        if not (first and last):
            raise Refusal(Fault("needs_both_days", "last_day"))
        save_season(group.id, season_id, name, first, last)
    return go_to(".listed", group)


@pages.post("/g/<group_id>/season/delete")
def delete(group_id: str) -> Response:
    group = group_to_manage(group_id)
    remove_seasons(group.id, [request.form.get("id", "")])
    return go_to(".listed", group)
