"""A tournament run through its pages, by phones without scripts."""

import html
import json
import re
from uuid import uuid4

from scoring.storage.tournaments.store import must_find
from scoring.web.tournament.access import card_key
from tests.support.group_keeper import words
from tests.support.holder import Holder


def pairs(count):
    return "\n".join(f"Team{number:03}: Ali{number:03}, Badr{number:03}" for number in range(1, count + 1))


def english(app):
    phone = Holder(app)
    phone.get("/options?lang=en")
    return phone


def card_of(referee_link, table):
    address, _, key = referee_link.partition("/keep/")
    return f"{address}/card/{table}/{card_key(key, table)}"


class Organiser:
    def __init__(self, app, teams=4, phone=None, **form):
        self.app, self.phone = app, phone or english(app)
        form = {"kind": "baloot", "teams": pairs(teams) if isinstance(teams, int) else teams, **form}
        made = self.phone.post("/tournaments/new", request_id=uuid4().hex, **form)
        assert made.status_code == 303, words(made)
        self.url = made.location.removesuffix("/desk")

    @property
    def run(self):
        with self.app.app_context():
            return must_find(self.url.rpartition("/")[2])

    @property
    def tables(self):
        return {sitting["table"]: key for key, sitting in self.run.hall["sittings"].items()}

    def name(self, team):
        return self.run.tournament.label(team)

    def get(self, path=""):
        reply = self.phone.get(self.url + path)
        assert reply.status_code == 200, words(reply)
        return reply

    def reads(self, path=""):
        return words(self.get(path))

    def post(self, path, **form):
        return self.phone.post(self.url + path, **{"request_id": uuid4().hex, **form})

    def does(self, path, **form):
        reply = self.post(path, **form)
        assert reply.status_code == 303, words(reply)
        return self

    def is_refused(self, path, **form):
        """What he is told. Nothing may have changed."""
        before, reply = self.run.revision, self.post(path, **form)
        assert (reply.status_code, self.run.revision) == (422, before)
        return words(reply)

    def agrees(self, path, **form):
        """Goes ahead from the page that shows what would change, and returns its words."""
        before, asked = self.run.revision, self.post(path, **form)
        assert (asked.status_code, self.run.revision) == (200, before), words(asked)
        self.does(path, sure=re.search(r'name="sure" value="(\w+)"', asked.text)[1], **form)
        return words(asked)

    def arranges(self, **form):
        return self.does("/settings", **{"tables": self.run.hall["tables"], **form})

    def begins(self, format="0-0"):
        return self.does("/draw", format=format).does("/start")

    def types(self, key, *scores):
        return self.does(f"/fixtures/{key}/result", **typed(key, *scores))

    def link(self, role):
        return html.unescape(re.search(r'id="keep-link" value="([^"]+)"', self.get(f"/share/{role}").text)[1])

    def team_page(self, team):
        """The team's own link, and its code."""
        page = self.get(f"/teams/{team}").text
        link, code = (
            re.search(each, page)[1] for each in (r'id="team-link" value="([^"]+)"', r'id="team-code".*?>(\d+)')
        )
        return html.unescape(link), code

    def confirms(self, key):
        """From the fixture's page."""
        button = re.search(r'id="confirm" form="act" formaction="(.+?)"', self.get(f"/fixtures/{key}").text)
        return self.does(html.unescape(button[1]).removeprefix(self.url))

    def scans(self, table, phone=None):
        """A player's phone, and the match that the table's card opens on it."""
        phone = phone or english(self.app)
        opened = phone.get(card_of(self.link("referee"), table))
        assert opened.status_code == 303, words(opened)
        return phone, opened.location.rpartition("/")[2]


def typed(key, *scores):
    """Each score has the team with the lower number first."""
    return {f"score.{team}": [score[at] for score in scores] for at, team in enumerate(key.split("-")[1:])}


def plays(phone, match_id, a, b, **form):
    reply = phone.write(match_id, "hands", hand=json.dumps({"points": {"a": a, "b": b}}), **form)
    assert reply.status_code == 200, words(reply)


def sheet(phone, match_id):
    return phone.get(f"/api/v1/matches/{match_id}").json


def notice(phone, match_id):
    return words(phone.get(f"/m/{match_id}/tournament"))


def confirms(phone, match_id, seen=None, **form):
    """From the table's screen."""
    return phone.post(f"/m/{match_id}/tournament/confirm", revision=seen or sheet(phone, match_id)["revision"], **form)
