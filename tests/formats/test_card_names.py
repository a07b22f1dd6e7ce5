"""Cards and suits are read by any name that Qaid itself gives them."""

import pytest

from referee.cards import JOKERS, RANKS, suit_cards
from referee.games import GAMES
from scoring.formats.questions import read_card
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator
from tests.support.questions import baloot, refusal


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_card_is_read_back_from_its_name(game, lang):
    pack = [*suit_cards(RANKS), *JOKERS]
    assert [read_card(Translator(lang, game).word(card, "card")) for card in pack] == pack


@pytest.mark.parametrize(
    ("card", "spellings"),
    [("AS", [" as ", "A♠️", "♠A", "اكه سبيت", "الخال السبيت", "the ace of spades"]), ("TH", ["10-h", "١٠ هاس", "t h"])],
)
def test_other_ways_to_write_a_card(card, spellings):
    assert {read_card(spelling) for spelling in spellings} == {card}


@pytest.mark.parametrize("card", ["joker", "A", "1S", "ASS", "", "the", 10])
def test_a_card_is_never_guessed(card):
    assert refusal(baloot, "trick", cards=[card]) == [("not_a_card", "cards")]


@pytest.mark.parametrize(("trump", "winner"), [("Hearts", 2), ("الهاص", 2), ("♥", 2), ("sun", 1), ("صن", 1), ("", 1)])
def test_trumps_by_name(trump, winner):
    assert baloot("trick", trump=trump, cards="AS 7H")["winner"] == winner


@pytest.mark.parametrize("trump", ["hokum", "X", 0, False, ["S"]])
def test_trumps_are_never_guessed(trump):
    assert refusal(baloot, "trick", trump=trump, cards="AS 7H") == [("unknown_value", "trump")]
