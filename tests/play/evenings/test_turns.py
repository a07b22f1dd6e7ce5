"""The queue, the three ways on from a win, series and standings."""

import re
from collections import Counter

import pytest

from tests.support.evening_keeper import NINE, Forms, Keeper, landed


def sides(names):
    return {frozenset(names[0::2]), frozenset(names[1::2])}


def test_people_queue_in_the_order_they_arrive(nine):
    nine.change("arrive", names="Zaid، Saad")
    assert nine.listed("queue") == [*NINE, "Zaid", "Saad"]


def test_the_first_draw_seats_those_who_came_first(nine):
    assert sorted(nine.players(nine.start())) == NINE[:4]
    assert nine.listed("queue") == NINE[4:]


def test_winners_keep_their_seats_and_losers_join_the_back(nine):
    second = nine.next(nine.win(nine.seat(NINE[:4]), "b"), "winners")
    assert nine.players(second) == ["Jasem", "Badr", "Khaled", "Hamad"]
    queue = nine.listed("queue")
    assert queue[:3] == ["Majed", "Nasser", "Omar"]
    assert sorted(queue[3:]) == ["Ali", "Fahad"]


def test_a_late_arrival_waits_behind_the_queue_but_ahead_of_those_still_playing(keeper):
    first = keeper.gather(NINE[:6]).seat(NINE[:4])
    keeper.change("arrive", names="Zaid")
    keeper.next(keeper.win(first), "winners")
    assert keeper.listed("queue")[0] == "Zaid"


def test_sitting_out_keeps_a_turn_and_leaving_loses_it(nine, hours_pass):
    first = nine.seat(NINE[:4])
    nine.mark("Jasem", "resting")
    nine.mark("Khaled", "left")
    assert nine.players(nine.next(nine.win(first), "winners")) == ["Ali", "Majed", "Fahad", "Nasser"]
    hours_pass(1)
    nine.mark("Khaled", "here")
    nine.mark("Jasem", "here")
    queue = nine.listed("queue")
    assert (queue[:2], queue[-1]) == (["Jasem", "Omar"], "Khaled")


@pytest.mark.parametrize("size", [5, 7, 9])
def test_challengers_take_equal_turns_against_winners_who_never_lose(keeper, size):
    match, sat = keeper.gather(NINE[:size]).seat(NINE[:4]), Counter()
    for _ in range(size - 2):
        sat.update(keeper.players(match)[1::2])
        match = keeper.next(keeper.win(match), "winners")
    assert sat == dict.fromkeys(set(NINE[:size]) - {"Ali", "Fahad"}, 2)


def test_the_next_in_the_queue_takes_the_seat_of_someone_who_left(nine):
    first = nine.seat(NINE[:4])
    nine.mark("Badr", "left")
    assert nine.players(nine.next(nine.win(first))) == ["Ali", "Jasem", "Fahad", "Hamad"]


def test_a_draw_is_the_one_that_was_shown_and_seats_the_longest_waiting(nine):
    first = nine.win(nine.seat(NINE[:4]))
    shown = re.findall(
        "<bdi>(.*?)</bdi>", re.search('id="next-draw">(.*?)</button>', nine.html(f"/m/{first}"), re.S)[1]
    )
    drawn = nine.players(nine.next(first, "draw"))
    assert drawn[0::2] + drawn[1::2] == shown
    assert sorted(drawn) == NINE[4:8]


def test_four_people_draw_new_partners_every_time(keeper):
    match = keeper.gather(NINE[:4]).start()
    for _ in range(8):
        assert "next-winners" not in Forms(keeper.html(f"/m/{keeper.win(match)}")).buttons
        before, match = keeper.players(match), keeper.next(match, "draw")
        assert sides(keeper.players(match)) != sides(before)


def test_drawing_again_reaches_every_partnership(keeper):
    keeper.gather(NINE[:4])
    forms = (keeper.form(f"/e/{keeper.evening_id}/table/1?draws={draws}", "begin") for draws in range(50))
    assert len({frozenset(sides(fields.getlist("seat"))) for _, fields in forms}) == 3


def test_baloot_to_bo_6_adds_one_from_the_queue_to_each_side(nine):
    nine.win(nine.seat(NINE[:4]))
    assert nine.players(nine.start("kout")) == NINE[:6]


