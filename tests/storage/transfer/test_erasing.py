"""Erasing beside other work: readers and tables in play."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from scoring.storage.evenings.seating import agree_with_names
from scoring.storage.transfer import erasing
from tests.support.faults import overtaken
from tests.support.group_keeper import FOUR, Diwaniya, everything_stored
from tests.support.large_group import large_group
from tests.support.wire import eventually


def in_files(app, text):
    return any(text.encode() in path.read_bytes() for path in Path(app.instance_path).glob("qaid.db*"))


def erase(group):
    erasing.erase_player(group.id, group.players[0])


def delete(group):
    erasing.delete_group(group.id)


@pytest.mark.sqlite
@pytest.mark.parametrize("erasure", [erase, delete])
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


def test_a_player_seated_while_he_is_being_erased_is_erased_there_too(app):
    diwaniya = Diwaniya(app)
    late = diwaniya.play("a")
    diwaniya.play("a", ["Zaydoun", *FOUR[1:]])
    gone = diwaniya.ids["Zaydoun"]
    with overtaken(app, lambda: diwaniya.change(late, agree_with_names(["Zaydoun", *FOUR[1:]]))):
        diwaniya.post(f"/players/{gone}/delete", sure="yes")
    assert gone not in everything_stored(app)
