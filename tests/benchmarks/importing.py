"""How long does a large import take, here and in another checkout? Run as

    python -m tests.benchmarks.importing [--against CHECKOUT] [--matches 5000]

Each figure is the processor time of one fresh process, through the whole app to SQLite on disk. A file is imported
into an empty diwaniya as a user does it: the preview, then storing, then the diwaniya's first page.
It uses only pages, so that the same code can drive an earlier release.
"""

import argparse
import html
import io
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

STEPS = ("preview", "store", "first view")


def write_files(folder, size, players):
    from dataclasses import replace

    from scoring.formats.spreadsheets.qaid_csv import write_csv
    from scoring.play.invented import invented_match

    chance, names = Random(1), [f"Player {number}" for number in range(players)]
    matches, rows = [], ["Date,Player 1,Player 2,Player 3,Player 4,Us,Them"]
    for number in range(size):
        record, sheet = invented_match(chance, "baloot", seated := chance.sample(names, 4), [0] * 4)
        when = datetime.fromisoformat("2020-01-01T20:00") + timedelta(days=number // 8, minutes=25 * (number % 8))
        matches.append((replace(record, played_at=when.isoformat()), sheet))
        rows.append(",".join([str(when.date()), *seated, *map(str, sheet.standing.totals)]))
    (folder / "hands.csv").write_bytes(write_csv(matches, "en"))
    (folder / "results.csv").write_text("\n".join(rows), encoding="utf-8")


def measure(path, size):
    from scoring.web.factory import create_app

    with tempfile.TemporaryDirectory() as folder:
        client = create_app({"TESTING": True, "DATA_FOLDER": Path(folder), "RATE_LIMIT": False}).test_client()
        token = re.search(r'name="csrf_token" value="(.+?)"', client.get("/import?lang=en").text)[1]
        made = client.post("/groups", data={"csrf_token": token, "name": "Invented"})
        group, form = re.search(r"/g/(\w{32})", made.location)[1], {"csrf_token": token, "game": "baloot"}
        times = [time.process_time()]
        shown = client.post(f"/import?group={group}", data=form | {"file": (io.BytesIO(path.read_bytes()), "a.csv")})
        times.append(time.process_time())
        form |= {
            name: html.unescape(re.search(f'"{name}" value="(.+?)"', shown.text)[1]) for name in ("carried", "shown")
        }
        assert f'id="count-match">{size}<' in client.post(f"/import?group={group}", data=form | {"store": ""}).text
        times.append(time.process_time())
        assert "Player" in client.get(f"/g/{group}").text
        times.append(time.process_time())
    return [after - before for before, after in itertools.pairwise(times)]


def in_checkout(checkout, path, size):
    command = [sys.executable, "-P", __file__, "--measure", path, "--matches", str(size)]
    run = subprocess.run(
        command, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)}, stdout=subprocess.PIPE, check=True
    )
    return json.loads(run.stdout)


def report(label, times, before=None):
    print(f"  {label:<44}" + "".join(f"{each:11.2f}" for each in times), end="")
    print(
        f"   import {sum(times[:2]) / sum(before[:2]):.2f}x, view {times[2] / before[2]:.2f}x" if before else "",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--against", type=Path, help="A checkout of an earlier release.")
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--measure", type=Path, help=argparse.SUPPRESS)
    given, here = parser.parse_args(), Path(__file__).parents[2]
    if given.measure:
        print(json.dumps(measure(given.measure, given.matches)))
        return
    print(" " * 46 + "".join(f"{step:>11}" for step in STEPS))
    with tempfile.TemporaryDirectory() as name:
        folder, size, now = Path(name), given.matches, {}
        write_files(folder, size, 12)
        for file in ("hands.csv", "results.csv"):
            if before := given.against and in_checkout(given.against.resolve(), folder / file, size):
                report(f"{file}, {size} matches, before", before)
            now[file] = in_checkout(here, folder / file, size)
            report(f"{file}, {size} matches", now[file], before)
        # If the time is linear, these come to a fifth and to the same.
        for fewer, players in ((size // 5, 12), (size, max(12, size // 5))):
            write_files(folder, fewer, players)
            times = in_checkout(here, folder / "hands.csv", fewer)
            report(f"hands.csv, {fewer} matches, {players} players", times, now["hands.csv"])


if __name__ == "__main__":
    main()
