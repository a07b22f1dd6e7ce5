"""Passing the sheet to another phone, and taking it away from every other."""

from dataclasses import replace

from sqlalchemy import select, update

from referee.rulings import Refusal
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Match
from scoring.storage.database import db, new_id
from scoring.storage.keepers import admit, grant, keeps_match, revoke
from scoring.storage.models import evenings, matches


def take_over(phone: str, match: Match) -> bool:
    # The evening too: whoever takes over the sheet starts the next match.
    return admit(phone, "match", match.id, match.key, match.evening_id)


def sole_scorer(phone: str, if_revoked: Refusal) -> Change:
    """Leaves this phone as the only scorer of the match's evening.

    Any match's key leads to its evening, and the evening to all its matches, so every one of those keys is replaced.
    """

    def change(match: Match) -> tuple[Match, Entry]:
        # Asked again under the lock: of two phones that revoke each other, only the first may.
        if not keeps_match(phone, match.id):
            raise if_revoked
        db.session.execute(update(evenings).where(evenings.c.id == match.evening_id).values(key=new_id()))
        played = db.session.scalars(select(matches.c.id).where(matches.c.evening_id == match.evening_id)).all()
        for match_id in played:
            db.session.execute(update(matches).where(matches.c.id == match_id).values(key=new_id()))
        revoke(match.evening_id, *played, but=phone)
        grant(phone, match.id, match.evening_id)
        return replace(match, key=new_id()), Entry("new_key")

    return change
