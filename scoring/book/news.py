"""Tells whoever listens that a match has a new revision."""

from collections.abc import Callable

from scoring.book.database import db

listeners: list[Callable[[str, int], None]] = []


def commit_and_tell(match_id: str, revision: int) -> None:
    db.session.commit()
    for listener in listeners:
        listener(match_id, revision)
