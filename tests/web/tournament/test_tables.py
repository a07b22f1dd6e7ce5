"""At a table, with its card."""

import html
import json
import re

import pytest

from tests.support.group_keeper import words
from tests.support.tournament_organiser import Organiser, card_of, english


@pytest.fixture
def eight(app):
    return Organiser(app, 8, tables=2).begins()


def notice(phone, match_id):
    return words(phone.get(f"/m/{match_id}/tournament"))


def revision(phone, match_id):
    return phone.get(f"/api/v1/matches/{match_id}").json["revision"]


def confirms(phone, match_id, seen=None):
    return phone.post(f"/m/{match_id}/tournament/confirm", revision=seen or revision(phone, match_id))


def plays(phone, match_id, a, b):
    assert phone.write(match_id, "hands", hand=json.dumps({"points": {"a": a, "b": b}})).status_code == 200


def test_a_card_opens_its_tables_fixture_and_no_other(eight):
    (phone, ours), (_, theirs) = eight.scans(1), eight.scans(2)
    assert eight.scans(1)[1] == ours
    record = phone.get(f"/api/v1/matches/{ours}").json["record"]
    assert record["teams"] == {"a": eight.name(1), "b": eight.name(8)}
    assert (phone.record(ours), phone.record(theirs)) == (200, 403)
    assert phone.get(card_of(eight.link("referee"), 1).replace("/card/1/", "/card/2/")).status_code == 403


def test_a_player_who_has_moved_on_cannot_score_at_his_old_table(eight):
    phone, _ = eight.scans(1)
    eight.types("knockout-1-8", (152, 0))
    _, following = eight.scans(1)
    assert phone.scores(following) == [True]
    _, now = eight.scans(2, phone)
    assert phone.scores(following, now) == [False, True]


def test_the_other_side_confirms_and_the_sheet_locks(eight):
    (scorer, match_id), (rival, _) = eight.scans(1), eight.scans(1)
    plays(scorer, match_id, 100, 20)
    assert "not over yet" in words(confirms(rival, match_id))
    seen = revision(rival, match_id)
    plays(scorer, match_id, 60, 0)
    assert "the other side scans" in notice(scorer, match_id)
    assert "Waiting for confirmation" in eight.reads("/desk")
    assert "The other side confirms" in words(confirms(scorer, match_id))
    assert "score has just changed" in words(confirms(rival, match_id, seen))
    assert f"Confirm: {eight.name(1)} won" in notice(rival, match_id)
    assert [confirms(rival, match_id).status_code for _ in range(2)] == [303, 303]
    assert eight.run.progress.fixtures["knockout-1-8"].scores == ((160, 20),)
    assert "Confirmed and locked" in notice(scorer, match_id)
    assert scorer.write(match_id, "undo").status_code >= 400
    assert scorer.get(f"/m/{match_id}/tournament/next").location.endswith(eight.run.sheet_in_play("knockout-2-7"))


def test_a_referee_confirms_from_the_desk_and_reopens_with_a_reason(eight):
    scorer, match_id = eight.scans(1)
    plays(scorer, match_id, 160, 20)
    button = html.unescape(re.search(r'class="quick" form="act" formaction="(.+?)"', eight.get("/desk").text)[1])
    eight.does(button.removeprefix(eight.url))
    assert "Give the reason" in eight.is_refused("/fixtures/knockout-1-8/reopen")
    eight.agrees("/fixtures/knockout-1-8/reopen", reason="Last hand miscounted")
    assert not eight.run.progress.fixtures["knockout-1-8"].decided
    assert scorer.write(match_id, "undo").status_code == 200


def test_the_scorer_moves_a_series_on_but_cannot_end_it(app):
    made = Organiser(app, 2).arranges(groups=0, **{"best_of.final": 3}).begins()
    scorer, first = made.scans(1)
    plays(scorer, first, 20, 160)
    assert confirms(scorer, first).status_code == 303
    second = scorer.get(f"/m/{first}/tournament/next").location.rpartition("/")[2]
    assert "Match 2 of 3" in notice(scorer, second)
    plays(scorer, second, 0, 152)
    assert confirms(scorer, second).status_code == 422
    confirms(made.scans(1)[0], second)
    assert made.run.progress.places[:2] == [2, 1]


def test_at_time_the_hand_is_finished_and_if_level_one_more_is_played(app, hours_pass):
    made = Organiser(app, 2).arranges(limit=20).begins()
    scorer, match_id = made.scans(1)
    plays(scorer, match_id, 16, 0)
    hours_pass(0.5)
    assert "Finish this hand" in notice(scorer, match_id)
    assert "Over time" in made.reads("/desk")
    plays(scorer, match_id, 0, 16)
    assert "play one more hand" in notice(scorer, match_id)
    plays(scorer, match_id, 10, 16)
    assert "Time is up" in notice(scorer, match_id)
    confirms(made.scans(1)[0], match_id)
    assert made.run.progress.fixtures["knockout-1-2"].scores == ((26, 32),)


def test_a_call_shows_the_referee_the_table_and_its_question(eight):
    phone, match_id = eight.scans(2)
    phone.post(f"/m/{match_id}/tournament/call", topic="trick", query=f"?match={match_id}&trump=H")
    assert re.search(r"Needs attention .* Calling the referee · Quarter-finals Table 2", eight.reads("/desk"))
    question = re.search(r'id="question" href="(.+?)"', eight.get("/fixtures/knockout-4-5").text)[1]
    assert html.unescape(question) == f"/referee/baloot/trick?match={match_id}&trump=H"
    assert "Needs attention" not in eight.does("/fixtures/knockout-4-5/end_call").reads("/desk")


def test_a_card_waits_for_the_start_and_is_void_once_the_links_are_replaced(app):
    made, phone = Organiser(app).does("/draw"), english(app)
    card = card_of(made.link("referee"), 1)
    assert "No fixture is at this table" in words(phone.get(card))
    _, match_id = made.does("/start").scans(1, phone)
    made.does("/revoke", sure="yes")
    assert (phone.get(card).status_code, phone.record(match_id)) == (403, 403)
    assert made.scans(1, phone)[1] == match_id
