"""Scorers and viewers for the benchmarks: light enough that a thousand share two cores with the server."""

import asyncio
import itertools
import json
import os
import re
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode

from tests.support.server import Server
from tests.support.wire import token_in

PLAYERS = ["سعد", "فهد", "ناصر", "Ali"]
HANDS = [
    {"contract": "sun", "buyer": "a", "count": {"a": 72}},
    {"contract": "hokum", "buyer": "b", "count": {"b": 95}, "projects": {"b": ["sira"]}},
    {"contract": "sun", "buyer": "b", "count": {"b": 81}},
    {"contract": "hokum", "buyer": "a", "count": {"a": 101}, "baloot": "a"},
    {"contract": "hokum", "buyer": "b", "count": {"b": 88}},
]
_homes = itertools.count(1)


def hosted(folder, **options):
    """A server as it is hosted, with its rate limits on."""
    return Server(folder, QAID_RATE_LIMIT="on", **options)


def new_home():
    """The address of one room, as a proxy would report it."""
    return "198.18.{}.{}".format(*divmod(next(_homes), 256))


class Link:
    """One kept-alive connection."""

    def __init__(self, port, home, patience=120):
        self.port, self.patience, self.writer, self.used = port, patience, None, 0
        self.headers = {"Host": "127.0.0.1", "X-Forwarded-For": home}

    async def begin(self, method, path, body=b"", headers=None):
        # The server closes a connection after 75 idle seconds, and a request could cross with that.
        if self.writer is None or self.reader.at_eof() or perf_counter() - self.used > 65:
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.used = perf_counter()
        given = self.headers | (headers or {}) | ({"Content-Length": len(body)} if body else {})
        head = "".join(f"{name}: {value}\r\n" for name, value in given.items())
        self.writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body)
        self.head = (await self.reader.readuntil(b"\r\n\r\n")).decode("latin1")
        if self.head[9] not in "23":
            self.close()
            self.writer = None
            raise RuntimeError(f"{method} was answered with {self.head.splitlines()[0]}")

    async def ask(self, method, path, body=b"", headers=None):
        async with asyncio.timeout(self.patience):
            await self.begin(method, path, body, headers)
            if cookie := re.search("set-cookie: (qaid=[^;]+)", self.head):
                self.headers["Cookie"] = cookie[1]
            length = re.search(r"content-length: (\d+)", self.head)
            assert "transfer-encoding" not in self.head
            return await self.reader.readexactly(int(length[1])) if length else b""

    async def timed(self, *request):
        began = perf_counter()
        self.body = await self.ask(*request)
        return perf_counter() - began

    def close(self):
        if self.writer:
            self.writer.close()


class Table:
    """A named Baloot match, scored through the table screen's own form."""

    @classmethod
    async def open(cls, port):
        self = cls()
        self.home = new_home()
        self.link, self.revision, self.began, self.saves = Link(port, self.home), 1, {}, []
        record = {"game": "baloot", "rules": {"target": 1000}, "players": PLAYERS, "hands": []}
        match = json.loads(await self.link.ask("POST", "/api/v1/matches", json.dumps(record).encode()))
        self.id = match["id"]
        await self.link.ask("GET", f"/m/{self.id}/keep/{match['key']}")
        self.link.headers["X-CSRFToken"] = token_in((await self.link.ask("GET", f"/m/{self.id}")).decode())
        self.link.headers |= {"Accept": "application/json", "Accept-Encoding": "gzip, deflate, br"}
        return self

    @property
    def hand(self):
        return json.dumps(HANDS[(self.revision - 1) % len(HANDS)])

    async def save(self):
        fields = {"shown": self.revision, "revision": self.revision, "request_id": os.urandom(16).hex()}
        body = urlencode(fields | {"hand": self.hand, "compared": 0, "waited": 0}).encode()
        self.revision += 1
        self.began[self.revision] = perf_counter()
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        self.saves.append(await self.link.timed("POST", f"/m/{self.id}/hands", body, kind))
        assert f"qaid-written: {self.revision}\r" in self.link.head
        return self.saves[-1]

    async def preview(self):
        seconds = await self.link.timed("GET", f"/m/{self.id}/preview?{urlencode({'hand': self.hand})}")
        assert b'"points"' in self.link.body
        return seconds


class Viewer:
    """Notes how long after each save began its event came. One that `fetches` then gets the new sheet too."""

    @classmethod
    async def open(cls, port, table, fetches=False):
        self = cls()
        self.table, self.fetches, self.heard, self.delays, self.shown = table, fetches, [], [], []
        self.stream, self.link = Link(port, table.home), Link(port, table.home)
        await self.stream.begin("GET", f"/api/v1/matches/{table.id}/events")
        self.first = await self._next()
        self.task = asyncio.create_task(self._watch())
        return self

    async def _next(self):
        return json.loads((await self.stream.reader.readuntil(b"}")).rpartition(b"data:")[2])["revision"]

    async def _watch(self):
        while True:
            revision = await self._next()
            self.delays.append(perf_counter() - self.table.began[revision])
            if self.fetches:
                path = f"/w/{self.table.id}?shown={revision - 1}&heard={revision}"
                assert await self.link.ask("GET", path, headers={"Accept-Encoding": "gzip, deflate, br"})
                self.shown.append(perf_counter() - self.table.began[revision])
            self.heard.append(revision)

    @property
    def in_step(self):
        return self.heard == list(range(self.first + 1, self.table.revision + 1))


async def play(tables, per_second, seconds):
    """Each table saves at an even pace from a random start, so saves do collide. Returns the errors."""
    chance, gap, start = Random(1), len(tables) / per_second, perf_counter()

    async def at(table, offset):
        for turn in range(round(seconds / gap)):
            await asyncio.sleep(start + offset + turn * gap - perf_counter())
            await table.save()

    ended = await asyncio.gather(*(at(table, chance.uniform(0, gap)) for table in tables), return_exceptions=True)
    return [error for error in ended if error]


async def dismiss(viewers):
    """Lets the last events arrive. Returns the viewers' errors, and how many did not hear each revision once."""
    for _ in range(200):
        if all(viewer.in_step for viewer in viewers):
            break
        await asyncio.sleep(0.1)
    errors = [viewer.task.exception() for viewer in viewers if viewer.task.done()]
    for viewer in viewers:
        viewer.task.cancel()
        viewer.stream.close()
        viewer.link.close()
    return errors, sum(not viewer.in_step for viewer in viewers)


def family(pid):
    """A process and all its descendants. Linux only."""
    children = (
        child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    )
    return [pid, *(each for child in children for each in family(int(child)))]


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def cpu_seconds(pid):
    ticks = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:13] for each in family(pid))
    return sum(int(tick) for pair in ticks for tick in pair) / os.sysconf("SC_CLK_TCK")


def p95(times):
    return quantiles(times, n=20)[-1]


def ratio(label, times, baseline, limit, by=median):
    """Prints a figure beside its baseline, and says whether it holds."""
    ours, theirs = by(times), by(baseline)
    return verdict(
        f"{label:<52}{ours * 1000:8.2f} ms /{theirs * 1000:7.2f} ms ={ours / theirs:5.2f}x", ours / theirs, limit
    )


def count(label, value, limit):
    return verdict(f"{label:<52}{value:8.0f}", value, limit)


def verdict(line, value, limit):
    held = limit is None or value <= limit
    print(f"  {line}  " + ("no limit" if limit is None else f"limit {limit}: {'ok' if held else 'OVER'}"), flush=True)
    return held
