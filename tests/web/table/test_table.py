import json
import re

import pytest

from tests.support.api import Program, Scorer, hokum, points, sun

MARKUP = "<img src=x onerror=alert(1)>'\"{{7*7}}"


@pytest.fixture
def program(client):
    return Program(client)


@pytest.fixture
def scorer(app, program):
    return Scorer(app, program)


def test_a_form_needs_its_token_and_a_keeper(app, client, program, scorer):
    assert scorer.post("/hands", sun(67), csrf_token="").status_code == 400
    stranger = Scorer(app, Program(client))
    stranger.url = scorer.url
    assert stranger.post("/hands", sun(67)).status_code == 403
    assert stranger.client.get(scorer.url).location == f"/w/{program.id}"
    assert program.totals == (0, 0)


def test_a_preview_stores_nothing(program, scorer):
    shown = scorer.client.get(f"{scorer.url}/preview", query_string={"hand": json.dumps(sun(67))}).json
    assert shown["points"] == {"a": 14, "b": 12}
    assert "67 rounds up to 70, which is 14." in shown["steps"]
    assert program.match["revision"] == 1


def test_a_hand_that_was_missed_is_shown_with_its_points(program, scorer):
    program.add(sun(67))
    refused = scorer.post("/hands", points(14, 12), revision=1)
    [missed] = refused.json["missed"]
    assert (refused.status_code, missed["hand"], missed["points"]) == (409, sun(67), {"a": 14, "b": 12})
    assert scorer.post("/hands", sun(67)).status_code == 200
    assert program.totals == (28, 24)


def test_a_phones_own_hands_and_a_change_of_dealer_are_no_conflict(program, scorer):
    scorer.post("/hands", sun(67), revision=1)
    scorer.post("/dealer/3")
    assert scorer.post("/hands", sun(67), revision=1).status_code == 200
    assert [row["dealer"] for row in program.match["sheet"]["hands"]] == [4, 3]


def test_removing_two_hands_and_taking_both_back(program, scorer):
    for hand in (sun(67), hokum(100), sun(90)):
        program.add(hand)
    before = program.match["sheet"]
    for place in (3, 2):
        scorer.post(f"/hands/{place}/remove")
    assert program.totals == (14, 12)
    assert [scorer.post("/undo").status_code for _ in range(2)] == [200, 200]
    assert program.match["sheet"] == before


def test_withdrawing_removes_only_the_hand_that_arrived(program, scorer):
    scorer.post("/hands", sun(67), request_id="arrived")
    program.add(sun(90))
    assert scorer.post("/withdraw", of="lost").status_code == 204
    assert scorer.post("/withdraw", of="arrived").status_code == 200
    assert scorer.post("/withdraw", of="arrived").status_code == 204
    assert program.totals == (18, 8)


def test_a_changed_rule_waits_for_the_next_hand_until_the_table_rescores(program, scorer):
    program.add(hokum(78))
    saved = scorer.post("/setup", **{"rule.level": "abnat"})
    assert saved.location.endswith("/rescore")
    program.add(hokum(78))
    assert program.totals == (8, 24)
    seen = program.match["revision"]
    assert scorer.client.get(saved.location).status_code == 200
    assert program.match["revision"] == seen
    program.add(sun(67))
    assert scorer.post("/rescore", revision=seen).status_code == 409
    scorer.post("/rescore")
    assert program.totals == (14, 44)
    scorer.post("/undo")
    assert program.totals == (22, 36)


def test_removing_a_hand_keeps_the_rule_that_began_with_it(program, scorer):
    program.add(sun(67, rules={"level": "abnat"}))
    scorer.post("/hands/1/remove")
    program.add(hokum(78))
    assert program.totals == (0, 16)


def test_a_refused_setup_keeps_what_was_typed(program, scorer):
    refused = scorer.post("/setup", **{"team.a": "الصقور", "start.a": "abc", "typed.target": "200"})
    assert refused.status_code == 422
    assert all(f'value="{typed}"' in refused.text for typed in ("الصقور", "abc", "200"))
    # A browser sends neither the usual target nor the preset once they are unlit.
    assert not re.search(r'name="(rule.target|preset)"[^>]*checked', refused.text)
    assert program.match["revision"] == 1


def test_kout_can_become_bo_4_only_before_the_first_hand(app, client):
    program = Program(client, "kout")
    scorer = Scorer(app, program)
    scorer.post("/setup", **{"rule.players": "4", "player.1": "سعد", "player.6": "فهد"})
    assert program.match["record"]["players"] == ["سعد", "", "", ""]
    program.add({"bid": "six", "bidder": "a", "made": True})
    assert scorer.post("/setup", **{"rule.players": "6"}).status_code == 422


@pytest.mark.parametrize("path", ["", "/setup", "/history", "/hands/1?edit", "/dealer", "/parts"])
def test_names_stay_text(app, client, path):
    hands = [{"adjust": {"a": 5}, "reason": MARKUP, "note": MARKUP}]
    program = Program(client, hands=hands, teams={"a": MARKUP}, players=[MARKUP] * 4)
    scorer = Scorer(app, program)
    shown = scorer.client.get(scorer.url + path)
    assert "&lt;img src=x" in shown.text
    assert "<img src=x" not in shown.text
    assert "default-src 'self'" in shown.headers["Content-Security-Policy"]
