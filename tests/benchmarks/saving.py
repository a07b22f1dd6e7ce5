"""A save and a preview, each beside a bare route, and the 50th row beside the 5th."""

import asyncio
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks.load import Link, Table, hosted, new_home, ratio
from tests.support.server import Server

MATCHES, ROWS = 30, 50


async def measure(port, bare_port):
    bare, kind = Link(bare_port, new_home()), {"Content-Type": "application/x-www-form-urlencoded"}
    saves, commits, previews, reads, fifth, fiftieth = [], [], [], [], [], []
    for match in range(MATCHES + 1):
        table = await Table.open(port)
        for _ in range(ROWS):
            commits.append(await bare.timed("POST", "/rows", urlencode({"hand": table.hand}).encode(), kind))
            previews.append(await table.preview())
            reads.append(await bare.timed("GET", "/rows/1"))
            saves.append(await table.save())
        fifth.append(table.saves[4])
        fiftieth.append(table.saves[49])
        table.link.close()
        if match == 0:
            # The first match only warms both servers.
            saves, commits, previews, reads, fifth, fiftieth = [], [], [], [], [], []
    bare.close()
    return [
        ratio("a save / a bare commit", saves, commits, 3),
        ratio("a preview / a bare read", previews, reads, 3),
        ratio("the 50th row / the 5th", fiftieth, fifth, 1.5),
    ]


def main():
    print(f"Saving on SQLite: medians of {MATCHES} matches of {ROWS} rows, turn about with the bare routes", flush=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        hosted(Path(folder, "qaid")) as qaid,
        Server(Path(folder, "bare"), program=(sys.executable, "-m", "tests.benchmarks.bare")) as bare,
    ):
        return int(not all(asyncio.run(measure(qaid.port, bare.port))))


if __name__ == "__main__":
    sys.exit(main())
