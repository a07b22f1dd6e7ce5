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

from scoring.storage.database import db
from scoring.storage.evenings.store import find_evening
from scoring.storage.groups.store import find_group
from scoring.web.factory import create_app
from tests.support.stored_group import exported, play

MATCHES = ("baloot", "kout", "bawn")


def facts_of(app, ids):
    """What must outlive any upgrade. Sentences are left out, since their wording may improve."""
    client, facts = app.test_client(), {}
    for name in MATCHES:
        url = f"/api/v1/matches/{ids[name]}"
        match = client.get(url).json
        facts[name] = {part: match[part] for part in ("revision", "record", "sheet")} | client.get(
            f"{url}/history"
        ).json
    with app.app_context():
        group, evening = find_group(ids["group"]), find_evening(ids["evening"])
    facts["group"] = {"name": group.name, "key": group.key, "rules": group.rules}
    facts["evening"] = {"name": evening.name, "key": evening.key, "zone": evening.zone, "names": evening.names}
    facts["keys"] = {match.id: match.key for match in evening.matches}
    return _unworded(facts)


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
