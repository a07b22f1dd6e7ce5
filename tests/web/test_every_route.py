"""Walks the app's own map of routes, so a new route is covered the day it is added."""

import gzip
import itertools
import json
import re
import subprocess
from collections import Counter
from urllib.parse import urlencode

import pytest
from sqlalchemy import select

from referee.games import GAMES
from scoring.formats.records import read_record
from scoring.play.interview.games import TOPICS
from scoring.storage import models
from scoring.storage.database import db, new_id
from scoring.storage.evenings.store import create_evening, create_group
from scoring.storage.groups.players import add_player, group_names
from scoring.storage.groups.store import name_group
from scoring.storage.matches.store import create_match
from tests.support.wire import token_in

HAND = {"bid": "bab", "bidder": "a", "made": True}
# Worked out from the rest whenever they are read, or not a group's data at all.
DERIVED = ("results", "countings", "ledgers", "rates", "settings")
# They answer anyone, and write only what is new and the asker's own.
OPEN_WRITES = {
    "api.create",
    "questions.ask",
    "evening.begin",
    "groups.create",
    "home.start",
    "importing.take",
    "options.choose",
}


class Diwaniya:
    """Two evenings. Tonight has a match in play and a finished one. Every name is unique, so a leak shows."""

    def __init__(self, app):
        self.app, self.words = app, {}
        with app.app_context():
            self.group = create_group()
            name_group(self.group, self.word("group name"))
            self.earlier, self.evening = create_evening(self.group), create_evening(self.group)
            self.old = self.store("old", self.earlier, [HAND])
            self.finished = self.store("finished", self.evening, [{"points": {"a": 200}}])
            self.match = self.store("match", self.evening, [HAND, HAND])
            for label in ("regular", "another regular"):
                add_player(self.group, self.word(label))
            db.session.commit()
            ids = {name: player for player, name in group_names(self.group).items()}
            self.player, self.partner = ids[self.words["regular"]], ids[self.words["another regular"]]
            keyed = (models.groups, models.evenings, models.matches)
            keys = {each.id: each.key for table in keyed for each in db.session.execute(select(table))}
        ids = {name: getattr(self, name) for name in ("group", "earlier", "evening", "old", "finished", "match")}
        self.keys = {name: keys[each] for name, each in ids.items()}
        self.secrets = self.words | {f"{name} id": each for name, each in ids.items()}
        self.secrets |= {f"key of {name}": key for name, key in self.keys.items()}
        self.keeper = Phone(app)
        self.keeper.client.get(f"/g/{self.group}/keep/{self.keys['group']}")
        # A removal, so that there is something to take back.
        fields = {"revision": 1, "request_id": "removal", "csrf_token": self.keeper.token}
        assert self.keeper.client.post(f"/m/{self.match}/hands/2/remove", data=fields).status_code == 200

    def word(self, label):
        return self.words.setdefault(label, "W" + new_id()[:9])

    def store(self, label, evening, hands):
        players = [self.word(f"{label} player {seat}") for seat in range(6)]
        hands = [hand | {"note": self.word(f"{label} note")} for hand in hands]
        record = {"game": "kout", "players": players, "teams": {"a": self.word(f"{label} team")}, "hands": hands}
        return create_match(*read_record(record), self.group, evening)

    def rows(self):
        """Every stored row that names anything of this diwaniya's by its id."""
        ids = [each for label, each in self.secrets.items() if label.endswith(" id")] + [self.player, self.partner]
        with self.app.app_context():
            kept = (table for name, table in db.metadata.tables.items() if name not in DERIVED)
            rows = (f"{table.name} {row!r}" for table in kept for row in map(tuple, db.session.execute(select(table))))
            return sorted(row for row in rows if any(each in row for each in ids))


class Phone:
    def __init__(self, app):
        self.client = app.test_client()
        self.token = token_in(self.client.get("/").text)


def requests(app, group, evening, match, named, key):
    """Each method of each route. The path has these ids; queries and fields name the things of `named`."""
    values = {"group_id": [group], "evening_id": [evening], "match_id": [match], "key": [key], "release": ["any"]}
    values |= {"player": [named.player], "partner": [named.partner], "name": ["kout"], "game": ["kout"]}
    values |= {"number": [1], "place": [1], "seat": [2], "table": [1], "revision": [2], "topic": list(TOPICS["kout"])}
    # tests/web/pages/test_tournament_access.py walks a tournament's routes.
    for rule in (rule for rule in app.url_map.iter_rules() if "tournament" not in rule.endpoint):
        listed = {name: re.split(", ?", each) for each, name in re.findall(r"<any\((.*?)\):(\w+)>", rule.rule)}
        given = values | listed | {name: [value] for name, value in (rule.defaults or {}).items()}
        if "/preset/" in rule.rule:
            given["name"] = [list(GAMES["kout"].presets)[-1]]
        assert rule.arguments <= given.keys(), f"say here what {rule.rule} takes"
        for chosen in itertools.product(*(given[name] for name in rule.arguments)):
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                arguments = dict(zip(rule.arguments, chosen, strict=True))
                yield rule.endpoint, method, rule.build(arguments)[1]


