"""What somebody else may do to a server while tables play. Each prepares its data and returns the work itself."""

import asyncio
import gzip
import json
import re
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from random import Random
from time import perf_counter
from urllib.parse import urlencode

from scoring.formats.records import read_record, write_record
from scoring.formats.spreadsheets.qaid_csv import write_csv
from scoring.play.invented import invented_match
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import create_group
from scoring.storage.evenings.store import create_evening, find_evening
from scoring.storage.groups.past import match_count
from scoring.storage.matches.store import create_match
from scoring.storage.players import create_player
from scoring.storage.transfer.archive.exporting import export_archive
from scoring.web.factory import create_app
from scoring.web.transfer.importing import MOST_MATCHES
from tests.benchmarks.load import HANDS, PLAYERS, Link, new_home
from tests.support.evening_keeper import Forms
from tests.support.large_group import NAME, large_group
from tests.support.server import CHECKOUT
from tests.support.wire import form_token, multipart

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
POLL_SECONDS = 5


class Scene:
    """`scale` shrinks the data. Work that has no end of its own goes on for `seconds`."""

    def __init__(self, server, folder, scale, seconds):
        self.server, self.folder, self.scale, self.seconds = server, Path(folder), scale, seconds
        self.app = create_app({"DATA_FOLDER": server.environment["QAID_DATA"]})
        chance = Random(1)
        self.scored = [invented_match(chance, "baloot", PLAYERS, [0] * 4) for _ in range(100)]
        self.links = []

    def many(self, number):
        return max(2, round(number * self.scale))

    def link(self, home=None):
        self.links.append(Link(self.server.port, home or new_home(), patience=900))
        return self.links[-1]

    @cached_property
    def group(self):
        return large_group(self.app, self.many(2000), self.scored)

    @cached_property
    def archive(self):
        with self.app.app_context(), (path := self.folder / "group.qaid").open("wb") as out:
            export_archive(out, self.group.id)
        return path

    def stored_matches(self, group_id):
        with self.app.app_context():
            return match_count(group_id)

    async def without_group(self):
        assert self.archive.exists()
        if self.stored_matches(self.group.id):
            await (await deleting_group(self))()

    async def phone(self, group=None):
        link = self.link()
        if group:
            await link.ask("GET", group.keep_url)
        link.token = form_token((await link.ask("GET", "/import")).decode())
        return link

    async def again_and_again(self, act, pause=0.0, seconds=None):
        until = perf_counter() + (seconds or self.seconds)
        await act()
        while perf_counter() + pause < until:
            await asyncio.sleep(pause)
            await act()


async def confirm(link, path, **fields):
    await link.ask("POST", path, urlencode({"csrf_token": link.token, "sure": "yes", **fields}).encode(), FORM)
    assert link.head.startswith("HTTP/1.1 303")


async def uploads(scene):
    """16 slow uploads of 2 MB"""
    link = await scene.phone()
    body, headers = multipart(b"\x1f\x8b" + bytes(2 * 1024 * 1024), csrf_token=link.token)
    given = link.headers | headers | {"Content-Length": len(body)}
    head = "".join(f"{name}: {value}\r\n" for name, value in given.items())

    async def upload(number, piece=32 * 1024):
        reader, writer = await asyncio.open_connection("127.0.0.1", scene.server.port)
        writer.write(f"POST /import HTTP/1.1\r\n{head}\r\n".encode())
        for first in range(0, len(body), piece):
            writer.write(body[first : first + piece])
            await asyncio.sleep(scene.seconds * (1 + number / 50) * piece / len(body))
        # It was read whole, and is no archive.
        assert (await reader.readline()).startswith(b"HTTP/1.1 422")
        writer.close()

    return lambda: asyncio.gather(*map(upload, range(16)))


async def first_view(scene):
    """The first view of a group of 2,000 matches"""
    link, page = scene.link(), f"/g/{scene.group.id}"

    async def work():
        assert b"Zaydoun" in await link.ask("GET", page)

    return work


async def deleting(scene):
    """Deleting matches during the group's export"""
    group = scene.group
    exporter, keeper = await scene.phone(group), await scene.phone(group)

    async def work():
        export = asyncio.create_task(exporter.ask("GET", f"/g/{group.id}/export"))
        while not export.done():
            await asyncio.sleep(0.5)
            await confirm(keeper, f"/m/{group.matches.pop()}/delete")
        assert export.result().startswith(b"\x1f\x8b")

    return work


async def merging(scene):
    """Merging one of its players and erasing another"""
    group, keeper = scene.group, await scene.phone(scene.group)
    with scene.app.app_context():
        heir = create_player(group.id, "Heir")
        db.session.commit()

    async def work():
        await confirm(keeper, f"/g/{group.id}/players/{group.players[1]}/merge", into=heir)
        await confirm(keeper, f"/g/{group.id}/players/{group.players[2]}/delete")

    return work


async def deleting_group(scene):
    """Deleting the group"""
    group, keeper = scene.group, await scene.phone(scene.group)
    # The import that follows brings it back.
    assert scene.archive.exists()
    return lambda: confirm(keeper, f"/g/{group.id}/delete", name=NAME)


