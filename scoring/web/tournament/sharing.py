"""A tournament's links and printouts, and deleting it."""

from functools import partial

from flask import Blueprint, current_app, request, url_for
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.play.days import moment_of
from scoring.printing.tournaments.orders import Order
from scoring.storage.keepers import admit
from scoring.storage.tournaments.store import last_played, with_penalties
from scoring.storage.tournaments.writing import replace_links
from scoring.storage.transfer.erasing import delete_tournament
from scoring.web.access import WrongKey, same_key
from scoring.web.group.pages import rewrite
from scoring.web.live import links
from scoring.web.live.codes import pair_tv
from scoring.web.printouts import asked_options, printout
from scoring.web.replies import refusals_on
from scoring.web.tournament import access
from scoring.web.tournament.access import ORGANISER, REFEREE, run_to_manage, rung_of, watched_run
from scoring.web.tournament.pages import run_page, to_page
from scoring.web.visitor import language, phone

pages = Blueprint("tournament_links", __name__, url_prefix="/t/<tournament_id>")
# With more fixtures or tables than this, a printout is long work.
_MOST_OF_SHORT = 40


@pages.get("/keep/<key>")
def keep(tournament_id: str, key: str) -> Response:
    """The organiser's link and the head referee's. The redirect takes the key out of the address bar."""
    run = watched_run(tournament_id)
    as_organiser = same_key(key, run.key) and admit(phone(), "tournament", run.id, key, run.evening_id)
    if not (as_organiser or (same_key(key, run.referee_key) and admit(phone(), "evening", run.evening_id, key))):
        raise WrongKey
    return to_page(run)


@pages.get("/share")
def share(tournament_id: str, **refused: object) -> str:
    run = run_to_manage(tournament_id, REFEREE)
    return run_page("share", run, organiser=rung_of(run) == ORGANISER, **refused)


@pages.post("/share/tv")
def pair(tournament_id: str) -> Response:
    run = run_to_manage(tournament_id, REFEREE)
    with refusals_on(share, run.id):
        pair_tv(url_for("tournament_hall.tv", tournament_id=run.id, lang=language()))
    return to_page(run, "share?done=paired")


@pages.get("/share/<any(referee, organiser):role>")
def invite(tournament_id: str, role: str) -> str:
    """A page of its own, so that nobody who scans the watch code can catch this one too."""
    run = run_to_manage(tournament_id)
    url = links.link(".keep", tournament_id=run.id, key=run.referee_key if role == "referee" else run.key)
    return run_page("invite", run, role=role, url=url)


@pages.post("/<any(revoke, delete):wanted>")
def close(tournament_id: str, wanted: str) -> Response:
    run = run_to_manage(tournament_id)
    if request.form.get("sure") != "yes":
        raise Refusal(Fault("missing", "sure", {"name": "sure"}))
    if wanted == "revoke":
        replace_links(run, phone())
        return to_page(run, "share?done=revoked")
    return rewrite(run.group_id, partial(delete_tournament, run, phone()), url_for("tournament_making.listed"))


@pages.get("/print")
def printouts(tournament_id: str) -> str:
    run = watched_run(tournament_id)
    return run_page("print", run, official=rung_of(run) >= REFEREE)


@pages.get("/<any(report, schedule, groups, bracket, scoresheets, certificates):part>.pdf")
def pdf(tournament_id: str, part: str) -> Response:
    run = watched_run(tournament_id)
    if not run.hall["drawn"]:
        raise Refusal(Fault("not_drawn"))
    tables = {key: table for table, key in run.seated()}
    tournament = with_penalties(run) if part == "report" else run.tournament
    order = Order(tournament, (part,), tables, day=moment_of(None, *last_played(run)).date())
    order.must_have_contents(run.progress)
    is_long = len(run.progress.fixtures) > _MOST_OF_SHORT
    return printout(f"{part}.pdf", "tournament_pdf", [order], asked_options(), is_long=is_long)


@pages.get("/<any(cards, slips):part>.pdf")
def handouts(tournament_id: str, part: str) -> Response:
    """These hold keys: a card for each table, or a slip for each team."""
    run = run_to_manage(tournament_id, REFEREE)
    above, link = run.referee_key, partial(links.link, tournament_id=run.id)
    if part == "cards":
        tables = range(1, run.hall["tables"] + 1)
        cards = [link("tournament_table.card", table=table, key=access.card_key(above, table)) for table in tables]
        watch = "" if current_app.config["ALONE"] else link("tournament_hall.watch")
        order = Order(run.tournament, (part,), cards=cards, watch_url=watch)
    else:
        keys = [access.team_key(above, team) for team in run.tournament.teams]
        slips = [(link("tournament_team.show", key=key), access.code_of(key)) for key in keys]
        order = Order(run.tournament, (part,), slips=slips)
    is_long = len(order.cards or order.slips) > _MOST_OF_SHORT
    return printout(f"{part}.pdf", "tournament_pdf", [order], asked_options(), is_long=is_long)


@pages.get("/rules.pdf")
def rules(tournament_id: str) -> Response:
    run, options = watched_run(tournament_id), asked_options()
    return printout("rules.pdf", "tournament_rules", run.tournament, run.hall["appear"], run.hall["limit"], options)
