"""What an upgrade does with what earlier releases left: armed deletions, hidden rows and wide scoring links."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scoring.storage.keepers import Rung, match_rung
from scoring.storage.matches.search import latest_first
from tests.support.stored_group import PHONE, exported, imported, new_app, stored

RELEASE = Path(__file__).parent / "1.1.0"
IDS = json.loads((RELEASE / "facts.json").read_text(encoding="utf-8"))["ids"]
HIDDEN, HIDDEN_EVENING = "z" + "a" * 19 + "0" * 12, "z" + "a" * 19 + "0" * 11 + "1"
pytestmark = pytest.mark.sqlite


def upgraded(folder, *statements, release=RELEASE):
    folder.mkdir()
    (folder / "qaid.db").write_bytes(gzip.decompress((release / "qaid.db.gz").read_bytes()))
    with closing(sqlite3.connect(folder / "qaid.db")) as connection, connection:
        for statement, *values in statements:
            connection.execute(statement, values)
    return new_app(folder)


def test_an_armed_deletion_or_erasure_is_not_carried_out(tmp_path, caplog):
    untouched = stored(upgraded(tmp_path / "untouched"))
    player = json.loads(untouched["players"][0])["id"]
    tasks = [f'unfinished deleting ["{IDS["group"]}"]', f'unfinished replacing ["{IDS["group"]}", "{player}", null]']
    app = upgraded(tmp_path / "armed", *(("INSERT INTO settings VALUES (?, '')", task) for task in tasks))
    assert stored(app) == untouched
    assert caplog.text.count("What is left has been kept") == 2


def test_hidden_matches_become_a_diwaniya_of_their_own(tmp_path, caplog):
    with upgraded(tmp_path / "untouched").app_context():
        (match,) = (each.match for each in latest_first() if each.match.id == IDS["baloot"])
    app = upgraded(
        tmp_path / "hidden",
        ("INSERT INTO imports VALUES (?, NULL, 0, '{}', 1)", "a" * 32),
        ("INSERT INTO groups VALUES (?, ?, '', '{}', 0, 1)", HIDDEN, IDS["group"]),
        ("INSERT INTO evenings VALUES (?, '', ?, '', 'UTC', 1, '{}', 1, 1)", HIDDEN_EVENING, HIDDEN),
        ("UPDATE matches SET group_id = ?, evening_id = ? WHERE id = ?", HIDDEN, HIDDEN_EVENING, match.id),
    )
    with app.app_context():
        (found,) = (each.match for each in latest_first() if each.answers_to("Recovered"))
    assert (found.players, found.standing) == (match.players, match.standing)
    assert "qaid links Recovered" in caplog.text
    # All of it is sound, and the file that was on its way in can still come.
    imported(again := new_app(tmp_path / "again"), exported(app))
    assert stored(again) == stored(app)
    assert imported(app, (RELEASE / "archive.qaid").read_bytes()).counts["match"] == 1


def test_a_first_release_scoring_link_comes_to_give_its_table_and_no_more(tmp_path):
    ids = json.loads((RELEASE.with_name("1.0.0") / "facts.json").read_text(encoding="utf-8"))["ids"]
    guest, invited = "a" * 32, "b" * 32
    held = [(guest, ids["kout"]), (guest, ids["evening"]), (invited, ids["evening"])]
    granted = (("INSERT INTO keepers VALUES (?, ?)", *each) for each in held)
    with upgraded(tmp_path / "old", *granted, release=RELEASE.with_name("1.0.0")).app_context():
        rungs = [match_rung(phone, ids["kout"]) for phone in (guest, invited, PHONE)]
    assert rungs == [Rung.SCORER, Rung.EVENING_KEEPER, Rung.GROUP_KEEPER]
