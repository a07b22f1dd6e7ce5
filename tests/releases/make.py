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

from scoring.formats.records import read_record
from scoring.formats.tournaments import read_tournament
from scoring.play.crests import Crest
from scoring.play.tournaments import changes
from scoring.play.tournaments.hall import new_hall
from scoring.storage.database import db
from scoring.storage.diwaniyas import find_group
from scoring.storage.evenings.starting import store_record
from scoring.storage.evenings.store import find_evening
from scoring.storage.evenings.undoing import undo
from scoring.storage.groups.people import set_crest
from scoring.storage.players import group_names
from scoring.storage.tournaments.store import create_tournament
from scoring.storage.tournaments.writing import Asker, sheet_for, write
from scoring.web.factory import create_app
from tests.support.stored_group import PHONE, add, change, exported, play

MATCHES = ("baloot", "kout", "bawn", "stopped", "fixture")


def play_more(ids):
    """What the first release could not store: an emblem, a stopped match, and a tournament with a table in play."""
    set_crest(ids["group"], min(group_names(ids["group"])), Crest("falcon", "navy"))
    uncounted = {"contract": "sun", "buyer": "a"}
    record = {"game": "baloot", "rules": {"kawesh_deal": "moves"}, "note": "ملاحظة", "stopped": {"winner": "b"}}
    record["hands"] = [uncounted | {"rounded": {"a": 18}}, uncounted | {"made": False}]
    teams = [{"name": f"Team {number}", "players": [f"A{number}", f"B{number}"]} for number in range(1, 7)]
    results = [{"phase": "groups", "teams": [1, 4], "scores": [[152, 90]]}]
    results += [{"phase": "groups", "teams": [2, 3], "absent": [3]}]
    field = read_tournament({"game": "baloot", "teams": teams, "groups": 2, "advance": 1, "results": results})
    tournament = create_tournament(field, new_hall(1, drawn=True), PHONE)
    run = write(tournament, Asker("organiser"), changes.start)
    fixture = sheet_for(run, next(iter(run.hall["sittings"])), Asker("table"))
    change(fixture, add(points={"a": 18, "b": 8}), add(points={"a": 26}), undo)
    return {"stopped": store_record(*read_record(record)), "tournament": tournament, "fixture": fixture}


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
            ids |= play_more(ids)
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
