"""اسأل الحَكَم: the referee's pages. Anyone may ask; only a match's scorer may put a verdict on its sheet."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from urllib.parse import quote, urlencode

from flask import Blueprint, abort, jsonify, redirect, request, url_for
from werkzeug import Response

from referee.questions import QUESTIONS
from scoring.formats.questions import say_otherwise
from scoring.formats.rulings import steps_of
from scoring.play.interview import deals, settling
from scoring.play.interview.games import TOPICS
from scoring.play.interview.screens import Interview, Unanswered
from scoring.play.interview.verdicts import Verdict
from scoring.play.matches.entries import Change
from scoring.play.matches.match import Line
from scoring.play.matches.rulings import remove_ruling
from scoring.play.refusals import Conflict
from scoring.storage.matches.writing import write
from scoring.web.access import is_scorer, require_scorer
from scoring.web.adding import add_once, may_repeat
from scoring.web.forms import asked, sent_rules
from scoring.web.referee.interviews import interview, referee_page, setting_of

pages = Blueprint("referee", __name__, url_prefix="/referee")
# Topics whose sides are the asker's own. Elsewhere, with no match, a side can be named only by its seats.
_BY_SIDE = ("need", "double")
_add = partial(add_once, unseen=True)


def _interview(game: str, topic: str) -> Interview:
    if topic not in TOPICS.get(game, ()):
        abort(404)
    return interview(game, own_sides=topic in _BY_SIDE)


@pages.get("")
def topics() -> str:
    talk = interview(None if "match" in request.args else request.args.get("game"))
    asked_of = {name for question in QUESTIONS[talk.game.name].values() for name in question.switches}
    switches = [each for each in talk.game.switches if each.fixed or each.agreed_first or each.name in asked_of]
    return referee_page("topics", talk, topics=TOPICS[talk.game.name], switches=switches, steps_of=steps_of)


@pages.get("/<game>/<topic>")
def ask(game: str, topic: str) -> tuple[str, int]:
    talk = _interview(game, topic)
    try:
        verdict = Verdict.on(talk, TOPICS[game][topic])
    except Unanswered as unanswered:
        screen = unanswered.screen
        template = "tally" if screen.keys else "cards" if screen.piles else "question"
        return referee_page(template, talk, topic=topic, screen=screen), 422 if screen.faults else 200
    shown = {"verdict": verdict, "screen": verdict.pending, "setting": setting_of(talk, verdict)}
    html = referee_page("verdict", talk, topic=topic, repeats=_repeats(verdict), say_otherwise=say_otherwise, **shown)
    return html, 422 if verdict.pending and verdict.pending.faults else 200


def _repeats(verdict: Verdict) -> list[Line]:
    """The hands on the sheet that recording this verdict may repeat."""
    match, deal = verdict.talk.match, verdict.deal
    if not (match and deal and is_scorer(match.id)) or deal.line:
        return []
    offered = [Line(deal.place, price.hand, price.row) for price in verdict.prices.values()]
    entries = [entry for line in offered for entry in may_repeat(match, line, unseen=True)]
    return [line for line in match.lines if any(entry.place == line.place for entry in entries)]


def _go(address: str) -> Response:
    """A script is told the address, since it cannot read the part of a redirect that follows the #."""
    return jsonify(next=address) if request.accept_mimetypes.best == "application/json" else redirect(address, 303)


def _here(talk: Interview, topic: str) -> str:
    return url_for(".ask", game=talk.game.name, topic=topic) + talk.query()


def _to_table(name: str, sent: object) -> str:
    return f"{url_for('table.table', match_id=request.args['match'])}#{name}={quote(json.dumps(sent))}"


def _write(change: Change) -> int:
    request_ = asked(lambda entry: entry.kind not in ("bid", "ruling", "names", "table"))
    return write(request.args["match"], request_, change).revision


def _record(verdict: Verdict, change: Change) -> str:
    return _to_table(
        "recorded", {"revision": _write(change), "place": deals.numbers_in(verdict.talk.args).get("place")}
    )


def _on_verdict(act: Callable[[Verdict], str | None]) -> Callable[[str, str], Response]:
    """A scorer's action. Unless it names another address, or if the sheet has moved on, the verdict is shown again."""

    @wraps(act)
    def view(game: str, topic: str) -> Response:
        require_scorer(request.args.get("match", ""))
        talk = _interview(game, topic)
        try:
            return _go(act(Verdict.on(talk, TOPICS[game][topic])) or _here(talk, topic))
        except Unanswered:
            return _go(_here(talk, topic))
        except Conflict:
            return _go(_here(talk, topic) + "&overtaken=yes")

    return view


@pages.post("/<game>/<topic>/adopt")
@_on_verdict
def adopt(verdict: Verdict) -> None:
    talk, rules = verdict.talk, sent_rules(verdict.talk.game)
    _write(settling.adopt_rules(verdict, rules))
    talk.args |= deals.rules_in_address(rules)


@pages.post("/<game>/<topic>/keep")
@_on_verdict
def keep(verdict: Verdict) -> str | None:
    action, side, deal = request.form.get("action"), request.form.get("counted"), verdict.deal
    if action in ("record", "kaboot", "redeal"):
        return _record(verdict, settling.record_remedy(verdict, action, _add))
    if (verdict.outdated and not verdict.recorded) or deal is None:
        return None
    if action == "count" and verdict.case.tapped:
        hand = {**verdict.case.tapped, "count": verdict.fill(side)["count"]}
        with suppress(Conflict):
            return _record(verdict, settling.record_hand(verdict, hand, _add))
        # It may be on the sheet already. The table shows the sheet, and asks.
    # What an earlier verdict filled in goes with it, even if this one is only kept.
    fill = verdict.fill(side) if action in ("fill", "count") or verdict.filled_before else {}
    filled = [name for name, value in fill.items() if value and name not in ("place", verdict.talk.game.contract_field)]
    if verdict.case.dispute and not (verdict.is_on_sheet and filled == verdict.filled_before):
        _write(settling.keep_verdict(verdict, filled))
    # The table screen alone holds the half-typed hand.
    return _to_table("fill", fill) if fill else None


@pages.post("/withdraw")
def withdraw() -> Response:
    """Removes a ruling, named by its hand's place and its position among that hand's."""
    require_scorer(match_id := request.args.get("match", ""))
    place, index = (request.form.get(name, 0, type=int) for name in ("place", "index"))
    listed = f"{url_for('.topics')}?{urlencode(request.args)}"
    try:
        write(match_id, asked(lambda entry: entry.place == place), remove_ruling(place, index))
    except Conflict:
        return _go(f"{listed}&overtaken=yes#rulings")
    return _go(f"{listed}#rulings")
