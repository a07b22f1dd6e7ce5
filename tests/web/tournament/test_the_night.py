"""What goes wrong on the night: reopenings, early endings, the clock, changed settings and late teams."""

import json
import re

import pytest

from tests.support.group_keeper import words
from tests.support.printouts import pages_of
from tests.support.tournament_organiser import Organiser, confirms, notice, plays, sheet, typed

FINAL, SEMI = "knockout-1-2", "knockout-1-4"


def clock(phone, match_id):
    """In whole minutes."""
    return round(int(re.search(r'data-left="(\d+)"', phone.get(f"/m/{match_id}/tournament").text)[1]) / 60)


@pytest.fixture
def series(app):
    """A final of three. The first match is confirmed, and the second stands at 26 to 14."""
    made = Organiser(app, 2).arranges(groups=0, **{"best_of.final": 3}).begins()
    phone, first = made.scans(1)
    plays(phone, first, 160, 20)
    confirms(phone, first)
    _, second = made.scans(1, phone)
    plays(phone, second, 26, 14)
    return made, phone, first, second


def test_reopening_a_series_keeps_the_match_in_progress(series):
    made, phone, first, second = series
    before = [sheet(phone, each)["record"] for each in (first, second)]
    made.agrees(f"/fixtures/{FINAL}/reopen", reason="Miscounted")
    assert (made.scans(1, phone)[1], phone.record(second)) == (first, 422)
    assert phone.write(first, "undo").status_code == 200
    plays(phone, first, 160, 20)
    confirms(phone, first)
    assert made.scans(1, phone)[1] == second
    assert [sheet(phone, each)["record"] for each in (first, second)] == before


def test_a_cleared_fixtures_sheets_are_listed_and_can_be_brought_back(series):
    made, phone, first, second = series
    made.agrees(f"/fixtures/{FINAL}/clear", reason="Wrong table")
    assert made.scans(1, phone)[1] not in (first, second)
    assert made.reads("/fixtures").count("set aside") == 3
    made.agrees(f"/fixtures/{FINAL}/bring_back", sheet=first)
    assert made.confirms(FINAL).run.fixture(FINAL).scores == ((160, 20),)
    assert f"{made.name(1)} 160 26 {made.name(2)} 20 14" in made.reads()


def test_every_match_of_a_series_is_on_the_bracket_in_the_hall_and_in_the_report(series):
    made, phone, _, second = series
    made.does(f"/fixtures/{FINAL}/penalty", team=2, points=4, reason="Signals")
    plays(phone, second, 130, 0)
    made.confirms(FINAL)
    for path in ("?view=bracket", "?view=fixtures", "/tv"):
        assert f"{made.name(1)} 160 156 2 {made.name(2)} 20 10 0" in made.reads(path)
    report = " ".join(pages_of(made.get("/report.pdf").data))
    assert re.search(rf"Champions.*Every score.*156.*Penalties {made.name(2)} .*4 · Signals", report)


def test_an_abandoned_match_gives_no_result_and_calls_the_referee(app):
    made = Organiser(app, 2).begins()
    phone, match_id = made.scans(1)
    plays(phone, match_id, 14, 12)
    phone.write(match_id, "stop", reason="abandoned")
    assert "No result. The referee has been called" in notice(phone, match_id)
    assert re.search("Needs attention .* Abandoned", made.reads("/desk"))
    seen = sheet(phone, match_id)["revision"]
    assert "no result to confirm" in made.is_refused(f"/fixtures/{FINAL}/confirm?match={match_id}&revision={seen}")
    phone.write(match_id, "resume")
    assert "Needs attention" not in made.reads("/desk")