def send(phone, method, path, named, key, query):
    """A request with all that any form asks for, so that only the right to make it is lacking."""
    write = {"revision": 2, "request_id": new_id()}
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
    fields |= {"match": named.match, "after": named.match}
    if method == "GET":
        return phone.client.get(f"{path}?{urlencode({'hand': fields['hand'], 'edit': ''} | query)}", headers=headers)
    if path.startswith("/api/"):
        body = write | ({} if method == "DELETE" else {"hand": HAND})
        return phone.client.open(path, method=method, json=body, headers=headers)
    return phone.client.open(f"{path}?{urlencode(query)}", method=method, data=fields | write, headers=headers)


def text_of(reply):
    body = gzip.decompress(reply.data) if reply.data.startswith(b"\x1f\x8b") else reply.data
    if body.startswith(b"%PDF"):
        body = subprocess.run(["pdftotext", "-", "-"], input=body, capture_output=True, check=True).stdout + body
    return f"{reply.headers}{body.decode(errors='replace')}"


# The labels of what each visitor may learn. None of them covers a key.
ALL_BUT_KEYS = ("match ", "finished ", "evening ", "old ", "earlier ", "group ", "regular", "another ")
MAY_SEE = {
    "stranger": (),
    "watcher of a match": ("match ",),
    "watcher of an evening": ("match ", "finished ", "evening id"),
    "watcher of the group": ALL_BUT_KEYS,
    "keeper of another group": ("match ",),
    "keeper of another group, with every watch link": ALL_BUT_KEYS,
}


@pytest.mark.parametrize("visitor", MAY_SEE)
def test_a_visitor_writes_nothing_and_reads_only_what_his_link_shows(app, visitor):
    theirs = Diwaniya(app)
    own = Diwaniya(app) if visitor.startswith("keeper") else None
    phone, key = (own.keeper, own.keys["group"]) if own else (Phone(app), new_id())
    may_see = {label for label in theirs.secrets if label.startswith(MAY_SEE[visitor])}
    ids = {
        name: getattr(theirs, name) if f"{name} id" in may_see else new_id() for name in ("group", "evening", "match")
    }
    walks = [ids.values()]
    if own:
        # His own pages, with their players and matches named in the fields.
        walks.append((own.group, own.evening, own.match))
    before, faults, shown = theirs.rows(), [], Counter()
    for walk in walks:
        for endpoint, method, path in requests(app, *walk, theirs, key):
            named = {"match": ids["match"], "evening": ids["evening"], "group": ids["group"], "into": theirs.partner}
            # A page may answer one of these and refuse another.
            for query in ({}, {"match": ids["match"]}, named, {"shown": 0}) if method == "GET" else (named,):
                reply = send(phone, method, path, theirs, key, query)
                text = text_of(reply)
                seen = {label for label, secret in theirs.secrets.items() if secret in text}
                shown.update(seen)
                where = f"{method} {endpoint} {list(query)}"
                faults += [f"{where} shows {label}" for label in sorted(seen - may_see)]
                if reply.status_code >= 500:
                    faults.append(f"{where} fails with {reply.status_code}")
                guarded = method != "GET" and endpoint not in OPEN_WRITES and walk is walks[0]
                if guarded and reply.status_code not in (401, 403, 404):
                    faults.append(f"{where} is answered with {reply.status_code}")
            if (now := theirs.rows()) != before:
                faults.append(f"{method} {endpoint} changes their data")
                before = now
    assert faults == []
    assert bool(shown["match team"]) == bool(may_see), "what may be seen is seen, so the search does find names"


def test_the_same_writes_are_open_to_the_keeper(app):
    """Otherwise the walk above could pass by sending requests that work for nobody."""

    def writes(own):
        found = requests(app, own.group, own.evening, own.match, own, own.keys["match"])
        return [each for each in found if each[1] != "GET" and each[0] not in OPEN_WRITES]

    own, changing = Diwaniya(app), set()
    for index in range(len(writes(own))):
        (endpoint, method, path), before = writes(own)[index], own.rows()
        reply = send(own.keeper, method, path, own, own.keys["match"], {"match": own.match})
        assert reply.status_code in (200, 201, 204, 303, 409, 422), (endpoint, reply.status_code)
        if own.rows() != before:
            changing.add(endpoint)
            own = Diwaniya(app)
    assert {"api.add", "table.add", "rows.remove", "evening.change", "group_keeping.delete_match"} <= changing


def test_no_form_is_taken_without_its_token(app):
    own = Diwaniya(app)
    before, own.keeper.token = own.rows(), "forged"
    for endpoint, method, path in requests(app, own.group, own.evening, own.match, own, ""):
        if method != "GET" and not path.startswith("/api/"):
            assert send(own.keeper, method, path, own, "", {"match": own.match}).status_code == 400, endpoint
    assert own.rows() == before
