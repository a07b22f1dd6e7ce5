"""Pictures to share. Each needs only the id that shows the same on a page."""

from flask import Blueprint, request
from werkzeug import Response

from scoring.play.refusals import NotFound
from scoring.play.tournaments.announcements import phrases_of
from scoring.printing.posters import wording
from scoring.printing.posters.wording import Poster
from scoring.printing.stored import stored_match
from scoring.storage.evenings.store import zone_of
from scoring.storage.players import group_people
from scoring.web.access import watched, watched_group
from scoring.web.group.pages import asked_view, promoted_by
from scoring.web.printouts import printout
from scoring.web.tournament.access import watched_run
from scoring.web.visitor import language, our_side
from scoring.wording.translator import Translator

pages = Blueprint("posters", __name__)


def _story(name: str, poster: Poster | None) -> Response:
    if poster is None:
        raise NotFound("nothing_to_show")
    return printout(f"qaid-{name}.png", "story_picture", poster)


@pages.get("/m/<match_id>/victory.png")
def victory(match_id: str) -> Response:
    match = watched(match_id)
    played = stored_match(match, zone_of(match))
    poster = wording.victory(played, language(), our_side(), in_tournament=bool(match.setup["locked"]))
    return _story(f"{match.game.name}-{played.when:%Y-%m-%d-%H%M}", poster)


@pages.get("/m/<match_id>/promotion.png")
def promotion(match_id: str) -> Response:
    """Those whom this match raised to `rank`, or to the highest that it gave."""
    match = watched(match_id, lines=False)
    promoted = promoted_by(match)
    rank = request.args.get("rank", max((rank for _, rank in promoted), default=0), type=int)
    people = [(player.name, match.crests.get(player.id)) for player, theirs in promoted if theirs == rank]
    translator, when = Translator(language(), match.game.name), stored_match(match, zone_of(match)).when
    return _story("promotion", wording.promotion(translator, rank, people, when) if people else None)


@pages.get("/g/<group_id>/awards/<name>.png")
def award(group_id: str, name: str) -> Response:
    group = watched_group(group_id)
    view = asked_view(group)
    held = view.ledger["awards"].get(name)
    if held is None:
        raise NotFound("nothing_to_show")
    names, crests = group_people(group.id)
    holders = [(names[player], crests.get(player)) for player in held["holders"] if player in names]
    return _story(name, wording.award(Translator(language(), view.game.name), name, held, holders, group.name))


@pages.get("/t/<tournament_id>/podium.png")
def tournament_podium(tournament_id: str) -> Response:
    run = watched_run(tournament_id)
    return _story("podium", wording.podium(phrases_of(run, language()), group_people(run.group_id).crests))