@pytest.mark.parametrize(
    ("winner", "reason", "score"),
    [("b", "conceded", (14, 152)), ("a", "conceded", (152, 12)), ("leader", "time", (14, 12))],
)
def test_an_early_ending_has_one_score_which_all_see_before_it_is_confirmed(app, winner, reason, score):
    made = Organiser(app, 2).begins()
    phone, match_id = made.scans(1)
    plays(phone, match_id, 14, 12)
    phone.write(match_id, "stop", winner=winner, reason=reason)
    told = f"{made.name(1)} {score[0]} {made.name(2)} {score[1]}"
    screens = [notice(phone, match_id), words(phone.get(made.team_page(2)[0]))]
    assert all(told in each for each in (*screens, *map(made.reads, ("", "/tv", "/desk", f"/fixtures/{FINAL}"))))
    assert made.confirms(FINAL).run.fixture(FINAL).scores == (score,)
    made.agrees(f"/fixtures/{FINAL}/reopen", reason="Looking again")
    assert told in notice(phone, match_id)


def test_a_hand_that_waited_for_a_signal_is_judged_by_its_age(app, hours_pass):
    made = Organiser(app, 2).arranges(limit=20).begins()
    phone, match_id = made.scans(1)
    hours_pass(25 / 60)
    plays(phone, match_id, 16, 0, waited=6 * 60)
    assert "Finish this hand" in notice(phone, match_id)
    plays(phone, match_id, 26, 0, waited=4 * 60)
    assert "Time is up" in notice(phone, match_id)
    phone.write(match_id, "undo")
    assert "Finish this hand" in notice(phone, match_id)


@pytest.mark.parametrize("left_by", ["result", "postpone"])
def test_a_match_that_comes_back_has_the_time_that_was_left(app, hours_pass, left_by):
    made = Organiser(app, 2).arranges(limit=20).begins()
    phone, match_id = made.scans(1)
    plays(phone, match_id, 16, 0)
    hours_pass(12 / 60)
    if left_by == "result":
        made.agrees(f"/fixtures/{FINAL}/result", reason="Wrong table", **typed(FINAL, (152, 0)))
        hours_pass(1)
        made.agrees(f"/fixtures/{FINAL}/reopen", reason="Wrong table")
    else:
        made.does(f"/fixtures/{FINAL}/postpone")
        hours_pass(1)
        made.does(f"/fixtures/{FINAL}/put_back")
    assert clock(phone, match_id) == 8


def test_a_match_that_left_its_table_on_the_last_hand_comes_back_to_play_it(app, hours_pass):
    made = Organiser(app, 2).arranges(limit=20).begins()
    phone, match_id = made.scans(1)
    plays(phone, match_id, 16, 0)
    hours_pass(12 / 60)
    assert re.search("0 of 1 played.* 8 min left", made.reads("/desk"))
    hours_pass(10 / 60)
    made.does(f"/fixtures/{FINAL}/postpone").does(f"/fixtures/{FINAL}/put_back")
    hours_pass(1 / 60)
    assert "Finish this hand" in notice(phone, match_id)
    plays(phone, match_id, 0, 26)
    assert "Time is up" in notice(phone, match_id)


def test_a_call_stays_until_a_referee_closes_it(app):
    made = Organiser(app, 2).begins()
    phone, match_id = made.scans(1)
    plays(phone, match_id, 160, 20)
    phone.post(f"/m/{match_id}/tournament/call")
    assert re.search("Calling the referee .* Table 1", made.confirms(FINAL).reads("/desk"))
    assert "Referee called" in notice(phone, match_id)
    assert phone.post(f"{made.url}/fixtures/{FINAL}/end_call").status_code == 403
    assert "Calling" not in made.does(f"/fixtures/{FINAL}/end_call").reads("/desk")


def test_a_call_outlives_a_fixture_that_is_called_off(app):
    made = Organiser(app, 3, tables=1).begins().types("knockout-2-3", (152, 0))
    phone, match_id = made.scans(1)
    phone.post(f"/m/{match_id}/tournament/call")
    made.agrees("/fixtures/knockout-2-3/result", reason="Swapped", **typed("knockout-2-3", (0, 152)))
    assert "Calling the referee Table 1" in made.reads("/desk")
    assert "Calling" not in made.does(f"/fixtures/{FINAL}/end_call").reads("/desk")


