"""Finds the match that a request names, for a watcher or for its keeper."""

import re
from hmac import compare_digest

from flask import request, session

from referee.rulings import Fault, Refusal
from scoring.storage.keepers import keeps_match
from scoring.storage.matches.store import Match, find_head, find_match
from scoring.storage.matches.writing import NotFound

_ID = re.compile("[0-9a-f]{32}")


class NoKey(Refusal):
    def __init__(self) -> None:
        super().__init__(Fault("no_key"))


class WrongKey(Refusal):
    def __init__(self) -> None:
        super().__init__(Fault("wrong_key"))


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def watched(match_id: str, *, lines: bool = True) -> Match:
    match = (find_match if lines else find_head)(match_id) if is_id(match_id) else None
    if match is None:
        raise NotFound
    return match


def is_keeper(match_id: str) -> bool:
    return "phone" in session and is_id(match_id) and keeps_match(session["phone"], match_id)


def must_keep(match_id: str) -> None:
    if not is_keeper(match_id):
        watched(match_id, lines=False)
        raise WrongKey


def kept(match_id: str, *, lines: bool = True) -> Match:
    must_keep(match_id)
    return watched(match_id, lines=lines)


def same_key(given: str, key: str) -> bool:
    return is_id(given) and compare_digest(given, key)


def must_bear_key(match_id: str) -> Match:
    """The API's check. It ignores cookies, and so needs no CSRF token."""
    match = watched(match_id, lines=False)
    scheme, _, given = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not given:
        raise NoKey
    if not same_key(given.strip(), match.key):
        raise WrongKey
    return match
