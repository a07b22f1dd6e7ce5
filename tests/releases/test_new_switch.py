"""A house rule that a later release adds must leave everything stored as it was."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from referee.games import GAMES
from referee.switches import Switch
from scoring.formats import records, rules
from scoring.formats.records import read_record
from scoring.play.matches.agreements import agree
from scoring.storage.diwaniyas import find_group
from scoring.storage.evenings.undoing import undo
from scoring.storage.matches.store import find_match
from tests.support.stored_group import add, change, exported, imported, new_app, stored

RELEASE = Path(__file__).parent / "1.0.0"
KEPT = json.loads((RELEASE / "facts.json").read_text(encoding="utf-8"))


def forget_shapes():
    for shape in (rules.rules_shape, records._hand_shape, records._record_shape):
        shape.cache_clear()


@pytest.fixture
def later_release(monkeypatch):
    """Each game has a new switch, whose default is not how it used to play."""
    added = Switch("table_talk", ("banned", "allowed"), before="allowed")
    for name, game in list(GAMES.items()):
        presets = {preset: {**theirs, added.name: added.default} for preset, theirs in game.presets.items()}
        monkeypatch.setitem(GAMES, name, replace(game, switches=(*game.switches, added), presets=presets))
    forget_shapes()
    yield
    forget_shapes()


@pytest.mark.usefixtures("later_release")
@pytest.mark.parametrize("source", [pytest.param("database", marks=pytest.mark.sqlite), "archive"])
def test_old_matches_open_score_as_they_did_and_can_adopt_it(source, tmp_path):
    ids = KEPT["ids"]
    if source == "database":
        (tmp_path / "qaid.db").write_bytes(gzip.decompress((RELEASE / "qaid.db.gz").read_bytes()))
    app = new_app(tmp_path)
    if source == "archive":
        imported(app, (RELEASE / "archive.qaid").read_bytes())
    with app.app_context():
        matches = [find_match(ids[name]) for name in ("baloot", "kout", "bawn")]
        assert [match.standing.totals for match in matches] == [(176, 12), (6, 0), (0, 36)]
        assert {match.record.rules["table_talk"] for match in matches} == {"allowed"}
        assert find_group(ids["group"]).rules_for(GAMES["kout"])["table_talk"] == "allowed"

        change(ids["baloot"], undo)
        change(ids["kout"], agree(rules={"table_talk": "banned"}), add(bid="seven", bidder="b", made=True))
        kout = find_match(ids["kout"])
        assert (kout.standing.totals, kout.standing.rules["table_talk"]) == ((6, 7), "banned")
        assert find_match(ids["baloot"]).standing.totals == (158, 12)
    imported(again := new_app(tmp_path / "again"), exported(app))
    assert stored(again) == stored(app)


@pytest.mark.usefixtures("later_release")
def test_an_old_export_keeps_the_old_behaviour_and_a_new_record_takes_the_default():
    assert read_record(KEPT["facts"]["kout"]["record"])[0].rules["table_talk"] == "allowed"
    assert read_record({"game": "kout", "rules": {"target": 51}, "hands": []})[0].rules["table_talk"] == "banned"
