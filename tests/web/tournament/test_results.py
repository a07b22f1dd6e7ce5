"""The head referee's work: results from paper, forfeits, penalties and corrections."""

import re

import pytest

from tests.support.group_keeper import words
from tests.support.tournament_organiser import Organiser, english, notice, plays, sheet, typed

FIRST = "/fixtures/knockout-1-4"


@pytest.fixture
def four(app):
    return Organiser(app).begins()


def scores(made, key="knockout-1-4"):
    return made.run.progress.fixtures[key].scores


def test_a_free_table_takes_the_next_fixture_whose_teams_are_free(app):
    made = Organiser(app, 8, tables=2).begins()
    assert made.tables == {1: "knockout-1-8", 2: "knockout-4-5"}
    assert made.types("knockout-4-5", ("١٥٢", " 90 ")).tables == {1: "knockout-1-8", 2: "knockout-2-7"}
    assert scores(made, "knockout-4-5") == ((152, 90),)
    assert made.does("/fixtures/knockout-1-8/postpone").tables == {1: "knockout-3-6", 2: "knockout-2-7"}
    made.does("/fixtures/knockout-1-8/put_back").types("knockout-2-7", (152, 0))
    assert made.tables[2] == "knockout-1-8"


@pytest.mark.parametrize(
    ("score", "told"), [((100, 100), "equal totals"), ((152, ""), "Type both totals"), (("abc", 3), "“abc”")]
)
def test_a_score_that_cannot_stand_is_explained(four, score, told):
    assert told in four.is_refused(f"{FIRST}/result", **typed("knockout-1-4", score))


def test_a_correction_needs_a_reason_and_shows_what_it_changes_first(four):
    four.types("knockout-1-4", (152, 90)).types("knockout-2-3", (152, 90))
    one, two, other = four.name(1), four.name(2), four.name(4)
    assert "Give the reason" in four.is_refused(f"{FIRST}/result", **typed("knockout-1-4", (90, 152)))
    shown = four.agrees(f"{FIRST}/result", reason="Columns swapped", **typed("knockout-1-4", (90, 152)))
    assert f"Was: {one} 152 · {other} 90 Becomes: {one} 90 · {other} 152" in shown
    assert f"Called off (Final): {one} v {two}" in shown
    assert f"New fixture (Final): {other} v {two}" in shown
    assert set(four.tables.values()) == {"knockout-2-4", "knockout-1-3"}
    assert re.search(r"Was: .* Columns swapped Organiser \(phone \w{4}\)", four.reads("/history"))


def test_a_correction_names_the_fixture_that_must_be_cleared_first(four):
    four.types("knockout-1-4", (152, 90)).types("knockout-2-3", (152, 90)).types("knockout-1-2", (152, 90))
    swapped = {"reason": "Swapped", **typed("knockout-1-4", (90, 152))}
    assert f"{four.name(1)} against {four.name(2)} has begun" in four.is_refused(f"{FIRST}/result", **swapped)
    four.agrees(f"{FIRST}/result", reason="Same winner", **typed("knockout-1-4", (160, 90)))
    assert "Champions: nobody" in four.agrees("/fixtures/knockout-1-2/clear", reason="Wrong teams")
    four.agrees(f"{FIRST}/result", **swapped)
    assert scores(four) == ((90, 152),)


def test_a_preview_that_has_gone_stale_is_shown_again(four):
    four.types("knockout-1-4", (152, 90))
    form = {"reason": "Swapped", **typed("knockout-1-4", (90, 152))}
    mark = re.search(r'name="sure" value="(\w+)"', four.post(f"{FIRST}/result", **form).text)[1]
    four.types("knockout-2-3", (152, 90))
    assert "Called off (Final)" in words(four.post(f"{FIRST}/result", sure=mark, **form))
    assert scores(four) == ((152, 90),)


def test_a_form_that_back_brought_up_does_not_pass_for_a_retry(four):
    for _ in range(2):
        four.does(f"{FIRST}/result", request_id="same", **typed("knockout-1-4", (152, 90)))
    assert four.reads("/history").count("Entered the result") == 1
    four.agrees(f"{FIRST}/result", request_id="same", reason="Misread", **typed("knockout-1-4", (152, 96)))
    assert scores(four) == ((152, 96),)


def test_a_series_is_typed_one_match_at_a_time(app):
    made = Organiser(app, 2).arranges(groups=0, **{"best_of.final": 3}).begins()
    assert "Match 2 of 3" in made.types("knockout-1-2", (152, 90)).reads("/desk")
    made.types("knockout-1-2", (152, 90), (10, 152), ("", "")).types("knockout-1-2", (152, 90), (10, 152), (0, 152))
    assert made.run.progress.places == [2, 1, None]


