"""Does a long past slow the table or the group's page? Run as `python -m tests.benchmarks.growth`.

Two installations differ only in how many matches they hold. All are whole Baloot matches of one diwaniya of twelve,
kept by the phone that asks. Requests go through the whole app to SQLite on disk, turn and turn about, and each
figure is a median. Nothing is requested between a change and the page that is timed after it.
"""

import json
import re
import sys
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from referee.sheet import fold
from scoring.play.invented import invented_match
from scoring.play.matches.changes import add_hand, amend_hand
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import create_group, find_group, name_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.matches.store import create_match, find_head
from scoring.storage.matches.writing import Request, write
from scoring.storage.players import seat_players
from scoring.web.factory import create_app

IN_AN_EVENING = 8
SUN = {"contract": "sun", "buyer": "a", "count": {"a": 80}}


def gahwa(side):
    return {"contract": "hokum", "buyer": side, "raised": "gahwa", "count": {side: 120}}


class Installation:
    def __init__(self, folder, size):
        self.app = create_app({"DATA_FOLDER": Path(folder) / str(size), "RATE_LIMIT": False})
        self.client, self.chance, self.matches, self.size = self.app.test_client(), Random(1), [], size
        self.pool = [invented_match(self.chance, "baloot", "ABCD", [0] * 4) for _ in range(100)]
        with self.app.app_context():
            self.group = create_group()
            name_group(self.group, "Invented")
            self.players = seat_players(self.group, [f"Player {number}" for number in range(12)])
            for _ in range(size):
                self.store(*self.chance.choice(self.pool))
            db.session.commit()
            key = find_group(self.group).key
        self.client.get(f"/g/{self.group}/keep/{key}")
        self.token = re.search(r'name="csrf_token" value="(.+?)"', self.client.get("/groups").text)[1]

    def store(self, record, sheet):
        if len(self.matches) % IN_AN_EVENING == 0:
            self.evening = create_evening(self.group)
        when = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=6 * len(self.matches))
        record, seats = replace(record, played_at=when.isoformat()), self.chance.sample(self.players, 4)
        self.matches.append(create_match(record, sheet, self.group, self.evening, seats=seats))

    def begin(self):
        record = replace(self.pool[0][0], hands=())
        with self.app.app_context():
            self.store(record, fold(record))
            db.session.commit()
        return self.matches[-1]

    def change(self, match_id, change_of):
        with self.app.app_context():
            head = find_head(match_id)
            write(match_id, Request(head.revision, new_id()), change_of(head))

    def timed(self, path, **form):
        began = time.perf_counter()
        reply = self.client.post(path, data=form) if form else self.client.get(path)
        seconds = time.perf_counter() - began
        assert reply.status_code == 200, (path, reply.status_code)
        return seconds, reply.text

    def page(self, query=""):
        seconds, text = self.timed(f"/g/{self.group}{query}")
        self.before, self.ladder = getattr(self, "ladder", None), re.search(r'(?s)id="ladder".*?</ol>', text)[0]
        return seconds

    def changed_page(self):
        seconds = self.page()
        assert self.ladder != self.before, "the page does not show the change"
        return seconds


def save(one, turn):
    if turn % 6 == 0:
        one.current = one.begin()
    form = {"csrf_token": one.token, "revision": turn % 6 + 1, "request_id": new_id(), "hand": json.dumps(SUN)}
    return one.timed(f"/m/{one.current}/hands", **form)[0]


def open_match(one, turn):
    # Spread over the whole past, so that the large database cannot answer from a few pages.
    return one.timed(f"/m/{one.chance.choice(one.matches[: one.size])}")[0]


def unchanged(one, turn):
    return one.page()


def after_hand(one, turn):
    one.change(one.begin(), lambda head: add_hand(SUN))
    return one.page()


def after_result(one, turn):
    one.change(one.begin(), lambda head: add_hand(gahwa("a")))
    return one.changed_page()


def after_correction(index):
    """The first hand becomes a gahwa for the side that lost, so every rating from that match on is wrong."""

    def measure(one, turn):
        match_id = one.matches[: one.size][index]
        one.change(match_id, lambda head: amend_hand(gahwa("b" if head.standing.winner == "a" else "a"), number=1))
        return one.changed_page() if index < 0 else one.page()

    return measure


def player_page(one, turn):
    return one.timed(f"/g/{one.group}/p/{one.players[turn % 12]}")[0]


def compare(label, pair, measure, rounds, limit):
    times = {one: [] for one in pair}
    for turn in range(rounds):
        for one in pair[:: 1 if turn % 2 else -1]:
            times[one].append(measure(one, turn))
    few, many = (median(times[one]) for one in pair)
    verdict = "grows with the past" if limit is None else f"limit {limit}: {'ok' if many / few <= limit else 'OVER'}"
    print(f"  {label:<46}{few * 1000:8.1f} ms{many * 1000:9.1f} ms{many / few:7.2f}x  {verdict}", flush=True)
    return limit is None or many / few <= limit


def main():
    with tempfile.TemporaryDirectory() as folder:
        print("The table, with 100 and with 10,000 stored matches", flush=True)
        pair = [Installation(folder, size) for size in (100, 10_000)]
        held = [compare("save a hand", pair, save, 300, 1.2), compare("open a match", pair, open_match, 300, 1.2)]
        print("A group's page, with 500 and with 5,000 matches", flush=True)
        pair = [Installation(folder, size) for size in (500, 5000)]
        compare("first ever, as after an import", pair, unchanged, 1, None)
        held += [
            compare("nothing changed", pair, unchanged, 100, 3),
            compare("after a correction in the last evening", pair, after_correction(-IN_AN_EVENING), 31, 3),
            compare("after a correction 100 matches back", pair, after_correction(-100), 31, 3),
            compare("after a hand of a match in play", pair, after_hand, 31, 3),
            compare("after a new result", pair, after_result, 31, 3),
        ]
        # Each rating rests on all those before it, so this one page pays for the whole past.
        compare("after the very first match changes its winner", pair, after_correction(0), 7, None)
        compare("a player's page", pair, player_page, 24, None)
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
