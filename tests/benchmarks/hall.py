"""A server with tables that score at a steady pace and print a short sheet now and then."""

import asyncio
import json
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter

from tests.benchmarks.load import HANDS, Link, Table, new_home

TABLES, SAVES_A_SECOND, PRINTS_A_SECOND = 10, 25, 2
# A match of the load's hands is over after some 70.
_ROWS = 50
_sheets = count()


@dataclass
class Timings:
    saves: list[float] = field(default_factory=list)
    prints: list[float] = field(default_factory=list)


async def _paced(offset, gap, done):
    """When each turn is due, until the time that `done` gives. A late turn does not put off those after it."""
    due = perf_counter() + offset
    while not done.done() or due < done.result():
        await asyncio.sleep(due - perf_counter())
        yield due
        due += gap


async def _score(port, table, offset, done, saves):
    async for due in _paced(offset, TABLES / SAVES_A_SECOND, done):
        await table.save()
        saves.append(perf_counter() - due)
        if table.revision > _ROWS:
            table.link.close()
            table = await Table.open(port)
    table.link.close()


async def short_printout(link):
    """Of a new match each time, so that none comes from the cache."""
    record = {"game": "baloot", "teams": {"a": f"Team {next(_sheets)}"}, "hands": HANDS[:1]}
    match = json.loads(await link.ask("POST", "/api/v1/matches", json.dumps(record).encode()))
    seconds = await link.timed("GET", f"/m/{match['id']}/sheet.pdf")
    assert link.body.startswith(b"%PDF")
    return seconds


async def _print(port, done, prints):
    link = Link(port, new_home())
    async for due in _paced(0, 1 / PRINTS_A_SECOND, done):
        late = perf_counter() - due
        prints.append(late + await short_printout(link))
    link.close()


async def beside(port, work, scoring=True, printing=True):
    """The tables' timings for as long as `work()` lasts. Each runs from when its turn was due."""
    timings, done = Timings(), asyncio.get_running_loop().create_future()
    tables = [await Table.open(port) for _ in range(TABLES if scoring else 0)]
    async with asyncio.TaskGroup() as tasks:
        for number, table in enumerate(tables):
            tasks.create_task(_score(port, table, number / SAVES_A_SECOND, done, timings.saves))
        if printing:
            tasks.create_task(_print(port, done, timings.prints))
        await work()
        done.set_result(perf_counter())
    return timings
