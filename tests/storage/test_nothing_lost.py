"""Every acknowledged hand is on the sheet exactly once, whatever happens to the server or its database."""

import os
import random
import resource
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPException
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.support.postgresql import Cluster, free_port
from tests.support.server import Server
from tests.support.wire import Stream, Wire, eventually

KILLS = 50


def noted(note):
    return {"points": {"a": 1}, "note": note}


def assert_sheet_is(wire, match, notes):
    stored = wire.read(match)
    assert [hand["note"] for hand in stored["record"]["hands"]] == notes
    assert stored["sheet"]["totals"] == {"a": len(notes), "b": 0}
    assert stored["revision"] == len(notes) + 1
    assert len(wire.get(f"/api/v1/matches/{match['id']}/history").json["entries"]) == len(notes) + 1


class Scorer:
    """Sends each hand until it is acknowledged, as the phone's outbox does."""

    def __init__(self, port, by_form):
        self.wire, self.by_form = Wire(port), by_form
        self.sheets, self.acknowledged, self.broken = [], 0, 0

    def patiently(self, attempt):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                return attempt()
            except ConnectionRefusedError:
                time.sleep(0.02)
            except (OSError, HTTPException):
                self.broken += 1
        raise AssertionError("the server never came back")

    def play(self, stopped):
        while not stopped.is_set():
            if not self.sheets or len(self.sheets[-1][1]) == 40:
                self.sheets.append((self.patiently(self.wire.create), []))
                self.patiently(lambda: self.wire.keep(self.sheets[-1][0]))
            self.patiently(self.next_hand)

    def next_hand(self):
        match, notes = self.sheets[-1]
        note = f"hand {len(notes) + 1}"
        reply = (self.wire.save if self.by_form else self.wire.add)(match, len(notes) + 1, note, noted(note))
        assert reply.status in (200, 201), reply.body
        notes.append(note)
        self.acknowledged += 1


@pytest.mark.proof
def test_fifty_kills_lose_no_acknowledged_hand_and_double_none(tmp_path):
    stopped, chance = Event(), random.Random(50)
    server = Server(tmp_path, program=(sys.executable, "-m", "tests.support.respawning"))
    server.port = free_port()
    with server, ThreadPoolExecutor(4) as pool:
        scorers = [Scorer(server.port, by_form=number % 2) for number in range(4)]
        playing = [pool.submit(scorer.play, stopped) for scorer in scorers]
        try:
            for _ in range(KILLS):
                wanted = sum(scorer.acknowledged for scorer in scorers) + 4
                eventually(lambda: sum(scorer.acknowledged for scorer in scorers) >= wanted)  # noqa: B023
                time.sleep(chance.uniform(0, 0.05))
                server.process.send_signal(signal.SIGUSR1)
                server.listening()
        finally:
            stopped.set()
            for each in playing:
                each.result()
        assert sum(scorer.broken for scorer in scorers) >= KILLS, "the kills must land on requests in flight"
        for scorer in scorers:
            scorer.wire.connection.close()
            with scorer.wire as wire:
                for match, notes in scorer.sheets:
                    assert_sheet_is(wire, match, notes)
    if "QAID_DATABASE_URL" not in server.environment:
        with closing(sqlite3.connect(tmp_path / "qaid.db")) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_of_phones_racing_through_several_processes_one_wins_each_revision(pair):
    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        wires = [stack.enter_context(Wire(server.port)) for server in pair * 3]
        match, winners = wires[0].create(), []
        for revision in range(1, 16):
            notes = [f"{revision} from {phone}" for phone in range(6)]
            racing = [pool.submit(w.add, match, revision, n, noted(n)) for w, n in zip(wires, notes, strict=True)]
            statuses = [each.result().status for each in racing]
            assert sorted(statuses) == [201] + [409] * 5
            winners.append(notes[statuses.index(201)])
        assert_sheet_is(wires[1], match, winners)


def test_one_hand_sent_to_several_processes_at_once_is_saved_once(pair):
    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        wires = [stack.enter_context(Wire(server.port)) for server in pair * 3]
        match, notes = wires[0].create(), [f"hand {number}" for number in range(10)]
        for revision, note in enumerate(notes, 1):
            racing = [pool.submit(wire.add, match, revision, note, noted(note)) for wire in wires]
            assert sorted(each.result().status for each in racing) == [200] * 5 + [201]
        assert_sheet_is(wires[1], match, notes)


@pytest.mark.postgresql
@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_postgresql_restarts_under_a_running_app_and_no_update_is_missed(tmp_path, mode):
    with ExitStack() as stack:
        own = stack.enter_context(Cluster())
        first, second = (stack.enter_context(Server(tmp_path, QAID_DATABASE_URL=own.url())) for _ in range(2))
        wire = stack.enter_context(Wire(first.port))
        match = wire.create()
        stream = stack.enter_context(Stream(second.port, match))
        assert wire.add(match, 1, "before", noted("before")).status == 201
        assert [stream.next(), stream.next()] == [1, 2]

        own.stop(mode)
        refused = wire.add(match, 2, "during", noted("during"))
        assert (refused.status, refused.code, wire.get("/health").status) == (503, "storage_failed", 503)
        # Frozen, the viewer's process cannot be listening when the hand is saved.
        second.process.send_signal(signal.SIGSTOP)
        try:
            own.start()
            assert wire.add(match, 2, "during", noted("during")).status == 201
        finally:
            second.process.send_signal(signal.SIGCONT)
        assert stream.next() == 3
        assert wire.add(match, 3, "after", noted("after")).status == 201
        stream.connection.sock.settimeout(5)
        assert stream.next() == 4
        assert_sheet_is(wire, match, ["before", "during", "after"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change another process's limits")
def test_with_an_unwritable_database_the_scorer_is_told_and_keeps_the_hand(tmp_path, cluster, new_phone):
    def writable(yes):
        if cluster:
            name = cluster.url_for(tmp_path).rpartition("/")[2]
            cluster.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {not yes}")
            cluster.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        else:
            # As on a full disk, no write succeeds. Permissions would not stop root, or a file already open.
            most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most if yes else 0, most))

    with open(os.devnull, "w") as log, Server(tmp_path, log=log) as server, Wire(server.port) as wire:
        match = wire.create(game="kout", rules={})
        phone = new_phone(base_url=server.url)
        phone.page.goto(f"/m/{match['id']}/keep/{match['key']}")
        phone.ready()
        writable(False)
        refused = wire.add(match, 1, "refused")
        assert (refused.status, refused.code) == (503, "storage_failed")
        phone.tap("bab-a", "made")
        told = phone.page.get_by_text(refused.json["errors"][0]["text"]).first
        expect(told).to_be_visible()
        phone.page.reload()
        expect(told).to_be_visible()
        assert wire.read(match)["record"]["hands"] == []
        writable(True)
        (hand,) = eventually(lambda: wire.read(match)["record"]["hands"])
        assert (hand["bid"], hand["bidder"], hand["made"]) == ("bab", "a", True)
        phone.sees(5, 0).has_rows(1)
