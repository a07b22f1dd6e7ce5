"""The archive, from one installation to another and back to the same one."""

import gzip
import io
import json
from threading import Thread

import pytest
from click.testing import CliRunner
from sqlalchemy import event, select, update

from referee.rulings import Refusal
from scoring.cli import main
from scoring.formats.archives import FORMAT
from scoring.storage.database import db
from scoring.storage.evenings import rosters
from scoring.storage.evenings.store import find_evening
from scoring.storage.evenings.undoing import undo
from scoring.storage.groups.standings import catch_up, ledger_of
from scoring.storage.keepers import change_keys
from scoring.storage.matches.store import find_match
from scoring.storage.models import lines, matches
from scoring.storage.players import group_names
from scoring.storage.transfer.archive import importing, items
from scoring.storage.transfer.archive.exporting import TABLES, export_archive
from scoring.storage.transfer.erasing import delete_match, erase_player
from scoring.web.factory import create_app
from tests.support.stored_group import (
    PHONE,
    add,
    change,
    exported,
    imported,
    kept_tables,
    packed,
    stored,
    unpacked,
)


def totals(app, match_id):
    with app.app_context():
        return find_match(match_id).standing.totals


def code_of(app, data):
    before = stored(app)
    with pytest.raises(Refusal) as refused:
        imported(app, data)
    assert stored(app) == before
    return refused.value.faults[0].code


def test_every_table_and_column_is_in_the_archive():
    """A new one needs a place in `items`, a new `FORMAT`, and a way to read the formats before it."""
    covered = {TABLES[kind].name: set(shape.__annotations__) for kind, shape in items.KINDS.items()}
    covered = {name: fields - {"keepers", "lines", "entries", "tournament_notes"} for name, fields in covered.items()}
    for name in ("players", "evenings", "matches", "tournaments"):
        covered[name].add("group_id")
    covered["lines"] = {"match_id", *items.Line.__annotations__}
    covered["entries"] = {"match_id", *items.Entry.__annotations__}
    covered["tournament_notes"] = {"tournament_id", *items.TournamentNote.__annotations__}
    # Worked out again from the name.
    covered["players"].add("name_key")
    covered["keepers"] = {"phone", "kept_id"}
    assert {table.name: set(table.c.keys()) for table in kept_tables()} == covered


def test_every_row_arrives_as_it_was(app, ids, other):
    # test_tournaments_stored.py does the same with a tournament.
    assert all(rows for table, rows in stored(app).items() if "tournament" not in table)
    done = imported(other, exported(app))
    assert done.counts == {"match": 3, "evening": 1, "player": 6}
    assert stored(other) == stored(app)
    assert exported(other) == exported(app)
    assert (totals(other, ids["baloot"]), totals(other, ids["kout"])) == ((176, 12), (6, 0))


@pytest.mark.parametrize("game", ["baloot", "kout"])
def test_the_standings_are_the_same(app, ids, other, game):
    imported(other, exported(app))
    ledgers = []
    for each in (app, other):
        with each.app_context():
            catch_up(ids["group"])
            ledgers.append(ledger_of(ids["group"], game))
    assert ledgers[0]["matches"] == 1
    assert ledgers[0] == ledgers[1]


def test_importing_twice_adds_nothing(app, ids, other):
    imported(other, data := exported(app))
    for each in (app, other):
        before = stored(each)
        assert imported(each, data).counts == {"match": 0, "known": 3}
        assert stored(each) == before


@pytest.mark.postgresql
def test_from_postgresql_to_sqlite_and_back(app, ids, other, tmp_path):
    sqlite = create_app({"DATA_FOLDER": tmp_path / "file", "SQLALCHEMY_DATABASE_URI": f"sqlite:///{tmp_path}/q.db"})
    imported(sqlite, exported(app))
    imported(other, exported(sqlite))
    assert stored(app) == stored(sqlite) == stored(other)


def test_a_sheet_is_never_scored_again(app, ids, other):
    """As if an earlier release had given 7 for a made bab."""
    with app.app_context():
        scored = db.session.scalar(select(lines.c.scored).where(lines.c.match_id == ids["kout"]))
        scored["steps"][-1][2] += 2
        standing = db.session.scalar(select(matches.c.standing).where(matches.c.id == ids["kout"]))
        db.session.execute(update(lines).filter_by(match_id=ids["kout"]).values(scored=scored | {"totals": [8, 0]}))
        db.session.execute(update(matches).filter_by(id=ids["kout"]).values(standing=standing | {"totals": [8, 0]}))
        db.session.commit()
    imported(other, exported(app))
    assert totals(other, ids["kout"]) == (8, 0)


def test_a_correction_can_still_be_taken_back(app, ids, other):
    imported(other, exported(app))
    with other.app_context():
        change(ids["baloot"], undo)
    assert totals(other, ids["baloot"]) == (158, 12)


def test_whichever_has_played_on_is_kept(app, ids, other):
    imported(other, old := exported(app))
    with app.app_context():
        change(ids["kout"], add(bid="seven", bidder="b", made=True))
        rosters.arrive(ids["evening"], ["Latecomer"])
    assert imported(app, old).counts == {"match": 0, "known": 3}
    assert imported(other, exported(app)).counts == {"match": 0, "advanced": 1, "known": 2, "player": 1}
    assert totals(app, ids["kout"]) == (6, 7)
    assert stored(other) == stored(app)