def test_changed_settings_say_whom_they_touch_and_the_tables_play_on(app):
    made = Organiser(app).arranges(limit=30).begins()
    (phone, match_id), tables = made.scans(1), made.tables
    terms = {"tables": 2, "groups": 0, "limit": 30, "best_of.knockout": 3, "typed.target": 200}
    asked = made.agrees("/settings", **terms)
    assert f"Table 2 · {made.name(2)} v {made.name(3)} Plays on, as the best of 3. Plays on, under the new" in asked
    assert (made.tables, made.scans(1)[1]) == (tables, match_id)
    assert sheet(phone, match_id)["record"]["rules"]["target"] == 200
    plays(phone, match_id, 16, 0)
    asked = made.agrees("/settings", **terms | {"tables": 1, "limit": 10, "best_of.final": 5})
    assert re.search("Table 1 .* clock that it began with.* Table 2 .* 10 min .* not used afterwards", asked)
    assert (made.tables, clock(phone, match_id), clock(*made.scans(2))) == (tables, 30, 10)
    assert "cannot change" in made.is_refused("/settings", **terms | {"best_of.knockout": 1})
    assert "Clear it first" in made.is_refused("/settings", **terms | {"groups": 1})
    assert "Play has begun" in made.is_refused("/settings", **terms | {"typed.target": 101})


def test_a_late_team_joins_the_snakes_next_group_until_the_knockout_begins(app):
    made = Organiser(app, 5, tables=1).begins("2-1")
    (phone, match_id), order, tables = made.scans(1), [made.name(team) for team in range(1, 6)], made.tables
    plays(phone, match_id, 160, 0)
    assert "Nothing is drawn again" in made.agrees("/teams", teams="Late")
    assert ([each.label for each in made.run.tournament.teams], made.tables) == ([*order, "Late"], tables)
    assert [sorted(row.team for row in rows) for rows in made.run.progress.groups] == [[1, 4, 5], [2, 3, 6]]
    made.confirms(tables[1])
    while (key := made.tables[1]).startswith("groups"):
        made.types(key, (152, 0))
    plays(*made.scans(1), 16, 0)
    assert "too late to join" in made.is_refused("/teams", teams="Later")


def test_a_late_team_takes_a_bye_unless_its_holder_has_begun_or_none_is_left(app):
    # Of six teams, 1 and 2 have byes. The seventh meets 2, and the eighth would meet 1.
    made = Organiser(app, 6).begins().types("knockout-4-5", (152, 0)).types("knockout-3-6", (152, 0))
    asked = made.post("/teams", lone="Saad\nFahad")
    assert f"Called off (Semi-finals): {made.name(2)} v {made.name(3)}" in words(asked)
    again = dict(re.findall(r'name="(entered|sure)" value="(.+?)"', asked.text.replace("&#34;", "\\q")))
    made.does("/teams", sure=again["sure"], entered=again["entered"].replace("\\q", '"'))
    assert json.dumps(made.run.tournament.teams[6].players) in again["entered"].replace("\\q", '"')
    assert {*made.tables.values()} == {SEMI, "knockout-2-7"}
    made.types(SEMI, (152, 0))
    assert f"too late to join: {made.name(1)} against" in made.is_refused("/teams", teams="Later")
    assert "bracket has 0 left" in Organiser(app).begins().is_refused("/teams", teams="Late")


def test_a_fixed_table_must_be_one_of_the_halls(app):
    made = Organiser(app, tables=2).does("/draw", format="0-0")
    assert "tables end at 2" in made.is_refused("/teams/1", name="Elders", table=3)
    assert made.does("/teams/1", name="Elders", table=2).does("/start").tables[2] == SEMI
    assert "tables end at 1" in made.is_refused("/settings", tables=1)
