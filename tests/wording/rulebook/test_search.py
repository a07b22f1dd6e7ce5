"""Search finds a rule by any of its spellings, in either language."""

import re

import pytest

from referee.sections import SECTIONS
from scoring.wording.rulebook.search import Search
from scoring.wording.rulebook.terms import words_in
from scoring.wording.translator import Translator


def found(query, game):
    return [section.id for section in Search(query).sections(game)]


@pytest.mark.parametrize(
    ("section", "spellings"),
    [
        ("baloot.projects", ["مية", "ميه", "مئة", "مائة", "المِيَّة", "hundred", "HUNDREDS", "100", "١٠٠"]),
        ("baloot.projects", ["أربعمية", "اربعمئه", "four hundred", "400"]),
        ("baloot.ekka", ["إكة", "أكة", "اكه", "ekka"]),
        ("baloot.khasara", ["خسرانة", "خساره", "طاح", "khasara"]),
        ("kout.bawn", ["باون", "الباون", "بالباون", "bawn", "Bawan"]),
        ("kout.jokers", ["جيكر", "جوكر", "jaiker"]),
    ],
)
def test_every_spelling_finds_its_section(section, spellings):
    assert [each for each in spellings if section not in found(each, section.partition(".")[0])[:2]] == []


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("كبوت", "baloot.kaboot"),
        ("مئة", "baloot.projects"),
        ("kabout", "baloot.kaboot"),
        ("كبوت مقلوب", "baloot.reverse_kaboot"),
        ("كاشو", "baloot.kawesh"),
        ("قهوه", "baloot.gahwa"),
        ("qahwa", "baloot.gahwa"),
        ("قاطع", "baloot.follow"),
        ("مشدود", "baloot.match"),
        ("ربع في المقفل", "baloot.locked"),
        ("what is sawa?", "baloot.sawa"),
        ("mulzum", "kout.malzoom"),
        ("خاس", "kout.dead_joker"),
        ("عسم", "kout.shutout"),
        ("بعد الصور", "kout.joker_lead"),
        ("طاف", "kout.bidding"),
        ("renege", "baloot.follow"),
        ("sera", "baloot.projects"),
        ("مسكّر", "baloot.locked"),
        ("هاس", "baloot.deal"),
        ("كلفس", "kout.deal"),
        ("بوستة", "kout.deal"),
        ("الحاكم", "kout.bidding"),
        ("متى يصير الكبوت؟", "baloot.kaboot"),
        ("when can I double?", "baloot.double"),
        ("penalty", "baloot.foul"),
        ("penalty", "kout.foul"),
        ("عقوبة", "baloot.foul"),
        ("العقوبه", "kout.foul"),
        ("undertrump", "baloot.trumping"),
        ("تقريب", "baloot.rounding"),
        ("card values", "baloot.cards"),
        ("card values", "kout.cards"),
        ("tie", "baloot.khasara"),
        ("tie", "kout.match"),
        ("تعادل", "baloot.khasara"),
        ("redeal", "kout.dealer"),
        ("مين يوزع", "kout.dealer"),
        ("قيد", "baloot.foul"),
        ("سرد", "baloot.projects"),
        ("قطعة", "baloot.deal"),
    ],
)
def test_the_section_about_the_word_comes_first(query, first):
    assert found(query, first.partition(".")[0])[0] == first


@pytest.mark.parametrize("query", ["", "   ", "ًٌ", "(.*", "\\", "xylophone", "7777", "🂡", "x" * 10_000])
def test_nothing_is_found_for_what_the_book_does_not_say(query):
    assert found(query, "baloot") == found(query, "kout") == []


@pytest.mark.parametrize(
    ("query", "sections"),
    [("overtrump", {"baloot.higher", "baloot.trumping"}), ("redeal", {"baloot.kawesh", "baloot.dealer"})],
)
def test_a_word_that_two_sections_share_finds_both_first(query, sections):
    assert set(found(query, "baloot")[:2]) == sections


@pytest.mark.parametrize("lang", ["ar", "en"])
@pytest.mark.parametrize("game", SECTIONS)
def test_every_section_is_found_by_each_of_the_players_words_for_it(game, lang):
    lost = [
        (section.id, phrase)
        for section in SECTIONS[game]
        for phrase in re.split("[,،] ", Translator(lang).say(f"rulebook.sought.{section.id}"))
        if section.id not in found(phrase, game)[:3]
    ]
    assert lost == []


def test_one_games_word_is_not_found_in_the_other():
    assert found("باون", "baloot") == found("سوا", "kout") == []


def test_a_strong_match_in_one_game_does_not_hide_the_others_section():
    query = "bawn malzoom who deals after a misdeal"
    assert "baloot.dealer" in found(query, "baloot")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("lazm adeg", "لازم ادق"),
        ("5oyi makel", "خويي ماكل"),
        ("بالصن", "صن"),
        ("ماقال", "ما قال"),
        ("كبووووت", "كبوت"),
        ("ashkaal", "ashkal"),
        ("KH JS", "king ♥ jack ♠"),
        ("٦٧", "84"),
    ],
)
def test_a_way_of_typing_keeps_the_meaning(typed, meant):
    meanings = [word.meanings for word in words_in(meant)]
    assert all(meanings)
    assert [word.meanings for word in words_in(typed)] == meanings


def test_marking_keeps_the_text_as_written():
    pieces = list(Search("مئة").marked("السرا، والمِيّة خمس."))
    assert "".join(piece for piece, _ in pieces) == "السرا، والمِيّة خمس."
    assert [piece for piece, hit in pieces if hit] == ["والمِيّة"]
