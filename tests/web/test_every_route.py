"""Walks the app's own map of routes, so a new route is covered the day it is added."""

from collections import Counter
from typing import NamedTuple

import pytest
from sqlalchemy import delete, insert, select

from scoring.storage.database import db, new_id, transaction
from scoring.storage.keepers import Rung, keeps, match_rung
from tests.support.routes import Diwaniya, Phone, requests, send, text_of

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
    "importing.undo",
    "options.choose",
    "tournament_api.create",
    "tournament_making.create",
    "tournament_making.entrants",
}
# The labels of what each visitor may learn. None of them covers a key.
TONIGHT = ("match ", "finished ", "beside ", "evening id")
# A tournament's watch link leads to its sheets, and a sheet's scorer knows its evening.
CUPS_BOARD = ("cup ", "cup_sheet id")
THE_CUP = (*CUPS_BOARD, "cup_hall id")
ALL_BUT_KEYS = (*TONIGHT, *THE_CUP, "old ", "earlier ", "group ", "regular", "another ")
MAY_SEE = {
    "stranger": (),
    "watcher of a match": ("match ",),
    "watcher of an evening": TONIGHT,
    "watcher of a tournament": CUPS_BOARD,
    "watcher of the group": ALL_BUT_KEYS,
    "keeper of another group": ("match ",),
    "keeper of another group, with every watch link": ALL_BUT_KEYS,
}


@pytest.mark.parametrize(
    "visitor", [pytest.param(each, marks=[pytest.mark.proof] * (each != "watcher of a match")) for each in MAY_SEE]
)
def test_a_visitor_writes_nothing_and_reads_only_what_his_link_shows(app, visitor):
    theirs = Diwaniya(app)
    own = Diwaniya(app) if visitor.startswith("keeper") else None
    phone, key = (own.keeper, own.keys["group"]) if own else (Phone(app), new_id())
    may_see = {label for label in theirs.secrets if label.startswith(MAY_SEE[visitor])}
    ids = {
        name: getattr(theirs, name) if f"{name} id" in may_see else new_id()
        for name in ("group", "evening", "match", "cup")
    }
    walks = [ids.values()]
    if own:
        # His own pages, with their players and matches named in the fields.
        walks.append((own.group, own.evening, own.match, own.cup))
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
    # What may be seen is seen, so the search does find names.
    assert {"match team", "cup name"} & shown.keys() == {"match team", "cup name"} & may_see


WATCHER, SCORER, EVENING_KEEPER, GROUP_KEEPER = Rung
REFEREE, ORGANISER = EVENING_KEEPER, GROUP_KEEPER
# A write needs the rung of what its address names, unless it is listed.
BY_ADDRESS = {"/g/": GROUP_KEEPER, "/e/": EVENING_KEEPER, "/t/": ORGANISER, "/api/v1/t": ORGANISER, "/": SCORER}
NEEDS = {
    "carried.answer": EVENING_KEEPER,
    "codes.pair": SCORER,
    "lineup.seat": SCORER,
    "group_keeping.delete_match": GROUP_KEEPER,
    "moving.evening": GROUP_KEEPER,
    "moving.match": GROUP_KEEPER,
}
# A tournament's pages, to read as well as to write, by endpoint or else by blueprint.
CUP_NEEDS = dict.fromkeys(("tournament_fixtures", "tournament_teams"), REFEREE)
CUP_NEEDS |= {f"tournament_desk.{name}": REFEREE for name in ("tables", "pause", "notes")}
CUP_NEEDS |= {f"tournament_links.{name}": REFEREE for name in ("share", "pair")}
CUP_NEEDS |= {f"tournament_teams.{name}": ORGANISER for name in ("add", "remove", "remove_missing")}
CUP_NEEDS |= {"tournament_desk.settings": ORGANISER, "tournament_links.invite": ORGANISER}
# A tournament's own pages run its evening, so these are closed there to every rung.
NOT_IN_A_HALL = {"carried.answer", "evening.change", "sharing.revoke", "lineup.next_match", "lineup.seat"}
NOT_IN_A_HALL |= {"group_keeping.delete_match"}


