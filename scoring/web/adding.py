"""The one way in for a new hand from a phone, whether from the table or from the referee."""

import time

from flask import request

from referee.record import Hand
from scoring.play.matches.changes import add_hand
from scoring.play.matches.doubles import just_recorded, repeated
from scoring.play.matches.entries import Change, Entry
from scoring.play.matches.match import Line, Match
from scoring.play.refusals import Conflict
from scoring.storage.matches.receipts import LATEST, others_wrote
from scoring.storage.matches.writing import entries_of
from scoring.web.forms import phone_tag


def add_once(hand: Hand, *, unseen: bool = False) -> Change:
    """Refuses a hand that may be on the sheet already, until the scorer has been asked."""

    def change(match: Match) -> tuple[Match, Entry]:
        after, entry = add_hand(hand)(match)
        if theirs := may_repeat(match, after.lines[-1], unseen=unseen):
            raise Conflict(theirs)
        return after, entry

    return change


def may_repeat(match: Match, line: Line, *, unseen: bool = False) -> list[Entry]:
    """The form's `compared` is the last revision that the scorer was asked about, and `waited` the hand's age.

    `unseen` says that his page does not show the sheet, so he may repeat even his own last hand.
    """
    compared = request.form.get("compared", 0 if unseen else match.revision, int)
    since = min(max(compared, match.revision - LATEST), match.revision)
    if not (unseen or others_wrote(match.id, since, phone_tag())):
        return []
    latest = entries_of(match.id, since)
    entered = time.time() - min(max(request.form.get("waited", 0, type=int), 0), 10**9)
    theirs = just_recorded(match.game, line, latest, phone_tag(), entered)
    return theirs or (repeated(match.game, line, latest, entered) if unseen else [])
