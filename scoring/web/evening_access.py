"""Finds the evening that a request names, for a watcher or for its keeper."""

from flask import session

from scoring.storage.evenings.store import Evening, must_find
from scoring.storage.keepers import keeps_evening
from scoring.storage.matches.writing import NotFound
from scoring.web.access import WrongKey, is_id


def watched_evening(evening_id: str) -> Evening:
    if not is_id(evening_id):
        raise NotFound("no_such_evening")
    return must_find(evening_id)


def is_evening_keeper(evening_id: str) -> bool:
    return "phone" in session and is_id(evening_id) and keeps_evening(session["phone"], evening_id)


def kept_evening(evening_id: str) -> Evening:
    evening = watched_evening(evening_id)
    if not is_evening_keeper(evening_id):
        raise WrongKey
    return evening
