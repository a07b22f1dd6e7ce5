"""A busy night: 500 tables, each saving a hand every 30 seconds before 4 viewers, on PostgreSQL."""

import asyncio
import json
import sys
import tempfile
from statistics import median
from time import perf_counter

from scoring.web.serving.server import room_for_streams
from tests.benchmarks import load
from tests.benchmarks.load import Table, Viewer, count
from tests.support.postgresql import Cluster

TABLES, VIEWERS, GAP, SECONDS, WORKERS = 500, 4, 30, 120, 2
# As static/js/live/follow.js does beside its stream.
POLL_SECONDS = 10


class PreviewingTable(Table):
    async def save(self):
        await self.preview()
        return await super().save()


async def poll(port, viewer, offset):
    link = load.Link(port, viewer.table.home)
    try:
        await asyncio.sleep(offset)
        while True:
            await link.ask("GET", f"/w/{viewer.table.id}?shown={(viewer.heard or [viewer.first])[-1]}")
            await asyncio.sleep(POLL_SECONDS)
    finally:
        link.close()


async def measure(server):
    port, pid = server.port, server.process.pid
    tables = [await PreviewingTable.open(port) for _ in range(TABLES)]
    viewers = [await Viewer.open(port, table, fetches=True) for table in tables for _ in range(VIEWERS)]
    polls = [asyncio.create_task(poll(port, one, POLL_SECONDS * n / len(viewers))) for n, one in enumerate(viewers)]
    began, used = perf_counter(), load.cpu_seconds(pid)
    errors = await load.play(tables, TABLES / GAP, SECONDS)
    share = (load.cpu_seconds(pid) - used) / (perf_counter() - began)
    errors += [each.exception() for each in polls if not each.cancel()]
    failures, missed = await load.dismiss(viewers)
    wrong = 0
    for table in tables:
        stored = await table.link.ask("GET", f"/api/v1/matches/{table.id}", headers={"Accept-Encoding": "identity"})
        wrong += len(json.loads(stored)["record"]["hands"]) != SECONDS // GAP
        table.link.close()
    saves = [each for table in tables for each in table.saves]
    delays = [each for viewer in viewers for each in viewer.delays]
    for error in {repr(each) for each in errors + failures}:
        print(f"  {error}")
    count("a save's median, ms", median(saves) * 1000, None)
    count("a save's 95th percentile, ms", load.p95(saves) * 1000, None)
    load.ratio("a viewer's delay / the save", delays, saves, None)
    load.ratio("until it has the new sheet / the save", [each for one in viewers for each in one.shown], saves, None)
    count("the app's share of one core, per cent", share * 100, None)
    return [
        count(f"errors in {len(saves)} saves", len(errors + failures), 0),
        count("sheets with a hand too many or too few", wrong, 0),
        count(f"viewers who missed one of {len(delays)} updates", missed, 0),
        count("the largest process at its peak, MB", max(map(load.peak_megabytes, load.family(pid))), 400),
    ]


def main():
    print(f"{TABLES} tables with {VIEWERS} viewers each, on PostgreSQL and {WORKERS} workers", flush=True)
    room_for_streams()
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(durable=True) as cluster,
        load.hosted(folder, workers=WORKERS, QAID_DATABASE_URL=cluster.url()) as server,
    ):
        return int(not all(asyncio.run(measure(server))))


if __name__ == "__main__":
    sys.exit(main())
