"""A diwaniya with a long past, stored quickly."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from random import Random

from scoring.formats.records import read_record
from scoring.storage.database import db
from scoring.storage.diwaniyas import create_group, find_group, name_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.matches.store import create_match
from scoring.storage.players import seat_players

NAME = "Invented"
NAMES = ["Zaydoun", *(f"Player {number}" for number in range(2, 13))]


@dataclass
class LargeGroup:
    id: str
    key: str
    players: list[str]
    evenings: list[str]
    matches: list[str]

    @property
    def keep_url(self):
        return f"/g/{self.id}/keep/{self.key}"


def large_group(app, size, scored=None, in_an_evening=8):
    """Its matches are drawn from `scored`. The first player has the first seat in all of them."""
    scored = scored or [read_record({"game": "baloot", "hands": [{"points": {"a": 160, "b": 20}}]})]
    chance, evenings, matches = Random(1), [], []
    with app.app_context():
        name_group(group := create_group(), NAME)
        players = seat_players(group, NAMES)
        for number in range(size):
            if number % in_an_evening == 0:
                evenings.append(create_evening(group))
            record, sheet = chance.choice(scored)
            when = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=6 * number)
            record, seats = replace(record, played_at=when.isoformat()), [players[0], *chance.sample(players[1:], 3)]
            matches.append(create_match(record, sheet, group, evenings[-1], seats=seats))
        db.session.commit()
        return LargeGroup(group, find_group(group).key, players, evenings, matches)
