"""A keeper's phone without a browser: it fills in the forms that the pages really show."""

import re
import secrets
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from scoring.storage.evenings.store import find_evening
from scoring.storage.matches.store import find_match

NINE = ["Ali", "Badr", "Fahad", "Hamad", "Jasem", "Khaled", "Majed", "Nasser", "Omar"]


class Forms(HTMLParser):
    """For each button with an id: where its form goes, and what it sends."""

    def __init__(self, html):
        super().__init__()
        self.buttons, self.action, self.fields = {}, None, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        own = [(attrs["name"], attrs.get("value") or "")] if "name" in attrs else []
        if tag == "form":
            self.action, self.fields = attrs.get("action"), []
        elif tag == "select" or (tag == "input" and (attrs.get("type") != "radio" or "checked" in attrs)):
            self.fields += own
        elif tag == "option" and "selected" in attrs:
            self.fields[-1] = (self.fields[-1][0], attrs["value"])
        elif tag == "button" and "id" in attrs:
            self.buttons[attrs["id"]] = (self.action, MultiDict(self.fields + own))


class Keeper:
    def __init__(self, app):
        self.app, self.client = app, app.test_client()
        self.token = Forms(self.html("/")).buttons["start-baloot"][1]["csrf_token"]
        self.evening_id = None

    def html(self, path):
        response = self.client.get(f"{path}{'&' if '?' in path else '?'}lang=en")
        assert response.status_code == 200
        return response.text

    def post(self, path, **fields):
        return self.client.post(path, data={"csrf_token": self.token, **fields})

    def form(self, path, button):
        return Forms(self.html(path)).buttons[button]

    def send(self, form, **changes):
        action, fields = form[0], form[1].copy()
        for name, value in changes.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return self.client.post(action, data=fields)

    def press(self, path, button, **changes):
        return landed(self.send(self.form(path, button), **changes))

    def start(self, game="baloot", **rules):
        match_id = landed(self.post(f"/new/{game}", **{f"rule.{name}": value for name, value in rules.items()}))
        self.evening_id = self.match(match_id).evening_id
        return match_id

    def gather(self, names):
        self.evening_id = landed(self.post("/evenings"))
        self.change("arrive", names=", ".join(names))
        return self

    def change(self, what, **fields):
        landed(self.post(f"/e/{self.evening_id}/{what}", **fields))

    def mark(self, name, presence):
        self.change("mark", player=self.ids([name])[0], presence=presence)

    def seat(self, names, table=1, query=""):
        return self.press(f"/e/{self.evening_id}/table/{table}?{query}", "begin", seat=self.ids(names))

    def next(self, match_id, way=""):
        return self.press(f"/m/{match_id}", f"next-{way}" if way else "next")

    def join(self, host):
        self.evening_id = landed(self.client.get(f"/e/{host.evening_id}/keep/{host.evening.key}"))
        return self

    def score(self, match_id, a, b, correcting=None):
        match = self.match(match_id)
        body = {"revision": match.revision, "request_id": secrets.token_hex(8), "hand": {"points": {"a": a, "b": b}}}
        path = f"/api/v1/matches/{match_id}/hands" + (f"/{correcting}" if correcting else "")
        headers = {"Authorization": f"Bearer {match.key}"}
        assert self.client.open(path, method="PUT" if correcting else "POST", json=body, headers=headers).json["id"]
        return match_id

    def win(self, match_id, side="a", correcting=None):
        return self.score(match_id, *((160, 10) if side == "a" else (10, 160)), correcting)

    def name(self, match_id, names, **more):
        players = {f"player.{seat}": name for seat, name in enumerate(names, 1)}
        fields = {"revision": self.match(match_id).revision, "request_id": secrets.token_hex(8)}
        return landed(self.post(f"/m/{match_id}/setup", **fields, **players, **more))

    def match(self, match_id):
        with self.app.app_context():
            return find_match(match_id)

    def players(self, match_id):
        return list(self.match(match_id).players)

    @property
    def evening(self):
        with self.app.app_context():
            return find_evening(self.evening_id)

    def ids(self, names):
        known = {name: player for player, name in self.evening.names.items()}
        return [known[name] if name else "" for name in names]

    def listed(self, group):
        found = re.search(rf'<ol class="list" id="{group}">(.*?)</ol>', self.html(f"/e/{self.evening_id}"), re.S)
        return re.findall("<bdi>(.*?)</bdi>", found[1]) if found else []

    def standings(self):
        """Each name with its wins and losses, in the page's order."""
        row = r"<bdi>([^<]*)</bdi>(?:</span>)+</th>\s*<td>\d+</td><td><b>(\d+)</b></td><td>(\d+)</td>"
        return [(name, int(won), int(lost)) for name, won, lost in re.findall(row, self.html(f"/e/{self.evening_id}"))]


def landed(response):
    """The id in the address that a form led to."""
    assert response.status_code == 303, re.sub("<[^>]*>", " ", response.text)
    return re.search("[0-9a-f]{32}", response.location)[0]
