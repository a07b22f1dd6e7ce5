"""Makes this release's fixtures: `python -m tests.releases.make`. An earlier release's are never made again."""

import gzip
import json
import os
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.games import GAMES
from scoring.formats.records import read_record
from scoring.formats.tournaments import read_tournament
from scoring.play.crests import Crest
from scoring.play.matches.agreements import agree
from scoring.play.matches.stopping import stop
from scoring.play.matches.substitutes import substitute
from scoring.play.people import Player
from scoring.play.standings.reports import Report
from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import new_hall
from scoring.storage.database import db, new_id
from scoring.storage.diwaniyas import find_group
from scoring.storage.evenings import rosters
from scoring.storage.evenings.starting import start_at, store_record
from scoring.storage.evenings.store import create_evening, find_evening
from scoring.storage.evenings.undoing import undo
from scoring.storage.groups.people import rename_player, set_crest
from scoring.storage.groups.reporting import add_result
from scoring.storage.groups.seasons import save_season, seasons_of
from scoring.storage.players import former_names, group_names
from scoring.storage.tournaments.store import create_tournament, must_find
from scoring.storage.tournaments.writing import Asker, penalise, sheet_for, write
from scoring.web.factory import create_app
from tests.support.stored_group import PHONE, add, change, exported, play

MATCHES = ("baloot", "kout", "bawn", "stopped", "fixture", "set aside", "substituted", "reported")


def play_more(ids):
    """What the first release could not store: an emblem, a stopped match, and a tournament with a table in play."""
    set_crest(ids["group"], min(group_names(ids["group"])), Crest("falcon", "navy"))
    uncounted = {"contract": "sun", "buyer": "a"}
    record = {"game": "baloot", "rules": {"kawesh_deal": "moves"}, "note": "ملاحظة", "stopped": {"winner": "b"}}
    record["hands"] = [uncounted | {"rounded": {"a": 18}}, uncounted | {"made": False}]
    teams = [{"name": f"Team {number}", "players": [f"A{number}", f"B{number}"]} for number in range(1, 7)]
    teams[4]["table"] = 1
    results = [{"phase": "groups", "teams": [1, 4], "scores": [[152, 90]]}]
    results += [{"phase": "groups", "teams": [2, 3], "absent": [3]}]
    field = read_tournament({"game": "baloot", "teams": teams, "groups": 2, "advance": 1, "results": results})
    tournament = create_tournament(field, new_hall(1, drawn=True), PHONE)
    run = write(tournament, Asker("organiser"), changes.start)
    key = next(iter(run.hall["sittings"]))
    change(cleared := sheet_for(run, key, Asker("table")), add(points={"b": 16}))
    run = write(tournament, Asker("organiser"), changes.clear, key, "غلط")
    fixture = sheet_for(run, key, Asker("table"))
    change(fixture, add(points={"a": 18, "b": 8}), add(points={"a": 26}), undo)
    penalise(run, Asker("organiser"), key, run.fixture(key).teams[0], 5, "تأخير")
    write(tournament, Asker("table"), changes.call_referee, key, 1)
    stopped = store_record(*read_record(record))
    return {"stopped": stopped, "tournament": tournament, "fixture": fixture, "set aside": cleared}


def keep_a_book(ids):
    """A season, a former name, a result from paper, and a friendly with a substitute that its leader won on time."""
    group = find_group(ids["group"])
    players = sorted((Player(*each) for each in group_names(group.id).items()), key=lambda player: player.name)
    seats = [player.id for player in players]
    save_season(group.id, None, "رمضان", "2026-02-18", "2026-03-19")
    report = Report("baloot", "2026-03-01", "Asia/Kuwait", (seats[:2], seats[2:4]), ((), ()), None)
    reported = add_result(group, report, new_id())
    evening = create_evening(group.id, "Asia/Riyadh")
    rosters.arrive(evening, [player.name for player in players])
    match = start_at(PHONE, evening, 1, "", GAMES["baloot"], {}, seats[:4])
    change(match, add(points={"a": 16}), substitute([players[4], *players[1:4]]), add(points={"b": 26}))
    change(match, agree(friendly=True), stop("leader"))
    rename_player(group.id, seats[0], "Renamed")
    return {"reported": reported, "substituted": match}


def facts_of(app, ids):
    """What must outlive any upgrade. Sentences are left out, since their wording may improve."""
    client, facts = app.test_client(), {}
    for name in ids.keys() & MATCHES:
        url = f"/api/v1/matches/{ids[name]}"
        match = client.get(url).json
        facts[name] = {part: match[part] for part in ("revision", "record", "sheet")} | client.get(
            f"{url}/history"
        ).json
    if "tournament" in ids:
        shown = client.get(f"/api/v1/tournaments/{ids['tournament']}").json
        facts["tournament"] = {part: shown[part] for part in ("revision", "record", "progress")}
    with app.app_context():
        facts["emblems"] = {player: list(crest) for player, crest in find_evening(ids["evening"]).crests.items()}
        facts["seasons"], facts["former"] = seasons_of(ids["group"]), former_names([ids["group"]])
        if "tournament" in ids:
            facts["hall"] = must_find(ids["tournament"]).hall
        group, evening = find_group(ids["group"]), find_evening(ids["evening"])
    facts["group"] = {"name": group.name, "key": group.key, "rules": group.rules}
    facts["evening"] = {"name": evening.name, "key": evening.key, "zone": evening.zone, "names": evening.names}
    facts["keys"] = {match.id: match.key for match in evening.matches}
    return _unworded(dict(sorted(facts.items())))


def _unworded(value):
    if isinstance(value, dict):
        return {name: _unworded(each) for name, each in value.items() if not name.endswith("text")}
    return [_unworded(each) for each in value] if isinstance(value, list) else value


def main():
    folder = Path(__file__).parent / version("qaid")
    if folder.exists():
        sys.exit(f"{folder} exists. Raise the version in pyproject.toml and install again first.")
    os.environ.pop("QAID_DATABASE_URL", None)
    with TemporaryDirectory() as data:
        app = create_app({"DATA_FOLDER": data})
        with app.app_context():
            ids = play()
            ids |= play_more(ids) | keep_a_book(ids)
        # This fills the derived tables, which a later release must cope with too.
        app.test_client().get(f"/g/{ids['group']}")
        kept = {"ids": ids, "facts": facts_of(app, ids)}
        archive = exported(app)
        with app.app_context():
            db.engine.dispose()
        with closing(sqlite3.connect(Path(data) / "qaid.db")) as database:
            # No signing key, even a throwaway one, belongs in a repository.
            database.executescript("DELETE FROM settings; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        folder.mkdir()
        (folder / "qaid.db.gz").write_bytes(gzip.compress((Path(data) / "qaid.db").read_bytes(), mtime=0))
    (folder / "archive.qaid").write_bytes(archive)
    (folder / "facts.json").write_text(json.dumps(kept, ensure_ascii=False) + "\n", encoding="utf-8")
    print(folder)


if __name__ == "__main__":
    main()
