import random
import re

import pytest
from bidi import get_display

from scoring.printing.pdf.directions import levels

LETTERS = "aب\u05d0 12٣+-,.:%!()[]{}«»\u064e🦅\u200e\u200f"
ISOLATES, EMBEDDINGS = "\u2066\u2067\u2068\u2069\u2069", "\u202a\u202b\u202c\u202d\u202e"


def by_the_library(text, rtl):
    """python-bidi's compiled algorithm gives levels only in its debugging report, one for each UTF-8 byte."""
    report = get_display(text, base_dir="R" if rtl else "L", debug=True)
    listed = re.findall(r"\d+", report.rpartition("levels: [")[2].partition("]")[0])
    return [int(level) for byte, level in zip(text.encode(), listed, strict=True) if byte & 0xC0 != 0x80]


@pytest.mark.parametrize(
    ("text", "rtl", "expected"),
    [
        ("لنا 14", True, [1, 1, 1, 1, 2, 2]),
        ("a لنا b", False, [0, 0, 1, 1, 1, 0, 0]),
        ("ب a (2)", True, [1, 1, 2, 2, 2, 2, 2]),
        ("ب🦅", True, [1, 1]),
        ("153", True, [2, 2, 2]),
        ("", True, []),
    ],
)
def test_levels_follow_the_unicode_algorithm(text, rtl, expected):
    assert levels(text, rtl) == expected


@pytest.mark.parametrize("alphabet", [LETTERS, LETTERS + ISOLATES, LETTERS + ISOLATES + EMBEDDINGS], ids=len)
def test_levels_agree_with_another_implementation(alphabet):
    chance = random.Random(9)
    for _ in range(3000):
        # The library does not work through a text that has nothing to reverse.
        text, rtl = "".join(chance.choices(alphabet, k=chance.randint(1, 24))) + "ب", chance.random() < 0.5
        seen = [place for place, each in enumerate(text) if each not in EMBEDDINGS]
        ours, theirs = levels(text, rtl), by_the_library(text, rtl)
        assert [ours[place] for place in seen] == [theirs[place] for place in seen], (ascii(text), rtl)


def test_isolates_nested_beyond_the_limit_do_no_harm():
    assert max(levels("\u2067" * 200 + "a" + "\u2069" * 200, True)) == 126
