"""A diwaniya with long names and one of everything, another with short ones, and a walk that finds their pages."""

import html
import io
import json
import re
from collections import Counter, deque
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qs, urljoin, urlsplit
from uuid import uuid4

from flask import template_rendered

from referee.games import GAMES
from scoring.formats.records import read_record
from scoring.play.interview.games import TOPICS
from scoring.play.invented import invented_match
from scoring.storage.database import db
from scoring.storage.matches.store import create_match, find_head
from scoring.web.work_files import Work
from tests.support.evening_keeper import landed
from tests.support.group_keeper import Diwaniya
from tests.support.holder import Holder
from tests.support.routes import paths
from tests.support.tournament_organiser import Organiser, card_of, typed

FIRST_NAMES = ("عبدالرحمن", "عبدالمحسن", "عبدالعزيز", "عبداللطيف", "Abdulrahman", "Abdulmohsen", "Mohammed", "Sulaiman")
PLAYERS = [f"{name} {'Alabdulrazzaq' if name.isascii() else 'بن إبراهيم العبدالرزاق'}" for name in FIRST_NAMES]
# A box that shrinks to fit its text can be too narrow for a name of one short word.
SHORT_NAMES = ["سعد", "فهد", "ناصر", "مشاري", "Ali", "Badr", "Yousef"]
TEAMS = {
    "a": "فريق أبو عبدالله والشباب اللي معاه من ديوانية الخميس الكبيرة",
    "b": "The Thursday Grandmasters of Mishref",
}
TITLE = "ديوانية العبدالرزاق وإخوانهم وأصدقائهم Championship"
# How many links of one kind are followed.
ALIKE = 2


class Page(NamedTuple):
    template: str
    address: str
    html: str


