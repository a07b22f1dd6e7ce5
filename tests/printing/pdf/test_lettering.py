import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.printing.pdf.lettering import EMOJI, set_lines
from scoring.printing.pdf.pen import Text
from scoring.wording.isolation import isolated, signed


def seen(line):
    """The characters from left to right."""
    words = sorted((word for phrase in line.phrases for word in phrase), key=lambda word: word.x)
    return "".join(word.characters for word in words)


def glyphs(text, rtl=True):
    return [glyph.number for glyph in set_lines(text, rtl)[0].glyphs]


@pytest.mark.parametrize(
    ("text", "rtl", "from_left"),
    [
        ("لنا 153", True, "153 انل"),
        ("فريق Ali (2)", True, "Ali (2) قيرف"),
        (f"لنا {signed(-5)}", True, "-5 انل"),
        (f"Won by {isolated('أبو سعد')}, 9 to 7", False, "Won by دعس وبأ, 9 to 7"),
    ],
)
def test_words_and_digits_keep_their_order(text, rtl, from_left):
    assert seen(set_lines(text, rtl)[0]) == from_left


def test_letters_are_joined():
    forms = [*glyphs("ععع"), *glyphs("ع")]
    assert len(set(forms)) == 4


def test_brackets_are_mirrored_in_arabic():
    assert glyphs("(سعد)")[0] == glyphs("(", rtl=False)[0]


def test_vowel_marks_are_drawn_and_take_no_room():
    marked, bare = set_lines("مُحَمَّد", True)[0], set_lines("محمد", True)[0]
    assert len(marked.glyphs) > len(bare.glyphs)
    assert marked.width == pytest.approx(bare.width, abs=0.05)


@pytest.mark.parametrize("name", ["بوچاسم", "گ ڤ پ", "Şükrü", "١٢٣ ۴۵۶", "♠♥♦♣", "🦅", "𝓐𝓵𝓲"])
def test_no_glyph_is_missing(name):
    assert 0 not in glyphs(name)


@pytest.mark.parametrize("emoji", ["🇰🇼", "👨‍👩‍👧", "👍🏽"])
def test_an_emoji_sequence_is_one_picture(emoji):
    assert [glyph.face for glyph in set_lines(f"سعد {emoji}", True)[0].glyphs].count(EMOJI) == 1


def test_wrapped_arabic_begins_on_the_first_line():
    assert [seen(line)[::-1] for line in set_lines("عبدالله عبدالرحمن عبدالعزيز", True, width=5)] == [
        "عبدالله",
        "عبدالرحمن",
        "عبدالعزيز",
    ]


def test_a_word_longer_than_the_line_is_broken_and_loses_nothing():
    lines = set_lines("W" * 60, False, width=10)
    assert all(line.width <= 10 for line in lines)
    assert "".join(map(seen, lines)) == "W" * 60


def test_text_shrinks_before_it_is_cut():
    lines, size = Text("Abdulrahman", 12, most_lines=1).fitted(False, 60)
    assert (seen(lines[0]), size < 12) == ("Abdulrahman", True)
    lines, _ = Text("Abdulrahman " * 5, 12, most_lines=1).fitted(False, 60)
    assert [seen(line)[-1] for line in lines] == ["…"]


@settings(max_examples=150, deadline=None, database=None)
@given(st.text(st.characters() | st.sampled_from("سعدَّ (2)a\u2068\u2069\u200d\n"), max_size=30), st.booleans())
def test_any_text_can_be_set_within_its_width(text, rtl):
    assert all(line.width <= 15.01 for line in set_lines(text, rtl, width=15))
