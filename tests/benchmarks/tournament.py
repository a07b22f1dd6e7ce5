"""A hall of 512 teams on 256 tables, each saving a hand every 30 seconds, first unwatched and then before a crowd.

Then the server is paused for three seconds under that crowd, and saves must be back within the limit ten seconds later.
Everyone is on the hall's Wi-Fi, so the server sees one address. Each phone and screen asks what its page's script asks.
"""

import asyncio
import gzip
import json
import os
import re
import signal
import sys
import tempfile
from collections import defaultdict
from itertools import accumulate, pairwise
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from sqlalchemy import create_engine, select

from scoring.formats.tournaments import Team
from scoring.storage.models import tournaments
from scoring.web.serving.server import room_for_streams
from scoring.web.tournament.access import card_key, code_of, team_key
from scoring.web.tournament.hall import RESULTS_SECONDS
from tests.benchmarks import load
from tests.benchmarks.load import Link, count
from tests.support.postgresql import Cluster
from tests.support.wire import form_token, token_in

TABLES, SPECTATORS, SCREENS, WORKERS = 256, 2000, 10, 2
# In seconds: between a table's hands, each of the three measurements, and the crowd's arrival after the first.
GAP, SECONDS, ARRIVING = 30, 120, 45
PAUSED, RECOVERING = 3, 10
# As the scripts have them, but for how long a spectator stays on one tab.
NOTICE_SECONDS, BOARD_SECONDS, TV_SECONDS, DESK_SECONDS, TAB_SECONDS = 15, 10, 5, 4, 300
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
WIFI = load.new_home()


def phone(port):
    link = Link(port, WIFI)
    link.headers["Accept-Encoding"] = "gzip"
    return link


async def text(link, *request):
    body = await link.ask(*request)
    return (gzip.decompress(body) if "content-encoding: gzip" in link.head else body).decode()


def header(link, name):
    found = re.search(f"^{name}: (.*)\r", link.head, re.MULTILINE)
    return found and found[1]


