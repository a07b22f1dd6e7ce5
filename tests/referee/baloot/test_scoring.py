"""Baloot's scoring, rule by rule. Every figure was worked out by hand."""

import pytest

from tests.support.hands import codes, hokum, points, refusal, row, sun


@pytest.mark.parametrize(("count", "buyer"), [(70, 14), (71, 14), (74, 14), (75, 15), (76, 16), (79, 16), (128, 26)])
def test_sun_rounds_to_the_nearer_ten_and_keeps_a_five(count, buyer):
    assert points(sun(count)) == (buyer, 26 - buyer)


@pytest.mark.parametrize(("count", "buyer"), [(90, 9), (91, 9), (95, 9), (96, 10), (99, 10), (156, 16), (162, 16)])
def test_hokum_rounds_a_five_down_and_a_six_up(count, buyer):
    assert points(hokum(count)) == (buyer, 16 - buyer)


def test_ashkal_scores_as_sun():
    assert points(sun(88, contract="ashkal", projects={"b": ["sira"]})) == (18, 12)


@pytest.mark.parametrize("count", [{"a": 106}, {"b": 56}, {"a": 106, "b": 56}, {"b": 56, "a": 106}])
def test_only_the_counting_side_is_rounded_whichever_was_typed(count):
    assert points(hokum() | {"count": count}, counter="buyer") == (11, 5)
    assert points(hokum() | {"count": count}, counter="defenders") == (10, 6)


def test_two_sixes_are_explained_and_nothing_else_is():
    assert "two_sixes_buyer" in codes(row(hokum(106)).ruling.steps)
    assert "two_sixes_defenders" in codes(row(hokum(106), counter="defenders").ruling.steps)
    assert "two_sixes_raised" in codes(row(hokum(106, raised="double")).ruling.steps)
    assert not [code for hand in (hokum(107), sun(106)) for code in codes(row(hand).ruling.steps) if "six" in code]


@pytest.mark.parametrize(
    ("preset", "contract", "least", "level", "base"),
    [
        ("majlis", hokum, 76, 8, 16),
        ("majlis", sun, 65, 13, 26),
        ("abnat", hokum, 81, 8, 16),
        ("abnat", sun, 65, 13, 26),
    ],
)
def test_the_least_that_a_buyer_needs(preset, contract, least, level, base):
    assert points(contract(least), preset=preset) == (level, level)
    assert points(contract(least - 1), preset=preset) == (0, base)


def test_strict_tables_sink_the_buyer_on_an_exact_tie():
    assert points(hokum(81), level="strict") == (0, 16)
    assert points(hokum(82), level="strict") == (8, 8)
    assert points(sun(65), level="strict") == (0, 26)


def test_raw_abnat_include_projects_and_baloot():
    # 7 + 2 against 9; in abnat 70 + 20 against 92, then 72 + 20 against 90.
    assert points(hokum(70, baloot="a"), level="abnat") == (0, 18)
    assert points(hokum(72, baloot="a"), level="abnat") == (9, 9)
    # 8 + 10 against 18; in abnat 38 + 50 against 92, then 42 + 50 against 88.
    assert points(sun(38, projects={"a": ["fifty"]}), level="abnat") == (0, 36)
    assert points(sun(42, projects={"a": ["fifty"]}), level="abnat") == (18, 18)


def test_projects_can_save_a_buyer_or_sink_him():
    assert points(sun(30, projects={"a": ["hundred"]})) == (26, 20)
    assert points(sun(80, projects={"b": ["fifty"]})) == (0, 36)


def test_khasara_gives_the_defenders_even_the_buyers_projects_and_baloot():
    assert points(hokum(30, projects={"a": ["sira"]}, baloot="a")) == (0, 20)


@pytest.mark.parametrize(("raised", "doubled", "full"), [("double", 44, 44), ("three", 60, 65), ("four", 76, 86)])
def test_a_raise_multiplies_base_and_projects_but_never_baloot(raised, doubled, full):
    hand = hokum(140, raised=raised, projects={"b": ["fifty"]}, baloot="b")
    assert points(hand) == (doubled, 0)
    assert points(hand, raised_projects="full") == (full, 0)


@pytest.mark.parametrize(("raised", "counts"), [("double", "a"), ("three", "b"), ("four", "a"), ("gahwa", "b")])
@pytest.mark.parametrize("counter", ["buyer", "defenders"])
def test_the_last_raisers_opponents_count(raised, counts, counter):
    assert row(hokum(96, raised=raised), counter=counter).ruling.steps[0].values["side"] == counts


def test_level_points_in_a_raised_hand_go_by_abnat_at_every_table():
    assert points(hokum(80, raised="double"), level="stands") == (0, 32)
    assert points(hokum(82, raised="double"), level="strict") == (32, 0)


@pytest.mark.parametrize(
    ("raised", "last_raiser_loses"), [("double", (32, 0)), ("three", (0, 48)), ("four", (64, 0)), ("gahwa", (0, 152))]
)
def test_an_exact_tie_in_a_raised_hand(raised, last_raiser_loses):
    assert points(hokum(81, raised=raised), level="strict") == (max(last_raiser_loses), 0)
    assert points(hokum(81, raised=raised), raised_tie="last_raiser") == last_raiser_loses


@pytest.mark.parametrize("how", [{"count": {"a": 10}}, {"kaboot": "b"}, {"foul": "a"}])
def test_gahwa_pays_exactly_the_target(how):
    assert points(hokum(raised="gahwa", projects={"b": ["fifty"]}, baloot="a") | how, target=200) == (0, 200)


