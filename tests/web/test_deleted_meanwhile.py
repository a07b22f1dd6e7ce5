"""A group or a match is deleted while its tables are asking."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier, current_thread

import pytest
from sqlalchemy import event

from scoring.storage.database import db
from scoring.storage.matches.store import find_head
from scoring.storage.transfer import erasing
from tests.support.group_keeper import FOUR, Diwaniya, points
from tests.support.wire import form_token

SEATS = {f"player.{seat}": name for seat, name in enumerate(FOUR[::-1], 1)} | {"team.a": "Falcons"}
# Each address, and its form if it has one.
ASKED = {
    "/m/{going}/hands": {"revision": 1, "request_id": "one", "hand": json.dumps(points(26, 0))},
    "/m/{going}/setup": {"revision": 1, "request_id": "two", **SEATS},
    "/m/{over}/next": {},
    "/e/{evening}/arrive": {"names": "Talal, Hamad"},
    "/new/baloot": {},
    "/g/{group}": None,
    "/g/{group}/matches": None,
    "/e/{evening}": None,
    "/e/{evening}/summary": None,
    "/m/{going}": None,
    "/m/{over}": None,
    "/w/{going}": None,
    "/w/{over}/tv?evening={evening}&shown=1": None,
    "/w/{over}/promotions": None,
    "/api/v1/matches/{going}": None,
    "/": None,
}


class Night:
    def __init__(self, app):
        self.app, diwaniya = app, Diwaniya(app)
        self.ids = {"group": diwaniya.id, "evening": diwaniya.evening}
        self.ids |= {"over": diwaniya.play("a"), "going": diwaniya.play([])}
        self.token = form_token(diwaniya.keeper.get("/groups").text)
        self.cookie = diwaniya.keeper.get_cookie("qaid").value

    def ask(self, address):
        phone, path, form = self.app.test_client(), address.format(**self.ids), ASKED[address]
        phone.set_cookie("qaid", self.cookie)
        return (
            phone.get(path) if form is None else phone.post(path, data=form | {"csrf_token": self.token})
        ).status_code

    def delete(self, what):
        with self.app.app_context():
            if what == "group":
                erasing.delete_group(self.ids["group"])
            else:
                erasing.delete_match(find_head(self.ids["going"]))
            assert find_head(self.ids["going"]) is None


@pytest.mark.parametrize("rounds", [1, pytest.param(8, marks=pytest.mark.proof)])
@pytest.mark.parametrize("what", ["group", "match"])
def test_requests_racing_a_deletion_meet_no_deadlock_or_server_error(app, what, rounds):
    def soon(together, act, given):
        together.wait()
        time.sleep(random.random() * 0.05)
        return act(given)

    for _ in range(rounds):
        night, addresses = Night(app), list(ASKED)[:7]
        together = Barrier(len(addresses) + 1)
        with ThreadPoolExecutor(together.parties) as pool:
            asked = {address: pool.submit(soon, together, night.ask, address) for address in addresses}
            pool.submit(soon, together, night.delete, what).result()
        assert [address for address, status in asked.items() if status.result() >= 500] == []


def deleted_before_query(number, night, address, what):
    """The status, or None if the request makes no such query outside a write."""
    asking, writing, queries = current_thread(), False, 0

    def before(connection, cursor, statement, *_):
        nonlocal writing, queries
        if current_thread() is asking and not writing:
            queries += 1
            writing = not statement.startswith("SELECT") or " FOR " in statement
            if queries == number:
                with ThreadPoolExecutor(1) as elsewhere:
                    elsewhere.submit(night.delete, what).result()

    def ended(connection):
        nonlocal writing
        writing = writing and current_thread() is not asking

    with night.app.app_context():
        hooks = [(db.engine, "before_cursor_execute", before), (db.engine, "commit", ended)]
    for hook in hooks:
        event.listen(*hook)
    try:
        status = night.ask(address)
    finally:
        for hook in hooks:
            event.remove(*hook)
    return status if queries >= number else None


@pytest.mark.proof
@pytest.mark.parametrize("what", ["group", "match"])
@pytest.mark.parametrize("address", ASKED)
def test_a_deletion_between_any_two_queries_of_a_request_gives_no_server_error(app, address, what):
    assert Night(app).ask(address) < 400
    for number in count(1):
        if (status := deleted_before_query(number, Night(app), address, what)) is None:
            break
        assert status < 500, f"before query {number}"
    assert number > 1
