"""A named group, its keeper's phone, and matches put into it."""

import html
import re
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, select

from scoring.formats.records import read_record
from scoring.play.standings.periods import period_called
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import find_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.groups.standings import career_of, catch_up, ledger_of
from scoring.storage.matches.store import create_match, find_head
from scoring.storage.matches.writing import Request, write
from scoring.storage.models import countings, ledgers, results
from scoring.storage.players import group_names

FOUR = ["Ali", "Badr", "Fahad", "Saud"]


def points(a, b):
    return {"points": {"a": a, "b": b}}


def won_by(side):
    return [points(160, 20) if side == "a" else points(20, 160)]


def post(client, path, **form):
    token = re.search(r'name="csrf_token" value="(.+?)"', client.get("/options").text)[1]
    return client.post(path, data={"csrf_token": token, **form})


def words(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.sub("[\u2066-\u2069]", "", reply.text))).split())


class Diwaniya:
    def __init__(self, app, name="Our diwaniya"):
        self.app, self.keeper, self.played = app, app.test_client(), 0
        self.keeper.get("/?lang=en")
        self.url = post(self.keeper, "/groups", name=name).location
        self.id = self.url.rpartition("/")[2]
        with app.app_context():
            self.key = find_group(self.id).key
        self.next_evening()

    def next_evening(self):
        with self.app.app_context():
            self.evening = create_evening(self.id)
            db.session.commit()

    def post(self, path, **form):
        return post(self.keeper, self.url + path, **form)

    def play(self, hands, players=FOUR, game="baloot", **more):
        """`hands` may be just the side that wins."""
        self.played += 1
        when = (datetime(2026, 3, 1, tzinfo=UTC) + timedelta(hours=self.played)).isoformat()
        hands = won_by(hands) if isinstance(hands, str) else hands
        record = read_record({"game": game, "players": list(players), "played_at": when, "hands": hands, **more})
        with self.app.app_context():
            match_id = create_match(*record, self.id, self.evening)
            db.session.commit()
        return match_id

    def change(self, match_id, change):
        with self.app.app_context():
            write(match_id, Request(find_head(match_id).revision, new_id()), change)

    @property
    def ids(self):
        with self.app.app_context():
            return {name: player for player, name in group_names(self.id).items()}

    def ledger(self, game="baloot", period=""):
        with self.app.app_context():
            catch_up(self.id)
            ledger = ledger_of(self.id, game, period_called(period))
        for rated in ledger["ratings"].values():
            rated["skill"] = tuple(rated["skill"])
        return ledger

    def from_scratch(self, game="baloot", period=""):
        with self.app.app_context():
            for table in (ledgers, results, countings):
                db.session.execute(delete(table))
            db.session.commit()
        return self.ledger(game, period)

    def records(self, game="baloot", period=""):
        """Each name's (won, played)."""
        tallies = self.ledger(game, period)["players"]
        return {name: (tallies[p]["won"], tallies[p]["played"]) for name, p in self.ids.items() if p in tallies}

    def awards(self, game="baloot"):
        names = {player: name for name, player in self.ids.items()}
        return {
            name: (each["value"], sorted(names[p] for p in each["holders"]), each["match_id"], each["hand"])
            for name, each in self.ledger(game)["awards"].items()
        }

    def career(self, *names, game="baloot", period=""):
        people = [self.ids[name] for name in names]
        with self.app.app_context():
            catch_up(self.id)
            return career_of(self.id, game, period_called(period), people)


def everything_stored(app):
    with app.app_context():
        return "\n".join(str(row) for table in db.metadata.tables.values() for row in db.session.execute(select(table)))


def ladder_on(reply):
    """Each row of a diwaniya's page as (place, name, won, played)."""
    row = r'(?s)class="place[^>]*>(\d+)<.*?<bdi>(.*?)</bdi>.*?<b>(\d+)</b> <small>\D*(\d+)'
    found = re.findall(row, reply.text.partition('id="ladder"')[2].partition("</ol>")[0])
    return [(int(place), html.unescape(name), int(won), int(played)) for place, name, won, played in found]
