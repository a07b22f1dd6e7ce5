"""A match record, as people and other programs write it."""

import pytest

from referee.rulings import Refusal
from scoring.formats.records import read_record, write_record
from scoring.formats.sheets import write_refusal
from scoring.wording.translator import Translator
from tests.support.hands import bid, sun


def baloot(*hands, **heading):
    return {"game": "baloot", "hands": list(hands), **heading}


def errors(data):
    with pytest.raises(Refusal) as refused:
        read_record(data)
    assert all(error["text"] for error in write_refusal(refused.value, Translator("ar"))["errors"])
    return write_refusal(refused.value, Translator("en"))["errors"]


def test_only_the_game_and_its_hands_are_needed():
    record, sheet = read_record(baloot())
    assert (record.preset, record.rules["target"], sheet.standing.dealer) == ("majlis", 152, 4)
    assert [error["field"] for error in errors({"game": "kout"}) + errors({"hands": []})] == ["hands", "game"]


def test_rules_override_their_preset():
    rules = read_record(baloot(preset="abnat", rules={"level": "strict"}))[0].rules
    assert (rules["counter"], rules["level"]) == ("defenders", "strict")


def test_four_names_make_kout_bo_4():
    assert read_record({"game": "kout", "players": list("wxyz"), "hands": []})[1].standing.dealer == 4
    assert read_record({"game": "kout", "hands": []})[1].standing.dealer == 6
    clash = {"game": "kout", "players": list("wxyz"), "rules": {"players": 6}, "hands": []}
    assert [error["code"] for error in errors(clash)] == ["players_count"]


@pytest.mark.parametrize("count", [67, 67.0, "67", " 67 ", "٦٧", "۶۷", "67.0", "\u200f٦٧\u00a0"])
def test_numbers_may_come_as_text_in_any_digits(count):
    assert read_record(baloot(sun(count)))[1].standing.totals == (14, 12)


@pytest.mark.parametrize("count", [True, 67.5, "", "6 7", "6,7", "1e2", "6²", "⑦", [67], "NaN", "9" * 5000])
def test_nothing_else_is_taken_for_a_number(count):
    assert [(error["code"], error["hand"]) for error in errors(baloot(sun(count)))] == [("not_number", 1)]


def test_case_spaces_and_the_players_spellings_do_not_matter():
    hand = {"Contract": "صَنّ", " BUYER": "لنا", "count": {"B ": "٦٣"}, "projects": {"a": ["مئة", "Four Hundred"]}}
    record, _ = read_record({"GAME": " Baloot ", "Hands": [hand]})
    assert record.hands == (sun(projects={"a": ["hundred", "four_hundred"]}) | {"count": {"b": 63}},)
    record, _ = read_record({"game": "كوت", "hands": [bid("bawan", made="TRUE"), bid(7, made=False)]})
    assert record.hands == (bid("bawn", made=True), bid("seven", made=False))


@pytest.mark.parametrize(
    ("data", "given", "nearest"),
    [
        (baloot(player=[]), "player", "players"),
        (baloot(rules={"traget": 100}), "traget", "target"),
        (baloot(rules={"level": "strikt"}), "strikt", "strict"),
        (baloot(preset="majles"), "majles", "majlis"),
        (baloot(sun(70, kabot="a")), "kabot", "kaboot"),
        (baloot(sun(70, contract="hokun")), "hokun", "hokum"),
        (baloot(game="koot"), "koot", "kout"),
    ],
)
def test_an_unknown_word_is_named_with_the_nearest_known_one(data, given, nearest):
    (error,) = errors(data)
    assert given in error["text"]
    assert nearest in error["text"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ([], "not_object"),
        (baloot(format=2), "newer_format"),
        (baloot(hands={}), "not_list"),
        (baloot(None), "not_object"),
        (baloot(rules={"target": 9}), "out_of_range"),
        (baloot(rules={"target": 1001}), "out_of_range"),
        (baloot(dealer=5), "out_of_range"),
        (baloot(start={"a": -1}), "out_of_range"),
        (baloot(players=["x"] * 3), "players_count"),
        (baloot(played_at="last night"), "not_a_time"),
        (baloot(teams={"a": "x\0"}), "bad_character"),
        (baloot(teams={"a": "x", "A": "y"}), "given_twice"),
        (baloot(sun(70, bid="six")), "unknown_field"),
        (baloot(rulings=[{"hand": 1, "question": {}, "rule": "x", "steps": []}]), "bad_value"),
        ({"game": "kout", "hands": [{"redeal": "kawesh"}]}, "unknown_value"),
        ({"game": "kout", "hands": [bid("six", made=True, rules={"players": 4})]}, "fixed_switch"),
    ],
)
def test_a_misshapen_record_is_refused(data, code):
    assert [error["code"] for error in errors(data)] == [code]


@pytest.mark.parametrize(
    ("sized", "most", "code"),
    [
        (lambda n: baloot(teams={"a": "ن" * n}), 60, "too_long"),
        (lambda n: baloot(sun(70, note="ن" * n)), 500, "too_long"),
        (lambda n: baloot(*[{"redeal": "passed"}] * n), 500, "too_many_hands"),
    ],
)
def test_limits_are_exact(sized, most, code):
    read_record(sized(most))
    assert [error["code"] for error in errors(sized(most + 1))] == [code]


def test_faults_of_shape_and_of_meaning_come_together_in_order():
    found = errors(baloot(sun(1), sun("x"), sun(70), sun(70, baloot="b")))
    assert [(error["hand"], error["code"]) for error in found] == [
        (1, "count_leaves_one"),
        (2, "not_number"),
        (4, "baloot_in_sun"),
    ]


def test_a_misspelt_hand_does_not_put_later_ones_in_the_wrong():
    agreed = sun("x", rules={"reverse_kaboot": True})
    assert [error["hand"] for error in errors(baloot(agreed, sun(kaboot="b", reverse=True)))] == [1]


def test_an_export_spells_out_every_switch_and_keeps_every_fact():
    data = baloot(
        sun(67, note="آخر جولة", seat=3, rules={"counter": "buyer"}),
        preset="abnat",
        teams={"a": "الصقور", "b": "<b>"},
        players=["سعد", "", "ناصر", "Ali"],
        played_at="2026-03-01T21:30:00+03:00",
        dealer=2,
        start={"a": 52, "b": 52},
    )
    written = write_record(read_record(data)[0])
    assert {name: written[name] for name in data} == data
    assert (len(written["rules"]), written["rules"]["undertrump"]) == (15, False)