class Showcase:
    def __init__(self, app, **options):
        self.app, self.phone, self.chance = app, Holder(app), Random(17)
        self.pages, self.drawn = [], []
        self.group = Diwaniya(app, TITLE)
        self.phone.opens(f"{self.group.url}/keep/{self.group.key}")
        for game in [*GAMES] * 12:
            record = self.invented(game)
            self.group.play(record["hands"], record["players"], game)
        self.plain = Diwaniya(app, "الخميس")
        for _ in range(8):
            record = self.invented("baloot", SHORT_NAMES)
            self.plain.play(record["hands"], record["players"], "baloot")
        self.evening = landed(self.phone.post(f"{self.group.url}/evening"))
        self.phone.post(f"/e/{self.evening}/arrive", names=", ".join(PLAYERS))
        kinds = [(game, hands) for game in GAMES for hands in (3, None)]
        self.matches = [self.seat(table, *kind) for table, kind in enumerate(kinds, 1)]
        self.phone.write(self.matches[2], "bid", hand=json.dumps({"bid": "seven", "bidder": "b"}))
        self.cups = [self.cup(), self.cup().begins("2-2"), self.cup().begins(), self.cup("kout-6").begins()]
        self.cups[1].scans(1, self.phone)
        self.played = self.cups[1].tables[2]
        self.cups[1].types(self.played, (152, 90))
        self.cups[3].types(self.cups[3].tables[2], (103, 45))
        while tables := self.cups[2].tables:
            self.cups[2].types(next(iter(tables.values())), (152, 90))
        self.variants = dict.fromkeys(("kout", *self.matches[2:], self.cups[3].url), "kout") | {self.plain.url: "short"}
        for name, choice in options.items():
            self.phone.client.set_cookie(name, choice)
        # The signal holds the method weakly, and so lets go of it with this object.
        template_rendered.connect(self.note_template, app)

    def note_template(self, _, template, **__):
        self.drawn.append(template.name)

    def invented(self, game, names=PLAYERS):
        seats = GAMES[game].seats(GAMES[game].presets[GAMES[game].default_preset])
        players = self.chance.sample(names[: seats + 1], seats)
        hands = invented_match(self.chance, game, players, [0] * seats)[0].hands
        return {"game": game, "players": players, "hands": list(hands)}

    def seat(self, table, game, hands):
        record = self.invented(game)
        record |= {"teams": TEAMS, "hands": record["hands"][:hands]}
        with self.app.app_context():
            match_id = create_match(*read_record(record), self.group.id, self.evening, table_number=table)
            db.session.commit()
            key = find_head(match_id).key
        self.phone.opens(f"/m/{match_id}/keep/{key}")
        return match_id

    def cup(self, kind="baloot"):
        def team(at, name):
            players = [f"{name} {at}", name, f"{name} {at}{at}"][: 3 if kind == "kout-6" else 2]
            return f"{TEAMS['a'][:34]} The Grandmasters {at}: {', '.join(players)}"

        teams = "\n".join(team(at, name) for at, name in enumerate(PLAYERS))
        return Organiser(self.app, teams, self.phone, name=TITLE, group=self.group.id, kind=kind)

    def disputes(self):
        """A picker or a form builds these addresses, so no link leads to them."""
        baloot, kout = (f"match={self.matches[at]}&first=1&trump=H" for at in (0, 2))
        yield f"/referee/baloot/trick?{baloot}&cards=KS.TH.7D.8S"
        yield f"/referee/baloot/review?{baloot}&tricks=KS.TH.7D.8S-AD.8H.8D.9D"
        yield f"/referee/baloot/projects?{baloot}"
        yield f"/referee/baloot/sawa?{baloot}&hands=AS.KS-7S.8S-7D.8D-7C.8C&edit=hands"
        yield "/referee/baloot/count?contract=hokum"
        yield "/referee/baloot/rule?q=kaboot"
        yield f"/referee/kout/trick?{kout}&cards=KS.TH.7D.8S.AS.9S"

    def routes(self):
        """Each route in the app's map that can answer with a page, and then the pages that need more than a path."""
        player, partner = (self.group.ids[name] for name in PLAYERS[:2])
        values = {"group_id": [self.group.id], "evening_id": [self.evening, self.group.evening]}
        values |= {"match_id": self.matches, "tournament_id": [cup.run.id for cup in self.cups]}
        values |= {"player": [player], "partner": [partner], "name": GAMES, "game": GAMES, "code": ["123456"]}
        values |= {"topic": sorted({topic for topics in TOPICS.values() for topic in topics}), "key": ["wrong"]}
        values |= {"fixture": [self.cups[1].tables[1]], "team": [1], "place": [1], "table": [1, 5]}
        values |= {"kind": ["trick", "play", "score"]}
        for rule in self.app.url_map.iter_rules():
            if "GET" in rule.methods and _may_be_page(rule.rule):
                yield from paths(rule, values)
        yield f"{self.group.url}/players/{player}/merge?into={partner}"
        yield f"/e/{self.evening}/watch?table=5"
        yield f"/m/{self.matches[0]}/rescore?rule.target=101"
        yield self.plain.url
        yield from self.disputes()
        yield self.cups[1].team_page(1)[0]
        yield card_of(self.cups[2].link("referee"), 1)
        (work := Work.new(self.app.instance_path)).write("asker", (None, "POST", "/import", None))
        yield f"/import?work={work.id}"

    def walk(self):
        """Opens every route, follows the links, and then sends the forms that answer with a page."""
        waiting, followed = deque(self.routes()), Counter()
        while waiting:
            reply = self.note(self.phone.get(waiting.popleft(), follow_redirects=True))
            for link in _links(reply):
                followed[kind := _kind_of(link)] += 1
                waiting += [link] if followed[kind] <= ALIKE else []
        self.send_forms()
        return list(self.unlike())

    def unlike(self):
        """The richest pages first, and then only those that show their template with another class."""
        shown = set()
        for page in sorted(self.pages, key=lambda page: -len(_classes(page))):
            classes = {(page.template, self.variant_of(page.address), name) for name in _classes(page)}
            if classes - shown:
                shown |= classes
                yield page

    def in_english(self, pages):
        """One of each of these pages' templates."""
        self.phone.client.set_cookie("lang", "en")
        self.pages = []
        for page in pages:
            self.note(self.phone.get(page.address, follow_redirects=True))
        self.send_forms()
        return list({page.template: page for page in sorted(self.pages, key=lambda page: len(page.html))}.values())

    def note(self, reply):
        drawn, self.drawn = self.drawn, []
        if drawn and reply.text.lstrip().startswith("<!doctype"):
            self.pages.append(Page(drawn[-1], reply.request.full_path, reply.text))
        return reply

    def variant_of(self, address):
        """The same markup holds six players in Kout and four in Baloot, and long names or short."""
        return next((variant for mark, variant in self.variants.items() if mark in address), "")

    def send_forms(self):
        def post(path, **form):
            return self.note(self.phone.post(path, request_id=uuid4().hex, **form))

        def upload(**form):
            rows = [f"Date,{TEAMS['a']},{TEAMS['b']}", "2026-03-01,158,96", "2026-03-08,40,160"]
            return post(f"/import?group={self.group.id}", file=(io.BytesIO("\n".join(rows).encode()), "a.csv"), **form)

        post("/import", file=(io.BytesIO(b"Us,Them"), "a.csv"))
        upload()
        upload(game="baloot")
        undo = re.search(r"/import/undo\?id=\w+", upload(game="baloot", store="yes").text)[0]
        self.note(self.phone.get(undo))
        post(undo)
        names = {f"player.{seat}": f"{name}s" for seat, name in enumerate(PLAYERS[:4], 1)}
        self.note(self.phone.write(self.matches[0], "setup", **names))
        post(f"{self.cups[1].url}/fixtures/{self.played}/result", reason="Swapped", **typed(self.played, (90, 152)))
        post("/code", link=f"http://localhost/w/{self.matches[0]}")


def _classes(page):
    return set(" ".join(re.findall('class="(.*?)"', page.html)).split())


def _may_be_page(path):
    return "." not in path and not path.startswith(("/api/", "/static/", "/pocket/")) and not path.endswith("/export")


def _links(reply):
    found = re.findall(r'<a [^>]*href="([/?][^"#]*)', reply.text) if reply.mimetype == "text/html" else []
    links = (urljoin(reply.request.path, html.unescape(each)) for each in found)
    return [link for link in links if _may_be_page(urlsplit(link).path) and "lang=" not in link]


def _kind_of(link):
    parts = urlsplit(link)
    return re.sub(r"[0-9a-f]{32}|\d+", "", parts.path), frozenset(parse_qs(parts.query))
