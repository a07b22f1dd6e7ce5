"""A diwaniya with one of everything, and a request to each route in the app's own map."""

import gzip
import itertools
import json
import re
import subprocess
from contextlib import closing
from urllib.parse import urlencode

from sqlalchemy import select

from referee.games import GAMES
from scoring.formats.records import read_record
from scoring.formats.tournaments import read_tournament
from scoring.play.interview.games import TOPICS
from scoring.play.tournaments.changes import start
from scoring.play.tournaments.hall import new_hall
from scoring.storage import models
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import create_group, name_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.groups.people import add_player
from scoring.storage.matches.store import create_match
from scoring.storage.models import tournaments
from scoring.storage.players import group_names
from scoring.storage.tournaments.store import create_tournament
from scoring.storage.tournaments.writing import Asker, sheet_for, write
from scoring.web.tournament.access import card_key
from tests.support.wire import token_in

HAND = {"bid": "bab", "bidder": "a", "made": True}
# Worked out from the rest whenever they are read, or not a group's data at all.
DERIVED = ("results", "countings", "ledgers", "rates", "settings")
# Each thing that has a key, and the start of its addresses. The cup is a tournament, and its hall is its evening.
THINGS = {"group": "g", "earlier": "e", "evening": "e", "old": "m", "finished": "m", "match": "m", "beside": "m"}
THINGS |= {"cup": "t", "cup_hall": "t", "cup_sheet": "m"}


class Diwaniya:
    """Two evenings and a cup. Tonight has a match in play and a finished one. Every name is unique, so a leak shows."""

    def __init__(self, app):
        self.app, self.words = app, {}
        with app.app_context():
            self.group = create_group()
            name_group(self.group, self.word("group name"))
            self.earlier, self.evening = create_evening(self.group), create_evening(self.group)
            self.old = self.store("old", self.earlier, [HAND])
            self.finished = self.store("finished", self.evening, [{"points": {"a": 200}}])
            self.match = self.store("match", self.evening, [HAND, HAND])
            self.beside = self.store("beside", self.evening, [HAND], table=2)
            for label in ("regular", "another regular"):
                add_player(self.group, self.word(label))
            db.session.commit()
            self.begin_cup()
            ids = {name: player for player, name in group_names(self.group).items()}
            self.player, self.partner = ids[self.words["regular"]], ids[self.words["another regular"]]
        self.read_keys()
        self.keeper = self.holder_of("group")
        # A removal, so that there is something to take back.
        fields = {"revision": 1, "request_id": "removal", "csrf_token": self.keeper.token}
        assert self.keeper.client.post(f"/m/{self.match}/hands/2/remove", data=fields).status_code == 200
        # The match that forms name, and its revision.
        self.in_forms, self.revision = self.match, 2

    def begin_cup(self):
        teams = [{"name": self.word(f"cup team {number}")} for number in range(4)]
        record = read_tournament({"game": "kout", "name": self.word("cup name"), "teams": teams})
        self.cup = create_tournament(record, new_hall(2, drawn=True), group_id=self.group)
        run = write(self.cup, Asker("program"), start)
        self.cup_hall, self.fixture = run.evening_id, run.fixture(dict(run.seated())[1])
        self.cup_sheet = sheet_for(run, self.fixture.key, Asker("program"))

    def turn_to_cup(self):
        """Forms now name the cup's sheet, which has a hand like tonight's match."""
        self.in_forms, address = self.cup_sheet, f"/api/v1/matches/{self.cup_sheet}"
        hand = {
            "hand": {"points": {"a": 9}},
            "request_id": "first",
            "revision": self.keeper.client.get(address).json["revision"],
        }
        bearer = {"Authorization": f"Bearer {self.keys['cup_sheet']}"}
        self.revision = self.keeper.client.post(f"{address}/hands", json=hand, headers=bearer).json["revision"]

    def read_keys(self):
        with self.app.app_context():
            keyed = (models.groups, models.evenings, models.matches, tournaments)
            keys = {each.id: each.key for table in keyed for each in db.session.execute(select(table))}
        ids = {name: getattr(self, name) for name in THINGS}
        self.keys = {name: keys[each] for name, each in ids.items()}
        self.keys |= {f"card {table}": card_key(self.keys["cup_hall"], table) for table in (1, 2)}
        self.secrets = self.words | {f"{name} id": each for name, each in ids.items()}
        self.secrets |= {f"key of {name}": key for name, key in self.keys.items()}

    def holder_of(self, thing):
        phone, kind = Phone(self.app), THINGS.get(thing, "t")
        page = "keep" if thing in THINGS else thing.replace(" ", "/")
        address = f"/{kind}/{self.cup if kind == 't' else getattr(self, thing)}/{page}/{self.keys[thing]}"
        assert phone.client.get(address).status_code == 303
        return phone

    def word(self, label):
        return self.words.setdefault(label, "W" + new_id()[:9])

    def store(self, label, evening, hands, table=1):
        players = [self.word(f"{label} player {seat}") for seat in range(6)]
        hands = [hand | {"note": self.word(f"{label} note")} for hand in hands]
        record = {"game": "kout", "players": players, "teams": {"a": self.word(f"{label} team")}, "hands": hands}
        return create_match(*read_record(record), self.group, evening, table_number=table)

    def rows(self):
        """Every stored row that names anything of this diwaniya's by its id."""
        ids = [each for label, each in self.secrets.items() if label.endswith(" id")] + [self.player, self.partner]
        with self.app.app_context(), closing(db.engine.raw_connection()) as connection:
            # The driver's own rows, since this is asked after every request of a walk.
            cursor, tables = connection.cursor(), db.metadata.tables.keys() - DERIVED
            rows = (f"{table} {row!r}" for table in tables for row in cursor.execute(f'SELECT * FROM "{table}"'))
            return sorted(row for row in rows if any(each in row for each in ids))


