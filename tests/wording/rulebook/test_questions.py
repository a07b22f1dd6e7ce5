"""The ranking finds the rule for questions that are not among its examples."""

import pytest

from scoring.wording.catalogues import listed_under
from scoring.wording.spellings import plain
from tests.support.asked import questions, shares

LEAST = {"first": 0.8, "in three": 0.92, "admitted": 0.5}


@pytest.mark.parametrize("name", ["tuning", "unseen"])
def test_most_questions_find_their_rule(name):
    assert {what: (right, of) for what, (right, of) in shares(name).items() if right < LEAST[what] * of} == {}


def test_no_unseen_question_is_an_example():
    examples = {plain(line).strip("?؟") for _, listed in listed_under("asked.") for line in listed.splitlines()}
    assert [text for _, _, text in questions("unseen") if plain(text).strip("?؟") in examples] == []
