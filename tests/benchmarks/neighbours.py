"""Does a table wait for another user's work? Each kind of heavy work runs beside steady scorers, on SQLite."""

import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks import hall
from tests.benchmarks.heavy_work import ROWS, Scene, refused, unknown_fields
from tests.benchmarks.load import HANDS, cpu_seconds, hosted, ratio


def p99(times):
    return quantiles(times, n=100, method="inclusive")[-1]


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
    alone = await hall.beside(port, lambda: asyncio.sleep(2 * scene.seconds))
    print(f"Alone: {len(alone.saves)} saves, median {median(alone.saves) * 1000:.1f} ms", flush=True)
    for row in rows:
        work = await row(scene)
        began = perf_counter()
        timings = await hall.beside(port, work)
        told = f"{perf_counter() - began:.0f} s, {len(timings.saves)} saves, the slowest {max(timings.saves):.2f} s"
        print(f"{row.__doc__}: {told}")
        held.append(ratio("99th percentile of saves, beside it / alone", timings.saves, alone.saves, 5, by=p99))
        held.append(ratio("a short printout, beside it / alone", timings.prints, alone.prints, 3))
        if row.__name__ == "refusals":
            held.append(await cost_of_refusing(scene))
        while scene.links:
            scene.links.pop().close()
    return held


def main():
    names = [row.__name__ for row in ROWS]
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--rows", nargs="+", choices=names, default=names)
    options.add_argument("--scale", type=float, default=1, help="Shrinks the data: 0.1 is a group of 500 matches.")
    options.add_argument("--seconds", type=float, default=8, help="How long work with no end of its own goes on.")
    asked = options.parse_args()
    print(f"Beside {hall.SAVES_A_SECOND} saves a second at {hall.TABLES} tables, at scale {asked.scale}", flush=True)
    with tempfile.TemporaryDirectory() as folder, hosted(Path(folder, "data")) as server:
        scene = Scene(server, folder, asked.scale, asked.seconds)
        return int(not all(asyncio.run(measure(scene, [row for row in ROWS if row.__name__ in asked.rows]))))


if __name__ == "__main__":
    sys.exit(main())