class Phone:
    def __init__(self, app):
        self.client = app.test_client()
        self.token = token_in(self.client.get("/").text)
        with self.client.session_transaction() as session:
            self.id = session["phone"]


def requests(app, group, evening, match, cup, named, key):
    """Each method of each route. The path has these ids; queries and fields name the things of `named`."""
    values = {"group_id": [group], "evening_id": [evening], "match_id": [match], "key": [key], "release": ["any"]}
    values |= {"code": ["123456"], "tournament_id": [cup], "fixture": [named.fixture.key], "team": [1]}
    values |= {"player": [named.player], "partner": [named.partner], "name": ["kout"], "game": ["kout"]}
    values |= {"number": [1], "place": [1], "seat": [2], "table": [1], "revision": [2], "topic": list(TOPICS["kout"])}
    values |= {"page": ["rules"], "kind": ["trick"]}
    for rule in app.url_map.iter_rules():
        preset = {"name": [list(GAMES["kout"].presets)[-1]]} if "/preset/" in rule.rule else {}
        for path in paths(rule, values | preset):
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                yield rule.endpoint, method, path


def paths(rule, values):
    """A route's path with each choice of the values, which are listed by the name of the argument."""
    listed = {name: re.split(", ?", each) for each, name in re.findall(r"<any\((.*?)\):(\w+)>", rule.rule)}
    given = values | listed | {name: [value] for name, value in (rule.defaults or {}).items()}
    assert rule.arguments <= given.keys(), f"say here what {rule.rule} takes"
    names = sorted(rule.arguments)
    for chosen in itertools.product(*(given[name] for name in names)):
        yield rule.build(dict(zip(names, chosen, strict=True)))[1]


def send(phone, method, path, named, key, query):
    """A request with all that any form asks for, so that only the right to make it is lacking."""
    once = {"revision": named.revision, "request_id": new_id()}
    headers = {"X-CSRFToken": phone.token, "Authorization": f"Bearer {key}"}
    fields = {
        "hand": json.dumps(HAND),
        "sure": "yes",
        "name": "Changed",
        "names": "Guest",
        "best_of": 3,
        "game": "kout",
    }
    fields |= {"player": named.player, "into": named.partner, "presence": "left", "of": "removal", "rule.target": 51}
    fields |= {"match": named.in_forms, "after": named.in_forms}
    fields |= {"reason": "Because", "team": named.fixture.teams[0], "points": 5, "here": "yes", "tables": 3}
    if method == "GET":
        return phone.client.get(f"{path}?{urlencode({'hand': fields['hand'], 'edit': ''} | query)}", headers=headers)
    if path.startswith("/api/"):
        body = once | ({} if method == "DELETE" else {"hand": HAND})
        if "/tournaments/" in path:
            result = {"phase": "knockout", "teams": named.fixture.teams, "scores": [[101, 40]]}
            body = once | {"revision": 3, "result": result}
        return phone.client.open(path, method=method, json=body, headers=headers)
    return phone.client.open(f"{path}?{urlencode(query)}", method=method, data=fields | once, headers=headers)


def text_of(reply):
    body = gzip.decompress(reply.data) if reply.data.startswith(b"\x1f\x8b") else reply.data
    if body.startswith(b"%PDF"):
        body = subprocess.run(["pdftotext", "-", "-"], input=body, capture_output=True, check=True).stdout + body
    return f"{reply.headers}{body.decode(errors='replace')}"
