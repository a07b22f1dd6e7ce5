"""Cost is counted in function calls, which no busy machine changes."""

import cProfile
import io
import json
import pstats

import pytest

from referee.rulings import Refusal
from scoring.formats.documents import read_document
from scoring.formats.match_files import refuse_endless_line
from scoring.formats.records import read_record
from scoring.formats.sheets import write_refusal
from scoring.wording.translator import Translator

SUN = {"contract": "sun", "buyer": "a", "count": {"a": 70}}
STRANGERS = {f"field {number}": 1 for number in range(100)}


def judged(hands, **heading):
    sent, errors = json.dumps({"game": "baloot", "hands": hands, **heading}).encode(), []
    with cProfile.Profile() as profile:
        try:
            read_record(read_document(sent))
        except Refusal as refusal:
            errors = write_refusal(refusal, Translator("en"))["errors"]
    return errors, pstats.Stats(profile).total_calls


@pytest.fixture(scope="module")
def acceptance():
    judged([SUN, STRANGERS])
    errors, calls = judged([SUN] * 500)
    assert errors == []
    return calls


@pytest.mark.parametrize(
    ("hands", "heading"),
    [
        ([{f"field {hand} {name}": 1 for name in range(4)} for hand in range(500)], {}),
        ([STRANGERS] * 500, {}),
        ([SUN | {"projects": {"a": [f"sirra {number}" for number in range(20_000)]}}], {}),
        ([SUN | {"rules": STRANGERS}] * 500, {}),
        ([], {f"field {number}": 1 for number in range(20_000)}),
        ([], {"players": [[1]] * 2000}),
    ],
    ids=["a few unknown fields", "many unknown fields", "a long list", "unknown rules", "a wide heading", "bad names"],
)
def test_a_refusal_costs_less_than_accepting_500_hands(acceptance, hands, heading):
    errors, calls = judged(hands, **heading)
    assert 0 < len(errors) <= 50
    assert calls < acceptance


def test_the_faults_that_are_told_are_the_first_and_keep_their_suggestions():
    errors, _ = judged([SUN | {"buyr": "a"}] * 500)
    assert [error["hand"] for error in errors] == list(range(1, 51))
    assert all("buyer" in error["text"] for error in errors)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_array_of_records_may_be_one_long_line(encoding):
    record = {"game": "kout", "hands": [{"redeal": "passed", "note": "n" * 500}] * 400}
    file = io.BytesIO(json.dumps([record] * 25).encode(encoding))
    refuse_endless_line(file)
    assert len(json.load(file)) == 25
