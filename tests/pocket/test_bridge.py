"""The pocket's app, called as its worker calls it, with no browser."""

import io
import re

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scoring.pocket.bridge import Bridge

ADDRESS = "https://qaid.test/some/where/app"


class Keeper:
    def __init__(self, folder):
        self.bridge = Bridge(folder, ADDRESS)

    def get(self, path):
        reply = self.bridge.answer("GET", ADDRESS + path)
        assert reply.status == 200
        return reply.body

    def post(self, path, **fields):
        token = re.search(rb'name="csrf" content="([^"]+)', self.get("/"))[1].decode()
        boundary, body = encode_multipart({"csrf_token": token, **fields})
        kind = [("Content-Type", f"multipart/form-data; boundary={boundary}")]
        return self.bridge.answer("POST", ADDRESS + path, kind, body)


def test_a_backup_puts_the_match_in_play_on_a_new_phones_home_page(tmp_path):
    old = Keeper(tmp_path / "old")
    table = dict(old.post("/new/baloot").headers)["Location"]
    backup = FileStorage(io.BytesIO(old.get("/backup.qaid")), "backup.qaid")
    new = Keeper(tmp_path / "new")
    assert new.post("/import", file=backup).status == 200
    assert table.encode() in new.get("/")
    assert table.encode() in new.get("/opening")
