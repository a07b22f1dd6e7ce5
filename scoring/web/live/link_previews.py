"""The title and picture that a chat shows for a watch link (Open Graph). They hold no key, and no other link."""

from flask import Blueprint, url_for
from werkzeug import Response

from referee.sides import SIDES
from scoring.play.evenings.evening import Evening
from scoring.play.matches.match import Match
from scoring.play.matches.played import PlayedMatch
from scoring.play.tournaments.announcements import phrases_of
from scoring.play.tournaments.hall import Run
from scoring.printing.phrases import day, dotted
from scoring.printing.posters.wording import Poster, side_name
from scoring.storage.diwaniyas import Group
from scoring.web.access import watched, watched_evening, watched_group
from scoring.web.printouts import printout
from scoring.web.tournament.access import watched_run
from scoring.web.visitor import language
from scoring.wording.isolation import isolated
from scoring.wording.translator import Translator

pages = Blueprint("link_previews", __name__)


def _of_match(match: Match) -> Poster:
    """A chat keeps its preview for good, so it has no running score."""
    translator = Translator(language(), match.game.name)
    played = PlayedMatch(match.record, match.sheet)
    one, another = (side_name(translator, played, side) for side in SIDES)
    game = translator.word(match.game.name, "game")
    line = translator.say("preview.sheet" if match.standing.over else "preview.live")
    if one and another:
        against = translator.say("poster.against", beaten=another)
        return Poster(translator.lang, title=game, names=[(one, None), (against, None)], line=line)
    return _named(translator, game, "", line)


def _of_evening(evening: Evening) -> Poster:
    translator = Translator(language())
    name = evening.name or translator.say("evening.title")
    return _named(translator, name, day(translator, evening.began), translator.say("preview.evening"))


def _of_group(group: Group) -> Poster:
    translator = Translator(language())
    return _named(translator, group.name or translator.say("group.unnamed"), "", translator.say("preview.group"))


def _of_tournament(run: Run) -> Poster:
    says = phrases_of(run, language())
    return _named(says.translator, says.title, says.format, says.translator.say("preview.tournament"))


def _named(translator: Translator, name: str, detail: str, line: str) -> Poster:
    return Poster(translator.lang, names=[(name, None)], line=line, detail=detail)


_POSTERS = {"match": _of_match, "evening": _of_evening, "group": _of_group, "tournament": _of_tournament}


@pages.app_template_global()
def link_preview(kind: str, shown: Match | Evening | Group | Run) -> dict[str, str]:
    poster = _POSTERS[kind](shown)  # type: ignore[operator]
    return {
        "title": dotted(poster.title, " ".join(isolated(name) for name, _ in poster.names)),
        "description": dotted(poster.line, poster.detail),
        "image": url_for(f"link_previews.{kind}", _external=True, lang=poster.lang, **{f"{kind}_id": shown.id}),
    }


def _picture(poster: Poster) -> Response:
    return printout("qaid.png", "preview_picture", poster)


@pages.get("/w/<match_id>/preview.png")
def match(match_id: str) -> Response:
    return _picture(_of_match(watched(match_id, lines=False)))


@pages.get("/e/<evening_id>/preview.png")
def evening(evening_id: str) -> Response:
    return _picture(_of_evening(watched_evening(evening_id)))


@pages.get("/g/<group_id>/preview.png")
def group(group_id: str) -> Response:
    return _picture(_of_group(watched_group(group_id)))


@pages.get("/t/<tournament_id>/preview.png")
def tournament(tournament_id: str) -> Response:
    return _picture(_of_tournament(watched_run(tournament_id)))
