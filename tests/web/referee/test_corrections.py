"""A corrected verdict replaces the first, and a foul meets the table's question about a doubled hand."""

import re

import pytest

from tests.support.api import Program, Scorer, sun
from tests.support.disputes import filled, post

FOUL = "/referee/baloot/play?trump=sun&cards=AS.7D&card=7D&later=KS&first=b&buyer=a&any_extras=no"
PROJECTS = "/referee/baloot/projects?trump=S&first=a&shown_9H=yes&called=yes&seats=7H.8H.9H."


@pytest.fixture
def scorer(app, client):
    return Scorer(app, Program(client))


def questions(scorer):
    return [each["question"] for each in scorer.program.match["record"]["rulings"]]


@pytest.mark.parametrize("action", ["fill", "keep"])
def test_a_corrected_contest_takes_back_the_baloot_that_the_first_filled_in(scorer, action):
    first = filled(post(scorer, f"{PROJECTS}KS.QS", "keep", action="fill"))
    second = filled(post(scorer, f"{PROJECTS}KS.QD", "keep", action=action))
    assert (first["baloot"], second) == ("a", {"contract": "hokum", "projects": {"a": ["sira"]}, "baloot": None})
    assert [each["hands"][0][-1] for each in questions(scorer)] == ["QD"]


def test_a_baloot_that_the_scorer_tapped_himself_stays(scorer):
    post(scorer, f"{PROJECTS}KS.QD", "keep", action="fill")
    assert "baloot" not in filled(post(scorer, f"{PROJECTS}KS.QC", "keep", action="fill"))


def test_a_corrected_revoke_replaces_the_first_and_another_tricks_ruling_stays(scorer):
    post(scorer, "/referee/baloot/play?trump=sun&cards=AH.7C&card=7C&later=8C", "keep", action="keep")
    post(scorer, FOUL, "keep", action="keep")
    post(scorer, FOUL.replace("KS", "QS"), "keep", action="record")
    post(scorer, FOUL.replace("KS", "JS") + "&place=1", "keep", action="keep")
    assert [each["held"] for each in questions(scorer)] == [["7C", "8C"], ["7D", "JS"]]


@pytest.mark.parametrize("recorded_by", ["this phone", "another phone", "the referee"])
def test_a_foul_that_was_just_recorded_is_asked_about_before_it_counts_again(app, scorer, recorded_by):
    if recorded_by == "the referee":
        post(scorer, FOUL, "keep", action="record")
    else:
        phone = scorer if recorded_by == "this phone" else Scorer(app, scorer.program)
        phone.post("/hands", {"contract": "sun", "buyer": "a", "foul": "b"})
    asked = scorer.client.get(post(scorer, FOUL, "keep", action="record").location).text
    assert ("Is this the same one?" in asked, scorer.program.totals) == (True, (26, 0))
    post(scorer, FOUL, "keep", action="record", compared=re.search(r'name="compared" value="(\d+)"', asked)[1])
    assert scorer.program.totals == (52, 0)


def test_a_foul_after_the_scorers_own_ordinary_hand_is_recorded_at_once(scorer):
    scorer.post("/hands", sun(67))
    post(scorer, FOUL, "keep", action="record")
    assert scorer.program.totals == (40, 12)