class Hall:
    """Groups of four into a knockout. A fixture is the best of three, and every other one is in its second match."""

    async def open(self, port, database):
        self.port, self.desk, self.confirmed = port, phone(port), set()
        teams = [{"name": f"فريق {n}", "players": [f"لاعب {n}", f"Player {n}"]} for n in range(1, 2 * TABLES + 1)]
        record = {"game": "baloot", "teams": teams, "groups": TABLES // 2, "advance": 2, "best_of": {"groups": 3}}
        # In the first round of each group, its first team meets its last.
        pairs = ([team, 2 * TABLES + 1 - team] for team in range(1, TABLES // 2 + 1))
        record["results"] = [{"phase": "groups", "teams": pair, "scores": [[152, 90]]} for pair in pairs]
        made = json.loads(await text(self.desk, "POST", "/api/v1/tournaments", json.dumps(record).encode()))
        self.id, self.url = made["id"], f"/t/{made['id']}"
        await self.desk.ask("GET", f"{self.url}/keep/{made['key']}")
        self.referee_key = re.search(r"/keep/(\w+)", await text(self.desk, "GET", f"{self.url}/share/referee"))[1]
        # Each team's link and code follow from these. Reading them from the desk's pages would take 512 requests.
        engine = create_engine(database.replace("://", "+psycopg://", 1))
        with engine.connect() as connection:
            self.teams = [
                Team(token=each["token"]) for each in connection.scalar(select(tournaments.c.record))["teams"]
            ]
        engine.dispose()
        token = form_token(await text(self.desk, "GET", f"{self.url}/desk"))
        await self.desk.ask("POST", f"{self.url}/start", urlencode({"csrf_token": token}).encode(), FORM)
        return self

    async def keep_desk(self):
        while True:
            await self.desk.ask("GET", f"{self.url}/desk/tables")
            await asyncio.sleep(DESK_SECONDS)

    async def missed_results(self):
        """Confirmed sheets whose totals are not in the record, and the reverse. Also how many fixtures are decided."""
        link = phone(self.port)
        stored = json.loads(await text(link, "GET", f"/api/v1/tournaments/{self.id}"))
        scores = [tuple(sorted(score)) for result in stored["record"]["results"] for score in result["scores"]]
        wanted = [(90, 152)] * (TABLES // 2)
        for match_id in self.confirmed:
            totals = json.loads(await text(link, "GET", f"/api/v1/matches/{match_id}"))["sheet"]["totals"]
            wanted.append(tuple(sorted(totals.values())))
        missed = sum(abs(scores.count(each) - wanted.count(each)) for each in {*scores, *wanted})
        return missed, sum(each["decided"] for each in stored["progress"]["fixtures"])


class Table:
    """The scorer's phone, on which his team types its code, and the other team's with its own link."""

    def __init__(self, hall, number, saves):
        self.hall, self.saves, self.id = hall, saves, None
        self.card = f"{hall.url}/card/{number}/{card_key(hall.referee_key, number)}"
        self.link, self.stream = phone(hall.port), phone(hall.port)

    async def scan(self, link):
        """The match that the card opens, if the table has one."""
        await link.ask("GET", self.card)
        if address := header(link, "location"):
            link.headers["X-CSRFToken"] = token_in(await text(link, "GET", address))
        return address and address.rpartition("/")[2]

    async def sit(self):
        self.id = await self.scan(self.link)
        if self.id:
            self.revision = json.loads(await text(self.link, "GET", f"/api/v1/matches/{self.id}"))["revision"]
            self.stream.close()
            self.stream = phone(self.hall.port)
            await self.stream.begin("GET", f"/api/v1/matches/{self.id}/events")

    async def save(self, hand):
        fields = {"shown": self.revision, "revision": self.revision, "request_id": os.urandom(16).hex()}
        body, began = urlencode(fields | {"hand": json.dumps(hand)}).encode(), perf_counter()
        await self.link.ask("POST", f"/m/{self.id}/hands", body, FORM | {"Accept": "application/json"})
        self.saves.append((began, perf_counter() - began))
        self.revision += 1
        assert header(self.link, "qaid-written") == str(self.revision)

    async def notice(self):
        return await text(self.link, "GET", f"/m/{self.id}/tournament")

    async def confirm(self, code=""):
        body = urlencode({"revision": self.revision, "code": code}).encode()
        await self.link.ask("POST", f"/m/{self.id}/tournament/confirm", body, FORM | {"HX-Request": "true"})

    async def both_confirm(self, notice):
        ours, theirs = (self.hall.teams[int(team) - 1] for team in re.findall(r'data-team="(\d+)"', notice))
        await self.confirm(code_of(team_key(self.hall.referee_key, ours)))
        other, link = phone(self.hall.port), f"{self.hall.url}/team/{team_key(self.hall.referee_key, theirs)}"
        body = urlencode({"csrf_token": form_token(await text(other, "GET", link))}).encode()
        await other.ask("POST", f"{link}?match={self.id}&revision={self.revision}", body, FORM)
        other.close()

    async def play_hand(self, hand):
        await self.link.ask("GET", f"/m/{self.id}/preview?{urlencode({'hand': json.dumps(hand)})}")
        await self.save(hand)
        notice = await self.notice()
        if 'id="tournament-score"' in notice:
            await (self.both_confirm(notice) if 'id="tournament-waiting"' in notice else self.confirm())
            self.hall.confirmed.add(self.id)
            await self.sit()

    async def play(self, chance, start, end):
        due = start + chance.uniform(0, GAP)
        while due < end:
            await asyncio.sleep(due - perf_counter())
            if not self.id:
                await self.sit()
            if self.id:
                await self.play_hand(chance.choice(load.HANDS))
            if self.id and due + NOTICE_SECONDS < end:
                await asyncio.sleep(due + NOTICE_SECONDS - perf_counter())
                await self.notice()
            due += GAP


class Watcher:
    """A spectator, who follows his team and one tab, or a screen."""

    def __init__(self, hall, chance, screen):
        self.hall, self.chance, self.screen, self.link = hall, chance, screen, phone(hall.port)
        self.lang, self.shown = "ar" if chance.random() < 0.8 else "en", {}

    async def visit(self):
        (view,) = ["tv"] if self.screen else self.chance.choices(["now", "groups", "bracket", "fixtures"], (6, 2, 1, 1))
        await self.link.ask("GET", f"{self.hall.url}{'/tv?' if self.screen else f'?view={view}&'}lang={self.lang}")
        self.shown = dict.fromkeys([view] if self.screen else [view, "mine"], "")

    async def check(self):
        for view, stamp in self.shown.items():
            if await self.link.ask("GET", f"{self.hall.url}/board/{self.lang}/{view}?shown={stamp}"):
                self.shown[view] = header(self.link, "qaid-board")

    async def watch(self, over):
        """Ends with a turn that began after `over` was set."""
        await asyncio.sleep(self.chance.uniform(0, ARRIVING))
        await self.visit()
        while not over.is_set():
            await self.check()
            await asyncio.sleep(TV_SECONDS if self.screen else BOARD_SECONDS * self.chance.uniform(0.8, 1))
            if not self.screen and self.chance.random() < BOARD_SECONDS / TAB_SECONDS:
                await self.visit()
        await self.check()


async def out_of_date(hall, watchers, decided):
    """How many show another board than a newcomer is given, and how many winners his list of fixtures lacks."""
    link, fresh = phone(hall.port), defaultdict(dict)
    for lang, view in {(each.lang, view) for each in watchers for view in each.shown}:
        await link.ask("GET", f"{hall.url}/board/{lang}/{view}")
        fresh[lang][view] = header(link, "qaid-board")
    winners = (await text(link, "GET", f"{hall.url}/board/ar/fixtures")).count("entrant won")
    return sum(not each.shown.items() <= fresh[each.lang].items() for each in watchers) + abs(decided - winners)


async def pause(pid):
    """Stops the server's own processes, as a machine that is short of memory or of its turn would."""
    stopped = load.family(pid)
    try:
        for each in stopped:
            os.kill(each, signal.SIGSTOP)
        await asyncio.sleep(PAUSED)
    finally:
        for each in stopped:
            os.kill(each, signal.SIGCONT)


async def measure(server, database):
    chance, saves, pid = Random(16), [], server.process.pid
    hall = await Hall().open(server.port, database)
    tables = [Table(hall, number, saves) for number in range(1, TABLES + 1)]
    for table in tables:
        await table.sit()
        # Each match is part played, so that results come in at a hall's own pace from the first.
        await table.save({"points": {"a": (lead := chance.randrange(10, 152)), "b": lead * 2 // 3}})
    start, over = perf_counter(), asyncio.Event()
    moments = list(accumulate((start, SECONDS, ARRIVING, SECONDS, PAUSED + RECOVERING, SECONDS)))
    end = moments[-1]
    desk = asyncio.create_task(hall.keep_desk())
    playing = asyncio.gather(*(t.play(Random(n), start, end) for n, t in enumerate(tables)), return_exceptions=True)
    await asyncio.sleep(SECONDS)
    watchers = [Watcher(hall, Random(n), screen=n < SCREENS) for n in range(SCREENS + SPECTATORS)]
    watching = asyncio.gather(*(each.watch(over) for each in watchers), return_exceptions=True)
    await asyncio.sleep(ARRIVING)
    used = load.cpu_seconds(pid)
    await asyncio.sleep(moments[3] - perf_counter())
    share = (load.cpu_seconds(pid) - used) / SECONDS
    await pause(pid)
    ended = await playing
    alone, arriving, before_crowd, catching_up, recovered = (
        [took for at, took in saves if since <= at < until] for since, until in pairwise(moments)
    )
    count("results confirmed", len(hall.confirmed), None)
    load.ratio("a save's median, watched / unwatched", before_crowd, alone, None, median)
    load.ratio("its 95th percentile as the crowd arrives", arriving, alone, None, load.p95)
    count("the app's share of one core when watched, per cent", share * 100, None)
    unhindered = load.ratio("a save's 95th percentile, watched / unwatched", before_crowd, alone, 2, load.p95)
    load.ratio(f"the same, in the {RECOVERING} seconds after a pause", catching_up, alone, None, load.p95)
    back = load.ratio(f"the same, from {RECOVERING} seconds after the pause", recovered, alone, 2, load.p95)
    await asyncio.sleep(RESULTS_SECONDS + 2)
    over.set()
    errors = [each for each in (*ended, *await watching, None if desk.cancel() else desk.exception()) if each]
    for error in {repr(each) for each in errors}:
        print(f"  {error}")
    missed, decided = await hall.missed_results()
    count("the largest process at its peak, MB", max(map(load.peak_megabytes, load.family(pid))), None)
    return [
        count(f"errors in {len(saves) - TABLES} saves", len(errors), 0),
        count("results missing from the record", missed, 0),
        count("watchers whose board is out of date at the end", await out_of_date(hall, watchers, decided), 0),
        unhindered,
        back,
    ]


def main():
    crowd = f"{SPECTATORS} spectators and {SCREENS} screens"
    print(f"{2 * TABLES} teams on {TABLES} tables, {crowd}, on PostgreSQL and {WORKERS} workers", flush=True)
    room_for_streams()
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(durable=True) as cluster,
        load.hosted(folder, workers=WORKERS, QAID_DATABASE_URL=(database := cluster.url())) as server,
    ):
        return int(not all(asyncio.run(measure(server, database))))


if __name__ == "__main__":
    sys.exit(main())
