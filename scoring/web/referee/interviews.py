"""What all the referee's pages start from: the game, the table's rules, and the match if there is one."""

from dataclasses import replace

from flask import abort, request

from referee.games import GAMES
from scoring.play.interview import deals
from scoring.play.interview.screens import Interview
from scoring.play.interview.verdicts import Verdict
from scoring.storage.matches.writing import place_added_by
from scoring.web.access import is_scorer, watched
from scoring.web.forms import read_request_id
from scoring.web.templating import page
from scoring.web.visitor import translator_for


def interview(name: str | None, own_sides: bool = False) -> Interview:
    args = request.args.to_dict()
    match = watched(args["match"]) if "match" in args else None
    game = GAMES.get(name or (match.game.name if match else next(iter(GAMES))))
    if game is None or (match and match.game is not game):
        abort(404)
    # A hand that was opened for correction before it had been sent is known only by the request that added it.
    if match and "of" in args and (place := place_added_by(match.id, read_request_id(args.pop("of")))):
        args["place"] = str(place)
    args = deals.pinned(match, args) if match else args
    named, translator = deals.rules_in(game, args), replace(translator_for(match), game=game.name)
    if match:
        translator = translator.seating(match.players_at(deals.numbers_in(args)["at"]))
    else:
        args = deals.unpinned(args) | deals.rules_in_address(named)
    if not match and not own_sides:
        teams = {"a": translator.say("ask.odd_seats"), "b": translator.say("ask.even_seats")}
        translator = replace(translator, teams=teams)  # type: ignore[arg-type]
    return Interview(game, {**game.presets[game.default_preset], **named}, translator, match, args)


def setting_of(talk: Interview, verdict: Verdict | None = None) -> dict[str, str]:
    """What the next question at this table starts from. It is about the same hand only while that one is open."""
    if not talk.match:
        return talk.under
    setting, args = {"match": talk.match.id}, talk.args
    if verdict and (verdict.outdated or verdict.recorded):
        return setting
    setting |= {"place": args["place"]} if "place" in args else {}
    return setting | (
        {"draft": args["draft"], "for": args["at"]} if "draft" in args and "draft" in request.args else {}
    )


def referee_page(template: str, talk: Interview, **values: object) -> str:
    keeper = bool(talk.match and is_scorer(talk.match.id))
    may_write = bool(keeper and talk.match and talk.match.setup.get("locked") != "sheet")
    values = {"talk": talk, "setting": setting_of(talk), "keeper": keeper, "may_write": may_write, **values}
    return page(f"referee/{template}.html", talk.match, talk.translator, **values)
