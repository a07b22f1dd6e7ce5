"""What a group's keeper can change: its name, links, rules and players; and what he can delete."""

from functools import partial

from flask import Blueprint, request, url_for
from werkzeug import Response

from referee.rulings import Fault, Refusal
from scoring.play.people import namesakes
from scoring.storage.diwaniyas import Group, name_group, set_rules
from scoring.storage.groups import people
from scoring.storage.groups.past import match_count
from scoring.storage.keepers import admit, change_keys
from scoring.storage.players import group_names
from scoring.storage.transfer import erasing
from scoring.web.access import group_to_manage, may_delete, not_keeper, same_key, watched, watched_group
from scoring.web.forms import named_game, sent_rules
from scoring.web.group.pages import go_to, group_page, rewrite, sent_name
from scoring.web.replies import refusals_on, see_other
from scoring.web.templating import page
from scoring.web.visitor import phone
from scoring.wording.spellings import plain

pages = Blueprint("group_keeping", __name__)


def _players_of(group: Group) -> str:
    return url_for(".manage", group_id=group.id, _anchor="players")


def _must_be_confirmed() -> None:
    if request.form.get("sure") != "yes":
        raise Refusal(Fault("not_confirmed"))


@pages.get("/g/<group_id>/keep/<key>")
def keep(group_id: str, key: str) -> Response:
    group = watched_group(group_id)
    if not (same_key(key, group.key) and admit(phone(), "group", group.id, key)):
        raise not_keeper()
    # The redirect takes the key out of the address bar.
    return go_to("groups.home", group)


@pages.get("/g/<group_id>/share")
def share(group_id: str) -> str:
    return group_page("share", watched_group(group_id))


@pages.post("/g/<group_id>/key")
def change_key(group_id: str) -> Response:
    group = group_to_manage(group_id)
    _must_be_confirmed()
    change_keys(group.id, phone())
    return go_to(".share", group, _anchor="keep")


@pages.get("/g/<group_id>/manage")
def manage(group_id: str, faults: tuple[Fault, ...] = ()) -> str:
    group = group_to_manage(group_id)
    alike = [pair for pair in namesakes(group_names(group.id)) if not erasing.shared_matches(group.id, *pair)]
    return group_page("manage", group, faults=faults, alike=alike)


@pages.post("/g/<group_id>/name")
def rename(group_id: str) -> Response:
    group = group_to_manage(group_id)
    with refusals_on(manage, group.id):
        name_group(group.id, sent_name())
    return go_to("groups.home", group)


@pages.post("/g/<group_id>/players")
def add_player(group_id: str) -> Response:
    group = group_to_manage(group_id)
    with refusals_on(manage, group.id):
        people.add_player(group.id, sent_name())
    return go_to(".manage", group, _anchor="add")


@pages.get("/g/<group_id>/rules/<name>")
def rules(group_id: str, name: str) -> str:
    return group_page("rules", watched_group(group_id), named_game(name))


@pages.post("/g/<group_id>/rules/<name>")
def save_rules(group_id: str, name: str) -> Response:
    group, game = group_to_manage(group_id), named_game(name)
    with refusals_on(group_page, "rules", group, game):
        set_rules(group.id, game, {**group.rules_for(game), **sent_rules(game)})
    return go_to(".manage", group, _anchor="rules")


@pages.get("/g/<group_id>/players/<player>")
def edit_player(group_id: str, player: str) -> str:
    return group_page("player", group_to_manage(group_id, player), player=player)


@pages.post("/g/<group_id>/players/<player>")
def rename_player(group_id: str, player: str) -> Response:
    group = group_to_manage(group_id, player)
    with refusals_on(group_page, "player", group, player=player):
        return rewrite(group.id, partial(people.rename_player, group.id, player, sent_name()), _players_of(group))


@pages.route("/g/<group_id>/players/<player>/merge", methods=["GET", "POST"])
def merge(group_id: str, player: str) -> Response | str:
    into = request.values.get("into", "")
    group = group_to_manage(group_id, player, into)
    if request.method != "POST":
        together = erasing.shared_matches(group.id, player, into)
        return group_page("merge", group, player=player, into=into, together=together)
    _must_be_confirmed()
    return rewrite(group.id, partial(erasing.merge_players, group.id, player, into), _players_of(group))


@pages.route("/g/<group_id>/players/<player>/delete", methods=["GET", "POST"])
def erase_player(group_id: str, player: str) -> Response | str:
    group = group_to_manage(group_id, player)
    if request.method != "POST":
        return group_page("erase", group, player=player)
    _must_be_confirmed()
    return rewrite(group.id, partial(erasing.erase_player, group.id, player), _players_of(group))


@pages.route("/g/<group_id>/delete", methods=["GET", "POST"])
def delete_group(group_id: str) -> Response | str:
    group = group_to_manage(group_id)
    form = partial(group_page, "delete", group, matches=match_count(group.id))
    if request.method != "POST":
        return form()
    with refusals_on(form):
        _must_be_confirmed()
        if plain(request.form.get("name", "")) != plain(group.name):
            raise Refusal(Fault("not_its_name", "name"))
    return rewrite(group.id, partial(erasing.delete_group, group.id), url_for("groups.mine"))


@pages.route("/m/<match_id>/delete", methods=["GET", "POST"])
def delete_match(match_id: str) -> Response | str:
    match = watched(match_id)
    group = watched_group(match.group_id)
    if not may_delete(match, group):
        raise not_keeper()
    if request.method != "POST":
        return page("group/delete_match.html", match)
    _must_be_confirmed()
    erasing.delete_match(match)
    if group.name and "day" in request.form:
        # It was a result that had just been added.
        return go_to("reporting.add", group, game=match.game.name, day=request.form["day"])
    return go_to("groups.past", group, kind="matches") if group.name else see_other("home.home")
