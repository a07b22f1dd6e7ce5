import pytest

from referee.games import GAMES
from scoring.formats.records import read_record
from scoring.play.matches.story import story_of
from scoring.wording.translator import Translator
from tests.support.group_keeper import points
from tests.support.printouts import bid, kaboot, plain

GAHWA = {"contract": "hokum", "buyer": "a", "raised": "gahwa", "kaboot": "a"}
CONCEDED = {"bid": "bawn", "bidder": "a", "foul": "b"}


def adjust(**by):
    return {"adjust": by, "reason": "miscounted"}


def baloot(*hands, **more):
    return {"game": "baloot", "hands": [points(*each) if isinstance(each, tuple) else each for each in hands], **more}


def kout(*hands, **more):
    return {"game": "kout", "rules": {"target": 51}, "hands": list(hands), **more}


def told(record, lang="en"):
    story = story_of(*read_record(record))
    return story and plain(story.told(Translator(lang, record["game"])))


@pytest.mark.parametrize(
    ("record", "english"),
    [
        (kout(bid("bawn", "b")), "A bawn in the very first hand!"),
        (baloot((10, 6), GAHWA), "All or nothing: won by gahwa!"),
        (baloot((0, 120), GAHWA), "From 120 points behind, won by gahwa!"),
        (baloot((3, 80), (100, 10), (60, 10)), "A comeback from 77 points behind!"),
        (baloot((160, 10), start={"a": 0, "b": 77}), "A comeback from 77 points behind!"),
        (baloot((120, 100), kaboot("a")), "Sealed with a kaboot!"),
        (kout(bid("eight", "a"), bid("eight", "a"), bid("bab", "b"), bid("bawn", "a")), "Sealed with a bawn!"),
        (baloot((152, 151)), "By a whisker: just 1 point in it"),
        (baloot(kaboot("a"), kaboot("a"), (70, 60)), "Won with 2 kaboots"),
        (baloot((0, 16), (160, 60)), "A comeback from 16 points behind!"),
        (baloot((0, 152)), "Not a single point given away!"),
        (baloot((10, 0), (0, 20), (20, 0), (0, 20), (130, 60)), "The lead changed hands 4 times"),
        (baloot((160, 20)), "A rout, by 140 points!"),
        (baloot((50, 30), (50, 30), (60, 40)), "Ahead from the first hand to the last"),
        (baloot((0, 20), stopped={"winner": "a"}), "Settled before the end"),
        (baloot((20, 6), stopped={"winner": "leader"}), "Ahead when play stopped"),
    ],
)
def test_a_match_is_told_by_the_most_remarkable_thing_in_it(record, english):
    assert told(record) == english
    assert "ء" <= told(record, "ar")[0] <= "ي"


@pytest.mark.parametrize(
    "hands",
    [
        pytest.param([(160, 100)], id="a result copied from paper"),
        pytest.param([(0, 1), (80, 50), (80, 49)], id="one point behind"),
        pytest.param([(13, 13), (80, 50), (67, 37)], id="level after the first hand"),
        pytest.param([(40, 10), kaboot("b"), (120, 46), kaboot("a")], id="kaboots by the losers, and too late"),
        pytest.param([(0, 100), adjust(b=-100), (160, 100)], id="a deficit that was only a slip"),
    ],
)
def test_nothing_is_claimed_that_did_not_happen(hands):
    assert told(baloot(*hands)) == "Won by 60 points"


def test_a_bawn_is_told_only_if_it_was_made_and_seals_only_as_the_last_hand():
    assert "bawn" not in told(kout(points(16, 0), points(0, 10), CONCEDED))
    assert "Sealed" not in told(kout(points(10, 0), bid("bawn", "a"), adjust(a=5)))


def test_only_a_win_has_a_story():
    assert [told(baloot((20, 6))), told(baloot((20, 6), stopped={}))] == [None, None]


def test_arabic_counts_its_points():
    assert told(baloot((3, 80), (160, 10)), "ar") == "كانوا متأخرين بـ77 نقطة، وقلبوها!"
    assert told(baloot((152, 150)), "ar") == "على الحفّة! الفرق نقطتين بس"


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_each_games_feats_have_their_sentences(lang):
    feats = [feat for game in GAMES.values() for feat in game.highlights]
    assert all(Translator(lang).has(f"story.{how}_{feat}") for feat in feats for how in ("last", "with"))
