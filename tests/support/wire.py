"""Talks to a real server on loopback as a phone does, without a browser."""

import html
import io
import json
import re
import time
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

# Few enough points that a long test never ends its match.
SMALL = {"points": {"a": 1}}


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def code(self):
        return self.json["errors"][0]["code"]


class Wire:
    """One connection, and one cookie."""

    def __init__(self, port, connection=None):
        self.connection = connection or HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookie = self.token = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def ask(self, method, path, body=None, headers=None):
        try:
            self.connection.request(method, path, body, {"Cookie": self.cookie, **(headers or {})})
            response = self.connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        except BaseException:
            self.connection.close()
            raise
        for cookie in reply.headers.get_all("Set-Cookie", []):
            if cookie.startswith("qaid="):
                self.cookie = cookie.partition(";")[0]
        return reply

    def get(self, path, headers=None):
        return self.ask("GET", path, headers=headers)

    def api(self, method, path, body, key=""):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
        return self.ask(method, f"/api/v1/matches{path}", json.dumps(body), headers)

    def create(self, **record):
        reply = self.api("POST", "", {"game": "baloot", "rules": {"target": 1000}, "hands": [], **record})
        assert reply.status == 201, reply.body
        return reply.json

    def read(self, match):
        return self.get(f"/api/v1/matches/{match['id']}").json

    def add(self, match, revision, request_id, hand=SMALL):
        body = {"revision": revision, "request_id": request_id, "hand": hand}
        return self.api("POST", f"/{match['id']}/hands", body, match["key"])

    def keep(self, match):
        """Opens the scorer's link and then the table screen."""
        self.get(f"/m/{match['id']}/keep/{match['key']}")
        self.token = token_in(self.get(f"/m/{match['id']}").body.decode())
        return self

    def save(self, match, revision, request_id, hand=SMALL):
        """Sends the table screen's form."""
        fields = {"revision": revision, "shown": revision, "request_id": request_id, "hand": json.dumps(hand)}
        return self.post(f"/m/{match['id']}/hands", fields)

    def post(self, path, fields):
        kinds = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
        return self.ask("POST", path, urlencode(fields), kinds | {"X-CSRFToken": self.token})


def multipart(data, **fields):
    """The body and headers of a form that uploads `data`."""
    boundary, body = encode_multipart(fields | {"file": FileStorage(io.BytesIO(data), "sent")})
    return body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}


def form_token(page):
    return re.search(r'name="csrf_token" value="([^"]+)"', page)[1]


def token_in(page):
    return html.unescape(re.search(r'name="csrf" content="([^"]+)"', page)[1])


class Stream(Wire):
    def __init__(self, port, match, connection=None, headers=None):
        super().__init__(port, connection)
        self.connection.request("GET", f"/api/v1/matches/{match['id']}/events", headers=headers or {})
        self.response = self.connection.getresponse()

    def next(self, seconds=40):
        """The next revision, or None once the stream has ended properly."""
        deadline = time.monotonic() + seconds
        while line := self.response.readline():
            if line.startswith(b"data:"):
                return json.loads(line[5:])["revision"]
            assert time.monotonic() < deadline, "only keep-alives came"
        return None


def eventually(check, seconds=120):
    """What `check` returns once it is true. A server that is not listening yet counts as false."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if found := check():
                return found
        except ConnectionError:
            pass
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
