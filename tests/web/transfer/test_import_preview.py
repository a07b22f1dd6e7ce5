"""The preview's form: what it says is new, changing the layout, and taking an import back."""

import re

import pytest

from scoring.storage.matches.store import find_match
from tests.support.stored_group import Browser, add, change, stored
from tests.web.transfer.keeper import Keeper, counts

RESULTS = "Date,Us players,Them players,Us,Them\n2024-03-01,A & B,C & D,158,96\n2024-03-08,A & C,B & D,110,160\n"
BEGUN = "us,them\n44,0\n44,0\n"


@pytest.fixture
def browser(app):
    return Keeper(app, None)


def totals(reply):
    return [int(each) for each in re.findall(r'<td class="[ab]">\D*(\d+)', reply.text)]


def test_a_sheet_that_has_grown_adds_only_its_new_rows(app, browser):
    assert counts(browser.bring(RESULTS)) == {"match": 2}
    grown = browser.preview(RESULTS + "2024-03-15,A & D,B & C,152,40\n")
    assert counts(grown) == counts(browser.press(grown, "store")) == {"match": 1, "known": 2}
    assert [len(stored(app)[table]) for table in ("groups", "evenings", "matches", "players")] == [1, 3, 3, 4]


def test_an_unfinished_match_is_carried_on_and_that_can_be_taken_back(app, browser):
    match_id = browser.bring(BEGUN).location.removeprefix("/m/")
    (before,) = browser.matches()
    assert counts(browser.bring(BEGUN + "44,0\n26,0\n0,16\n0,26\n")) == {"match": 1, "advanced": 1}
    with app.app_context():
        assert find_match(match_id).standing.totals == (158, 0)
    assert counts(browser.take_back()) == {"taken_back": 2}
    assert [(each.lines, each.standing) for each in browser.matches()] == [(before.lines, before.standing)]


def test_the_same_score_on_another_day_or_twice_in_a_file_is_another_match(browser):
    browser.bring(RESULTS)
    assert counts(browser.preview(RESULTS.replace("2024", "2025"))) == {"match": 2}
    assert counts(browser.preview(RESULTS + RESULTS.split("\n")[1])) == {"match": 1, "known": 2}


def test_the_user_may_leave_a_match_out_or_say_that_all_are_new(app, browser):
    browser.bring(RESULTS, wanted=["1"])
    assert len(stored(app)["matches"]) == 1
    assert counts(browser.bring(RESULTS, all_new="on")) == {"match": 2}


def test_a_double_tap_stores_once(app, browser):
    shown = browser.preview(RESULTS)
    for _ in range(2):
        browser.press(shown, "store", all_new="on")
    assert len(stored(app)["matches"]) == 2


def test_a_question_is_answered_on_the_page(browser):
    asked = browser.press(browser.upload(b"x,y,z\n14,5,12\n0,9,16\n"), "game-baloot")
    assert (asked.status_code, 'id="store"' in asked.text) == (422, False)
    assert totals(browser.press(asked, "again", **{"column.1": "skip", "column.2": "b"})) == [14, 28]
    asked = browser.preview("us,them\n14,12\n14,28\n58,28\n68,36")
    answered = browser.press(asked, "again", rows="totals")
    assert totals(answered) == [68, 36]
    assert browser.press(answered, "store").status_code == 303


def test_a_changed_layout_is_shown_before_it_is_stored(app, browser):
    turned = browser.bring(BEGUN, **{"column.0": "b", "column.1": "a"})
    assert (totals(turned), stored(app)["matches"]) == ([0, 88], [])
    match_id = browser.press(turned, "store").location.removeprefix("/m/")
    with app.app_context():
        assert find_match(match_id).standing.totals == (0, 88)


def test_taking_back_leaves_the_group_as_it_was(app, ids, browser):
    before = stored(app)
    browser.group = ids["group"]
    browser.bring(RESULTS)
    assert counts(browser.take_back()) == {"taken_back": 2}
    assert stored(app) == before


def test_a_match_that_was_played_on_is_not_taken_back(app, browser):
    match_id = browser.bring(BEGUN).location.removeprefix("/m/")
    with app.app_context():
        change(match_id, add(points={"b": 16}))
    assert f"/m/{match_id}" in browser.take_back().text
    assert len(stored(app)["lines"]) == 3


def test_only_its_keeper_takes_an_import_back(app, browser):
    link = re.search(r'href="(/import/undo[^"]+)"', browser.bring(RESULTS).text)[1]
    stranger = Browser(app, "5" * 32)
    assert stranger.client.post(link, data={"csrf_token": stranger.token}).status_code == 404
    assert len(stored(app)["matches"]) == 2


def test_a_long_list_has_a_short_preview(browser):
    rows = [f"{152 + number % 40},{number % 140}" for number in range(300)]
    short, long = (browser.preview("\n".join(["us,them", *some])) for some in (rows[:60], rows))
    assert counts(long) == {"match": 300}
    assert len(long.data) < 1.2 * len(short.data)
