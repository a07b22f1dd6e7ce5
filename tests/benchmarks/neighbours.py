"""Does a table wait for another user's work? Each kind of heavy work runs beside steady scorers, on SQLite.

The baselines are saves with nothing else on the server, and short printouts with nothing else. Beside the heavy work
the tables do both. Both keep to a timetable, so a stall counts against every turn that fell due during it.
"""

import argparse
import asyncio
import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks import hall
from tests.benchmarks.heavy_work import ROWS, Scene, refused, unknown_fields
from tests.benchmarks.load import HANDS, count, cpu_seconds, hosted, ratio


def percentile(rank, times):
    return quantiles(times, n=100, method="inclusive")[rank - 1] if len(times) > 1 else times[0]


def compare(timings, alone):
    return [
        ratio("saves' 99th percentile, beside it / alone", timings.saves, alone.saves, 5, by=partial(percentile, 99)),
        ratio("a short printout's median", timings.prints, alone.prints, 3),
        ratio("a short printout's 95th percentile", timings.prints, alone.prints, 3, by=partial(percentile, 95)),
    ]


async def cost_of_refusing(scene):
    """The accepted record has as many hands, and notes to bring it as near in size as a record may be."""
    link, costs = scene.link(), []
    lawful = json.dumps({"game": "baloot", "hands": [HANDS[0] | {"note": "n" * 500}] * 500}).encode()
    for send in (lambda: refused(link, unknown_fields()), lambda: link.ask("POST", "/api/v1/matches", lawful)):
        await send()
        before = cpu_seconds(scene.server.process.pid)
        for _ in range(5):
            await send()
        costs.append([(cpu_seconds(scene.server.process.pid) - before) / 5])
    return ratio("processor time, refusing / accepting", *costs, 1)


async def measure(scene, rows):
    port, held = scene.server.port, []
    await hall.beside(port, lambda: asyncio.sleep(2))
    alone = await hall.beside(port, lambda: asyncio.sleep(2 * scene.seconds), printing=False)
    alone.prints = (await hall.beside(port, lambda: asyncio.sleep(scene.seconds), scoring=False)).prints
    told = f"{len(alone.saves)} saves with a median of {median(alone.saves) * 1000:.1f} ms"
    print(f"Alone: {told}, and {len(alone.prints)} printouts", flush=True)
    for row in rows:
        work = await row(scene)
        began = perf_counter()
        timings = await hall.beside(port, work)
        told = f"{perf_counter() - began:.0f} s, {len(timings.saves)} saves, the slowest {max(timings.saves):.2f} s"
        print(f"{row.__doc__}: {told}; {len(timings.prints)} printouts, the slowest {max(timings.prints):.2f} s")
        if row.__name__ == "largest":
            held.append(count("the slowest save, in milliseconds", 1000 * max(timings.saves), 2500))
        else:
            held += compare(timings, alone)
        if row.__name__ == "refusals":
            held.append(await cost_of_refusing(scene))
        while scene.links:
            scene.links.pop().close()
    return held


def main():
    names = [row.__name__ for row in ROWS]
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--rows", nargs="+", choices=names, default=names, help="Runs only these.")
    options.add_argument("--scale", type=float, default=1, help="Shrinks the data: 0.1 is a group of 200 matches.")
    options.add_argument("--seconds", type=float, default=8, help="How long work with no end of its own goes on.")
    asked = options.parse_args()
    print(f"Beside {hall.SAVES_A_SECOND} saves a second at {hall.TABLES} tables, at scale {asked.scale}", flush=True)
    with tempfile.TemporaryDirectory() as folder, hosted(Path(folder, "data")) as server:
        scene = Scene(server, folder, asked.scale, asked.seconds)
        return int(not all(asyncio.run(measure(scene, [row for row in ROWS if row.__name__ in asked.rows]))))


if __name__ == "__main__":
    sys.exit(main())