def test_bo_6_to_baloot_keeps_two_of_each_side_and_rests_the_others(keeper):
    keeper.win(keeper.gather(NINE[:6]).seat(NINE[:6], query="game=kout"))
    four = keeper.players(keeper.start())
    assert set(four[0::2]) < {"Ali", "Fahad", "Jasem"}
    assert set(four[1::2]) < {"Badr", "Hamad", "Khaled"}
    assert sorted(four + keeper.listed("queue")) == NINE[:6]


def test_winners_stay_into_bo_6_and_the_head_of_the_queue_challenges_them(nine):
    nine.win(nine.seat(NINE[:4]))
    match = nine.press(f"/e/{nine.evening_id}/table/1?game=kout&way=winners", "begin")
    assert nine.players(match) == ["Ali", "Jasem", "Fahad", "Khaled", "Nasser", "Majed"]


def test_a_player_swapped_out_by_hand_goes_back_to_the_queue(nine):
    first = nine.score(nine.seat(NINE[:4]), 16, 0)
    assert nine.seat(["Ali", "Omar", "Fahad", "Hamad"]) == first
    assert nine.players(first) == ["Ali", "Omar", "Fahad", "Hamad"]
    assert nine.listed("queue") == ["Badr", *NINE[4:8]]


def test_marking_the_wrong_person_as_gone_can_be_taken_back(nine):
    nine.mark("Badr", "left")
    nine.mark("Badr", "here")
    assert nine.listed("queue") == NINE


def test_the_swap_page_opens_on_those_who_are_sitting(nine):
    second = nine.next(nine.win(nine.seat(NINE[:4])), "draw")
    seats = nine.form(f"/e/{nine.evening_id}/table/1", "begin")[1].getlist("seat")
    assert seats == nine.match(second).setup["seats"]


def test_the_wrong_offer_can_be_put_right_before_the_first_hand(nine):
    second = nine.next(nine.win(nine.seat(NINE[:4])), "draw")
    assert nine.press(f"/e/{nine.evening_id}/table/1?way=winners", "begin") == second
    assert nine.players(second) == ["Ali", "Jasem", "Fahad", "Khaled"]


def test_a_match_begun_before_the_roster_is_offered_a_draw(keeper):
    first = keeper.start()
    keeper.change("arrive", names=", ".join(NINE))
    assert keeper.press(f"/e/{keeper.evening_id}/table/1", "begin") == first
    assert sorted(keeper.players(first)) == NINE[:4]


def test_names_typed_for_a_match_join_the_roster(keeper):
    first = keeper.name(keeper.start(), NINE[:4])
    keeper.change("arrive", names="ali, Jasem, Khaled")
    assert (keeper.listed("seated"), keeper.listed("queue")) == (NINE[:4], NINE[4:6])
    assert keeper.players(keeper.next(keeper.win(first), "winners")) == ["Ali", "Jasem", "Fahad", "Khaled"]


def test_an_unnamed_seat_stays_with_its_player_in_a_rematch(keeper):
    first = keeper.name(keeper.start(), ["Ali", "", "Fahad", ""])
    keeper.change("arrive", names="Omar")
    assert keeper.players(keeper.next(keeper.win(first))) == ["Ali", "", "Fahad", ""]


def test_a_team_name_leaves_with_its_people(nine):
    first = nine.name(nine.seat(NINE[:4]), NINE[:4], **{"team.a": "Falcons", "team.b": "Wolves"})
    assert nine.match(nine.next(nine.win(first), "winners")).setup["teams"] == {"a": "Falcons"}


def test_a_correction_changes_the_standings_and_neither_later_line_ups_nor_the_queue(nine):
    first = nine.win(nine.seat(NINE[:4]))
    second = nine.win(nine.next(first, "winners"))
    third = nine.next(second, "winners")
    assert nine.standings()[:2] == [("Ali", 2, 0), ("Fahad", 2, 0)]
    queue = nine.listed("queue")
    nine.win(first, "b", correcting=1)
    assert nine.standings() == [
        ("Badr", 1, 0),
        ("Hamad", 1, 0),
        ("Ali", 1, 1),
        ("Fahad", 1, 1),
        ("Jasem", 0, 1),
        ("Khaled", 0, 1),
    ]
    assert nine.players(second) == ["Ali", "Jasem", "Fahad", "Khaled"]
    assert (nine.evening.tables[1].id, nine.listed("queue")) == (third, queue)