class Place(NamedTuple):
    """The link that a phone opened, the match that it tries, its rungs there and in the cup, and what it may learn."""

    link: str
    match: str
    rung: Rung
    in_cup: Rung
    may_see: tuple[str, ...]


TONIGHTS_KEYS = ("key of match", "key of finished", "key of beside", "key of evening")
# Every phone on the ladder is given tonight's watch link and the cup's.
WATCHED = TONIGHT + CUPS_BOARD
HALLS_KEYS = ("key of cup_sheet", "key of cup_hall", "key of card")
LADDER = {
    "former keeper of the diwaniya": Place("group", "match", WATCHER, WATCHER, ALL_BUT_KEYS),
    "keeper of another evening": Place("earlier", "match", WATCHER, WATCHER, (*WATCHED, "old ", "earlier id")),
    "scorer of another table": Place("beside", "match", WATCHER, WATCHER, WATCHED),
    "scorer": Place("match", "match", SCORER, WATCHER, (*WATCHED, "key of match")),
    "keeper of the evening": Place("evening", "match", EVENING_KEEPER, WATCHER, (*WATCHED, *TONIGHTS_KEYS)),
    "keeper of the diwaniya": Place("group", "match", GROUP_KEEPER, ORGANISER, ("",)),
    "former head referee": Place("cup_hall", "cup_sheet", WATCHER, WATCHER, THE_CUP),
    "card of another table": Place("card 2", "cup_sheet", WATCHER, SCORER, THE_CUP),
    "table card": Place("card 1", "cup_sheet", SCORER, SCORER, (*THE_CUP, "key of cup_sheet")),
    "head referee": Place("cup_hall", "cup_sheet", EVENING_KEEPER, REFEREE, THE_CUP + HALLS_KEYS),
    "organiser": Place("cup", "cup_sheet", EVENING_KEEPER, ORGANISER, (*THE_CUP, *HALLS_KEYS, "key of cup")),
    "organiser at a casual table": Place("cup", "match", WATCHER, ORGANISER, (*TONIGHT, *THE_CUP, "key of c")),
}
# The links of one ladder, from its foot.
LINKS = {"match": ("match", "evening", "group"), "cup_sheet": ("card 1", "cup_hall", "cup", "group")}
TABLES = db.metadata.sorted_tables


