"""Hands that the first release's table screen left waiting on a phone reach the sheet after an upgrade."""

import json

from tests.support.browser import hands
from tests.support.holder import Holder

SUN = {"contract": "sun", "buyer": "a", "count": {"a": 80}}
HOKUM = {"contract": "hokum", "buyer": "b", "count": {"b": 90}}
MENDED = {"contract": "sun", "buyer": "a", "count": {"a": 90}}


def waiting(name, hand, a, b, **more):
    """As the first release's outbox stored it."""
    facts = {"label": name, "points": {"a": a, "b": b}, "guessed": False, "revision": 1, "own": [], "at": 1}
    return {"id": name, "hand": hand, **facts, **more}


def test_the_new_screen_sends_them(phone):
    phone.start("baloot")
    left = [
        waiting("first", SUN, 16, 10, tried=True),
        waiting("taken-back", HOKUM, 7, 9, withdraws="never-arrived"),
        waiting("second", HOKUM, 7, 9),
    ]
    key = f"qaid.outbox.{phone.match_id}"
    phone.page.evaluate("([key, left]) => localStorage.setItem(key, JSON.stringify(left))", [key, left])
    phone.page.reload()
    phone.ready().page.wait_for_function("key => !localStorage.getItem(key)", arg=key)
    phone.sees(23, 19)
    assert hands(phone) == [SUN, HOKUM]


def test_a_screen_left_open_across_the_upgrade_sends_them(app):
    phone = Holder(app)
    match = phone.start()

    def deliver(path, request_id, own, **fields):
        sent = {"request_id": request_id, "revision": 1, "own": own, "shown": 1, **fields}
        return phone.post(f"/m/{match}{path}", **sent).headers.get("Qaid-Written")

    assert deliver("/hands", "first", "", hand=json.dumps(SUN)) == "2"
    assert deliver("/hands", "first", "", hand=json.dumps(SUN)) == "2"
    assert deliver("/hands", "second", "2", hand=json.dumps(HOKUM)) == "3"
    assert deliver("/withdraw", "back", "2,3", of="second")
    assert deliver("/hands/1", "mended", "2,3,4", hand=json.dumps(MENDED)) == "5"
    assert phone.get(f"/api/v1/matches/{match}").json["record"]["hands"] == [MENDED]