def panel(keeper, match_id):
    html = keeper.html(f"/m/{match_id}")
    series = re.search('<p class="series">(.*?)</p>', html, re.S)[1]
    return " ".join(re.sub("<[^>]*>", "", series).split()), re.search(r'suggested" id="([\w-]+)', html)[1]


def test_best_of_three_asks_for_rematches_until_a_side_has_two(nine):
    first = nine.win(nine.seat(NINE[:4]))
    nine.change("series", best_of=3)
    assert panel(nine, first) == ("Best of 3 Us 1 Them 0", "next")
    second = nine.win(nine.next(first), "b")
    assert panel(nine, second) == ("Best of 3 Us 1 Them 1", "next")
    third = nine.win(nine.next(second), "b")
    assert panel(nine, third) == ("Best of 3 Us 1 Them 2 Won by them", "next-winners")
    nine.win(third, "a", correcting=1)
    assert panel(nine, third) == ("Best of 3 Us 2 Them 1 Won by us", "next-winners")
    assert panel(nine, nine.win(nine.next(third))) == ("Best of 3 Us 1 Them 0", "next")


def test_a_series_ignores_earlier_matches_and_can_be_stretched_to_five(nine):
    second = nine.next(nine.win(nine.seat(NINE[:4]), "b"))
    nine.change("series", best_of=3)
    third = nine.win(nine.next(nine.win(second)))
    nine.change("series", best_of=5)
    assert panel(nine, third) == ("Best of 5 Us 2 Them 0", "next")
    assert panel(nine, nine.win(nine.next(third, "winners"))) == ("Best of 5 Us 1 Them 0", "next")


def test_a_second_table_draws_from_the_queue_and_refuses_someone_who_is_playing(nine):
    nine.seat(NINE[:4])
    form = nine.form(f"/e/{nine.evening_id}/table/2", "begin")
    refused = nine.send(form, seat=nine.ids(["Ali", *NINE[4:7]]))
    assert refused.status_code == 422
    assert "is playing at table 1" in refused.text
    assert sorted(nine.players(nine.press(f"/e/{nine.evening_id}/table/2", "begin"))) == NINE[4:8]


def test_two_tables_cannot_both_take_the_last_in_the_queue(nine):
    one, two = nine.seat(NINE[:4]), nine.seat(NINE[4:8], table=2)
    offered = nine.form(f"/m/{nine.win(one)}", "next-winners")
    taken = nine.players(nine.next(nine.win(two), "winners"))
    assert taken[:3] == ["Jasem", "Omar", "Majed"]
    assert taken[3] in ("Badr", "Hamad")
    assert nine.send(offered).status_code == 422
    assert not set(nine.players(nine.next(one, "winners"))) & set(taken)


def test_a_line_up_that_went_stale_is_shown_again_before_anything_starts(nine):
    offered = nine.form(f"/m/{nine.win(nine.seat(NINE[:4]))}", "next-winners")
    nine.mark("Jasem", "left")
    refused = nine.send(offered)
    assert (refused.status_code, len(nine.evening.matches)) == (422, 1)
    assert Forms(refused.text).buttons["begin"][1].getlist("seat") == nine.ids(["Ali", "Khaled", "Fahad", "Majed"])


def test_clearing_a_table_frees_its_players_and_keeps_its_sheet(nine):
    nine.seat(NINE[:4])
    abandoned = nine.score(nine.seat(NINE[4:8], table=2), 16, 0)
    nine.press(f"/e/{nine.evening_id}/table/2", "clear")
    assert nine.listed("queue")[0] == "Omar"
    assert sorted(nine.listed("queue")) == NINE[4:]
    assert abandoned in nine.html(f"/e/{nine.evening_id}")


def test_another_phones_home_page_opens_a_second_table(app, nine):
    first = nine.score(nine.seat(NINE[:4]), 16, 0)
    second = Keeper(app).join(nine).start()
    assert [match.id for match in nine.evening.tables.values()] == [first, second]
    assert sorted(nine.players(second)) == NINE[4:8]


def test_a_cleared_table_starts_again_with_the_head_of_the_queue(nine):
    first = nine.win(nine.seat(NINE[:4]))
    nine.change("clear", match=first)
    form = nine.form(f"/m/{first}", "next")
    assert sorted(form[1].getlist("seat")) == sorted(nine.ids(NINE[4:8]))
    assert sorted(nine.players(landed(nine.send(form)))) == NINE[4:8]
