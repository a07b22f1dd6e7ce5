"""What every command that takes a FILE shares: arrays of records, and the options of a layout."""

import json
import shlex

import pytest
from click.testing import CliRunner

from scoring.cli import main

SIX = {"game": "kout", "note": 'a, "]" {', "hands": [{"bid": "six", "bidder": "a", "made": True}]}
QUESTION = {"game": "baloot", "ask": "kawesh", "cards": ["7S", "8S", "9S", "7H", "8H"]}
DOUBTFUL = "x,y,z\n14,5,12\n0,9,16\n"


def run(given, *arguments):
    return CliRunner().invoke(main, [arguments[0], "-", *arguments[1:]], given)


def replies(given, *arguments):
    return [json.loads(line) for line in run(given, *arguments, "--json").stdout.splitlines()]


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_gives_a_line_for_each_record(indent):
    first, second, third = replies(json.dumps([SIX, {"game": "chess"}, SIX], indent=indent), "score")
    assert (first["totals"], "errors" in second, third["totals"]) == ({"a": 6, "b": 0}, True, {"a": 6, "b": 0})
    assert [each["legal"] for each in replies(json.dumps([QUESTION] * 2, indent=indent), "ask")] == [True, True]


def test_the_size_limit_is_for_each_record_of_an_array():
    long = SIX | {"hands": [{"redeal": "misdeal", "note": "x" * 500}] * 400}
    assert [len(each["hands"]) for each in replies(json.dumps([long] * 6), "score")] == [400] * 6


@pytest.mark.parametrize(("given", "code"), [("[]", "empty_file"), (json.dumps([SIX, SIX])[:-1], "not_json")])
def test_an_empty_or_unfinished_array_is_refused(given, code):
    assert replies(given, "score")[-1]["errors"][0]["code"] == code


@pytest.mark.parametrize(("command", "good"), [("score", SIX), ("summary", SIX), ("ask", QUESTION)])
@pytest.mark.parametrize("form", [json.dumps, lambda records: "\n".join(map(json.dumps, records))])
def test_a_refusal_says_which_record(command, good, form):
    result = run(form([good, good, {"game": "chess"}]), command, "--lang", "en")
    assert (result.exit_code, result.stderr.splitlines()[0]) == (1, "Record 3 was refused:")


@pytest.mark.parametrize("command", [["score"], ["summary"], ["sheet", "-o", "-"]])
def test_each_command_takes_a_layout(command):
    asked = run(DOUBTFUL, *command, "--game", "baloot", "--lang", "en")
    assert (asked.exit_code, "--columns" in asked.stderr) == (1, True)
    assert run(DOUBTFUL, *command, "--game", "baloot", "--columns", "us, -, them").exit_code == 0
    assert run(DOUBTFUL, *command, "--game", "baloot", "--columns", "us,points").exit_code == 2


def test_the_proposed_layout_is_printed_as_options_that_choose_it():
    sheet = "Results\nDate,,Them,Us\n1/3/2026,,96,158\n"
    printed = run(sheet, "score", "--game", "baloot", "--layout").stdout
    assert printed == "--down --header 2 --columns date,skip,b,a --rows matches --day-first\n"
    assert replies(sheet, "score", "--game", "baloot", *shlex.split(printed))[0]["totals"] == {"a": 158, "b": 96}
