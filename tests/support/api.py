"""A program that keeps a match through the API, and a phone that keeps one through the table's forms."""

import json
import re
import uuid


def sun(count, buyer="a", **more):
    return {"contract": "sun", "buyer": buyer, "count": {buyer: count}, **more}


def hokum(count, buyer="a", **more):
    return {"contract": "hokum", "buyer": buyer, "count": {buyer: count}, **more}


def points(a, b):
    return {"points": {"a": a, "b": b}}


class Program:
    def __init__(self, client, game="baloot", hands=(), **record):
        self.client = client
        made = client.post("/api/v1/matches", json={"game": game, "hands": list(hands), **record})
        assert made.status_code == 201, made.json
        self.id, self.key = made.json["id"], made.json["key"]
        self.url = f"/api/v1/matches/{self.id}"

    @property
    def match(self):
        return self.client.get(self.url).json

    @property
    def totals(self):
        return tuple(self.match["sheet"]["totals"].values())

    @property
    def history(self):
        return self.client.get(f"{self.url}/history?lang=en").json["entries"]

    def write(self, method, path="", **body):
        body = {"revision": self.match["revision"], "request_id": str(uuid.uuid4()), **body}
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.client.open(f"{self.url}/hands{path}", method=method, json=body, headers=headers)

    def add(self, hand, **body):
        return self.write("POST", hand=hand, **body)


class Scorer:
    def __init__(self, app, program):
        self.client, self.program, self.url = app.test_client(), program, f"/m/{program.id}"
        page = self.client.get(f"{self.url}/keep/{program.key}?lang=en", follow_redirects=True)
        self.token = re.search(r'name="csrf" content="([^"]+)"', page.text)[1]

    def post(self, path, hand=None, **fields):
        form = {"csrf_token": self.token, "revision": self.program.match["revision"], "request_id": uuid.uuid4().hex}
        form |= {"hand": json.dumps(hand)} if hand else {}
        return self.client.post(self.url + path, data=form | fields, headers={"Accept": "application/json"})