async def qaid_import(scene):
    """qaid import of 2,000 matches"""
    await scene.without_group()
    command = [sys.executable, "-m", "scoring.cli", "import", str(scene.archive)]
    options = {"cwd": CHECKOUT, "env": scene.server.environment, "check": True, "capture_output": True}

    async def work():
        await asyncio.to_thread(subprocess.run, command, **options)
        assert scene.stored_matches(scene.group.id) == len(scene.group.matches)

    return work


async def page_import(scene):
    """Importing the group's own export on the page"""
    await scene.without_group()
    link = await scene.phone()
    upload = multipart(scene.archive.read_bytes(), csrf_token=link.token)

    async def work():
        await link.ask("POST", "/import", *upload)
        assert scene.stored_matches(scene.group.id) == len(scene.group.matches)

    return work


async def csv_import(scene):
    """Previewing and importing a CSV of 600 KB"""
    link, sample = await scene.phone(), len(write_csv(scene.scored, "ar")) / len(scene.scored)
    # Qaid would take a match that is repeated exactly for one that it has already.
    scored = [invented_match(Random(seed), "baloot", PLAYERS, [0] * 4) for seed in range(scene.many(600_000 / sample))]
    upload = multipart(write_csv(scored, "ar"), csrf_token=link.token)

    async def work():
        action, fields = Forms((await link.ask("POST", "/import", *upload)).decode()).buttons["store"]
        form = urlencode(list(fields.items(multi=True))).encode()
        stored_in = re.search(rb"/g/(\w{32})", await link.ask("POST", action or "/import", form, FORM))[1]
        assert scene.stored_matches(stored_in.decode()) == len(scored)

    return work


async def evening_page(scene):
    """50 phones on the page of a 20-table evening"""
    with scene.app.app_context():
        evening = create_evening(group := create_group())
        for number in range(80):
            names = [f"Player {number % 20} {seat}" for seat in range(4)]
            hands = [{"points": {"a": 160}}] if number < 60 else []
            scored = read_record({"game": "baloot", "players": names, "hands": hands})
            create_match(*scored, group, evening, table_number=number % 20 + 1)
        db.session.commit()
        tables = list(find_evening(evening).tables.values())
    home, saves = new_home(), iter(range(10**6))
    scorer = scene.link(home)

    async def save():
        revision, table = divmod(next(saves), len(tables))
        body = {"revision": revision + 1, "request_id": new_id(), "hand": HANDS[revision % len(HANDS)]}
        key = {"Authorization": f"Bearer {tables[table].key}"}
        await scorer.ask("POST", f"/api/v1/matches/{tables[table].id}/hands", json.dumps(body).encode(), key)

    async def watch(number):
        link, query = scene.link(home), ""

        async def poll():
            """The first opens the whole page."""
            nonlocal query
            asked = {"Accept-Encoding": "gzip"} | ({"HX-Request": "true"} if query else {})
            if body := await link.ask("GET", f"/e/{evening}{query}", headers=asked):
                query = "?shown=" + _stamp(gzip.decompress(body) if "content-encoding" in link.head else body)

        await asyncio.sleep(number * POLL_SECONDS / 50)
        await scene.again_and_again(poll, POLL_SECONDS, 2 * scene.seconds)

    # Each of its tables saves a hand every 20 seconds.
    return lambda: asyncio.gather(
        scene.again_and_again(save, 1, 2 * scene.seconds + POLL_SECONDS), *map(watch, range(50))
    )


def _stamp(page):
    return re.search(rb'data-shown="([^"]+)"', page)[1].decode()


async def long_summary(scene):
    """A summary with 40 sheets of 200 hands"""
    scored = read_record({"game": "baloot", "rules": {"target": 1000}, "hands": [{"points": {"a": 4, "b": 4}}] * 200})
    link, evening = scene.link(), large_group(scene.app, scene.many(40), [scored], 40).evenings[0]

    async def work():
        assert (await link.ask("GET", f"/e/{evening}/summary.pdf?sheets=1")).startswith(b"%PDF")

    return work


def unknown_fields():
    hands = [{f"field {number}": 1 for number in range(100)}] * 500
    return json.dumps({"game": "baloot", "hands": hands}).encode()


async def refused(link, record):
    with suppress(RuntimeError):
        await link.ask("POST", "/api/v1/matches", record)
    assert link.head.startswith("HTTP/1.1 422")


async def refusals(scene):
    """Records of 500 hands with 100 unknown fields each"""
    link, record = scene.link(), unknown_fields()
    return lambda: scene.again_and_again(lambda: refused(link, record))


async def largest(scene):
    """Importing, and then deleting, the most matches that an upload may hold"""
    link, records = await scene.phone(), []
    for number in range(scene.many(MOST_MATCHES)):
        record = write_record(scene.scored[number % len(scene.scored)][0])
        records.append(record | {"played_at": datetime.fromtimestamp(1.6e9 + 3600 * number, UTC).isoformat()})
    upload = multipart("\n".join(map(json.dumps, records)).encode(), csrf_token=link.token, store="yes")

    async def work():
        group = re.search(rb"/g/(\w{32})", await link.ask("POST", "/import", *upload))[1].decode()
        assert scene.stored_matches(group) == len(records)
        await confirm(link, f"/g/{group}/delete", name="")

    return work


# The rows that share the large group stand in the order of its life.
ROWS = [uploads, first_view, deleting, merging, deleting_group, qaid_import, page_import]
ROWS += [csv_import, evening_page, long_summary, refusals, largest]