def test_a_forfeit_waits_for_the_minutes_to_appear_which_a_pause_stops(app, hours_pass):
    made = Organiser(app).arranges(appear=5).begins().does("/pause")
    hours_pass(1)
    assert "Late" not in made.does("/resume").reads("/desk")
    assert "still have time to appear: 5 min" in made.is_refused(f"{FIRST}/result", absent=4)
    hours_pass(0.1)
    assert made.reads("/desk").count("Late") == 2
    assert "Give the reason" in made.is_refused(f"{FIRST}/result", absent=4)
    made.does(f"{FIRST}/result", absent=4, reason="Stuck in traffic").does("/fixtures/knockout-2-3/present")
    assert "Late" not in made.reads("/desk")
    assert f"{made.name(4)} absent Stuck in traffic" in made.reads("/history")
    assert made.run.progress.fixtures["knockout-1-4"].winner == 1


def test_a_withdrawal_forfeits_what_is_left_and_can_be_taken_back(app):
    made = Organiser(app, 3).begins("1-0").types("groups-1-2", (152, 0))
    assert "Give the reason" in made.is_refused("/teams/1/withdraw")
    assert f"{made.name(1)} absent" in made.agrees("/teams/1/withdraw", reason="Travelling")
    assert [row.team for row in made.run.progress.groups[0]] == [3, 2, 1]
    made.agrees("/teams/1/reinstate", reason="Came back")
    assert not made.run.progress.fixtures["groups-1-3"].decided


def test_a_penalty_goes_on_the_sheet_with_its_reason(four):
    phone, match_id = four.scans(1)
    assert "Give the reason" in four.is_refused(f"{FIRST}/penalty", team=4, points=16)
    assert "no team 2" in four.is_refused(f"{FIRST}/penalty", team=2, points=16, reason="Signals")
    for _ in range(2):
        four.does(f"{FIRST}/penalty", team=4, points=16, reason="Signals", request_id="tapped twice")
    hands = phone.get(f"/api/v1/matches/{match_id}").json["record"]["hands"]
    assert [(hand["adjust"]["b"], hand["reason"]) for hand in hands] == [(-16, "Signals")]


def test_a_refused_penalty_keeps_its_reason_to_itself(four):
    refused = four.phone.post(f"{four.url}{FIRST}/penalty", team=4, points="x", reason="Signals")
    assert refused.text.count('value="Signals"') == 1


def test_the_history_tells_the_referee_from_the_organiser(app, four):
    english(app).opens(four.link("referee")).post(f"{four.url}{FIRST}/result", **typed("knockout-1-4", (152, 90)))
    assert re.findall(r"(Head referee|Organiser) \(phone", four.reads("/history"))[:2] == ["Head referee", "Organiser"]


def test_a_result_from_paper_sets_the_tables_sheet_aside_as_it_stands(four):
    phone, match_id = four.scans(1)
    plays(phone, match_id, 160, 20)
    assert "set aside" in four.agrees(f"{FIRST}/result", reason="Misread", **typed("knockout-1-4", (152, 80)))
    assert f"does not count now. The tournament has: {four.name(1)} 152 · {four.name(4)} 80" in notice(phone, match_id)
    assert sheet(phone, match_id)["sheet"]["totals"] == {"a": 160, "b": 20}
    assert "The sheet · set aside" in four.reads(FIRST)
    # Only the cup makes champions.
    assert "أبطال" not in words(phone.get(f"/m/{match_id}?lang=ar"))


@pytest.mark.parametrize(("score", "asked"), [((1520, 90), "more than twice the target"), ((15, 9), "short of 152")])
def test_an_unlikely_total_is_asked_about(four, score, asked):
    assert asked in four.agrees(f"{FIRST}/result", **typed("knockout-1-4", score))
    assert scores(four) == (score,)


def test_forfeiting_a_team_that_has_not_been_called_is_asked_about(app):
    made = Organiser(app, tables=1).arranges(appear=5).begins()
    assert "time to appear is not running" in made.agrees("/fixtures/knockout-2-3/result", absent=3, reason="Left")


def test_a_withdrawn_teams_forfeit_asks_for_its_reason_in_sight_and_saves(four):
    four.agrees("/teams/4/withdraw", reason="Left")
    assert "if-absent" not in four.get(FIRST).text
    assert "Give the reason" in four.is_refused(f"{FIRST}/result", **typed("knockout-1-4", (152, 90)))
    four.agrees(f"{FIRST}/result", reason="They played first", **typed("knockout-1-4", (152, 90)))
    assert scores(four) == ((152, 90),)


@pytest.mark.parametrize("field", ["hours", "tables", "appear", "limit", "groups", "advance", "best_of.final"])
def test_an_arabic_refusal_names_its_field_in_arabic(four, field):
    four.phone.get("/options?lang=ar")
    for wrong in ("٢٫٥", "9999"):
        reply = four.post("/settings", **{"tables": 2, "groups": 0, field: wrong})
        (told,) = re.findall(r'<p class="fault">(.*?)</p>', reply.text)
        assert not re.search("[a-z]", told)


def test_a_postponed_fixture_leaves_the_tables_and_keeps_its_score(four):
    four.does(f"{FIRST}/penalty", team=4, points=16, reason="Signals").does(f"{FIRST}/postpone")
    at_tables, _, postponed = four.reads("/desk").partition("Postponed")
    assert four.name(4) not in at_tables
    assert re.search(f"{four.name(4)} .?16", postponed)
