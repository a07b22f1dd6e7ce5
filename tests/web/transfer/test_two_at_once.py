"""Changes that meet, and changes that open pages must hear of."""

import json
import re
import time

import pytest

from scoring.progress import watched_by
from tests.support.api import Program, Scorer
from tests.support.faults import meanwhile, overtaken
from tests.support.group_keeper import FOUR, Diwaniya, points, post
from tests.web.transfer.test_all_or_nothing import importing, records


def second_keeper(diwaniya):
    phone = diwaniya.app.test_client()
    phone.get(f"{diwaniya.url}/keep/{diwaniya.key}")
    return phone


def matches_of(diwaniya):
    ids = re.findall(r'href="/[mw]/([0-9a-f]{32})"', diwaniya.keeper.get(f"{diwaniya.url}/matches").text)
    return [diwaniya.keeper.get(f"/api/v1/matches/{each}").json for each in dict.fromkeys(ids)]


def test_a_player_who_is_merged_during_an_import_leaves_no_seat_empty(diwaniya):
    diwaniya.play("a")
    diwaniya.post("/players", name="Heir")
    ids, other = diwaniya.ids, second_keeper(diwaniya)

    merges = [lambda: post(other, f"{diwaniya.url}/players/{ids['Ali']}/merge", into=ids["Heir"], sure="yes")]
    with watched_by(lambda progress: progress.stage == "storing" and merges and meanwhile(merges.pop())):
        importing(diwaniya, records(FOUR, 12))()
    assert not merges
    assert [all(match["record"]["players"]) for match in matches_of(diwaniya)] == [True] * 13


def test_two_phones_that_add_one_name_make_one_player(diwaniya):
    other = second_keeper(diwaniya)
    with overtaken(diwaniya.app, lambda: post(other, f"{diwaniya.url}/players", name="أحمد")):
        assert diwaniya.post("/players", name="احمد").status_code == 422
    assert list(diwaniya.ids) == ["أحمد"]


def test_undoing_an_import_that_added_hands_raises_the_revision(diwaniya):
    first, both = records(FOUR, 1, [points(26, 0)]), records(FOUR, 1, [points(26, 0), points(0, 16)])
    importing(diwaniya, first)()
    undo = re.search(r"/import/undo\?id=\w+", importing(diwaniya, both)().text)[0]
    (grown,) = matches_of(diwaniya)
    post(diwaniya.keeper, undo)
    (undone,) = matches_of(diwaniya)
    assert (grown["sheet"]["totals"], undone["sheet"]["totals"]) == ({"a": 26, "b": 16}, {"a": 26, "b": 0})
    assert undone["revision"] > grown["revision"]
    importing(diwaniya, both)()
    assert matches_of(diwaniya)[0]["sheet"]["totals"] == {"a": 26, "b": 16}


def test_an_archive_whose_import_was_undone_brings_its_hands_again(app, other):
    diwaniya = Diwaniya(app)
    match_id = diwaniya.play([points(26, 0)])
    early = diwaniya.keeper.get(f"{diwaniya.url}/export").data
    key = re.search(r"/keep/(\w+)", diwaniya.keeper.get(f"/m/{match_id}/handover").text)[1]
    body = {"revision": 1, "request_id": "second", "hand": points(0, 16)}
    diwaniya.keeper.post(f"/api/v1/matches/{match_id}/hands", json=body, headers={"Authorization": f"Bearer {key}"})
    late, there = diwaniya.keeper.get(f"{diwaniya.url}/export").data, Diwaniya(other)
    importing(there, early)()
    post(there.keeper, re.search(r"/import/undo\?id=\w+", importing(there, late)().text)[0])
    there.post(f"/players/{there.ids['Ali']}", name="علي")
    importing(there, late)()
    (match,) = matches_of(there)
    assert (match["sheet"]["totals"], match["revision"]) == ({"a": 26, "b": 16}, 5)
    assert there.keeper.get(f"{there.url}/export").status_code == 200


def test_a_new_name_reaches_open_pages_as_a_hand_would(diwaniya):
    match_id = diwaniya.play([points(26, 0)])
    diwaniya.post(f"/players/{diwaniya.ids['Ali']}", name="Zaydoun")
    for address in (f"/w/{match_id}", f"/w/{match_id}/tv", f"/m/{match_id}/parts"):
        assert diwaniya.keeper.get(address, query_string={"shown": 1}).status_code == 200
    assert "Zaydoun" in diwaniya.keeper.get(f"/w/{match_id}/tv?shown=1").text


def test_a_hand_from_after_the_backup_is_asked_about_and_then_taken(app):
    program = Program(app.test_client(), hands=[points(26, 0)])
    scorer = Scorer(app, program)
    asked = scorer.post("/hands", points(0, 16), revision=5)
    assert (asked.status_code, len(asked.json["missed"]), asked.json["revision"]) == (409, 1, 1)
    assert scorer.post("/hands", points(0, 16), revision=asked.json["revision"]).status_code == 200
    assert program.totals == (26, 16)


def mark_in(reply):
    return json.loads(re.search("data-state='(.*?)'", reply.text)[1])["follows"]


@pytest.mark.parametrize("path", ["/hands", "/hands/1", "/hands/1/remove", "/undo"])
def test_a_change_that_follows_a_lost_entry_is_held_though_its_revision_was_given_again(app, path):
    program = Program(app.test_client(), hands=[])
    scorer = Scorer(app, program)
    stored = mark_in(scorer.post("/hands", points(26, 0), revision=1))
    for lost in ({"follows": stored - 60}, {"follows": stored, "added": stored - 60}):
        refused = scorer.post(path, points(0, 16), revision=2, **lost)
        assert (refused.status_code, refused.json["errors"][0]["code"], program.totals) == (409, "went_back", (26, 0))
    assert scorer.post(path, points(0, 16), revision=2, follows=stored, added=stored).status_code == 200


def test_after_a_restore_the_scorer_is_shown_every_hand_that_was_recorded_since(app):
    program = Program(app.test_client(), hands=[])
    scorer, lost = Scorer(app, program), time.time() - 60
    for a in (26, 16):
        Scorer(app, program).post("/hands", points(a, 0), compared=9)
    missed = scorer.post("/hands", points(26, 0), revision=2, follows=lost).json["missed"]
    assert [each.get("hand") for each in missed] == [None, points(26, 0), points(16, 0)]


def test_a_form_names_the_entry_that_it_was_drawn_after(app):
    scorer = Scorer(app, Program(app.test_client(), hands=[]))
    stored = mark_in(scorer.post("/hands", points(26, 0)))
    assert f'name="follows" value="{stored}"' in scorer.client.get(f"{scorer.url}/stop").text
    assert "went back" in scorer.post("/stop", winner="leader", reason="time", follows=stored - 60).text