def test_a_match_that_went_two_ways_stays_as_stored(app, ids, other):
    imported(other, exported(app))
    with app.app_context():
        change(ids["kout"], add(bid="seven", bidder="b", made=True), add(redeal="misdeal"))
    with other.app_context():
        change(ids["kout"], add(bid="seven", bidder="b", made=False))
    assert imported(other, exported(app)).parted == imported(app, exported(other)).parted == [ids["kout"]]
    assert (totals(app, ids["kout"]), totals(other, ids["kout"])) == ((6, 7), (20, 0))
    with other.app_context():
        delete_match(find_match(ids["kout"]))
    imported(other, exported(app))
    assert totals(other, ids["kout"]) == (6, 7)


def test_an_erased_name_and_a_withdrawn_key_stay_gone(app, ids):
    old = exported(app)
    with app.app_context():
        erase_player(ids["group"], next(iter(group_names(ids["group"]))))
        assert change_keys(ids["group"], PHONE)
    before = stored(app)
    imported(app, old)
    assert stored(app) == before


@pytest.mark.own_app
def test_the_archive_is_of_one_moment(app, ids):
    before, saved = exported(app), []

    def save():
        with app.app_context():
            change(ids["kout"], add(bid="seven", bidder="b", made=True))

    def between_queries(connection, cursor, statement, *_):
        if "FROM lines" in statement and not saved:
            saved.append(Thread(target=save))
            saved[0].start()
            saved[0].join()

    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", between_queries)
        export_archive(out := io.BytesIO())
    assert totals(app, ids["kout"]) == (6, 7)
    assert out.getvalue() == before


def test_a_failure_halfway_leaves_nothing(app, ids, other, monkeypatch):
    monkeypatch.setattr(importing._Merge, "_take_match", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        imported(other, exported(app))
    assert not any(stored(other).values())


def test_damage_is_refused_whole(app, ids, other):
    data = exported(app)
    text, lines = gzip.decompress(data).splitlines(keepends=True), unpacked(data)
    assert code_of(other, data[:-9]) == code_of(other, b"".join(text[:-1])) == "archive_cut_short"
    assert code_of(other, data[:-6] + bytes([data[-6] ^ 1]) + data[-5:]) == "archive_cut_short"
    assert code_of(other, b"".join(text[:-2] + text[-1:])) == code_of(other, data + data) == "archive_damaged"
    assert code_of(other, packed([{"archive": "qaid", "format": FORMAT + 1}, *lines[1:]])) == "newer_format"
    assert code_of(other, b'{"game": "kout", "hands": []}') == code_of(other, gzip.compress(b"x")) == "not_archive"
    assert code_of(other, b"") == "empty_file"
    lines[-2]["match"]["standing"]["totals"][0] += 1
    assert code_of(other, packed(lines)) == "archive_damaged"


def test_the_commands(app, ids, tmp_path):
    run, file, there = CliRunner().invoke, tmp_path / "all.qaid", {"QAID_DATA": str(tmp_path / "there")}
    assert run(main, ["export", "-o", str(file)]).exit_code == 0
    assert file.stat().st_mode & 0o077 == 0
    first, second = (run(main, ["import", str(file), "--lang", "en"], env=there) for _ in range(2))
    assert (first.exit_code, first.stdout.splitlines()[0]) == (0, "Matches added: 3")
    assert (second.exit_code, second.stdout) == (0, "Matches added: 0\nMatches already here: 3\n")
    assert run(main, ["export", "-o", "-"], env=there).stdout_bytes == file.read_bytes()
    with create_app({"DATA_FOLDER": tmp_path / "there"}).app_context():
        assert find_evening(ids["evening"]).name == "ليلة الخميس"


@pytest.mark.sqlite
def test_an_export_of_a_mistyped_database_replaces_nothing(tmp_path):
    good, typo = tmp_path / "all.qaid", tmp_path / "typo.db"
    good.write_bytes(b"the last archive")
    result = CliRunner().invoke(main, ["export", "-o", str(good)], env={"QAID_DATABASE_URL": f"sqlite:///{typo}"})
    assert (result.exit_code, good.read_bytes(), typo.exists()) == (1, b"the last archive", False)
    assert "There is no database" in result.stderr


@pytest.mark.parametrize("arguments", [["import", "missing"], ["import", "-"], ["export", "-o", "no/such/folder"]])
def test_the_commands_refuse_in_one_line(app, arguments):
    result = CliRunner().invoke(main, arguments, json.dumps({"game": "kout"}))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)


@pytest.mark.parametrize("day", ["2026-02-31", "2026-13-01", "0000-01-01"])
def test_a_season_on_a_day_that_no_calendar_has_is_refused(app, ids, other, day):
    lines = unpacked(exported(app))
    season = {"id": "a" * 32, "name": "Winter", "first_day": "2025-12-01", "last_day": "2026-02-28"}
    for end in ("first_day", "last_day"):
        lines[1]["group"]["seasons"] = [season | {end: day}]
        assert code_of(other, packed(lines)) == "archive_damaged"
    lines[1]["group"]["seasons"] = [season]
    assert imported(other, packed(lines)).counts["match"] == 3
