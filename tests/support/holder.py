"""A phone that holds links, for tests of who may do what."""

import json
import re
from uuid import uuid4

from scoring.storage.matches.search import latest_first


class Holder:
    """A browser without scripts."""

    def __init__(self, app):
        self.client = app.test_client()
        self.get = self.client.get
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/options").text)[1]

    def opens(self, link):
        assert self.get(link).status_code == 303
        return self

    def post(self, path, **fields):
        return self.client.post(path, data={"csrf_token": self.token, **fields})

    def start(self):
        return self.post("/new/baloot").location.rpartition("/")[2]

    def write(self, match_id, what, **fields):
        revision = self.get(f"/api/v1/matches/{match_id}").json["revision"]
        return self.post(f"/m/{match_id}/{what}", revision=revision, request_id=uuid4().hex, **fields)

    def record(self, match_id, points=10):
        return self.write(match_id, "hands", hand=json.dumps({"points": {"a": points}})).status_code

    def scores(self, *match_ids):
        """Whether each match opens as this phone's table."""
        return [self.get(f"/m/{each}").status_code == 200 for each in match_ids]

    def keep_link(self, match_id):
        return re.search(r'id="keep-link" value="([^"]+)"', self.get(f"/m/{match_id}/handover").text)[1]

    def go_on(self, match_id):
        return self.post(f"/m/{match_id}/next").location.rpartition("/")[2]

    def win_and_go_on(self, match_id):
        assert self.record(match_id, 160) == 200
        return self.go_on(match_id)


def stored(app, match_id):
    with app.app_context():
        return next(each for each in latest_first() if each.match.id == match_id)
