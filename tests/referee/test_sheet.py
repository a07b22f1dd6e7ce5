"""Who deals, and how a match ends."""

import pytest

from referee.record import Record
from referee.rulings import Refusal
from referee.sheet import fold
from tests.support.hands import adjust, bid, codes, hokum, play, refusal, row, rules_of, sun, typed

MISDEAL = {"redeal": "misdeal"}
BAWN = bid("bawn", made=True)
A_SCORES, B_SCORES = bid("six", made=True), bid("bab", made=False)


def dealers(sheet):
    return [*(each.dealer for each in sheet.rows), sheet.standing.dealer]


def end(sheet):
    return sheet.standing.winner, sheet.standing.ending, tuple(sheet.standing.totals)


def test_baloots_deal_moves_after_a_hand_or_a_pass_and_otherwise_stays():
    hands = sun(70), {"redeal": "passed"}, {"redeal": "kawesh"}, MISDEAL, adjust(a=2), typed(14, 12), {"foul": "a"}
    assert dealers(play("baloot", *hands)) == [4, 1, 2, 2, 2, 2, 3, 4]


def test_a_hand_may_name_its_dealer_and_later_ones_follow():
    assert dealers(play("baloot", sun(70), sun(70, dealer=1), sun(70), dealer=2)) == [2, 1, 2, 3]


def test_kouts_deal_goes_round_six_seats_or_four_and_stays_after_a_misdeal():
    hands = A_SCORES, MISDEAL, B_SCORES, adjust(b=1), A_SCORES
    assert dealers(play("kout", *hands, dealer=4)) == [4, 5, 5, 6, 6, 1]
    assert dealers(play("kout", *hands, players=4)) == [4, 1, 1, 2, 2, 3]


def test_the_trailing_side_deals_until_it_is_ahead():
    # 6-0, 6-6, 6-16, 12-16, 18-16.
    hands = A_SCORES, bid("six", bidder="b", made=True), B_SCORES, A_SCORES, A_SCORES
    assert dealers(play("kout", *hands, next_dealer="trailing")) == [6, 6, 6, 1, 1, 2]


def test_the_losers_deal_until_they_score():
    hands = A_SCORES, A_SCORES, B_SCORES, B_SCORES, bid("six", foul="b"), typed(0, 5)
    assert dealers(play("kout", *hands, next_dealer="loser")) == [6, 6, 6, 1, 1, 2, 3]


@pytest.mark.parametrize(
    ("start", "ending"),
    [
        ((137, 0), (None, None, (151, 12))),
        ((138, 0), ("a", "target", (152, 12))),
        ((140, 145), ("b", "target", (154, 157))),
        ((140, 142), (None, None, (154, 154))),
    ],
)
def test_baloot_ends_at_the_target_unless_the_totals_are_level(start, ending):
    assert end(play("baloot", sun(70), start=start)) == ending


def test_level_totals_past_the_target_play_on():
    assert end(play("baloot", sun(70), hokum(81), hokum(60), start=(140, 142))) == ("b", "target", (162, 178))


def test_gahwa_wins_even_from_behind():
    behind = play("baloot", adjust(a=-20), hokum(90, raised="gahwa"), start=(0, 150))
    assert end(behind) == ("a", "gahwa", (132, 150))


@pytest.mark.parametrize("target", [51, 71, 101])
def test_kout_ends_on_reaching_the_target(target):
    assert end(play("kout", A_SCORES, start=(target - 7, 9), target=target))[0] is None
    assert end(play("kout", A_SCORES, start=(target - 6, 9), target=target)) == ("a", "target", (target, 9))


def test_an_adjustment_that_puts_both_at_the_target_goes_to_the_higher():
    assert end(play("kout", adjust(a=5, b=7), start=(99, 98)))[0] == "b"
    assert end(play("kout", adjust(a=5, b=6), start=(99, 98)))[0] is None


@pytest.mark.parametrize(
    "hands", [[BAWN], [bid("bawn", tricks={"b": 0})], [bid("bawn", foul="b")], [MISDEAL, adjust(b=3), BAWN]]
)
def test_a_bawn_made_on_the_first_hand_wins(hands):
    sheet = play("kout", *hands)
    assert (*end(sheet)[:2], sheet.standing.totals.a) == ("a", "first_bawn", 36)


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        ([BAWN], {"first_bawn_wins": False}),
        ([BAWN], {"start": (0, 5)}),
        ([A_SCORES, BAWN], {}),
        ([typed(0, 5), BAWN], {}),
        ([A_SCORES, adjust(a=-6), BAWN], {}),
        ([bid("bawn", made=False)], {}),
        ([bid("bawn", foul="a")], {}),
        ([bid("eight", tricks={"a": 9})], {}),
    ],
)
def test_no_other_bawn_wins_at_once(hands, options):
    assert play("kout", *hands, **options).standing.winner is None


@pytest.mark.parametrize(
    ("start", "options", "ending"),
    [
        ((45, 0), {"shutout": True}, "shutout"),
        ((44, 0), {"shutout": True}, None),
        ((45, 5), {"shutout": True}, None),
        ((45, 0), {}, None),
        ((44, 0), {"shutout": True, "target": 100}, None),
        ((20, 0), {"shutout": True, "target": 51}, "shutout"),
    ],
)
def test_a_shutout_is_more_than_half_the_target_against_nothing(start, options, ending):
    assert play("kout", A_SCORES, start=start, **options).standing.ending == ending


def test_hands_after_the_end_are_kept_and_change_nothing():
    sheet = play("kout", BAWN, B_SCORES, adjust(a=-36))
    assert [(each.counted, each.totals) for each in sheet.rows] == [(True, (36, 0)), (False, (36, 0)), (False, (36, 0))]
    assert sheet.standing.winner == "a"


def test_a_changed_rule_holds_from_its_hand_on():
    sheet = play("baloot", hokum(78), hokum(78, rules={"level": "abnat"}), hokum(78))
    assert [each.points for each in sheet.rows] == [(8, 8), (0, 16), (0, 16)]


def test_a_settled_ruling_is_not_scored_again():
    record = Record("baloot", "abnat", rules_of("baloot", "abnat"), (hokum(78), hokum(78)))
    assert [each.points for each in fold(record, {1: row(hokum(78)).ruling}).rows] == [(8, 8), (0, 16)]


def test_typed_points_stand_even_when_doubted():
    sheet = play("baloot", typed(14, 12), typed(10, 7), {"points": {"b": 44}})
    assert [codes(each.warnings) for each in sheet.rows] == [[], ["no_hand_gives"], []]
    assert sheet.standing.totals == (24, 63)


@pytest.mark.parametrize("hand", [typed(-1, 0), typed(0, 1001), adjust(a=-1001), adjust(b=1001), typed(8, 8, dealer=0)])
def test_typed_figures_have_limits(hand):
    assert refusal(hand) == ["out_of_range"]


def test_an_adjustment_needs_its_reason():
    assert refusal({"adjust": {"a": 5}}) == ["adjust_needs_reason"]


def test_every_impossible_hand_is_refused_by_its_number():
    with pytest.raises(Refusal) as refused:
        play("baloot", sun(70), sun(1), sun(70), sun(70, baloot="a"))
    assert [(fault.hand, fault.field) for fault in refused.value.faults] == [(2, "count"), (4, "baloot")]
