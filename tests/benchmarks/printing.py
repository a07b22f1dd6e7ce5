"""Saves while an evening's summary is printed every two seconds, beside saves with nothing printed."""

import asyncio
import sys
import tempfile
from random import Random

from scoring.play.invented import invented_match
from scoring.storage.database import db
from scoring.storage.diwaniyas import create_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.matches.store import create_match
from scoring.web.factory import create_app
from tests.benchmarks.load import PLAYERS, Link, Table, count, hosted, new_home, p95, play, ratio

ROUNDS, SECONDS, TABLES, PER_SECOND, IN_AN_EVENING = 6, 6, 20, 20, 8
PRINTS = SECONDS // 2


def stored_evenings(folder, number):
    """Each print is of another evening, so that none comes from the cache."""
    chance, evenings = Random(1), []
    with create_app({"DATA_FOLDER": folder}).app_context():
        for _ in range(number):
            evenings.append(create_evening(group := create_group()))
            for _ in range(IN_AN_EVENING):
                create_match(*invented_match(chance, "baloot", PLAYERS, [0] * 4), group, evenings[-1])
        db.session.commit()
    return evenings


async def measure(port, evenings):
    printed, without, during, errors = set(), [], [], []

    async def print_after(seconds):
        await asyncio.sleep(seconds)
        link = Link(port, new_home())
        printed.add(pdf := await link.ask("GET", f"/e/{evenings.pop()}/summary.pdf"))
        assert pdf.startswith(b"%PDF")
        link.close()

    await print_after(0)
    for _ in range(ROUNDS):
        for saves, prints in ((without, 0), (during, PRINTS)):
            tables = [await Table.open(port) for _ in range(TABLES)]
            printing = (print_after(2 * each) for each in range(prints))
            errors += (await asyncio.gather(play(tables, PER_SECOND, SECONDS), *printing))[0]
            for table in tables:
                saves += table.saves
                table.link.close()
    assert len(printed) == ROUNDS * PRINTS + 1
    return [
        count(f"errors in {len(without + during)} saves", len(errors), 0),
        ratio("95th percentile of saves, printing / not", during, without, 2, by=p95),
    ]


def main():
    print(f"A summary of {IN_AN_EVENING} matches printed every 2 seconds, at {PER_SECOND} saves a second", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        evenings = stored_evenings(folder, ROUNDS * PRINTS + 1)
        with hosted(folder) as server:
            return int(not all(asyncio.run(measure(server.port, evenings))))


if __name__ == "__main__":
    sys.exit(main())
