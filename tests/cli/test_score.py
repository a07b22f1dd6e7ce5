"""`qaid score` on files as editors and other programs save them."""

import json

import pytest
from click.testing import CliRunner

from scoring.cli import main
from tests.support.hands import sun

RECORD = {"game": "baloot", "teams": {"a": "الصقور {"}, "hands": [sun(67), {"redeal": "passed"}, sun(kaboot="b")]}
LINE = json.dumps(RECORD, ensure_ascii=False)
TOTALS = {"a": 14, "b": 56}


def score(data, *options):
    return CliRunner().invoke(main, ["score", "-", *options], input=data, catch_exceptions=False)


def outcomes(data):
    result = score(data, "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    return result.exit_code, [line["errors"][0]["code"] if "errors" in line else line["totals"] for line in lines]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_encodings_line_ends_and_layout_do_not_matter(encoding, newline, indent):
    text = json.dumps(RECORD, ensure_ascii=False, indent=indent) + "\n\n"
    assert outcomes((text * 2).replace("\n", newline).encode(encoding)) == (0, [TOTALS, TOTALS])


@pytest.mark.parametrize(
    ("broken", "code"),
    [
        ("nonsense", "not_json"),
        (LINE[:-1], "not_json"),
        ('{"game": "bal', "not_json"),
        ('{"game": "baloot",', "not_json"),
        ('{"game": "baloot", "hands": [', "not_json"),
        ('{"game":', "not_json"),
        ("[1]", "not_object"),
        ('{"game": "kout", "game": "baloot"}', "given_twice"),
        ("[" * 5000 + "]" * 5000, "too_deep"),
        ('{"note": "' + "x" * 2**20 + '"}', "too_large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_line_spoils_no_other(broken, code):
    assert outcomes(f"{LINE}\n{broken}\n{LINE}\n{LINE}\n") == (1, [TOTALS, code, TOTALS, TOTALS])


def test_a_record_may_put_each_hand_on_a_line_of_its_own():
    hands = ",\n".join(json.dumps(hand) for hand in RECORD["hands"])
    assert outcomes(f'{{"game": "baloot", "hands": [\n{hands}\n]}}\n{LINE}') == (0, [TOTALS, TOTALS])


def test_a_slip_in_a_long_record_is_one_refusal_that_names_its_line():
    text = json.dumps(RECORD, indent=2).replace('"teams":', '"teams"')
    (error,) = json.loads(score(text, "--json", "--lang", "en").stdout)["errors"]
    assert "line 3" in error["text"]


@pytest.mark.parametrize(
    ("data", "code"), [(b"", "empty_file"), (b" \n", "empty_file"), (b"\0\xff\1\2\xfe", "not_text")]
)
def test_a_file_with_no_text_is_refused(data, code):
    assert outcomes(data) == (1, [code])


def test_a_missing_file_is_refused_by_name(tmp_path):
    result = CliRunner().invoke(main, ["score", str(tmp_path / "gone.json"), "--lang", "en"])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "gone.json" in result.stderr


def test_the_sheet_has_a_row_for_each_hand_and_touches_no_database(tmp_path):
    sheet = json.loads(score(LINE, "--json").stdout)
    assert [(row["dealer"], row["totals"]["b"]) for row in sheet["hands"]] == [(4, 12), (1, 12), (2, 56)]
    assert (sheet["winner"], sheet["next_dealer"]) == (None, 3)
    assert score(LINE, "--lang", "en").stdout.endswith("Total: 14-56\n")
    assert not (tmp_path / "data").exists()


def test_a_name_cannot_send_escapes_to_the_terminal():
    printed = score(json.dumps(RECORD | {"teams": {"a": "x\x1b]0;y\x07\nz"}})).stdout
    assert "x ]0;y  z" in printed
