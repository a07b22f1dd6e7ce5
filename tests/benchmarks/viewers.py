"""1,000 viewers on 50 matches, at 10 saves a second."""

import asyncio
import sys
import tempfile
from time import perf_counter

from scoring.web.serving.server import room_for_streams
from tests.benchmarks.load import Table, Viewer, count, cpu_seconds, dismiss, hosted, play, ratio

MATCHES, VIEWERS, PER_SECOND, SECONDS = 50, 1000, 10, 30


async def measure(server, fetches):
    tables = [await Table.open(server.port) for _ in range(MATCHES)]
    viewers = [await Viewer.open(server.port, tables[each % MATCHES], fetches) for each in range(VIEWERS)]
    began, used = perf_counter(), cpu_seconds(server.process.pid)
    errors = await play(tables, PER_SECOND, SECONDS)
    share = (cpu_seconds(server.process.pid) - used) / (perf_counter() - began)
    failures, missed = await dismiss(viewers)
    for table in tables:
        table.link.close()
    saves = [each for table in tables for each in table.saves]
    delays = [each for viewer in viewers for each in viewer.delays]
    held = [
        count(f"errors in {len(saves)} saves", len(errors + failures), 0),
        count(f"viewers who missed one of {len(delays)} updates", missed, 0),
        ratio("a viewer's delay / the save", delays, saves, 2),
        count("the server's share of one core, per cent", share * 100, None),
    ]
    if fetches:
        ratio("until it has the new sheet / the save", [each for one in viewers for each in one.shown], saves, None)
    return held


def main():
    room_for_streams()
    with tempfile.TemporaryDirectory() as folder, hosted(folder) as server:
        print(f"{VIEWERS} viewers on {MATCHES} matches, {PER_SECOND} saves a second, on SQLite: medians", flush=True)
        held = asyncio.run(measure(server, fetches=False))
        print("The same, with every viewer fetching the new sheet as the watch page does", flush=True)
        held += asyncio.run(measure(server, fetches=True))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
