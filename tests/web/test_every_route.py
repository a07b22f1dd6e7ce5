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
from scoring.storage.keepers import Rung, match_rung
from scoring.storage.matches.store import create_match
from tests.support.wire import token_in

HAND = {"bid": "bab", "bidder": "a", "made": True}
# Worked out from the rest whenever they are read, or not a group's data at all.
DERIVED = ("results", "countings", "ledgers", "rates", "settings")
# They answer anyone, and write only what is new and the asker's own.
OPEN_WRITES = {
    "api.create",
    "questions.ask",
    "codes.follow",
    "codes.shorten",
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
            self.beside = self.store("beside", self.evening, [HAND], table=2)
            for label in ("regular", "another regular"):
                add_player(self.group, self.word(label))
            db.session.commit()
            ids = {name: player for player, name in group_names(self.group).items()}
            self.player, self.partner = ids[self.words["regular"]], ids[self.words["another regular"]]
        self.read_keys()
        self.keeper = self.holder_of("group")
        # A removal, so that there is something to take back.
        fields = {"revision": 1, "request_id": "removal", "csrf_token": self.keeper.token}
        assert self.keeper.client.post(f"/m/{self.match}/hands/2/remove", data=fields).status_code == 200

    def read_keys(self):
        with self.app.app_context():
            keyed = (models.groups, models.evenings, models.matches)
            keys = {each.id: each.key for table in keyed for each in db.session.execute(select(table))}
        things = ("group", "earlier", "evening", "old", "finished", "match", "beside")
        ids = {name: getattr(self, name) for name in things}
        self.keys = {name: keys[each] for name, each in ids.items()}
        self.secrets = self.words | {f"{name} id": each for name, each in ids.items()}
        self.secrets |= {f"key of {name}": key for name, key in self.keys.items()}

    def holder_of(self, thing):
        phone, kind = Phone(self.app), {"group": "g", "evening": "e", "earlier": "e"}.get(thing, "m")
        assert phone.client.get(f"/{kind}/{getattr(self, thing)}/keep/{self.keys[thing]}").status_code == 303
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
        with self.app.app_context():
            kept = (table for name, table in db.metadata.tables.items() if name not in DERIVED)
            rows = (f"{table.name} {row!r}" for table in kept for row in map(tuple, db.session.execute(select(table))))
            return sorted(row for row in rows if any(each in row for each in ids))


class Phone:
    def __init__(self, app):
        self.client = app.test_client()
        self.token = token_in(self.client.get("/").text)
        with self.client.session_transaction() as session:
            self.id = session["phone"]


def requests(app, group, evening, match, named, key):
    """Each method of each route. The path has these ids; queries and fields name the things of `named`."""
    values = {"group_id": [group], "evening_id": [evening], "match_id": [match], "key": [key], "release": ["any"]}
    values |= {"code": ["123456"]}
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
ALL_BUT_KEYS = ("match ", "finished ", "beside ", "evening ", "old ", "earlier ", "group ", "regular", "another ")
MAY_SEE = {
    "stranger": (),
    "watcher of a match": ("match ",),
    "watcher of an evening": ("match ", "finished ", "beside ", "evening id"),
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


# A write needs the rung of what its address names, unless it is listed.
BY_ADDRESS = {"/g/": Rung.GROUP_KEEPER, "/e/": Rung.EVENING_KEEPER, "/": Rung.SCORER}
NEEDS = {
    "carried.answer": Rung.EVENING_KEEPER,
    "codes.pair": Rung.SCORER,
    "lineup.seat": Rung.SCORER,
    "group_keeping.delete_match": Rung.GROUP_KEEPER,
    "moving.evening": Rung.GROUP_KEEPER,
    "moving.match": Rung.GROUP_KEEPER,
}
TONIGHT = ("match ", "finished ", "beside ", "evening id")
TONIGHTS_KEYS = ("key of match", "key of finished", "key of beside", "key of evening")
# The link that each phone opened, the rung that this gives it at table 1, and the labels of what it may learn.
LADDER = {
    "former keeper of the diwaniya": ("group", Rung.WATCHER, ALL_BUT_KEYS),
    "keeper of another evening": ("earlier", Rung.WATCHER, (*TONIGHT, "old ", "earlier id")),
    "scorer of another table": ("beside", Rung.WATCHER, TONIGHT),
    "scorer": ("match", Rung.SCORER, (*TONIGHT, "key of match")),
    "keeper of the evening": ("evening", Rung.EVENING_KEEPER, TONIGHT + TONIGHTS_KEYS),
    "keeper of the diwaniya": ("group", Rung.GROUP_KEEPER, ("",)),
}


class Climber:
    """A phone on its rung, in a fresh diwaniya that has a phone on every other."""

    def __init__(self, app, who):
        self.app, self.own = app, Diwaniya(app)
        own, (link, self.rung, labels) = self.own, LADDER[who]
        self.phone, self.key = own.holder_of(link), own.keys["match" if self.rung or link == "group" else link]
        if who.startswith("former"):
            own.keeper.client.post(f"/g/{own.group}/key", data={"sure": "yes", "csrf_token": own.keeper.token})
            own.read_keys()
        others = {Rung.SCORER: "match", Rung.EVENING_KEEPER: "evening", Rung.GROUP_KEEPER: "group"}
        self.above = {own.holder_of(thing).id: rung for rung, thing in others.items() if rung > self.rung}
        self.hidden = {label: secret for label, secret in own.secrets.items() if not label.startswith(labels)}
        # An id that he was not given is one that he cannot send.
        self.ids = {"match": own.match, "evening": own.evening, "group": own.group}
        self.ids |= {"group": new_id()} if "group id" in self.hidden else {}
        self.requests = list(requests(app, own.group, own.evening, own.match, own, new_id()))
        self.rows = own.rows()

    def faults_of(self, endpoint, method, path):
        if "group id" in self.hidden and method == "GET" and self.own.group in path:
            return
        reply = send(self.phone, method, path, self.own, self.key, self.ids)
        text = text_of(reply).replace(path, "")
        yield from (f"shows {label}" for label, secret in self.hidden.items() if secret in text)
        if reply.status_code >= 500:
            yield f"fails with {reply.status_code}"
        needs = NEEDS.get(endpoint) or next(rung for start, rung in BY_ADDRESS.items() if path.startswith(start))
        if method != "GET" and endpoint not in OPEN_WRITES:
            if (reply.status_code in (401, 403)) != (self.rung < needs):
                yield f"is answered with {reply.status_code}"
            if self.rung < needs and self.own.rows() != self.rows:
                yield "changes their data"
        with self.app.app_context():
            if match_rung(self.phone.id, self.own.match) > self.rung:
                yield "raises him"
            if any(match_rung(phone, self.own.match) != rung for phone, rung in self.above.items()):
                yield "shuts out a higher rung"


@pytest.mark.proof
@pytest.mark.parametrize("who", LADDER)
def test_each_rung_may_do_its_own_work_and_no_more(app, who):
    climber, faults, changing = Climber(app, who), [], set()
    for index in range(len(climber.requests)):
        endpoint, method, path = climber.requests[index]
        faults += [f"{method} {endpoint} {fault}" for fault in climber.faults_of(endpoint, method, path)]
        if climber.own.rows() != climber.rows:
            changing.add(endpoint)
            climber = Climber(app, who)
    assert faults == []
    # Otherwise the walk could pass by sending requests that work for nobody.
    works = dict.fromkeys(("api.add", "table.add", "rows.remove", "sharing.revoke"), Rung.SCORER)
    works |= {"evening.change": Rung.EVENING_KEEPER, "group_keeping.delete_match": Rung.GROUP_KEEPER}
    assert changing & works.keys() == {endpoint for endpoint, rung in works.items() if rung <= climber.rung}


def test_no_form_is_taken_without_its_token(app):
    own = Diwaniya(app)
    before, own.keeper.token = own.rows(), "forged"
    for endpoint, method, path in requests(app, own.group, own.evening, own.match, own, ""):
        if method != "GET" and not path.startswith("/api/"):
            assert send(own.keeper, method, path, own, "", {"match": own.match}).status_code == 400, endpoint
    assert own.rows() == before
