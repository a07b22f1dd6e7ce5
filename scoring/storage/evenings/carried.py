"""Names that a new evening took over from the phone's last match. They count until the table says otherwise."""

from scoring.play.matches.agreements import agree
from scoring.play.matches.match import named_in
from scoring.storage.database import new_id
from scoring.storage.evenings.rosters import amend
from scoring.storage.evenings.store import changing, must_find
from scoring.storage.matches.writing import Request, write


def settle_carried(evening_id: str) -> None:
    """The names on the sheets are right, so whoever was carried over and is on none of them never came."""
    if not must_find(evening_id).carried:
        return
    with changing(evening_id) as evening:
        absent = set(evening.carried) - {player for match in evening.matches for player in named_in(match.setup)}
        guests = [guest for guest in evening.roster.get("guests", ()) if guest["id"] not in absent]
        amend(evening, {"guests": guests, "carried_at": 0})


def clear_carried(evening_id: str) -> None:
    """Takes those people, and their teams' names, off tonight's sheets. The hands stay."""
    with changing(evening_id) as evening:
        carried = set(evening.carried)
        for match in (each for each in evening.matches if carried.intersection(each.setup["seats"])):
            seated = [None if player and player.id in carried else player for player in match.seated]
            asked = Request(match.revision, new_id(), lambda entry: entry.kind == "setup")
            write(match.id, asked, agree(seated=seated, teams={}))
        settle_carried(evening_id)
