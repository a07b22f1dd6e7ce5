"""What every release has stored still opens, whole."""

import gzip
import json
from importlib.metadata import version
from pathlib import Path

import pytest

from scoring.storage.evenings.undoing import undo
from scoring.storage.matches.store import find_match
from tests.releases.make import MATCHES, facts_of
from tests.support.stored_group import PHONE, Browser, add, change, exported, imported, new_app, pages_of, stored

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


def as_far_as(then, now):
    """Today's value without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_far_as(then[name], each) for name, each in now.items() if name in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def test_this_release_has_its_fixtures():
    assert version("qaid") in [release.name for release in RELEASES]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize("source", [pytest.param("database", marks=pytest.mark.sqlite), "archive"])
def test_it_opens_whole_and_plays_on(release, source, tmp_path):
    kept = json.loads((release / "facts.json").read_text(encoding="utf-8"))
    ids = kept["ids"]
    if source == "database":
        (tmp_path / "qaid.db").write_bytes(gzip.decompress((release / "qaid.db.gz").read_bytes()))
    app = new_app(tmp_path)
    done = imported(app, (release / "archive.qaid").read_bytes())
    matches = len(ids.keys() & MATCHES)
    assert (done.counts["match"], done.counts.get("known", 0)) == (
        (0, matches) if source == "database" else (matches, 0)
    )
    assert as_far_as(kept["facts"], facts_of(app, ids)) == kept["facts"]

    client = Browser(app, PHONE).client
    assert (
        client.get(f"/m/{ids['kout']}/setup").status_code == client.get(f"/g/{ids['group']}/manage").status_code == 200
    )
    # Each Kout match has one hand, and a merge needs a second player.
    missing = f"{ids['bawn']}/hands/2", f"{ids['kout']}/hands/2", "/merge"
    # One match has no winner yet, nobody has been promoted, and none is a tournament's.
    missing += f"{ids['kout']}/victory.png", "/promotion.png", "/tournament", "/tournament/next"
    statuses = {address: client.get(address, follow_redirects=True).status_code for address in pages_of(app, ids)}
    assert statuses == {address: 404 if address.endswith(missing) else 200 for address in statuses}

    with app.app_context():
        change(ids["kout"], add(bid="seven", bidder="b", made=True))
        change(ids["baloot"], undo)
        assert [find_match(ids[name]).standing.totals for name in ("kout", "baloot")] == [(6, 7), (158, 12)]
    imported(again := new_app(tmp_path / "again"), exported(app))
    assert stored(again) == stored(app)