class Climber:
    """A phone on its rung, in a fresh diwaniya that has a phone on every rung above it."""

    def __init__(self, app, who):
        self.app, self.own, self.place = app, Diwaniya(app), LADDER[who]
        own, place = self.own, self.place
        self.in_hall, self.match = place.match == "cup_sheet", getattr(own, place.match)
        self.phone, self.opened = own.holder_of(place.link), own.keys[place.link]
        form = {"sure": "yes", "csrf_token": own.keeper.token}
        if self.in_hall:
            own.turn_to_cup()
        if who.startswith("former"):
            own.keeper.client.post(f"/t/{own.cup}/revoke" if self.in_hall else f"/g/{own.group}/key", data=form)
            own.read_keys()
        links = LINKS[place.match]
        self.above = [own.holder_of(link).id for link in links[links.index(place.link) + 1 if place.rung else 0 :]]
        self.hidden = {label: secret for label, secret in own.secrets.items() if not label.startswith(place.may_see)}
        evening = own.cup_hall if self.in_hall else own.evening
        # An id that he was not given is one that he cannot send.
        self.ids = {
            "match": self.match,
            "evening": evening,
            "group": new_id() if "group id" in self.hidden else own.group,
        }
        self.requests = list(requests(app, own.group, evening, self.match, own.cup, own, new_id()))
        self.rows, self.rungs = own.rows(), self.rungs_above()
        with app.app_context():
            self.stored = {table: db.session.execute(select(table)).mappings().all() for table in TABLES}

    def put_back(self):
        self.app.extensions.pop("cache", None)
        with self.app.app_context(), transaction():
            for table in reversed(TABLES):
                db.session.execute(delete(table))
            for table in filter(self.stored.get, TABLES):
                db.session.execute(insert(table), self.stored[table])

    def rungs_above(self):
        with self.app.app_context():
            return [match_rung(phone, self.match) for phone in self.above]

    def may(self, endpoint, method, path):
        """None where any answer will do."""
        in_cup = path.startswith(("/t/", "/api/v1/t"))
        rung = self.place.in_cup if in_cup else self.place.rung
        needs = CUP_NEEDS.get(endpoint) or CUP_NEEDS.get(endpoint.partition(".")[0])
        if needs or path.endswith("/cards.pdf"):
            return rung >= (needs or REFEREE)
        if endpoint.startswith("tournament_team."):
            # Only a team's own key opens its page.
            return False
        if method == "GET" or endpoint in OPEN_WRITES:
            return None
        if self.in_hall and endpoint in NOT_IN_A_HALL:
            return False
        return rung >= (
            NEEDS.get(endpoint) or next(each for start, each in BY_ADDRESS.items() if path.startswith(start))
        )

    def faults_of(self, endpoint, method, path):
        own, place = self.own, self.place
        if "group id" in self.hidden and method == "GET" and own.group in path:
            return
        # The API takes the key of the thing itself, which a high enough rung can read.
        thing, readable = ("cup", place.in_cup == ORGANISER) if own.cup in path else (place.match, place.rung)
        reply = send(self.phone, method, path, own, own.keys[thing] if readable else self.opened, self.ids)
        text = text_of(reply).replace(path, "")
        yield from (f"shows {label}" for label, secret in self.hidden.items() if secret in text)
        if reply.status_code >= 500:
            yield f"fails with {reply.status_code}"
        if (may := self.may(endpoint, method, path)) is not None:
            if (reply.status_code in (401, 403)) == may:
                yield f"is answered with {reply.status_code}"
            if not may and own.rows() != self.rows:
                yield "changes their data"
        with self.app.app_context():
            organises = keeps(self.phone.id, own.cup) and place.in_cup < ORGANISER
            if organises or match_rung(self.phone.id, self.match) > place.rung:
                yield "raises him"
        if self.rungs_above() != self.rungs:
            yield "shuts out a higher rung"


@pytest.mark.proof
@pytest.mark.parametrize("who", LADDER)
def test_each_rung_may_do_its_own_work_and_no_more(app, who):
    climber, faults, changing = Climber(app, who), [], set()
    for endpoint, method, path in climber.requests:
        faults += [f"{method} {endpoint} {fault}" for fault in climber.faults_of(endpoint, method, path)]
        if climber.own.rows() != climber.rows:
            changing.add(endpoint)
            climber.put_back()
    assert faults == []
    # Otherwise the walk could pass by sending requests that work for nobody.
    works = dict.fromkeys(("api.add", "table.add", "rows.remove"), SCORER)
    if climber.in_hall:
        works |= {"tournament_table.act": SCORER}
    else:
        works |= {
            "sharing.revoke": SCORER,
            "evening.change": EVENING_KEEPER,
            "group_keeping.delete_match": GROUP_KEEPER,
        }
    in_cup = dict.fromkeys(
        ("tournament_desk.pause", "tournament_fixtures.penalty", "tournament_teams.check_in"), REFEREE
    )
    in_cup |= dict.fromkeys(
        ("tournament_desk.settings", "tournament_links.close", "tournament_api.put_result"), ORGANISER
    )
    for needs, rung in ((works, climber.place.rung), (in_cup, climber.place.in_cup)):
        assert changing & needs.keys() == {endpoint for endpoint, least in needs.items() if least <= rung}


def test_no_form_is_taken_without_its_token(app):
    own = Diwaniya(app)
    before, own.keeper.token = own.rows(), "forged"
    for endpoint, method, path in requests(app, own.group, own.evening, own.match, own.cup, own, new_id()):
        if method != "GET" and not path.startswith("/api/"):
            assert send(own.keeper, method, path, own, "", {"match": own.match}).status_code == 400, endpoint
    assert own.rows() == before
