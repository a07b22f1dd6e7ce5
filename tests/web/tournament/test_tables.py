"""At a table, with its card."""

import html
import re

import pytest

from tests.support.group_keeper import words
from tests.support.holder import stored
from tests.support.tournament_organiser import Organiser, card_of, confirms, english, notice, plays, sheet


@pytest.fixture
def eight(app):
    return Organiser(app, 8, tables=2).begins()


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


def test_each_team_confirms_with_its_own_code_and_the_sheet_locks(eight):
    (scorer, match_id), (second_phone, _) = eight.scans(1), eight.scans(1)
    ours, theirs, strangers = (eight.team_page(team)[1] for team in (1, 8, 4))
    plays(scorer, match_id, 100, 20)
    assert "not over yet" in words(confirms(scorer, match_id, code=ours))
    seen = sheet(scorer, match_id)["revision"]
    plays(scorer, match_id, 60, 0)
    assert "Each team confirms" in notice(scorer, match_id)
    assert "Waiting for confirmation" in eight.reads("/desk")
    assert "Each team confirms" in words(confirms(second_phone, match_id))
    assert strangers in (ours, theirs) or "neither team" in words(confirms(scorer, match_id, code=strangers))
    assert "score has just changed" in words(confirms(scorer, match_id, seen, code=theirs))
    assert confirms(scorer, match_id, code=ours).status_code == 303
    assert f"Waiting for {eight.name(8)}" in notice(scorer, match_id)
    typed = theirs.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    assert [confirms(scorer, match_id, code=typed).status_code for _ in range(2)] == [303, 303]
    assert eight.run.progress.fixtures["knockout-1-8"].scores == ((160, 20),)
    assert "Confirmed and locked" in notice(scorer, match_id)
    assert scorer.write(match_id, "undo").status_code >= 400
    assert scorer.get(f"/m/{match_id}/tournament/next").location.endswith(eight.run.sheet_in_play("knockout-2-7"))


def signs(app, link):
    """What the team's own page shows before its button is tapped."""
    phone = english(app)
    page = phone.get(link)
    button = html.unescape(re.search(r'id="confirm" form="act" formaction="(.+?)"', page.text)[1])
    assert phone.post(link + button).status_code == 303
    return words(page)


def test_a_team_confirms_by_its_link_and_again_if_the_score_changes(app, eight):
    scorer, match_id = eight.scans(1)
    (ours, _), (theirs, _), (strangers, _) = (eight.team_page(team) for team in (1, 8, 4))
    assert f"Table 1 against {eight.name(8)}" in words(english(app).get(ours))
    plays(scorer, match_id, 160, 20)
    seen = f"?match={match_id}&revision={sheet(scorer, match_id)['revision']}"
    assert english(app).post(strangers + seen).status_code == 422
    assert f"{eight.name(1)} 160 {eight.name(8)} 20" in signs(app, theirs)
    scorer.write(match_id, "undo")
    plays(scorer, match_id, 190, 0)
    signs(app, ours)
    assert not eight.run.tournament.results
    signs(app, theirs)
    assert eight.run.fixture("knockout-1-8").scores == ((190, 0),)
    eight.does("/revoke", sure="yes")
    assert english(app).get(ours).status_code == 403


def test_a_scorer_who_wrote_through_the_api_cannot_confirm_alone_or_guess_the_other_code(app, eight):
    scorer, match_id = eight.scans(1)
    key = {"Authorization": f"Bearer {stored(app, match_id).match.key}"}
    hand = {"revision": sheet(scorer, match_id)["revision"], "request_id": "1", "hand": {"points": {"a": 160}}}
    assert scorer.client.post(f"/api/v1/matches/{match_id}/hands", json=hand, headers=key).status_code == 201
    ours, theirs = (eight.team_page(team)[1] for team in (1, 8))
    assert confirms(scorer, match_id).status_code == 422
    confirms(scorer, match_id, code=ours)
    for guess in [
        each for each in ("0000", "1111", "2222", "3333", "4444", "5555", "6666") if each not in (ours, theirs)
    ][:5]:
        confirms(scorer, match_id, code=guess)
    assert "Too many wrong codes" in words(confirms(scorer, match_id, code=theirs))
    assert not eight.run.tournament.results


def test_a_teams_link_outlasts_the_draw(app):
    made = Organiser(app, 8)
    link, code = made.team_page(3)
    page = words(english(app).get(made.begins() and link))
    assert (page.count("Team003") > 0, code in page, "Table" in page) == (True, True, True)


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
    made.confirms("knockout-1-2")
    assert made.run.progress.places[:2] == [2, 1]


def test_another_teams_link_cannot_move_a_series_on(app):
    made = Organiser(app).arranges(groups=0, **{"best_of.knockout": 3}).begins()
    scorer, match_id = made.scans(1)
    plays(scorer, match_id, 160, 20)
    seen = f"?match={match_id}&revision={sheet(scorer, match_id)['revision']}"
    assert [english(app).post(made.team_page(team)[0] + seen).status_code for team in (2, 4)] == [422, 303]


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
    made.confirms("knockout-1-2")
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
