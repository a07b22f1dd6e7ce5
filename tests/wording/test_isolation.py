import re

from scoring.printing.pdf.lettering import set_lines
from tests.support.group_keeper import FOUR


def height(text):
    (line,) = set_lines(text, True)
    return max(glyph.y for glyph in line.glyphs)


def test_piled_vowel_marks_stay_within_their_line():
    assert height("ب" + "\u064e" * 58) == height("ب" + "\u064e\u200c" * 3 + "\u064e" * 55) < 1


def test_a_fully_vowelled_name_keeps_every_mark():
    marks = len(set_lines("مُحَمَّدٌ", True)[0].glyphs) - len(set_lines("محمد", True)[0].glyphs)
    # The font may draw a shadda and its vowel as one glyph.
    assert marks in (4, 5)


def test_a_direction_override_in_a_name_reaches_no_page(diwaniya):
    match_id = diwaniya.play("a", ["Bu \u202eKhaled", *FOUR[1:]])
    pages = [f"{diwaniya.url}/players/{diwaniya.ids['Badr']}", f"/m/{match_id}/setup", f"/w/{match_id}"]
    shown = [diwaniya.keeper.get(path).text for path in pages]
    assert re.search("<option[^>]*>Bu Khaled<", shown[0])
    assert [("Khaled" in each, "\u202e" in each) for each in shown] == [(True, False)] * 3
