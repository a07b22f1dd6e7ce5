"""Hands given as rounded points or as made or lost, and the switches on redeals and doubling."""

from itertools import product

import pytest

from referee.rulings import Refusal
from scoring.formats.records import read_record
from scoring.wording.translator import Translator

SUN, HOKUM = {"contract": "sun", "buyer": "a"}, {"contract": "hokum", "buyer": "a"}


def sheet(*hands, **record):
    return read_record({"game": "baloot", "hands": list(hands), **record})[1]


def scored(hand, **record):
    """Its points, or the code of its refusal."""
    try:
        (row,) = sheet(hand, **record).rows
    except Refusal as refusal:
        return refusal.faults[0].code
    assert all(Translator(lang, "baloot").step(step) for lang in ("ar", "en") for step in row.ruling.steps)
    return tuple(row.points)


@pytest.mark.parametrize(
    ("hand", "preset", "expected"),
    [
        (SUN | {"rounded": {"b": 10}}, "majlis", (16, 10)),
        (SUN | {"rounded": {"a": 12}, "projects": {"a": ["sira"]}}, "majlis", (16, 14)),
        (SUN | {"rounded": {"a": 12}}, "majlis", (0, 26)),
        (HOKUM | {"rounded": {"a": 8}}, "abnat", "level_needs_count"),
        (HOKUM | {"rounded": {"a": 8}, "made": False}, "abnat", (0, 16)),
        (HOKUM | {"rounded": {"a": 8}, "made": False}, "majlis", "cannot_be_lost"),
        (HOKUM | {"rounded": {"a": 8}, "raised": "double"}, "majlis", "level_needs_count"),
        (HOKUM | {"made": True, "raised": "four", "baloot": "b"}, "majlis", (66, 0)),
        (HOKUM | {"made": False, "raised": "gahwa"}, "majlis", (0, 152)),
        # Against 15 points of projects, only all 16 of the cards' will do.
        (HOKUM | {"made": True, "projects": {"b": ["hundred", "fifty"]}}, "majlis", (16, 15)),
        (SUN | {"made": True, "projects": {"b": ["four_hundred"]}}, "majlis", "cannot_be_made"),
        (SUN | {"made": True}, "majlis", "made_needs_figure"),
        (SUN | {"rounded": {"a": 26}}, "majlis", (26, 0)),
        # 15 needs a count of exactly 75.
        (SUN | {"rounded": {"a": 15}, "count": {"a": 76}}, "majlis", "rounded_against_count"),
        (SUN | {"rounded": {"a": -1}}, "majlis", "rounded_out_of_range"),
        (SUN | {"kaboot": "b", "made": False, "rounded": {"a": 0}}, "majlis", (0, 44)),
        (SUN | {"kaboot": "b", "made": True}, "majlis", "made_against_kaboot"),
        (SUN | {"kaboot": "a", "rounded": {"a": 20}}, "majlis", "kaboot_rounded"),
        (SUN | {"foul": "a", "made": False}, "majlis", "result_and_foul"),
        (SUN | {"foul": "a", "rounded": {"a": 0}}, "majlis", "count_and_foul"),
        ({"foul": "a", "made": False}, "majlis", "missing"),
    ],
)
def test_a_hand_without_its_count(hand, preset, expected):
    assert scored(hand, preset=preset) == expected


@pytest.mark.parametrize("preset", ["majlis", "abnat"])
def test_saying_less_never_changes_the_score(preset):
    extras = [{}, {"projects": {"b": ["sira"]}}, {"raised": "double", "projects": {"a": ["fifty"]}}]
    for (bought, total), extra in product(((SUN, 130), (HOKUM, 162)), extras):
        for count in range(2, total - 1, 3):
            (row,) = sheet(bought | extra | {"count": {"a": count}}, preset=preset).rows
            cards = sum(step.points.a for step in row.ruling.steps if step.code.startswith(("rounded_", "rest_")))
            said = bought | extra | {"rounded": {"a": cards}, "made": row.ruling.taker == "a"}
            assert scored(said, preset=preset) == row.points, (said, count)


@pytest.mark.parametrize(("raised", "points"), [("double", 32 + 4), ("three", 48 + 2), ("four", 64 + 2)])
def test_projects_under_single(raised, points):
    hand = HOKUM | {"count": {"a": 100}, "raised": raised, "projects": {"a": ["sira"]}}
    assert scored(hand, rules={"raised_projects": "single"}) == (points, 0)


@pytest.mark.parametrize(("choice", "dealer"), [("stays", 2), ("moves", 3)])
def test_the_deal_after_kawesh(choice, dealer):
    after = sheet({"redeal": "kawesh"}, {"redeal": "misdeal"}, dealer=2, rules={"kawesh_deal": choice})
    assert after.standing.dealer == dealer


@pytest.mark.parametrize(("start", "warned"), [((100, 99), False), ((99, 50), True), ((120, 100), True)])
def test_doubling_sun_from_100(start, warned):
    hand = SUN | {"count": {"a": 90}, "raised": "double"}
    (row,) = sheet(hand, start=dict(zip("ab", start, strict=True)), rules={"sun_double": "from_100"}).rows
    assert bool(row.warnings) == warned
