"""Erasing beside other work: readers, tables in play, and a crash."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import event

from scoring.cli import main
from scoring.cli.commands import serve
from scoring.storage import steps
from scoring.storage.database import db
from scoring.storage.groups import erasing
from scoring.storage.groups.players import create_player
from scoring.storage.groups.standings import catch_up, ledger_of
from scoring.storage.matches.seating import agree_with_names
from tests.support.group_keeper import FOUR, Diwaniya, everything_stored
from tests.support.large_group import large_group
from tests.support.wire import eventually


def in_files(app, text):
    return any(text.encode() in path.read_bytes() for path in Path(app.instance_path).glob("qaid.db*"))


def erase(group):
    erasing.erase_player(group.id, group.players[0])


def merge(group):
    heir = create_player(group.id, "Heir")
    db.session.commit()
    erasing.merge_players(group.id, group.players[0], heir)


def delete(group):
    erasing.delete_group(group.id)


@pytest.mark.sqlite
@pytest.mark.parametrize("erasure", [erase, merge, delete])
def test_an_erasure_does_not_wait_for_a_reader_and_the_name_leaves_when_he_does(app, client, erasure):
    group = large_group(app, 2)

    def erased():
        with app.app_context():
            erasure(group)

    with closing(sqlite3.connect(Path(app.instance_path, "qaid.db"))) as reader, ThreadPoolExecutor(1) as thread:
        reader.executescript("BEGIN; SELECT * FROM players")
        # Waiting for the reader would take 15 seconds.
        thread.submit(erased).result(10)
        assert client.post("/api/v1/matches", json={"game": "kout", "hands": []}).status_code == 201
        assert in_files(app, "Zaydoun")
        reader.rollback()
        eventually(lambda: not in_files(app, "Zaydoun"), 20)


def count(group):
    catch_up(group.id)


@pytest.mark.parametrize("work", [erase, merge, delete, count])
def test_no_transaction_of_long_work_touches_more_than_a_step(app, monkeypatch, work):
    monkeypatch.setattr(steps, "_MOST_ITEMS", 10)
    group, touched = large_group(app, 60), [set()]
    known = set(group.matches)

    def note(connection, cursor, statement, given, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            touched[-1] |= {match_id for match_id in known if match_id in str(given)}

    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", note)
        event.listen(db.engine, "commit", lambda _: touched.append(set()))
        work(group)
    assert set().union(*touched) == known
    assert max(map(len, touched)) <= 10


@pytest.mark.parametrize("erasure", [erase, merge, delete])
def test_an_erasure_that_is_cut_off_leaves_whole_data_and_is_finished_at_the_next_start(app, monkeypatch, erasure):
    group = large_group(app, 40)

    def cut_off(items):
        for batch in steps.in_steps(items):
            if set(batch) & {group.matches[20]}:
                raise KeyboardInterrupt
            yield batch

    monkeypatch.setattr(steps, "_MOST_ITEMS", 5)
    with monkeypatch.context() as patch, app.app_context():
        patch.setattr(erasing, "in_steps", cut_off)
        with pytest.raises(KeyboardInterrupt):
            erasure(group)
    assert "Zaydoun" in everything_stored(app)
    assert app.test_client().get(f"/g/{group.id}").status_code == 200
    monkeypatch.setattr(serve, "serve", lambda app, listening, workers: listening.close())
    assert CliRunner().invoke(main, ["serve", "--host", "127.0.0.1", "--port", "0"]).exit_code == 0
    assert not re.search(f"Zaydoun|{group.players[0]}|unfinished ", everything_stored(app))
    with app.app_context():
        catch_up(group.id)
        assert ledger_of(group.id, "baloot")["matches"] == (0 if erasure is delete else 40)


def test_a_player_seated_while_he_is_being_erased_is_erased_there_too(app, monkeypatch):
    diwaniya = Diwaniya(app)
    late = diwaniya.play("a")
    diwaniya.play("a", ["Zaydoun", *FOUR[1:]])
    gone, giving_way = diwaniya.ids["Zaydoun"], erasing.giving_way

    def seated_first(*given):
        diwaniya.change(late, agree_with_names(["Zaydoun", *FOUR[1:]]))
        giving_way(*given)

    monkeypatch.setattr(erasing, "giving_way", seated_first)
    with app.app_context():
        erasing.erase_player(diwaniya.id, gone)
    assert gone not in everything_stored(app)
