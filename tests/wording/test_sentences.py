"""Hands explain themselves in whole sentences."""

import re
from collections import Counter
from itertools import product

import pytest

from referee.games import GAMES
from scoring.wording import hands
from scoring.wording.spellings import VARIANTS, plain, spellings_of
from scoring.wording.translator import Translator
from tests.support.hands import adjust, bid, hokum, play, row, sun, tables, typed


def explained(hand, translator, **options):
    return re.sub("[\u2066-\u2069]", "", " ".join(translator.step(step) for step in row(hand, **options).ruling.steps))


def many_hands():
    ends = [{"count": {"a": n}} for n in (0, 66, 80, 81, 90, 95)] + [
        {how: s} for how in ("kaboot", "foul") for s in "ab"
    ]
    raises = [{}, *({"raised": name} for name in ("double", "three", "gahwa"))]
    extras = [{}, {"projects": {"a": ["sira"]}, "baloot": "b"}]
    baloot = [hokum() | end | raised | extra for end, raised, extra in product(ends, raises, extras)]
    baloot += [sun(kaboot="b", reverse=True, raised="double"), sun(65, contract="ashkal"), {"foul": "a"}]
    baloot += [{"redeal": name} for name in GAMES["baloot"].redeals] + [typed(3, 3), adjust(a=-5)]
    baloot += [hokum(foul="b", baloot="b")]
    others = {"counter": "defenders", "raised_tie": "last_raiser", "raised_kaboot": "multiplied", "sun_double": "never"}
    for rules, more, hand in product(tables("baloot", "level", "foul_projects"), ({}, others), baloot):
        yield "baloot", hand, rules | more | {"reverse_kaboot": True}
    ends = [{"tricks": {"a": n}} for n in range(10)] + [{"foul": "a"}, {"foul": "b"}]
    for name, end in product(("malzoom", "bab", "six", "seven", "eight", "bawn"), ends):
        yield "kout", bid(name, dealer=2) | end, {}


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_every_hand_is_told_wholly_in_the_readers_language(lang):
    foreign = re.compile("[A-Za-z{}_]" if lang == "ar" else "[\u0600-\u06ff{}_]")
    for game, hand, rules in many_hands():
        translator, sheet = Translator(lang, game), play(game, hand, **rules)
        scored = sheet.rows[0]
        words = [translator.step(step) for step in (*scored.ruling.steps, *scored.warnings)]
        words += [hands.title(translator, hand), hands.result(translator, sheet.standing)]
        words += [] if "reason" in hand else hands.details(translator, hand)
        assert all(words)
        assert not foreign.search(" ".join([*words, hands.outcome(translator, hand, scored.ruling)])), words


def test_rounding_is_a_sentence_of_its_own():
    assert "67 rounds up to 70, which is 14. They take the other 12." in explained(sun(67), Translator("en", "baloot"))
    assert "67 تنجبر إلى 70، يعني 14. والباقي 12 لهم." in explained(sun(67), Translator("ar", "baloot"))


def test_a_lone_baloot_is_not_called_projects():
    told = explained(hokum(kaboot="a", baloot="b"), Translator("en", "baloot"))
    assert "Their baloot counts for nothing." in told


def test_sides_are_told_from_the_readers_seat_and_by_their_names():
    hand = bid("six", made=True)
    assert explained(hand, Translator("en", "kout", us="b")) == "Six is made: 6 to them."
    assert explained(hand, Translator("ar", "kout", {"a": "الصقور"})).endswith("6 للصقور.")
    assert explained(hand, Translator("en", "kout", {"a": "{points}"})) == "Six is made: 6 to {points}."


@pytest.mark.parametrize(
    "alike",
    [
        ("إكة", "أكة", "اكه"),
        ("مِيَّة", "ميه", "مئة"),
        ("كبوت", "كبـــوت"),
        ("٦٧", "۶۷", "67"),
        (" Four_Hundred", "four  hundred"),
    ],
)
def test_spellings_that_differ_only_in_marks_are_one(alike):
    assert len({plain(spelling) for spelling in alike}) == 1


def test_no_spelling_stands_for_two_words():
    spellings = Counter(spelling for word in VARIANTS for spelling in spellings_of(word))
    assert [spelling for spelling, count in spellings.items() if count > 1] == []


@pytest.mark.parametrize(
    ("game", "hand", "teams", "said"),
    [
        ("baloot", sun(kaboot="a"), {}, "كبوت صن لنا"),
        ("baloot", sun(kaboot="b"), {}, "صن لنا، والكبوت لهم"),
        ("baloot", {"foul": "b"}, {}, "مخالفة عليهم قبل المشترى"),
        ("kout", bid("seven", foul="a"), {}, "طلبنا سبعة، والمخالفة علينا"),
        ("kout", {"bid": "six", "bidder": "b", "made": False}, {}, "طاحت عليهم الستة"),
        ("kout", bid("bab", made=False), {"a": "فريق بو خالد"}, "طاح على فريق بو خالد الباب"),
        ("kout", bid("bawn", made=True), {"a": "الصقور"}, "الصقور جابوا الباون"),
        ("kout", bid("six", tricks={"b": 3}), {}, "جبنا الستة 3 أكلات لهم"),
        ("kout", bid("six", tricks={"a": 5}), {}, "طاحت علينا الستة 5 أكلات لنا"),
        ("baloot", typed(18, 8), {}, ""),
    ],
)
def test_a_row_says_each_thing_once(game, hand, teams, said):
    translator, ruling = Translator("ar", game, teams), play(game, hand).rows[0].ruling
    words = hands.row_title(translator, hand), hands.outcome(translator, hand, ruling), *hands.details(translator, hand)
    assert re.sub("[\u2066-\u2069]", "", " ".join(filter(None, words))) == said
