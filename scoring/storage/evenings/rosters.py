"""What a keeper changes about an evening: who is here, its name, its series and its tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from referee.rulings import Fault, Refusal
from scoring.play.evenings.evening import Evening, Presence, Roster, must_be_going
from scoring.play.evenings.queue import marked, people
from scoring.play.evenings.series import series_at
from scoring.play.people import find_player
from scoring.storage.evenings.store import changing, store
from scoring.storage.players import create_player, group_names


def amend(evening: Evening, changes: Roster) -> Evening:
    """For an evening that is held by `changing`."""
    roster: Roster = evening.roster | changes | {"stamp": evening.now}
    store(evening.id, roster=roster)
    return replace(evening, roster=roster)


def arrive(evening_id: str, names: Sequence[str]) -> list[str]:
    """A name that the group knows, however it is spelt, is that person.

    Returns the ids of those who were here already, or were named twice: each may have a namesake.
    """
    with changing(evening_id) as evening:
        must_be_going(evening)
        known, arrivals = group_names(evening.group_id), []
        for name in names:
            player = find_player(name, evening.names, known) or create_player(evening.group_id, name)
            known.setdefault(player, name)
            arrivals.append(player)
        amend(evening, {"guests": marked(evening, arrivals, "here")})
    here = {person.id for person in people(evening) if person.presence == "here"}
    return [player for player, times in Counter(arrivals).items() if times > 1 or player in here]


def mark(evening_id: str, player: str, presence: Presence) -> None:
    with changing(evening_id) as evening:
        must_be_going(evening)
        if not group_names(evening.group_id).get(player):
            raise Refusal(Fault("unknown_guest", "player"))
        amend(evening, {"guests": marked(evening, [player], presence)})


def rename(evening_id: str, name: str) -> None:
    with changing(evening_id):
        store(evening_id, name=name)


def play_best_of(evening_id: str, best_of: int) -> None:
    """The match on each table counts, finished or not, and so does the series that it is part of."""
    with changing(evening_id) as evening:
        must_be_going(evening)
        since = {}
        for table in {match.table_number for match in evening.matches}:
            series = series_at(evening, table)
            since[str(table)] = series.began_at if series else evening.played_at(table)[-1].created_at
        amend(evening, {"best_of": best_of, "series_from": since})


def clear_table(evening_id: str, match_id: str) -> None:
    """Sends the players of this match back to the queue. The match stays as it is."""
    with changing(evening_id) as evening:
        must_be_going(evening)
        for number, match in evening.tables.items():
            if match.id == match_id:
                amend(evening, {"cleared_at": evening.roster.get("cleared_at", {}) | {str(number): evening.now}})


def close(evening_id: str) -> None:
    with changing(evening_id):
        store(evening_id, closed=True)


def reopen(evening_id: str) -> None:
    with changing(evening_id) as evening:
        store(evening_id, closed=False)
        amend(evening, {"reopened_at": evening.now})
