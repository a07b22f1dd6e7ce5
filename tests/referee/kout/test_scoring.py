"""Kout's scoring: every bid and every split of the tricks, across the switches."""

from itertools import product

import pytest

from referee.kout import KOUT
from tests.support.hands import bid, codes, mirrored, play, points, refusal, row, typed

# Tricks needed, tricks that break it, points when made, points when failed.
BIDS = {
    "malzoom": (5, 5, 5, 5),
    "bab": (5, 5, 5, 10),
    "six": (6, 4, 6, 12),
    "seven": (7, 3, 7, 14),
    "eight": (8, 2, 8, 16),
    "bawn": (9, 1, 36, 18),
}
TABLES = [
    {"players": players, "failed_malzoom": malzoom, "made_bawn": bawn}
    for players, malzoom, bawn in product((6, 4), (5, 10), (36, 9))
]
pytestmark = pytest.mark.parametrize("table", TABLES, ids=lambda table: "-".join(map(str, table.values())))


def pays(name, table):
    made = table["made_bawn"] if name == "bawn" else BIDS[name][2]
    failed = table["failed_malzoom"] if name == "malzoom" else BIDS[name][3]
    return (made, 0), (0, failed)


def fouls(name, table):
    twice = 2 * BIDS[name][0]
    return {"a": (0, twice), "b": pays(name, table)[0] if name == "bawn" else (twice, 0)}


def check(hand, table, expected):
    assert points(hand, **table) == expected, hand
    assert points(mirrored(hand), **table) == expected[::-1], hand


def test_a_bid_pays_one_side(table):
    for name in BIDS:
        made, failed = pays(name, table)
        check(bid(name, made=True), table, made)
        check(bid(name, made=False), table, failed)


def test_one_sides_tricks_leave_the_rest_to_the_other_and_extra_ones_earn_nothing(table):
    for name, taken in product(BIDS, range(10)):
        result = pays(name, table)[taken < BIDS[name][0]]
        check(bid(name, tricks={"a": taken}), table, result)
        check(bid(name, tricks={"b": 9 - taken}), table, result)


def test_both_sides_tricks_must_decide_the_hand_and_agree_with_its_result(table):
    for name, taken, lost in product(BIDS, range(-1, 11), range(-1, 11)):
        hand = bid(name, tricks={"a": taken, "b": lost})
        made, failed = taken >= BIDS[name][0], lost >= BIDS[name][1]
        if min(taken, lost) < 0 or taken + lost > 9:
            assert refusal(hand, **table) == ["tricks_out_of_range"]
        elif not made and not failed:
            assert refusal(hand, **table) == refusal(hand | {"made": True}, **table) == ["tricks_decide_nothing"]
        else:
            check(hand | {"made": made}, table, pays(name, table)[failed])
            assert refusal(hand | {"made": failed}, **table) == ["tricks_say_made" if made else "tricks_say_failed"]


def test_a_foul_costs_twice_the_tricks_but_against_bawn_makes_it(table):
    for name, side in product(BIDS, "ab"):
        check(bid(name, foul=side), table, fouls(name, table)[side])


def test_a_hand_needs_a_bid_a_bidder_and_one_result(table):
    assert refusal(bid("six"), **table) == ["needs_result"]
    assert refusal({"bid": "six", "made": True}, **table) == ["missing"]
    assert refusal({"bidder": "a", "foul": "a"}, **table) == ["missing"]
    assert refusal(bid("six", made=True, foul="a"), **table) == ["result_and_foul"]


def test_malzoom_off_the_dealers_side_is_warned_of_only_once_a_dealer_is_named(table):
    hand = bid("malzoom", made=True)
    assert not row(hand, **table).warnings
    assert not row(hand, dealer=3, **table).warnings
    assert codes(row(hand, dealer=2, **table).warnings) == ["malzoom_not_dealer"]
    later = play("kout", hand | {"dealer": 1}, hand, **table).rows
    assert [(codes(each.warnings), each.points) for each in later] == [([], (5, 0)), (["malzoom_not_dealer"], (5, 0))]


def test_typed_points_are_doubted_exactly_when_no_bid_gives_them(table):
    undoubted = {n for n in range(40) if not play("kout", typed(0, n), **table).rows[0].warnings}
    assert undoubted == {5, 6, 7, 8, 10, 12, 14, 16, 18, table["made_bawn"]}
    assert codes(play("kout", typed(5, 5), **table).rows[0].warnings) == ["no_hand_gives"]


def test_the_offline_table_and_the_buttons_hold_the_true_results(table):
    rules = {**KOUT.presets["diwaniya"], **table}
    for name, (needed, *_) in BIDS.items():
        made, failed = map(list, pays(name, table))
        assert KOUT.lookup(rules)["bids"][name] == {
            "made": made,
            "failed": failed,
            "tricks": [failed] * needed + [made] * (10 - needed),
            "foul": {side: list(result) for side, result in fouls(name, table).items()},
        }
        assert KOUT.prompts(rules)["pays"][name] == {"made": made[0], "failed": failed[1]}
