"""A change of many rows that fails, or is killed, at any statement leaves the state before it or the state after."""

import io
import json
import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from tests.support.faults import Killed, busy, disk_full, failing
from tests.support.group_keeper import FOUR, Diwaniya, points, post
from tests.support.stored_group import stored

NEWCOMERS = ["Omar", "Nasser", "Majed", "Turki"]


def records(players, number, hands=None):
    made = {"game": "baloot", "players": players, "hands": hands or [points(160, 20)]}
    dated = (made | {"played_at": f"2025-01-{day + 1:02}T21:00:00+03:00"} for day in range(number))
    return "\n".join(map(json.dumps, dated)).encode()


def importing(diwaniya, data):
    return lambda: post(diwaniya.keeper, f"/import?group={diwaniya.id}", file=(io.BytesIO(data), "file"), store="1")


def deleting_the_diwaniya(diwaniya):
    return lambda: diwaniya.post("/delete", sure="yes", name="Our diwaniya")


def deleting_a_match(diwaniya):
    match_id = diwaniya.play("a")
    return lambda: post(diwaniya.keeper, f"/m/{match_id}/delete", sure="yes")


def merging(diwaniya):
    diwaniya.post("/players", name="Heir")
    ids = diwaniya.ids
    return lambda: diwaniya.post(f"/players/{ids['Ali']}/merge", into=ids["Heir"], sure="yes")


def erasing(diwaniya):
    player = diwaniya.ids["Ali"]
    return lambda: diwaniya.post(f"/players/{player}/delete", sure="yes")


def renaming(diwaniya):
    player = diwaniya.ids["Ali"]
    return lambda: diwaniya.post(f"/players/{player}", name="علي")


def moving_an_evening(diwaniya):
    return lambda: post(diwaniya.keeper, f"/e/{diwaniya.evening}/move", diwaniya="none")


def moving_a_match(diwaniya):
    match_id = diwaniya.play("a")
    return lambda: post(diwaniya.keeper, f"/m/{match_id}/move", diwaniya="none")


def replacing_the_keys(diwaniya):
    return lambda: diwaniya.post("/key", sure="yes")


def importing_records(diwaniya):
    return importing(diwaniya, records(NEWCOMERS, 25))


def importing_an_archive(diwaniya):
    other = Diwaniya(diwaniya.app, "Another")
    for _ in range(3):
        other.play("b", NEWCOMERS)
    return importing(diwaniya, other.keeper.get(f"{other.url}/export").data)


def undoing_an_import(diwaniya):
    importing(diwaniya, records(FOUR, 1, [points(26, 0)]))()
    grown = records(FOUR, 1, [points(26, 0), points(0, 16)]) + b"\n" + records(NEWCOMERS, 25)
    undo = re.search(r"/import/undo\?id=\w+", importing(diwaniya, grown)().text)[0]
    return lambda: post(diwaniya.keeper, undo)


def deleting_a_tournament(diwaniya):
    teams = "Ali, Badr\nFahad, Saud"
    made = post(diwaniya.keeper, "/tournaments/new", kind="baloot", teams=teams, group=diwaniya.id)
    url = made.location.removesuffix("/desk")
    for step in ("draw", "start"):
        assert post(diwaniya.keeper, f"{url}/{step}").status_code == 303
    fixture = re.search(r'/fixtures/([^"/?]+)"', diwaniya.keeper.get(f"{url}/fixtures").text)[1]
    assert post(diwaniya.keeper, f"{url}/fixtures/{fixture}/sheet").status_code == 303
    return lambda: post(diwaniya.keeper, f"{url}/delete", sure="yes")


CHANGES = [
    *(deleting_the_diwaniya, deleting_a_match, deleting_a_tournament, merging, erasing, renaming),
    *(moving_an_evening, moving_a_match, replacing_the_keys),
    *(importing_records, importing_an_archive, undoing_an_import),
]


@pytest.mark.parametrize("prepare", CHANGES, ids=lambda prepare: prepare.__name__)
def test_a_fault_at_any_statement_leaves_the_state_before_or_the_state_after(app, prepare):
    chance, diwaniya = Random(20), Diwaniya(app)
    for _ in range(25):
        diwaniya.play(chance.choice("ab"))
    change = prepare(diwaniya)
    before = stored(app)
    for statement in count():
        reply = None
        with failing(app, statement, chance.choice([busy, disk_full, Killed])) as reached, suppress(Killed):
            reply = change()
        if stored(app) != before or not reached:
            break
        assert reply is None or reply.status_code == 503
    # The first statement to leave anything changed must come after the only commit.
    assert not any(each.startswith(("INSERT", "UPDATE", "DELETE", "COMMIT")) for each in reached), reached
    assert stored(app) != before
    assert reply is None or reply.status_code in (200, 303), "a change that was made is not called a failure"
