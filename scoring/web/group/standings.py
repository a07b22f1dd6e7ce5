"""A phone's diwaniyas, and what anyone with a group's link sees: standings, players, partnerships, the past."""

from functools import partial
from typing import Literal

from flask import Blueprint, request, session, url_for
from werkzeug import Response

from referee.games import GAMES
from referee.rulings import Fault
from scoring.formats.shapes import Shape
from scoring.play.standings.awards import latest_won
from scoring.play.standings.careers import best_pairs, by_merit
from scoring.play.standings.ledger import ladder, latest_promotions
from scoring.play.standings.ratings import RANKS
from scoring.printing.standings.wording import as_text
from scoring.storage.diwaniyas import create_diwaniya, diwaniyas_of, unnamed_of
from scoring.storage.evenings.store import going_evening
from scoring.storage.groups.past import match_count, past_evenings, past_matches
from scoring.storage.groups.standings import career_of
from scoring.storage.players import group_names
from scoring.web.access import must_belong, watched, watched_group
from scoring.web.forms import paged
from scoring.web.group.pages import (
    asked_view,
    champions,
    count_up,
    group_page,
    promoted_by,
    sent_name,
    today,
    worded,
)
from scoring.web.printouts import asked_options, printout
from scoring.web.replies import refusals_on, see_other
from scoring.web.templating import page
from scoring.web.visitor import phone

pages = Blueprint("groups", __name__)
FEW = 5
_GAME = Shape({"game": Literal[*GAMES]})


@pages.after_request
def _remember(response: Response) -> Response:
    group_id = (request.view_args or {}).get("group_id")
    if group_id and response.status_code == 200 and session.get("diwaniya") != group_id:
        session["diwaniya"] = group_id
    return response


@pages.app_template_global()
def diwaniya_url(group_id: str) -> str:
    """The way back to the group's page, for a phone that came from it. Nobody else may learn its address."""
    return url_for("groups.home", group_id=group_id) if session.get("diwaniya") == group_id else ""


@pages.get("/groups")
def mine(faults: tuple[Fault, ...] = ()) -> str:
    unnamed = [(each, match_count(each.id), group_names(each.id)) for each in unnamed_of(phone(), FEW)]
    return page("group/mine.html", diwaniyas=diwaniyas_of(phone()), unnamed=unnamed, faults=faults)


@pages.post("/groups")
def create() -> Response:
    with refusals_on(mine):
        name = sent_name()
    return see_other("groups.home", group_id=create_diwaniya(phone(), name))


@pages.get("/g/<group_id>")
def home(group_id: str) -> str:
    group = watched_group(group_id)
    view, names = asked_view(group, in_season=True), group_names(group.id)
    standings = worded(group, view)
    over = [season for season in view.seasons if season.is_over_season(today())]
    return group_page(
        "home",
        group,
        view.game,
        view=view,
        standings=standings,
        text=as_text(standings),
        ladder=ladder(view.ledger, names),
        promotions=[each for each in latest_promotions(view.all_time) if view.period.holds(each["day"])],
        pairs=best_pairs(view.ledger, names),
        awards=latest_won(view.ledger["awards"]),
        roll=[(each, crowned) for each in over[:FEW] if (crowned := champions(group.id, each, [view.game.name]))],
        evenings=past_evenings(group.id, FEW),
        going=going_evening(phone(), group.id, as_keeper=True),
    )


@pages.get("/g/<group_id>/standings.<any(pdf,png,txt):ending>")
def printed(group_id: str, ending: str) -> Response:
    """An unknown game is refused, where a page would show another."""
    group = watched_group(group_id)
    view = asked_view(group, _GAME.read({"game": request.args.get("game") or None}).get("game"))
    name, standings = f"qaid-standings-{view.game.name}.{ending}", worded(group, view)
    if ending == "pdf":
        return printout(name, "standings_pdf", standings, asked_options())
    if ending == "png":
        return printout(name, "standings_picture", standings)
    return Response(as_text(standings) + "\n", mimetype="text/plain")


@pages.get("/g/<group_id>/p/<player>")
@pages.get("/g/<group_id>/p/<player>/<partner>")
def career(group_id: str, player: str, partner: str | None = None) -> str:
    group, people = watched_group(group_id), [player, partner] if partner else [player]
    must_belong(group, *people)
    view = asked_view(group)
    record = career_of(group.id, view.game.name, view.period, people)
    return group_page(
        "career",
        group,
        view.game,
        view=view,
        people=people,
        career=record,
        partners=by_merit(record.partners),
        rivals=sorted(record.rivals.items(), key=lambda each: -each[1]["played"]),
        awards=[each for each in latest_won(view.ledger["awards"]) if set(people) <= set(each[1]["holders"])],
    )


@pages.get("/g/<group_id>/<any(evenings,matches):kind>")
def past(group_id: str, kind: str) -> str:
    group = watched_group(group_id)
    count_up(group.id)
    found, older = paged(partial(past_evenings if kind == "evenings" else past_matches, group.id))
    return group_page("past", group, kind=kind, past=found, older=older)


@pages.get("/w/<match_id>/promotions")
def promotions(match_id: str) -> str:
    """A fragment for a finished match. It names only those who sat in it, and never their group."""
    match = watched(match_id, lines=False)
    promoted = [(player.name, rank) for player, rank in promoted_by(match)]
    return page("group/promotions.html", match, promoted=promoted, RANKS=RANKS)
