"""القوانين: the referee's pages. Anyone may ask; only a match's keeper may keep a ruling or adopt a rule."""

import json
from dataclasses import replace
from urllib.parse import quote

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from referee.games import GAMES
from referee.questions import QUESTIONS
from referee.rulings import Refusal
from scoring.formats.questions import say_otherwise
from scoring.formats.records import read_hand
from scoring.formats.rules import rules_shape
from scoring.play.interview.games import TOPICS
from scoring.play.interview.screens import Interview, Unanswered
from scoring.play.interview.verdicts import Verdict
from scoring.play.matches.agreements import agree
from scoring.play.matches.changes import next_row
from scoring.play.matches.rulings import keep_ruling
from scoring.storage.matches.writing import write
from scoring.web.access import is_keeper, must_keep, watched
from scoring.web.forms import asked, sent_rules
from scoring.web.templating import page
from scoring.web.visitor import translator_for

pages = Blueprint("referee", __name__, url_prefix="/referee")
# Topics whose sides are the asker's own. Elsewhere, with no match, a side can be named only by its seats.
_BY_SIDE = ("need", "double")


def _interview(name: str | None, topic: str | None = None) -> Interview:
    args = request.args.to_dict()
    match = watched(args["match"], lines=False) if "match" in args else None
    game = GAMES.get(name or (match.game.name if match else next(iter(GAMES))))
    if game is None or (match and match.game is not game) or topic not in (None, *TOPICS[game.name]):
        abort(404)
    if match:
        return Interview(game, match.agreed.rules, translator_for(match), match, args)
    chosen = rules_shape(game.name).read({each.name: args.get(f"rule.{each.name}") for each in game.switches})
    translator = replace(translator_for(), game=game.name)
    if topic not in _BY_SIDE:
        translator = replace(
            translator, teams={"a": translator.say("ask.odd_seats"), "b": translator.say("ask.even_seats")}
        )
    return Interview(game, {**game.presets[game.default_preset], **chosen}, translator, None, args)


def _page(template: str, talk: Interview, **values: object) -> str:
    # What every question at this table shares.
    setting = {k: v for k, v in talk.args.items() if k == "match" or (k.startswith("rule.") and not talk.match)}
    keeper = bool(talk.match and is_keeper(talk.match.id))
    return page(
        f"referee/{template}.html", talk.match, talk.translator, talk=talk, setting=setting, keeper=keeper, **values
    )


@pages.get("")
def topics() -> str:
    talk = _interview(None if "match" in request.args else request.args.get("game"))
    asked_of = {name for question in QUESTIONS[talk.game.name].values() for name in question.switches}
    switches = [switch for switch in talk.game.switches if switch.fixed or switch.name in asked_of]
    return _page("topics", talk, topics=TOPICS[talk.game.name], switches=switches)


@pages.get("/<game>/<topic>")
def ask(game: str, topic: str) -> tuple[str, int]:
    talk = _interview(game, topic)
    try:
        verdict = Verdict.on(talk, TOPICS[game][topic].gather(talk))
        return _page("verdict", talk, topic=topic, verdict=verdict, say_otherwise=say_otherwise), 200
    except Unanswered as unanswered:
        screen = unanswered.screen
    except Refusal as refusal:
        # Single taps cannot be impossible, so the fault is in the last cards or form.
        screens = [screen for screen, _ in talk.answered if screen.kind != "choice"]
        if not screens:
            raise
        screen = replace(screens[-1], faults=refusal.faults)
    return _page(screen.kind, talk, topic=topic, screen=screen), 422 if screen.faults else 200


def _back(talk: Interview, topic: str) -> Response:
    return redirect(url_for(".ask", game=talk.game.name, topic=topic) + talk.query(), 303)


@pages.post("/<game>/<topic>/adopt")
def adopt(game: str, topic: str) -> Response:
    must_keep(match_id := request.args.get("match", ""))
    talk = _interview(game, topic)
    rules = sent_rules(talk.game)
    write(match_id, asked(lambda entry: entry.kind == "add"), agree(rules=rules))
    return _back(talk, topic)


@pages.post("/<game>/<topic>/keep")
def keep(game: str, topic: str) -> Response:
    """Keeps the ruling, then hands any result to the table screen, which alone knows the half-typed hand."""
    must_keep(match_id := request.args.get("match", ""))
    talk, action = _interview(game, topic), request.form.get("action")
    try:
        verdict = Verdict.on(talk, TOPICS[game][topic].gather(talk))
    except Unanswered:
        return _back(talk, topic)
    fill = verdict.fill(request.form) if action == "fill" else {}
    if action in ("foul", "record", "kaboot") and talk.match:
        fill = verdict.kaboot(request.form) if action == "kaboot" else verdict.foul(request.form)
        # A hand that cannot be scored is refused before anything is kept.
        next_row(talk.match, read_hand(game, fill))
        fill |= {"save": True} if action == "record" else {}
    if verdict.case.dispute and not verdict.kept:
        write(match_id, asked(lambda entry: entry.kind in ("add", "rules")), keep_ruling(verdict.ruling))
    if not fill:
        return _back(talk, topic)
    return redirect(f"{url_for('table.table', match_id=match_id)}#fill={quote(json.dumps(fill))}", 303)
