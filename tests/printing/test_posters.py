import io
from dataclasses import replace

import pytest
from PIL import Image

from scoring.play.crests import COLOURS, EMBLEMS, Crest
from scoring.play.standings.awards import AWARDS
from scoring.play.standings.ratings import RANKS
from scoring.printing.pdf.lettering import BOLD, DISPLAY, set_lines
from scoring.printing.pdf.pen import Text
from scoring.printing.posters import drawing
from scoring.printing.posters.wording import victory
from scoring.wording.symbols import symbols
from tests.support.printouts import EVENING, bid, colours_in, pdfium_text, plain, played, won_by


def test_a_victory_has_its_winners_their_score_first_and_their_story():
    card = victory(played(EVENING[0]), "en")
    assert ([name for name, _ in card.names], card.score) == (["سعد", "ناصر"], (168, 112))
    assert (card.line, plain(card.detail)) == ("A comeback from 88 points behind!", "against Ali & فهد")
    team = victory(played(EVENING[1]), "en")
    assert (team.names, len(team.members), team.score) == ([("Falcons", None)], 3, (53, 15))
    assert victory(played(EVENING[2]), "en") is None


def test_a_side_without_names_is_the_readers_or_the_other():
    assert [victory(played(won_by("b")), "ar", us).names[0][0] for us in "ab"] == ["فريقهم", "فريقنا"]


def test_the_card_is_story_sized_and_bears_the_crests():
    card = replace(victory(played(EVENING[0]), "ar"), names=[("سعد", Crest("falcon", "violet"))])
    picture = drawing.story_picture(card)
    assert Image.open(io.BytesIO(picture)).size == (1080, 1920)
    assert [name for name in ("blue", "violet") if COLOURS[name][0] in colours_in(picture)] == ["violet"]


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_the_longest_names_are_whole_and_the_card_still_fits(monkeypatch, lang):
    six = [f"Abdulrahman bin Abdulaziz bin Mohammed Alabdulkareem Seat{seat}" for seat in range(6)]
    card = victory(played({"game": "kout", "players": six, "hands": [bid("bawn", "a")]}), lang)
    monkeypatch.setattr(drawing, "picture", lambda pdf, scale: pdf)
    text = pdfium_text(drawing.story_picture(card))
    assert (text.count("Alabdulkareem"), [seat for seat in range(6) if f"Seat{seat}" not in text]) == (6, [])
    assert drawing.height_of(drawing.fitted(drawing.Page(lang == "ar", 380, 594), card)) <= 594


def test_a_word_shrinks_sooner_than_break():
    lines, size = Text("Abdulrahman", 20).fitted(False, 80)
    assert (len(lines), size < 20, lines[0].width * size <= 80) == (1, True, True)


@pytest.mark.parametrize(("name", "face"), [("بوچاسم Ali", DISPLAY), ("ڭاسم", BOLD), ("Łukasz", BOLD)])
def test_a_name_is_in_the_display_face_only_if_that_has_all_its_letters(name, face):
    [line] = set_lines(name, True, True, display=True)
    assert ({glyph.face for glyph in line.glyphs}, all(glyph.number for glyph in line.glyphs)) == ({face}, True)


def test_everything_that_can_be_held_has_a_symbol():
    shapes = symbols()
    assert (set(shapes["awards"]), set(shapes["emblems"])) == (set(AWARDS), set(EMBLEMS))
    assert len(shapes["ranks"]) == len(RANKS)
