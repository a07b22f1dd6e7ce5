"""Who may do what: finds the match, evening or group that a request names, for a phone on a high enough `Rung`."""

import re
from hmac import compare_digest

from flask import request, session

from referee.rulings import Fault, Refusal
from scoring.play.evenings.evening import Evening
from scoring.play.matches.match import Match
from scoring.play.refusals import NotFound
from scoring.storage.diwaniyas import Group, find_group
from scoring.storage.evenings.store import must_find
from scoring.storage.keepers import Rung, evening_rung, is_ownerless, keeps, match_rung
from scoring.storage.matches.store import find_head, find_match
from scoring.storage.players import group_names

_ID = re.compile("[0-9a-f]{32}")


class NoKey(Refusal):
    def __init__(self) -> None:
        super().__init__(Fault("no_key"))


class WrongKey(Refusal):
    def __init__(self, code: str = "wrong_key") -> None:
        super().__init__(Fault(code))


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def watched(match_id: str, *, lines: bool = True) -> Match:
    match = (find_match if lines else find_head)(match_id) if is_id(match_id) else None
    if match is None:
        raise NotFound
    return match


def rung_at(match_id: str) -> Rung:
    return match_rung(session["phone"], match_id) if "phone" in session and is_id(match_id) else Rung.WATCHER


def is_scorer(match_id: str) -> bool:
    return rung_at(match_id) >= Rung.SCORER


def require_scorer(match_id: str) -> None:
    if not is_scorer(match_id):
        watched(match_id, lines=False)
        raise WrongKey


def match_to_score(match_id: str, *, lines: bool = True) -> Match:
    require_scorer(match_id)
    return watched(match_id, lines=lines)


def same_key(given: str, key: str) -> bool:
    return is_id(given) and compare_digest(given, key)


def require_bearer_key(key: str) -> None:
    """The API's check. It ignores cookies, and so needs no CSRF token."""
    scheme, _, given = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not given:
        raise NoKey
    if not same_key(given.strip(), key):
        raise WrongKey


def watched_evening(evening_id: str) -> Evening:
    if not is_id(evening_id):
        raise NotFound("no_such_evening")
    return must_find(evening_id)


def rung_in(evening_id: str, table: int | None = None) -> Rung:
    """`SCORER` is for the scorer of this table, or without `table` of any."""
    known = "phone" in session and is_id(evening_id)
    return evening_rung(session["phone"], evening_id, table) if known else Rung.WATCHER


def is_evening_keeper(evening_id: str) -> bool:
    return rung_in(evening_id) >= Rung.EVENING_KEEPER


def evening_to_seat(evening_id: str, table: int) -> Evening:
    """The evening, for a phone that may start a match at this table."""
    evening = watched_evening(evening_id)
    if rung_in(evening_id, table) < Rung.SCORER:
        raise WrongKey
    return evening


def evening_to_manage(evening_id: str) -> Evening:
    evening = watched_evening(evening_id)
    if not is_evening_keeper(evening_id):
        raise WrongKey
    must_be_casual(evening)
    return evening


def must_be_casual(played: Evening | Match) -> None:
    """A tournament's own pages seat its tables and replace its links, or a head referee could stop the organiser."""
    if played.setup["locked"] if isinstance(played, Match) else played.roster.get("tournament"):
        raise WrongKey("organiser_decides")


def watched_group(group_id: str) -> Group:
    group = find_group(group_id) if is_id(group_id) else None
    if group is None:
        raise NotFound("no_such_group")
    return group


def keeps_group(group_id: str) -> bool:
    return "phone" in session and keeps(session["phone"], group_id)


def group_to_manage(group_id: str, *people: str) -> Group:
    group = watched_group(group_id)
    if not keeps_group(group.id):
        raise not_keeper()
    must_belong(group, *people)
    return group


def not_keeper() -> WrongKey:
    return WrongKey("not_group_keeper")


def must_belong(group: Group, *people: str) -> None:
    if people and len(set(people) & group_names(group.id).keys()) != len(people):
        raise NotFound("no_such_player")


def may_delete(match: Match, group: Group | None = None) -> bool:
    # A tournament's match goes only with its tournament.
    rung = Rung.WATCHER if match.setup["locked"] else rung_at(match.id)
    if rung != Rung.EVENING_KEEPER:
        return rung == Rung.GROUP_KEEPER
    # Outside a diwaniya, an evening's keeper may delete a match that was his own.
    return not (group or watched_group(match.group_id)).name and keeps(session["phone"], match.id)


def may_move(evening_id: str, group_id: str) -> bool:
    """Moving takes results out of a group's standings, so it is for the group's keeper, if it has one."""
    return keeps_group(group_id) or (is_evening_keeper(evening_id) and is_ownerless(group_id))