def test_a_kaboot_is_never_inferred_from_the_count():
    assert (points(sun(130)), points(sun(130, kaboot="a"))) == ((26, 0), (44, 0))
    assert (points(hokum(0)), points(hokum(0, kaboot="b"))) == ((0, 16), (0, 25))


def test_a_raised_kaboot():
    hand = hokum(kaboot="a", raised="three", projects={"a": ["sira"]}, baloot="a")
    assert points(hand) == (31, 0)
    assert points(hand, raised_kaboot="multiplied") == (81, 0)
    assert points(hand, raised_kaboot="multiplied", raised_projects="full") == (83, 0)


def test_only_a_swept_buyers_projects_can_be_taken():
    buyer_swept = hokum(kaboot="b", projects={"a": ["fifty"]}, baloot="a")
    defenders_swept = hokum(kaboot="a", projects={"b": ["fifty"]}, baloot="b")
    assert points(buyer_swept) == (0, 25)
    assert points(buyer_swept, swept_projects="taken") == (0, 32)
    assert points(defenders_swept, swept_projects="taken") == (25, 0)


def test_a_reverse_kaboot_is_88_and_is_never_multiplied():
    hand = sun(kaboot="b", reverse=True, raised="double", projects={"b": ["sira"]})
    assert points(hand, reverse_kaboot=True, raised_kaboot="multiplied") == (0, 96)


def test_a_foul_gives_the_other_side_the_hand():
    hand = hokum(foul="b", raised="four", projects={"b": ["fifty"]}, baloot="a")
    assert points(hand) == (66, 0)
    assert points(hand, foul_projects="taken") == (76, 0)
    assert points(sun(foul="a", projects={"b": ["sira"]})) == (0, 30)
    assert "foul_or_kaboot" in codes(row(hand).ruling.steps)


def test_a_foul_before_anyone_has_bought_gives_16():
    assert points({"foul": "b"}) == (16, 0)


def test_the_other_preset_is_named_only_where_it_differs():
    last = row(hokum(78)).ruling.steps[-1]
    assert (last.code, last.values) == ("other_preset", {"preset": "abnat", "a": 0, "b": 16})
    assert row(hokum(78), preset="abnat").ruling.steps[-1].values == {"preset": "majlis", "a": 8, "b": 8}
    assert "other_preset" not in codes(row(hokum(90)).ruling.steps)


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        (sun(-2), "count_out_of_range"),
        (sun(131), "count_out_of_range"),
        (hokum(163), "count_out_of_range"),
        (sun(1), "count_leaves_one"),
        (sun(129), "count_leaves_one"),
        (hokum(161), "count_leaves_one"),
        (sun() | {"count": {"a": 70, "b": 70}}, "counts_miss_total"),
        (sun(70, projects={"a": ["sira"], "b": ["sira"]}), "projects_both_sides"),
        (sun(70, projects={"a": ["sira"] * 5}), "too_many_projects"),
        (hokum(70, projects={"a": ["four_hundred"]}), "four_hundred_in_hokum"),
        (sun(70, projects={"a": ["four_hundred"] * 2}), "four_hundred_twice"),
        (sun(70, baloot="a"), "baloot_in_sun"),
        (sun(70, contract="ashkal", baloot="a"), "baloot_in_sun"),
        *((sun(70, raised=raised), "sun_above_double") for raised in ("three", "four", "gahwa")),
        (sun(120, kaboot="a"), "kaboot_count"),
        (sun(130, kaboot="b"), "kaboot_count"),
        (hokum(kaboot="b", reverse=True), "reverse_outside_sun"),
        (sun(kaboot="a", reverse=True), "reverse_needs_defenders"),
        (sun(0, reverse=True), "reverse_needs_defenders"),
        (sun(kaboot="a", foul="b"), "kaboot_and_foul"),
        (sun(70, foul="b"), "count_and_foul"),
        (sun(), "needs_count"),
        ({"contract": "sun", "count": {"a": 70}}, "missing"),
        (sun(70, seat=2), "seat_on_other_side"),
        (sun(70, seat=5), "out_of_range"),
        (sun(70, redeal="passed"), "mixed_hand"),
        ({"note": "nothing"}, "empty_hand"),
    ],
)
def test_what_cannot_happen_is_refused(hand, code):
    assert refusal(hand, reverse_kaboot=True) == [code]


def test_a_reverse_kaboot_needs_its_switch():
    assert refusal(sun(kaboot="b", reverse=True)) == ["reverse_not_played"]


def test_a_refusal_gives_every_fault_at_once():
    assert refusal(sun(1, baloot="a", raised="four")) == ["count_leaves_one", "baloot_in_sun", "sun_above_double"]


@pytest.mark.parametrize(
    ("rule", "start", "warnings"),
    [
        ("over_100", (101, 100), []),
        ("over_100", (100, 0), ["sun_doubled_early"]),
        ("over_100", (101, 101), ["sun_doubled_early"]),
        ("over_100", (0, 120), ["sun_doubled_early"]),
        ("always", (0, 0), []),
        ("never", (101, 0), ["sun_never_doubled"]),
    ],
)
def test_a_forbidden_sun_double_is_scored_with_a_warning(rule, start, warnings):
    scored = row(sun(70, raised="double"), start=start, sun_double=rule)
    assert (scored.points, codes(scored.warnings)) == ((52, 0), warnings)
    assert not row(hokum(90, raised="double"), start=start, sun_double=rule).warnings
